"""What was read, what was not, and how often the extractor errs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from sigaudit.analysis.audit_results import AuditResults, Coverage
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.sample import ErrorRate, SampleAudit
from sigaudit.corpus.terms import BUILTIN, PaperStatus
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import Block, Bullets, Grid, Paragraph, Section, details, section_of
from sigaudit.reports.numbers import percent, some, to_places, with_interval
from sigaudit.reports.phrases import be, in_words, prose, shorten, small_print, with_counts
from sigaudit.reports.sections.interpreters import interpreted_by, unmeasured
from sigaudit.reports.sections.misreading import FEWEST_MARKED, measured_accuracy

_MOST_SKIPPED = 15
_MOST_REASONS = 4
_LONGEST_NOTE = 300
# An absolute path up to its last folder. A report is shared, and the rest tells only of its maker's machine.
_FOLDER = r"[^/\\,:]*[^/\\,:\s][/\\]"
_PATH_START = re.compile(rf"(?<!\S)(?:[A-Za-z]:)?[/\\](?:{_FOLDER})*(?={_FOLDER})")
_STATUSES = {
    PaperStatus.NOT_PDF: "not a PDF",
    PaperStatus.EMPTY: "empty file",
    PaperStatus.TIMEOUT: "over the time limit",
}
# The scorers' figures, by the papers that they are measured on. Each is named by the error that it leaves.
_ERRORS = {
    ("recent", "pair_precision"): "Main comparisons that are not the right pair",
    ("recent", "pair_recall"): "Main comparisons missed, or passed over as unsure",
    ("recent", "headline_table"): "Headline gains missed, or taken from the wrong table",
    ("recent", "dataset_named"): "Right pairs whose data set is missed or misnamed",
    ("recent", "metric_named"): "Right pairs whose metric is missed or misnamed",
    ("recent", "n_recall"): "Test sizes that a paper states, but that are missed or misread",
    ("aside", "score_placed"): "Scores missed, or put under the wrong row or column",
    ("aside", "pvalue_recall"): "p-values missed",
    ("aside", "pvalue_precision"): "Extracted p-values that are wrong, or are not p-values",
    ("aside", "uses_test"): "Papers wrongly said to run a test, or to run none",
    ("aside", "domain_recall"): "Pairs of in-domain and out-of-domain scores missed",
}
# The other figures are the built-in interpreter's, and say nothing of another.
_OF_ANY_INTERPRETER = ("score_placed", "pvalue_recall", "pvalue_precision", "uses_test")
_SAMPLED = {"comparison": ("main comparison", "pair_precision"), "pvalue": ("p-value", "pvalue_precision")}


def section(results: AuditResults) -> Section:
    coverage = results.coverage
    if not coverage.read:
        return section_of(
            "Coverage", Paragraph(_papers(coverage)), _skipped(results.skipped), _notes(results.notes)
        )
    opening = Paragraph(
        prose(
            _papers(coverage),
            _tables(coverage),
            interpreted_by(coverage.interpreters),
            _passed_over(coverage),
            _unused(results.answer_faults),
        )
    )
    finding, *rates = _accuracy(results.sample, coverage.interpreters)
    return section_of(
        "Coverage",
        opening,
        None if results.anonymous else _in_part(results.papers),
        finding,
        _confirmed(results.sample),
        details(
            *rates,
            Paragraph(prose(_numbers(coverage), _unread(coverage))),
            _skipped(results.skipped),
            _notes(results.notes),
            None if results.anonymous else _answer_faults(results.answer_faults),
            title="Error rates, and other details",
        ),
    )


def _passed_over(coverage: Coverage) -> str:
    tables = coverage.tables_passed_over
    return f"In {count(tables, 'table')} of results it was unclear what is compared, so nothing was." * bool(
        tables
    )


def _unused(faults: Sequence[str]) -> str:
    return f"Of the answers, {count(len(faults), 'part')} could not be used." * bool(faults)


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
        f"{count(coverage.read_in_part, 'paper')} could not be read whole, or as listed."
        * bool(coverage.read_in_part),
        f"The count includes {count(coverage.retracted, 'retracted paper')}." if coverage.retracted else "",
    )


def _tables(coverage: Coverage) -> str:
    if not coverage.tables:
        return "No table was found."
    found = f"{count(coverage.tables, 'table')} {'was' if coverage.tables == 1 else 'were'} found"
    unread = coverage.tables - coverage.tables_read
    return f"{found}, of which {unread:,} could not be read." if unread else f"{found} and read."


def _unread(coverage: Coverage) -> str:
    reasons = {why.rstrip("."): n for why, n in Counter(coverage.tables_unread).most_common(_MOST_REASONS)}
    reasons["other reasons"] = sum(coverage.tables_unread.values()) - sum(reasons.values())
    return f"Why tables could not be read: {with_counts(reasons)}." * bool(coverage.tables_unread)


def _numbers(coverage: Coverage) -> str:
    held = [
        f"{count(coverage.scores, 'number')} from tables",
        count(coverage.primary_comparisons, "main comparison"),
        count(coverage.pvalues, "p-value"),
    ]
    doubtful = coverage.doubtful_pvalues
    return prose(
        f"The dataset holds {listing(held)}.",
        f"Of those p-values, {doubtful:,} may be misread or misprinted." * bool(doubtful),
    )


def _notes(notes: Sequence[str]) -> Section | None:
    return _listed("Notes on the files given", notes, "dataset/sigaudit.json")


def _answer_faults(faults: Sequence[str]) -> Section | None:
    return _listed("Answers that are not used", faults, "results.json")


def _listed(title: str, notes: Sequence[str], file_with_all: str) -> Section | None:
    items = tuple(shorten(_PATH_START.sub("", note), _LONGEST_NOTE) for note in notes[:_MOST_SKIPPED])
    if more := len(notes) - len(items):
        items += (f"{file_with_all} has {more:,} more.",)
    return section_of(title, Bullets(items)) if items else None


def _in_part(papers: pd.DataFrame) -> Grid | None:
    partial = papers[(papers["status"] == PaperStatus.OK) & papers["reason"].notna()]
    return _with_reasons(partial, "Papers that were not read whole, or as listed.")


def _skipped(papers: pd.DataFrame) -> Grid | None:
    return _with_reasons(papers, "Papers that could not be read.")


def _with_reasons(papers: pd.DataFrame, caption: str) -> Grid | None:
    if len(papers) > _MOST_SKIPPED:
        caption += f" These are the first {_MOST_SKIPPED}; paper-summary.csv has all {len(papers):,}."
    shown = papers.head(_MOST_SKIPPED).fillna({"reason": ""}).itertuples()
    rows = ((shorten(one.paper_id, 60), shorten(one.reason or _status(one.status), 200)) for one in shown)
    return Grid(caption, ("Paper", "Why"), tuple(rows)) if len(papers) else None


def _accuracy(sample: SampleAudit | None, interpreters: Mapping[str, int]) -> Iterator[Block | None]:
    """A paragraph, then the detail. Rates from the corpus's own sample take the place of ours."""
    measured = measured_accuracy()
    own = sample.errors if sample else {}
    enough = [record for record, rate in own.items() if rate.marked >= FEWEST_MARKED]
    sentences = [_sampled(_SAMPLED[record][0], rate) for record, rate in own.items()]
    is_builtin, others = BUILTIN in interpreters, unmeasured(interpreters)
    if "comparison" not in enough:
        sentences += [others, "To measure the errors in these papers, run “sigaudit review DIR --sample 50”."]
    yield Paragraph(prose(*sentences))
    replaced = [_SAMPLED[record][1] for record in enough]
    whose = ", by the built-in model only" * bool(others)
    errors = {
        words + whose * (name not in _OF_ANY_INTERPRETER): 1 - measured[papers][name]
        for (papers, name), words in _ERRORS.items()
        if name not in replaced and (is_builtin or name in _OF_ANY_INTERPRETER)
    }
    rows = tuple((words, percent(share) if share else "none seen") for words, share in errors.items())
    caption = (
        "Error rates on NLP and machine-learning PDFs that the built-in model did not learn from. They are "
        "rough, and may differ on other papers."
    )
    yield Grid(caption, ("Error", "Rate"), rows)
    yield small_print(
        "Basis.",
        "Table cells were checked against the authors’ LaTeX and published table collections, and the rest "
        "against model-labelled papers. Practices other than tests have no measured error rate.",
    )


def _sampled(noun: str, rate: ErrorRate) -> str:
    share = f"With papers weighed equally, that is {with_interval(rate.share, percent)}."
    left = rate.drawn - rate.marked
    return prose(
        f"In a random sample from this corpus, {some(rate.wrong)} of {count(rate.marked, noun)} "
        f"{'were' if rate.wrong > 1 else 'was'} marked wrong.",
        share if rate.marked >= FEWEST_MARKED or not left else "",
        f"Another {left:,} of those drawn {be(left)} not yet marked." * bool(left),
    )


def _confirmed(sample: SampleAudit | None) -> Paragraph | None:
    rate = sample and sample.errors.get("comparison")
    if not (sample and rate and rate.marked >= FEWEST_MARKED and (sample.sizes or sample.wins.gains)):
        return None
    sizes, found = sample.sizes, sample.wins
    real = found.shares.get(Answer.REAL)
    return Paragraph(
        prose(
            sizes
            and f"Among the sampled comparisons that were marked right, the median gain in points is "
            f"{with_interval(sizes.median, to_places(1))}.",
            real
            and f"Of the {count(found.gains, 'win')} that can be judged, "
            f"{with_interval(real, percent)} are real.",
        ),
        lead="Confirmed gains.",
    )
