"""What was read, what was not, and how often the extractor errs."""

import json
from collections.abc import Iterator, Mapping
from importlib.resources import files

import pandas as pd

from sigaudit.analysis.audit_results import AuditResults, Coverage
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Paragraph, Section, section_of
from sigaudit.reports.numbers import percent, some
from sigaudit.reports.phrases import in_words, listing, prose, shorten, small_print, with_counts

_MOST_SKIPPED = 15
_MOST_REASONS = 4
_STATUSES = {
    PaperStatus.NOT_PDF: "not a PDF",
    PaperStatus.EMPTY: "empty file",
    PaperStatus.TIMEOUT: "over the time limit",
}
# The scorer's figures, each named by the error that it leaves.
_ERRORS = {
    "score_placed": "Scores missed, or put under the wrong row or column",
    "score_real": "Extracted scores that are not in the table",
    "pvalue_recall": "p-values missed",
    "pvalue_precision": "Extracted p-values that are wrong, or are not p-values",
    "pvalue_kind": "Results taken for thresholds, or the reverse",
    "uses_test": "Papers wrongly said to run a test, or to run none",
    "mark_recall": "Marks of significance missed",
    "mark_precision": "Scores wrongly taken as marked significant",
    "comparison_recall": "Main comparisons missed",
    "comparison_precision": "Extracted main comparisons that are not among the labelled ones",
    "domain_recall": "Pairs of in-domain and out-of-domain scores missed",
}
_WEAK_COMPARISONS = " Its weakest step is choosing which two scores to compare, and every gain rests on that."


def section(results: AuditResults) -> Section:
    coverage = results.coverage
    found = [_tables(coverage), _numbers(coverage)] if coverage.read else []
    opening = Paragraph(prose(_papers(coverage), *found))
    return section_of("Coverage", opening, _skipped(results.skipped), *(_accuracy() if coverage.read else ()))


def _status(status: str) -> str:
    return _STATUSES.get(PaperStatus(status), in_words(status))


def _papers(coverage: Coverage) -> str:
    read, given = coverage.read, coverage.papers
    if not given:
        return "No papers were given."
    if given == 1:
        opening = f"The one paper given {'was' if read else 'could not be'} read."
    elif read == given:
        opening = f"{'Both' if given == 2 else f'All {given:,}'} papers were read."
    else:
        opening = f"Of {given:,} papers, {some(read)} could be read."
    reasons = with_counts({_status(status): number for status, number in coverage.skipped.items()})
    return prose(
        opening,
        reasons and f"Skipped, and left out of every rate: {reasons}.",
        f"The count includes {count(coverage.retracted, 'retracted paper')}." if coverage.retracted else "",
    )


def _tables(coverage: Coverage) -> str:
    if not coverage.tables:
        return "No table was found."
    found = f"{count(coverage.tables, 'table')} {'was' if coverage.tables == 1 else 'were'} found"
    if not (unread := coverage.tables - coverage.tables_read):
        return f"{found} and read."
    reasons = _reasons(coverage.tables_unread, unread) if coverage.tables_unread else ""
    return prose(f"{found}, and {unread:,} could not be read.", reasons)


def _reasons(reasons: Mapping[str, int], total: int) -> str:
    shown = list(reasons.items())[:_MOST_REASONS]
    if rest := total - sum(number for _, number in shown):
        shown.append(("there are other reasons", rest))
    every = "it" if total == 1 else "each"
    return " ".join(
        f"For {every if number == total else f'{number:,}'}, {why[:1].lower()}{why[1:].rstrip('.')}."
        for why, number in shown
    )


def _numbers(coverage: Coverage) -> str:
    held = [
        f"{count(coverage.scores, 'number')} from tables",
        f"{count(coverage.primary_comparisons, 'main comparison')} (a paper’s best system against its best "
        "baseline, for one data set and metric in one table)",
        count(coverage.pvalues, "p-value"),
    ]
    inexact = coverage.pvalue_results - coverage.exact_pvalues
    kinds = [
        (coverage.exact_pvalues, "exact result", None),
        (inexact, "bound or other inexact result", "bounds or other inexact results"),
        (coverage.pvalues - coverage.pvalue_results, "threshold", None),
    ]
    parts = [count(number, noun, plural) for number, noun, plural in kinds if number]
    split = f" The p-values comprise {listing(parts)}." if len(parts) > 1 else ""
    return f"The dataset holds {listing(held)}.{split}"


def _skipped(papers: pd.DataFrame) -> Grid | None:
    caption = "Papers that could not be read."
    if len(papers) > _MOST_SKIPPED:
        caption += f" These are the first {_MOST_SKIPPED}; paper-summary.csv has all {len(papers):,}."
    shown = papers.head(_MOST_SKIPPED).fillna({"reason": ""}).itertuples()
    rows = ((shorten(one.paper_id, 60), shorten(one.reason or _status(one.status), 200)) for one in shown)
    return Grid(caption, ("Paper", "Why"), tuple(rows)) if len(papers) else None


def _accuracy() -> Iterator[Block]:
    measured = json.loads((files("sigaudit.extract") / "accuracy.json").read_text(encoding="utf-8"))["aside"]
    errors = {name: 1 - measured[name] for name in _ERRORS if name in measured}
    rows = tuple((_ERRORS[name], percent(share) if share else "none seen") for name, share in errors.items())
    weakest = max(errors, key=errors.__getitem__)
    yield Paragraph(
        "Everything was read by software, which makes mistakes. It can miss what a paper does, so “not "
        "found” is weaker than “not done”. Results that appear only in figures or supplements are not seen."
        + (_WEAK_COMPARISONS if weakest in ("comparison_recall", "comparison_precision") else "")
    )
    caption = (
        "The extractor’s error rates on NLP and machine-learning papers that were set aside during its "
        "development. On other papers the rates may differ."
    )
    yield Grid(caption, ("Error", "Rate"), rows)
    yield small_print(
        "Basis.",
        "Table cells were checked against the authors’ LaTeX and published table collections; the other "
        "rows are against model-labelled papers, few enough that those rates are rough. The detection of "
        "practices other than tests has no measured error rate.",
    )
