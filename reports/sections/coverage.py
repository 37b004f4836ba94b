"""What was read, what was not, and how often the extractor errs."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files

from sigaudit.analysis.coverage import Coverage
from sigaudit.corpus.records.papers import Paper
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Grid, Paragraph, Section, section_of
from sigaudit.reports.phrases import listing, percent, prose, shorten

_MOST_SKIPPED = 15
_MOST_REASONS = 4
_STATUSES = {
    "not_pdf": "not a PDF",
    "empty": "empty file",
    "no_text_layer": "no text layer",
    "timeout": "over the time limit",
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


def section(coverage: Coverage, skipped: Sequence[Paper], *, anonymous: bool = False) -> Section:
    return section_of(
        "Coverage",
        Paragraph(prose(_papers(coverage), _tables(coverage, anonymous), _numbers(coverage))),
        None if anonymous or not skipped else _skipped(skipped),
        *(_accuracy() if coverage.read else ()),
    )


def _status(status: str) -> str:
    return _STATUSES.get(status, status.replace("_", " "))


def _papers(coverage: Coverage) -> str:
    read, given = coverage.read, coverage.papers
    if not given:
        return "No papers were given."
    if given == 1:
        opening = f"The one paper given {'was' if read else 'could not be'} read."
    elif read == given:
        opening = f"{'Both' if given == 2 else f'All {given:,}'} papers were read."
    else:
        opening = f"Of {given:,} papers, {f'{read:,}' if read else 'none'} could be read."
    reasons = "; ".join(f"{_status(status)} ({number:,})" for status, number in coverage.skipped.items())
    return prose(
        opening,
        reasons and f"Skipped, and left out of every rate: {reasons}.",
        f"The count includes {count(coverage.retracted, 'retracted paper')}." if coverage.retracted else "",
    )


def _tables(coverage: Coverage, anonymous: bool) -> str:
    if not coverage.read:
        return ""
    if not coverage.tables:
        return "No table was found."
    found = f"{count(coverage.tables, 'table')} {'was' if coverage.tables == 1 else 'were'} found"
    if not (unread := coverage.tables - coverage.tables_read):
        return f"{found} and read."
    reasons = "" if anonymous else _reasons(coverage.tables_unread, unread)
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
    if not coverage.read:
        return ""
    held = [
        f"{count(coverage.scores, 'number')} from tables",
        f"{count(coverage.primary_comparisons, 'main comparison')} (a paper’s best system against its best "
        "baseline, for one data set and metric in one table)",
        count(coverage.pvalues, "p-value"),
    ]
    kinds = {
        "exact result": coverage.exact_pvalues,
        "bound or other inexact result": coverage.pvalue_results - coverage.exact_pvalues,
        "threshold": coverage.pvalues - coverage.pvalue_results,
    }
    plurals = {"bound or other inexact result": "bounds or other inexact results"}
    parts = [count(number, kind, plurals.get(kind)) for kind, number in kinds.items() if number]
    split = f" The p-values comprise {listing(parts)}." if len(parts) > 1 else ""
    return f"The dataset holds {listing(held)}.{split}"


def _skipped(papers: Sequence[Paper]) -> Grid:
    rows = tuple(
        (shorten(paper.paper_id, 60), shorten(paper.reason or _status(paper.status), 200))
        for paper in papers[:_MOST_SKIPPED]
    )
    more = f" These are the first {len(rows)}; paper-summary.csv has all {len(papers):,}." * (
        len(rows) < len(papers)
    )
    return Grid(f"Papers that could not be read.{more}", ("Paper", "Why"), rows)


def _accuracy() -> tuple[Paragraph | Grid, ...]:
    measured = json.loads((files("sigaudit.extract") / "accuracy.json").read_text(encoding="utf-8"))["aside"]
    errors = {name: 1 - measured[name] for name in _ERRORS if name in measured}
    rows = tuple((_ERRORS[name], percent(share) if share else "none seen") for name, share in errors.items())
    weakest = max(errors, key=errors.__getitem__)
    return (
        Paragraph(
            "Everything was read by software, which makes mistakes. It can miss what a paper does, so “not "
            "found” is weaker than “not done”. Results that appear only in figures or supplements are "
            "not seen." + _WEAK_COMPARISONS * weakest.startswith("comparison")
        ),
        Grid(
            "The extractor’s error rates on NLP and machine-learning papers that were set aside during its "
            "development. On other papers the rates may differ.",
            ("Error", "Rate"),
            rows,
        ),
        Paragraph(
            "Table cells were checked against the authors’ LaTeX and published table collections; the other "
            "rows are against model-labelled papers, few enough that those rates are rough. The detection of "
            "practices other than tests has no measured error rate.",
            lead="Basis.",
            aside=True,
        ),
    )
