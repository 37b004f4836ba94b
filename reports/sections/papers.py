"""Paper by paper: what was found, its comparisons, and the questions for its authors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from sigaudit.analysis.audit import AuditResults
from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.practice.profiles import MISREADINGS
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Directory, Grid, PaperBlock, Paragraph, Section, section_of
from sigaudit.reports.labels import PRACTICES, name_test
from sigaudit.reports.phrases import listing, prose, sentence_case, shorten
from sigaudit.reports.sections.comparisons import comparison_blocks, judged_gains
from sigaudit.reports.sections.questions import Question, question_blocks

MOST_LISTED = 2500
MOST_QUESTIONS = 6  # for one paper
_MOST_REMARKS = 3
_MOST_PRINTED = 200  # papers, in the formats that cannot be searched and folded
_FEW = 5  # with no more papers than this, print has room for their comparisons
_COMPARISON_ROWS = 20_000  # shared among the listed papers
_HEADER = ("Paper", "Test", "Runs", "Comparisons", "Questions")
_KINDS = {
    "p_mismatch": "p-value that does not match its statistic",
    "impossible_p": "p-value outside 0 to 1",
    "impossible_accuracy": "Accuracy that no count of items gives",
    "p_below_floor": "p-value below what the test set allows",
    "gain_too_small": "Gain too small for its test set",
    "off_curve": "Claim far off its null CDF",
    **{name: PRACTICES[name] for name in MISREADINGS},
}
_UNLISTED = ("test", "test_of_gains", "any_uncertainty", *MISREADINGS)


def listed_papers(results: AuditResults, limit: int = MOST_LISTED) -> pd.DataFrame:
    """In the source's order, never ranked. Beyond the limit, those with questions are kept first."""
    read = results.papers[results.papers["status"] == "ok"]
    return read.loc[(read["questions"] == 0).sort_values(kind="stable").index[:limit].sort_values()]


def shown_findings(results: AuditResults) -> list[Finding]:
    by_paper: dict[str, list[Finding]] = {paper_id: [] for paper_id in listed_papers(results)["paper_id"]}
    for finding in results.findings:
        if finding.paper_id in by_paper:
            by_paper[finding.paper_id].append(finding)
    return [finding for findings in by_paper.values() for finding in findings[:MOST_QUESTIONS]]


def anonymous_section(results: AuditResults) -> Section:
    """Even without its title, a paper's own numbers would give it away."""
    return section_of(
        "Papers",
        Paragraph("This anonymous version of the report lists no papers."),
        _kinds_grid(results.findings),
    )


