"""The random sample of a DIR's papers: which are checked, and how they were read before that."""

from collections.abc import Sequence
from contextlib import suppress

from sigaudit.analysis.corrected import CheckedPapers, is_enough
from sigaudit.corpus.corrections.model import headline_settled
from sigaudit.corpus.corrections.paper_sample import FILE_NAME, read_paper_sample
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import DatasetError
from sigaudit.corpus.records.papers import Paper
from sigaudit.corpus.terms import BUILTIN, PERSON, PaperStatus


def checked_papers(dataset: Dataset, jobs: int | None) -> CheckedPapers | None:
    """Return None if there is no sample, or nothing is left for it to correct."""
    if len(dataset.folders) != 1 or not (dataset.folders[0] / FILE_NAME).exists():
        return None
    papers = [paper for paper in dataset.paper_records() if paper.status == PaperStatus.OK]
    marks = read_paper_sample(dataset.folders[0], papers)
    hashes = headline_settled(dataset.corrections.applied)
    settled = frozenset(one.paper_id for one in papers if one.paper_id in marks and one.sha256 in hashes)
    others = [_is_answered(paper) for paper in papers if paper.paper_id not in marks]
    is_builtin_the_rule = 2 * sum(others) < len(others)
    # Where answers are the rule, they are the reading that is checked, and only a person can check them.
    answered = [paper for paper in papers if _is_answered(paper)] if is_builtin_the_rule else []
    if not others or not (is_builtin_the_rule or settled or any(marks.values())):
        return None
    has_numbers = set(dataset.table("scores", ["paper_id"], marks)["paper_id"])
    checked_by = {
        **{paper_id: "" for paper_id in marks if paper_id not in has_numbers},  # there is nothing to check
        **{paper.paper_id: str(paper.interpreter) for paper in answered if paper.paper_id in marks},
        **{paper_id: PERSON for paper_id, is_marked in marks.items() if is_marked},
    }
    as_read = None
    if is_enough(len(marks), len(checked_by.keys() | settled)):
        with suppress(DatasetError):  # a published audit has no documents
            as_read = _as_read(dataset, papers, answered, jobs)
    return CheckedPapers(tuple(marks), checked_by, as_read, settled)


def _is_answered(paper: Paper) -> bool:
    return paper.interpreter not in (None, BUILTIN)


def _as_read(
    dataset: Dataset, papers: Sequence[Paper], answered: Sequence[Paper], jobs: int | None
) -> Dataset:
    """The answered papers by the built-in model alone, and the other corrected ones without corrections."""
    from sigaudit.run.interpreting import StoredPapers  # slow to import, and few reports need it

    hashes = {correction.sha256 for correction in dataset.corrections.applied}
    corrected = {one.paper_id for one in papers if one.sha256 in hashes} - {one.paper_id for one in answered}
    stored = Dataset.from_folders(dataset.folders, corrected=False).extractions(corrected)
    anew = StoredPapers(dataset.folders[0]).without_answers(answered, jobs) if answered else []
    return Dataset.from_extractions([*stored, *anew])
