"""The list of papers on the review page, its filters and its progress."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from sigaudit.analysis.corrected import FEWEST_CHECKED
from sigaudit.corpus.corrections.model import Correction, headline_settled
from sigaudit.corpus.corrections.paper_sample import draw_papers, in_random_order, read_paper_sample
from sigaudit.corpus.corrections.sample import read_sample
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.terms import PaperStatus
from sigaudit.review.tables import Json
from sigaudit.review.units import Units

LONGEST_LIST = 500  # anything else is reached by searching


class Listing:
    """Papers are ranked and sorted into kinds as they stood at the start, so that no list moves meanwhile."""

    def __init__(self, folder: Path, corrected: Dataset, corrections: Callable[[], list[Correction]]) -> None:
        self._folder, self._corrections = folder, corrections
        self._papers = in_random_order(
            one for one in corrected.paper_records() if one.status == PaperStatus.OK
        )
        self._units = Units(corrected)

    def papers(self, show: str, words: str) -> Json:
        """The papers of one filter, or with some words all that have them; and the sampled results."""
        titles, reviewed = {one.paper_id: one.title or "" for one in self._papers}, self._reviewed()
        # A search, or a question of the report, leads to a table. Otherwise a paper opens at its headline.
        if words.strip() or show == "influential":
            found = self._units.matching(words) if words.strip() else self._units.influential
        else:
            found = {key: {} for key in filter(self._filter(show, reviewed), titles)}
        rows = [
            {"paper": key, "title": titles[key], **place} for key, place in found.items() if key in titles
        ]
        return {
            "folder": str(self._folder),
            "papers": rows[:LONGEST_LIST],
            "total": len(rows),
            "reviewed": [key for key in found if key in reviewed],
            "sample": list(map(asdict, read_sample(self._folder))),
        }

    def record_sample(self) -> None:
        """Write down the sample that the page offers, so that reports can use it."""
        draw_papers(self._folder, self._papers, len(self._sampled()))

    def _filter(self, show: str, reviewed: set[str]) -> Callable[[str], bool]:
        filters: dict[str, Callable[[str], bool]] = {
            "sample": set(self._sampled()).__contains__,
            "unreviewed": lambda key: key not in reviewed,
            "passed_over": lambda key: key not in self._units.compared,
            "doubted": lambda key: key in self._units.doubted,
            "reviewed": reviewed.__contains__,
            "results": lambda _: False,
        }
        if show not in filters:
            raise InputError(f"There is no list {show!r}. Reload the page.")
        return filters[show]

    def _sampled(self) -> list[str]:
        size = max(len(read_paper_sample(self._folder, self._papers)), FEWEST_CHECKED)
        return [paper.paper_id for paper in self._papers[:size]]

    def _reviewed(self) -> set[str]:
        hashes = headline_settled(self._corrections())
        return {paper.paper_id for paper in self._papers if paper.sha256 in hashes}