def section(results: AuditResults, dataset: Dataset, questions: Sequence[Question]) -> Section:
    listed = listed_papers(results)
    gains = judged_gains(dataset, results.gains.verdicts, listed["paper_id"])
    asked = defaultdict(list)
    for question in questions:
        asked[question.paper_id].append(question)
    remarks = defaultdict(list)
    for remark in results.gains.passes_by_rounding.itertuples():
        remarks[remark.paper_id].append(remark.note)
    limit = min(_COMPARISON_ROWS // max(len(listed), 1), 40)
    entries = {
        key: _entry(row, asked[key], _details(gains[key], remarks[key], limit))
        for key, row in zip(listed["paper_id"], listed.to_dict("records"), strict=True)
    }
    read = results.coverage.read
    printed = [entries[paper_id] for paper_id in listed_papers(results, _MOST_PRINTED)["paper_id"]]
    return section_of(
        "Papers",
        Paragraph(_introduction(results.findings, questions)),
        _kinds_grid(results.findings) if read > 1 else None,
        *(
            [_printed_entry(printed[0], whole=True)]
            if read == 1
            else [
                Directory(
                    _HEADER, tuple(entries.values()), _printed(printed, read), _legend(len(entries), read)
                )
            ]
        ),
    )


def _introduction(findings: Sequence[Finding], questions: Sequence[Question]) -> str:
    if not questions:
        return "The checks raise no question for the authors. They cover only what could be extracted."
    confirmed = sum(question.status == "confirmed" for question in questions)
    numeric = sum(finding.score_ids + finding.pvalue_ids != () for finding in findings)
    return prose(
        "A question is not an accusation: each comes with its evidence, and with the innocent ways in which "
        "it could arise. Check the page before raising one.",
        "Where a question rests on numbers, it says whether a second PDF reader, pdfplumber, found the same "
        f"ones ({confirmed:,} of {numeric:,} confirmed)." * bool(numeric),
    )


def _kinds_grid(findings: Sequence[Finding]) -> Grid | None:
    questions = Counter(finding.kind for finding in findings)
    papers = Counter(kind for kind, _ in {(finding.kind, finding.paper_id) for finding in findings})
    rows = tuple(
        (_KINDS.get(kind) or sentence_case(kind.replace("_", " ")), f"{number:,}", f"{papers[kind]:,}")
        for kind, number in questions.most_common()
    )
    return Grid("The questions, by kind.", ("Kind", "Questions", "Papers"), rows) if rows else None


def _legend(shown: int, read: int) -> str:
    return prose(
        "“Test” and “Runs” say whether a significance test and several runs were found; "
        "a dash means that the paper has no table of results.",
        f"This list holds {shown:,} of the {read:,} papers, those with questions before others; "
        "paper-summary.csv has them all." * (shown < read),
    )


def _entry(paper: Mapping[str, Any], questions: Sequence[Question], details: Iterable[Block]) -> PaperBlock:
    def flag(name: str) -> str:
        return "–" if pd.isna(paper[name]) else "yes" if paper[name] else "no"

    title = paper["title"] if pd.notna(paper["title"]) and paper["title"].strip() else None
    volume = " ".join(str(paper[part]) for part in ("venue", "year") if pd.notna(paper[part]))
    retracted = "retracted" if pd.notna(paper["retracted"]) and paper["retracted"] else None
    blocks = (
        Paragraph(_practices(paper), lead="Found.", aside=True),
        _questions(questions, paper["questions"]),
        *details,
    )
    return PaperBlock(
        title=shorten(title or paper["paper_id"], 250),
        subtitle=shorten(" · ".join(filter(None, [title and paper["paper_id"], volume, retracted])), 150),
        cells=(flag("test"), flag("several_runs"), f"{paper['comparisons']:,}", f"{paper['questions']:,}"),
        flagged=bool(questions),
        blocks=tuple(filter(None, blocks)),
    )


def _details(gains: Sequence[JudgedGain], remarks: Sequence[str], limit: int) -> Iterator[Block]:
    if gains:
        yield section_of("Comparisons", *comparison_blocks(gains, limit))
    if remarks:
        more = f"“sigaudit check” lists all {len(remarks):,}." * (len(remarks) > _MOST_REMARKS)
        yield Paragraph(prose(*remarks[:_MOST_REMARKS], more), lead="No question.", aside=True)


def _practices(paper: Mapping[str, Any]) -> str:
    def has(name: str) -> bool:
        return bool(pd.notna(paper[name]) and paper[name])

    tests = listing([name_test(test) for test in paper["tests"] if test != "other"])
    found = [PRACTICES[name].lower() for name in PRACTICES if name not in _UNLISTED and has(name)]
    if has("test"):
        found.insert(0, f"significance test ({tests})" if tests else "significance test")
    return sentence_case("; ".join(found) or "none of the practices that were looked for") + "."


def _questions(questions: Sequence[Question], total: int) -> Section | None:
    if not questions:
        return None
    blocks: list[Block] = []
    for number, question in enumerate(questions, start=1):
        blocks += question_blocks(question, f"{number}." if total > 1 else "")
    if more := total - len(questions):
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
    """Short of room, only its questions."""
    blocks = (
        entry.blocks if whole else next(part.blocks for part in entry.blocks if isinstance(part, Section))
    )
    return section_of(entry.title, Paragraph(entry.subtitle, aside=True) if entry.subtitle else None, *blocks)
