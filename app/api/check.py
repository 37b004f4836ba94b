"""`sigaudit.check_paper`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from sigaudit.analysis.findings import Question, once_each
from sigaudit.analysis.gains.audit import check_gains
from sigaudit.analysis.gains.table import gain_table, judged_gains
from sigaudit.analysis.noise.audit import off_curve_findings
from sigaudit.analysis.paper_check import PaperCheck
from sigaudit.analysis.passed_over import passed_over
from sigaudit.analysis.practice.checklist import checklist
from sigaudit.analysis.practice.misreadings import practice_findings
from sigaudit.analysis.slips import slip_findings
from sigaudit.api.extract import extract_papers
from sigaudit.api.one_paper import listing_of, name_of_file, not_one_paper
from sigaudit.corpus.corrections.settled import Settled, settle
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.location import line_of
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.terms import BUILTIN, TableStatus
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
        llm, llm_url, llm_requests, llm_context, progress: As in `interpret`.

    >>> check_paper("sigaudit-demo/papers/dovetail.pdf").questions[0].kind
    'p_mismatch'
    """
    sizes = n if isinstance(n, Mapping) else {} if n is None else {"": n}
    settled = Settled((ours,) if isinstance(ours, str) else tuple(ours), sizes, runs)
    model = choose_model(llm, llm_url, llm_requests, llm_context)
    listing = listing_of(paper)
    extraction, problems, notes = _read(paper, catalogue, model, Display(shown=progress))
    extraction = settle(extraction, settled)
    dataset, record = Dataset.from_extractions([extraction]), extraction.paper
    file = name_of_file(paper, listing.entries[0], Path(record.source_path or ""))
    unread = [table for table in extraction.tables if table.status != TableStatus.READ]
    gains = check_gains(dataset)
    table = gain_table(dataset, gains.verdicts)
    slips = slip_findings(dataset)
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
        passed_over=passed_over(extraction),
        questions=tuple(_in_file(one, file) for one in gather_evidence(dataset, findings, crops=False)),
        remarks=tuple(gains.passes_by_rounding["note"]),
    )


def _read(
    paper: str | PathLike[str], catalogue: str | PathLike[str] | None, model: Model | None, display: Display
) -> tuple[Extraction, tuple[str, ...], tuple[str, ...]]:
    """The paper's records, what the model did not answer, and the notes on files that were left out."""
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        stored = extract_papers(paper, scratch, jobs=1, catalogue=catalogue, limit=2)
        if stored.row_count("papers") != 1:
            raise not_one_paper(paper, stored.papers["paper_id"].tolist())
        for skipped in stored.skipped():
            raise UnreadablePaper(skipped.status, f"{paper}: {skipped.reason}")
        problems: tuple[str, ...] = ()
        if model:  # late, because a model's client is slow to import
            from sigaudit.api.interpret import interpret_anew
            from sigaudit.run.interpreting import StoredPapers

            done = interpret_anew(StoredPapers(Path(scratch)), (), model, 1, display)
            stored, problems = done.dataset, done.problems
        (extraction,) = stored.extractions(stored.papers["paper_id"])
        return extraction, problems, stored.notes


def _in_file(question: Question, file: str) -> Question:
    """With its line of LaTeX given by a path that leads there from the working folder."""
    if not (line := line_of(question.locator)):
        return question
    main = Path(file if Path(file).expanduser().is_file() else file.partition(" in ")[0])
    return replace(question, locator=f"{main.parent / (line.file or main.name)}:{line.number}:{line.column}")
