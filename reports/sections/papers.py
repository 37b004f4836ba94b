"""The list of papers, and the questions for their authors by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sigaudit.analysis.audit_results import AuditResults, listed_papers
from sigaudit.analysis.findings import Finding, FindingKind, Question, QuestionStatus
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.practice.rates import rate
from sigaudit.analysis.practice.results import COMPARED, Rate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import (
    Block,
    Directory,
    Grid,
    Group,
    Link,
    PaperBlock,
    Paragraph,
    Row,
    Section,
    grid_of,
    group_of,
    section_of,
)
from sigaudit.reports.labels import name_test
from sigaudit.reports.numbers import percent, span
from sigaudit.reports.phrases import prose, shorten, small_print
from sigaudit.reports.sections import paper_entry
from sigaudit.reports.sections.comparisons import ranking_section
from sigaudit.reports.sections.practice import papers_with
from sigaudit.reports.sections.questions import KINDS, is_question, questions_of_kind

_MOST_REMARKS, _MOST_LEADS = 3, 12
_MOST_PRINTED = 200  # papers, in the formats that cannot be searched and folded
_FEW = 5  # with no more papers than this, print has room for their comparisons
_COMPARISON_ROWS = 40_000  # shared among the listed papers
_HEADER = ("Paper", "Test", "Runs", "Comparisons", "Questions")


def shown_findings(results: AuditResults) -> list[Finding]:
    """The findings that the report has room for."""
    by_paper: dict[str, list[Finding]] = {paper_id: [] for paper_id in results.judged_gains}
    for finding in filter(is_question, results.findings):
        if finding.paper_id in by_paper:
            by_paper[finding.paper_id].append(finding)
    return [finding for findings in by_paper.values() for finding in findings[: paper_entry.MOST_QUESTIONS]]


def section(results: AuditResults, questions: Sequence[Question], folder: Path | None = None) -> Section:
    """`folder` is where the report will lie, from which it links to the papers' files."""
    kinds, read = _kinds_grid(results), results.coverage.read
    if results.anonymous:  # even without its title, a paper's own numbers would give it away
        return section_of("Papers", Paragraph("This anonymous version of the report lists no papers."), kinds)
    questions = list(filter(is_question, questions))
    entries = _entries(results, questions, folder)
    printed = [entries[paper_id] for paper_id in listed_papers(results.papers, _MOST_PRINTED)["paper_id"]]
    on_paper = (_printed_entry(printed[0], whole=True),) if read == 1 else _printed(printed, read)
    legend = prose(
        "Choose a paper to open it. In its tables, the best own score is blue and the best baseline’s is "
        "amber.",
        _legend(len(entries), read),
    )
    listed = Directory(_HEADER, tuple(entries.values()), on_paper, legend, tuple(_filters(results)))
    return section_of("Papers", _introduction(questions), kinds, listed)


def _filters(results: AuditResults) -> Iterator[Group]:
    labels = results.labels.loc[list(results.details)]
    for name in ("venue", "year"):
        if labels[name].nunique() > 1:
            yield from (
                group_of(str(value), rows.index, name.title()) for value, rows in labels.groupby(name)
            )
    yield from (papers_with(results, practice, found=False) for practice in COMPARED)


