"""Paper by paper: what was found, its comparisons, and the questions for its authors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sigaudit.analysis.audit_results import AuditResults, listed_papers
from sigaudit.analysis.findings import Finding, FindingKind, Question, QuestionStatus, rests_on_numbers
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.practice.results import MISREADINGS
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Directory, Grid, PaperBlock, Paragraph, Section, section_of
from sigaudit.reports.labels import PRACTICES, name_test
from sigaudit.reports.phrases import listing, prose, sentence_case, shorten, small_print
from sigaudit.reports.sections.comparisons import comparison_blocks
from sigaudit.reports.sections.questions import question_blocks

_MOST_QUESTIONS = 6  # for one paper
_MOST_REMARKS = 3
_MOST_PRINTED = 200  # papers, in the formats that cannot be searched and folded
_FEW = 5  # with no more papers than this, print has room for their comparisons
_COMPARISON_ROWS = 20_000  # shared among the listed papers
_HEADER = ("Paper", "Test", "Runs", "Comparisons", "Questions")
_KINDS = {
    FindingKind.P_MISMATCH: "p-value that does not match its statistic",
    FindingKind.IMPOSSIBLE_P: "p-value outside 0 to 1",
    FindingKind.IMPOSSIBLE_ACCURACY: "Accuracy that no count of items gives",
    FindingKind.P_BELOW_FLOOR: "p-value below what the test set allows",
    FindingKind.GAIN_TOO_SMALL: "Gain too small for its test set",
    FindingKind.OFF_CURVE: "Claim far off its null CDF",
    **{name: PRACTICES[name] for name in MISREADINGS},
}
_UNLISTED = ("test", "test_of_gains", "any_uncertainty", *MISREADINGS)


def shown_findings(results: AuditResults) -> list[Finding]:
    """The findings that the report has room for."""
    by_paper: dict[str, list[Finding]] = {paper_id: [] for paper_id in results.judged_gains}
    for finding in results.findings:
        if finding.paper_id in by_paper:
            by_paper[finding.paper_id].append(finding)
    return [finding for findings in by_paper.values() for finding in findings[:_MOST_QUESTIONS]]


def section(results: AuditResults, questions: Sequence[Question]) -> Section:
    kinds, read = _kinds_grid(results.findings), results.coverage.read
    if results.anonymous:  # even without its title, a paper's own numbers would give it away
        return section_of("Papers", Paragraph("This anonymous version of the report lists no papers."), kinds)
    introduction = Paragraph(_introduction(questions))
    entries = _entries(results, questions)
    printed = [entries[paper_id] for paper_id in listed_papers(results.papers, _MOST_PRINTED)["paper_id"]]
    if read == 1:
        return section_of("Papers", introduction, _printed_entry(printed[0], whole=True))
    listed = Directory(_HEADER, tuple(entries.values()), _printed(printed, read), _legend(len(entries), read))
    return section_of("Papers", introduction, kinds, listed)


def _entries(results: AuditResults, questions: Sequence[Question]) -> dict[str, PaperBlock]:
    asked = defaultdict(list)
    for question in questions:
        asked[question.paper_id].append(question)
    remarks = results.gains.passes_by_rounding.groupby("paper_id")["note"].agg(list)
    listed = listed_papers(results.papers)
    rows = listed.astype(object).where(listed.notna(), None).to_dict("records")
    papers = {paper["paper_id"]: paper for paper in rows}
    limit = min(_COMPARISON_ROWS // len(papers), 40)
    return {
        key: _entry(paper, asked[key], _details(results.judged_gains[key], remarks.get(key, []), limit))
        for key, paper in papers.items()
    }


def _introduction(questions: Sequence[Question]) -> str:
    if not questions:
        return "The checks raise no question for the authors. They cover only what could be extracted."
    confirmed = sum(question.status == QuestionStatus.CONFIRMED for question in questions)
    numeric = sum(map(rests_on_numbers, questions))
    return prose(
        "A question is not an accusation: each comes with its evidence, and with the innocent ways in which "
        "it could arise. Check the page before raising one.",
        "Where a question rests on numbers, it says whether a second PDF reader, pdfplumber, found the same "
        f"ones ({confirmed:,} of {numeric:,} confirmed)." * bool(numeric),
    )


def _kinds_grid(findings: Sequence[Finding]) -> Grid | None:
    kinds = Counter(finding.kind for finding in findings).most_common()
    papers = Counter(kind for kind, _ in {(finding.kind, finding.paper_id) for finding in findings})
    rows = tuple((_KINDS[kind], f"{number:,}", f"{papers[kind]:,}") for kind, number in kinds)
    return Grid("The questions, by kind.", ("Kind", "Questions", "Papers"), rows) if rows else None


def _legend(shown: int, read: int) -> str:
    return prose(
        "“Test” and “Runs” say whether a significance test and several runs were found; "
        "a dash means that the paper has no table of results.",
        f"This list holds {shown:,} of the {read:,} papers, those with questions before others; "
        "paper-summary.csv has them all." * (shown < read),
    )


def _entry(paper: Mapping[str, Any], questions: Sequence[Question], details: Iterable[Block]) -> PaperBlock:
    flags = ({None: "–", True: "yes", False: "no"}[paper[name]] for name in ("test", "several_runs"))
    title = paper["title"] if (paper["title"] or "").strip() else None
    volume = " ".join(str(paper[part]) for part in ("venue", "year") if paper[part] is not None)
    retracted = paper["retracted"] and "retracted"
    blocks = small_print("Found.", _practices(paper)), _questions(questions), *details
    return PaperBlock(
        title=shorten(title or paper["paper_id"], 250),
        subtitle=shorten(" · ".join(filter(None, [title and paper["paper_id"], volume, retracted])), 150),
        cells=(*flags, f"{paper['comparisons']:,}", f"{paper['questions']:,}"),
        flagged=bool(questions),
        blocks=tuple(filter(None, blocks)),
    )


def _details(gains: Sequence[JudgedGain], remarks: Sequence[str], limit: int) -> Iterator[Block]:
    if gains:
        yield section_of("Comparisons", *comparison_blocks(gains, limit))
    if remarks:
        more = f"“sigaudit check” lists all {len(remarks):,}." * (len(remarks) > _MOST_REMARKS)
        yield small_print("No question.", *remarks[:_MOST_REMARKS], more)


def _practices(paper: Mapping[str, Any]) -> str:
    tests = listing([name_test(test) for test in paper["tests"] if test != "other"])
    found = [PRACTICES[name].lower() for name in PRACTICES if name not in _UNLISTED and paper[name]]
    if paper["test"]:
        found.insert(0, f"significance test ({tests})" if tests else "significance test")
    return sentence_case("; ".join(found) or "none of the practices that were looked for") + "."


def _questions(questions: Sequence[Question]) -> Section | None:
    if not (total := len(questions)):
        return None
    blocks: list[Block] = []
    for number, question in enumerate(questions[:_MOST_QUESTIONS], start=1):
        blocks += question_blocks(question, f"{number}." if total > 1 else "")
    if (more := total - _MOST_QUESTIONS) > 0:
        blocks.append(Paragraph(f"results.json holds {count(more, 'more question')}.", aside=True))
    return Section(f"{'Questions' if total > 1 else 'A question'} for the authors", tuple(blocks))


def _printed(entries: Sequence[PaperBlock], read: int) -> tuple[Block, ...]:
    rows = tuple((entry.title, *entry.cells) for entry in entries)
    few = read <= _FEW
    return (
        Grid(f"The papers. {_legend(len(entries), read)}", _HEADER, rows),
        *(_printed_entry(entry, whole=few) for entry in entries if few or entry.flagged),
    )


def _printed_entry(entry: PaperBlock, *, whole: bool) -> Section:
    """An entry on paper: whole or, short of room, only its questions."""
    blocks = entry.blocks if whole else next(one.blocks for one in entry.blocks if isinstance(one, Section))
    return section_of(entry.title, Paragraph(entry.subtitle, aside=True) if entry.subtitle else None, *blocks)
