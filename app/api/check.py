"""`sigaudit.check_paper`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sigaudit.analysis.findings import Question, once_each
from sigaudit.analysis.gains.audit import check_gains
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.gains.table import gain_table, judged_gains
from sigaudit.analysis.noise.audit import off_curve_findings
from sigaudit.analysis.paper_check import PaperCheck
from sigaudit.analysis.passed_over import passed_over
from sigaudit.analysis.practice.checklist import checklist
from sigaudit.analysis.practice.misreadings import practice_findings
from sigaudit.analysis.slips import by_a_model, slip_findings
from sigaudit.api.extract import extract_papers
from sigaudit.api.one_paper import listing_of, name_of_file, not_one_paper
from sigaudit.corpus.corrections.settled import Settled, settle
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.location import line_of
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.records.statements import Slip
from sigaudit.corpus.terms import BUILTIN, Design, TableStatus
from sigaudit.evidence.questions import gather_evidence
from sigaudit.extract.interpreters.llm.model import Model, choose_model
from sigaudit.run.progress import Display


def check_paper(
    paper: str | PathLike[str],
    *,
    ours: str | Iterable[str] = (),
    n: int | Mapping[str, int] | None = None,
    runs: int | None = None,
    catalogue: str | PathLike[str] | None = None,
    llm: str | None = None,
    llm_url: str | None = None,
    llm_requests: int | None = None,
    llm_context: int | None = None,
    progress: bool = False,
) -> PaperCheck:
    """Check one paper: the questions that it raises, the answers on its main comparisons, and its practices.

    A paper that cannot be read raises an error. Only the cache is written to.

    Args:
        paper: A PDF, LaTeX, JATS or .txt file, a LaTeX project's folder, a URL, or "arxiv:1706.03762".
        ours: The authors' systems, as the tables name them.
        n: The size of the paper's one test set, or each one's by name.
        runs: How many runs the scores are means of.
        catalogue: A table of benchmarks and their sizes.
        llm, llm_url, llm_requests, llm_context, progress: As in `interpret`. A second request has the model
            link the paper's claims to their cells.

    >>> check_paper("sigaudit-demo/papers/dovetail.pdf").questions[0].kind
    'p_mismatch'
    """
    sizes = n if isinstance(n, Mapping) else {} if n is None else {"": n}
    settled = Settled((ours,) if isinstance(ours, str) else tuple(ours), sizes, runs)
    model = choose_model(llm, llm_url, llm_requests, llm_context)
    # A PDF's name is known, and listing it here too would read a metadata.csv beside it twice.
    is_pdf = Path(paper).suffix.lower() == ".pdf" and Path(paper).expanduser().is_file()
    listing = None if is_pdf else listing_of(paper)
    extraction, linked, problems, notes = _read(paper, catalogue, model, Display(shown=progress))
    extraction = settle(replace(extraction, slips=(*extraction.slips, *linked)), settled)
    dataset, record = Dataset.from_extractions([extraction]), extraction.paper
    file = name_of_file(paper, listing.entries[0], Path(record.source_path or "")) if listing else str(paper)
    unread = [table for table in extraction.tables if table.status != TableStatus.READ]
    gains = check_gains(dataset)
    table = gain_table(dataset, gains.verdicts)
    linked_ids = tuple(one.slip_id for one in linked)
    slips = [by_a_model(one) if one.finding_id in linked_ids else one for one in slip_findings(dataset)]
    leads = _leads(dataset) if any(one.design == Design.EVALUATION for one in extraction.tables) else ()
    findings = once_each(slips, gains.findings, off_curve_findings(table), practice_findings(dataset))
    return PaperCheck(
        paper_id=record.paper_id,
        title=record.title,
        retracted=record.retracted,
        file=file,
        gaps=(*filter(None, [record.reason]), *(f"Table {one.number}: {one.reason}" for one in unread)),
        notes=notes,
        interpreter=record.interpreter or BUILTIN,
        answer_faults=(*problems, *dataset.answer_faults()),
        tables=len(extraction.tables),
        unread_tables=tuple(table.number for table in unread),
        pvalues=len(extraction.pvalues),
        checklist=checklist(dataset),
        comparisons=tuple(judged_gains(table, [record.paper_id])[record.paper_id]),
        rankings=leads,
        passed_over=passed_over(extraction, ranked={one.table for one in leads}),
        questions=tuple(_in_file(one, file) for one in gather_evidence(dataset, findings, crops=False)),
        linked=linked_ids,
        remarks=tuple(gains.passes_by_rounding["note"]),
    )


def _leads(dataset: Dataset) -> tuple[JudgedGain, ...]:
    from sigaudit.analysis.gains.rankings import ranking_table  # late, because most papers rank nothing

    (leads,) = judged_gains(ranking_table(dataset), list(dataset.papers["paper_id"])).values()
    return tuple(leads)


class _Read(NamedTuple):
    extraction: Extraction
    linked: tuple[Slip, ...]  # the slips that a language model's links add
    problems: tuple[str, ...]  # what it did not answer
    notes: tuple[str, ...]  # on the files that were left out


def _read(
    paper: str | PathLike[str], catalogue: str | PathLike[str] | None, model: Model | None, display: Display
) -> _Read:
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        stored = extract_papers(paper, scratch, jobs=1, catalogue=catalogue, limit=2)
        if stored.row_count("papers") != 1:
            raise not_one_paper(paper, stored.papers["paper_id"].tolist())
        for skipped in stored.skipped():
            raise UnreadablePaper(skipped.status, f"{paper}: {skipped.reason}")
        if model:
            return _asked(Path(scratch), model, display)
        (extraction,) = stored.extractions(stored.papers["paper_id"])
        return _Read(extraction, (), (), stored.notes)


def _asked(folder: Path, model: Model, display: Display) -> _Read:
    """The folder's one paper as the model interprets it, and then with the model's links."""
    from sigaudit.api.interpret import interpret_anew  # late, because a model's client is slow to import
    from sigaudit.run.interpreting import StoredPapers
    from sigaudit.run.linking import linked_slips

    papers = StoredPapers(folder)
    done = interpret_anew(papers, (), model, 1, display)
    (paper,) = papers.read
    (extraction,) = done.dataset.extractions([paper.paper_id])
    linked, problems = linked_slips(papers.document(paper), paper.paper_id, extraction.slips, model, display)
    return _Read(extraction, linked, (*done.problems, *problems), done.dataset.notes)


def _in_file(question: Question, file: str) -> Question:
    """With its line of LaTeX given by a path that leads there from the working folder."""
    if not (line := line_of(question.locator)):
        return question
    main = Path(file if Path(file).expanduser().is_file() else file.partition(" in ")[0])
    return replace(question, locator=f"{main.parent / (line.file or main.name)}:{line.number}:{line.column}")