def _entries(
    results: AuditResults, questions: Sequence[Question], folder: Path | None
) -> dict[str, PaperBlock]:
    asked = defaultdict(list)
    for question in questions:
        asked[question.paper_id].append(question)
    remarks = results.gains.passes_by_rounding.groupby("paper_id")["note"].agg(list)
    listed = listed_papers(results.papers)
    limit = min(_COMPARISON_ROWS // len(listed), 60)
    entries = {}
    for paper in listed.astype(object).where(listed.notna(), None).to_dict("records"):
        key = paper["paper_id"]
        gains, address = (
            results.judged_gains[key],
            paper_entry.address_of(results.details[key].source, folder),
        )
        notes = remarks.get(key, [])[:_MOST_REMARKS]
        blocks = (
            Paragraph("Open the paper.", aside=True, links=(Link("Open the paper", address),))
            if address
            else None,
            paper_entry.practices_found(paper),
            paper_entry.questions_section(asked[key]),
            *paper_entry.evidence(results.details[key], gains, address, limit),
            ranking_section(results.judged_leads[key], min(limit, _MOST_LEADS)),
            small_print("No question.", *notes) if notes else None,
        )
        names = [name for gain in gains for name in (gain.system, gain.baseline, gain.dataset, gain.metric)]
        words = " ".join(dict.fromkeys(filter(None, [*names, *map(name_test, paper["tests"])])))
        entries[key] = PaperBlock(
            key, *_headings(paper), _cells(paper, len(asked[key])), words, tuple(filter(None, blocks))
        )
    return entries


def _headings(paper: Mapping[str, Any]) -> tuple[str, str]:
    title = paper["title"] if (paper["title"] or "").strip() else None
    volume = " ".join(str(paper[part]) for part in ("venue", "year") if paper[part] is not None)
    under = filter(None, [title and paper["paper_id"], volume, paper["retracted"] and "retracted"])
    return shorten(title or paper["paper_id"], 250), shorten(" · ".join(under), 150)


def _cells(paper: Mapping[str, Any], questions: int) -> tuple[str, ...]:
    flags = ({None: "–", True: "yes", False: "no"}[paper[name]] for name in ("test", "several_runs"))
    return *flags, f"{paper['comparisons']:,}", f"{questions:,}"


def _introduction(questions: Sequence[Question]) -> Paragraph | None:
    confirmed = sum(question.status == QuestionStatus.CONFIRMED for question in questions)
    text = prose(
        "A question is not an accusation: each comes with its evidence, and with the innocent ways in which "
        "it could arise. Check the paper before raising one.",
        f"A second PDF reader confirmed the numbers behind {count(confirmed, 'question')}." * bool(confirmed),
    )
    return Paragraph(text) if questions else None


def _kinds_grid(results: AuditResults) -> Grid | None:
    findings = list(filter(is_question, results.findings))
    kinds = Counter(finding.kind for finding in findings)
    papers = Counter(kind for kind, _ in {(finding.kind, finding.paper_id) for finding in findings})
    rows: list[Row] = [
        {
            "Kind": KINDS[kind],
            "Questions": number,
            "Papers": Link(f"{papers[kind]:,}", questions_of_kind(results, kind)),
            "Share of papers": span(_rate(results, kind, papers[kind]).share, percent),
        }
        for kind, number in kinds.most_common()
    ]
    fewer = " A gain that is noise raises one only if no test on its items could succeed."
    is_fewer = kinds[FindingKind.GAIN_TOO_SMALL] < int((results.wins.points["answer"] == Answer.NOISE).sum())
    more = " results.json and paper-summary.csv also count “significant” with no test as a question."
    is_more = not all(map(is_question, results.findings))
    caption = "The questions, by kind. Shares have 95% intervals." + fewer * is_fewer + more * is_more
    return grid_of(caption, rows)


def _rate(results: AuditResults, kind: FindingKind, papers: int) -> Rate:
    return results.slips.rates.get(kind) or rate(papers, results.coverage.read, "read")


def _legend(shown: int, read: int) -> str:
    return prose(
        "“Test” and “Runs” say whether a significance test and several runs were found; a dash marks a "
        "paper with no table of results.",
        f"This list holds {shown:,} of the {read:,} papers, those with questions before others; "
        "paper-summary.csv has them all." * (shown < read),
    )


def _printed(entries: Sequence[PaperBlock], read: int) -> tuple[Block, ...]:
    rows = tuple((entry.title, *entry.cells) for entry in entries)
    few = read <= _FEW
    return (
        Grid(f"The papers. {_legend(len(entries), read)}", _HEADER, rows),
        *(_printed_entry(entry, whole=few) for entry in entries if few or entry.cells[-1] != "0"),
    )


def _printed_entry(entry: PaperBlock, *, whole: bool) -> Section:
    """An entry on paper: whole or, short of room, only its questions."""
    sections = [one for one in entry.blocks if isinstance(one, Section)]
    blocks = sections if whole else sections[0].blocks
    return section_of(entry.title, Paragraph(entry.subtitle, aside=True) if entry.subtitle else None, *blocks)
