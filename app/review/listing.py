"""The list of papers on the review page, its filters and its progress."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from sigaudit.analysis.corrected import FEWEST_CHECKED
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.review_order import rank_numbers
from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.corrections.paper_sample import draw_papers, in_random_order, read_paper_sample
from sigaudit.corpus.corrections.sample import read_sample
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.terms import PaperStatus
from sigaudit.review.tables import Json
from sigaudit.review.units import Units

LONGEST_LIST = 500  # anything else is reached by searching


class Listing:
    """Ranked and sorted into kinds once, so that the list does not move under the reader's hands."""

    def __init__(self, folder: Path, corrected: Dataset, corrections: Callable[[], list[Correction]]) -> None:
        self._folder, self._corrections = folder, corrections
        self._papers = in_random_order(
            one for one in corrected.paper_records() if one.status == PaperStatus.OK
        )
        findings = (*audit_gains(corrected).findings, *audit_curves(corrected).findings)
        self._units = Units(corrected, rank_numbers(corrected, findings))

    def papers(self, show: str, words: str) -> Json:
        """The papers of one filter, or with some words all that have them; and the sampled results."""
        found = {row["paper"]: row for row in self._units.matching(words).to_dict("records")}
        reviewed = self._reviewed()
        filters = self._filters(list(found), reviewed)
        if show not in filters:
            raise InputError(f"There is no list {show!r}. Reload the page.")
        chosen = list(found) if words.strip() else filters[show]
        # The report's questions lead to a table. Otherwise a paper opens at its headline.
        opened = {} if words.strip() or show == "influential" else {"id": None, "reason": ""}
        return {
            "folder": str(self._folder),
            "papers": [found[key] | opened for key in chosen[:LONGEST_LIST]],
            "total": len(chosen),
            "reviewed": [key for key in chosen if key in reviewed],
            "sample": list(map(asdict, read_sample(self._folder))),
        }

    def record_sample(self) -> None:
        """Write down the sample that the page offers, so that reports can use it."""
        draw_papers(self._folder, self._papers, len(self._sampled()))

    def _filters(self, ranked: Sequence[str], reviewed: set[str]) -> dict[str, Sequence[str]]:
        every = [paper.paper_id for paper in self._papers]
        return {
            "sample": self._sampled(),
            "unreviewed": [key for key in every if key not in reviewed],
            "passed_over": [key for key in every if key in self._units.passed_over],
            "doubted": [key for key in every if key in self._units.doubted],
            "reviewed": [key for key in every if key in reviewed],
            "influential": ranked,
            "results": [],
        }

    def _sampled(self) -> list[str]:
        size = max(len(read_paper_sample(self._folder, self._papers)), FEWEST_CHECKED)
        return [paper.paper_id for paper in self._papers[:size]]

    def _reviewed(self) -> set[str]:
        hashes = {one.sha256 for one in self._corrections() if "headline" in one.changes}
        return {paper.paper_id for paper in self._papers if paper.sha256 in hashes}
