"""One folder's share of a dataset, and how several are pooled so that each paper counts once."""

from collections.abc import Container, Sequence, Set
from itertools import count
from typing import Any

import pyarrow as pa

from sigaudit.corpus.dataset.json_rows import records_by_table
from sigaudit.corpus.dataset.reader import StoredDataset, of_papers
from sigaudit.corpus.dataset.repeats import find_repeats, is_preprint
from sigaudit.corpus.records.papers import Extraction, Paper
from sigaudit.corpus.records.schema import RECORDS, starts_with_paper_id, to_arrow
from sigaudit.corpus.terms import PaperStatus


class Part:
    """Stored rows, except for the papers held in memory, which take their place."""

    def __init__(self, stored: StoredDataset | None = None, *, held: Sequence[Extraction] = ()) -> None:
        self.stored = stored
        self.dropped: set[str] = set()
        self.renamed: dict[str, str] = {}
        self.hold(held)

    def __str__(self) -> str:
        return str(self.stored.folder) if self.stored else "memory"

    def hold(self, extractions: Sequence[Extraction]) -> None:
        self.held_ids = {extraction.paper.paper_id for extraction in extractions}
        self._held: dict[str, list[object]] = {name: [] for name in RECORDS}
        self._held_rows: dict[str, pa.Table] = {}
        for extraction in extractions:
            for name, records in records_by_table(extraction).items():
                self._held[name] += records

    def row_count(self, name: str) -> int:
        if self.stored and name in self.stored.tables and not self.held_ids and not self.dropped:
            return len(self.stored.tables[name])
        return len(self.read(name, ["paper_id"]))

    def read(self, name: str, columns: Sequence[str], paper_ids: Set[str] | None = None) -> pa.Table:
        """The rows of these papers, or of all. `columns` must include paper_id."""
        if paper_ids is not None:
            former = {new: old for old, new in self.renamed.items()}
            paper_ids = {former.get(one, one) for one in paper_ids if one not in self.renamed}
        rows = self._merged(name, columns, paper_ids)
        if self.dropped:
            rows = of_papers(rows, self.dropped, keep=False)
        return _rename(rows, self.renamed) if self.renamed else rows

    def _merged(self, name: str, columns: Sequence[str], paper_ids: Set[str] | None) -> pa.Table:
        if not self.stored or name not in self.stored.tables:
            return self._read_held(name, columns, paper_ids)
        stored = self.stored.read(name, columns, paper_ids)
        if not self.held_ids:
            return stored
        import pyarrow.compute as compute

        others = of_papers(stored, self.held_ids, keep=False)
        rows = pa.concat_tables([others, self._read_held(name, columns, paper_ids)])
        # Back into the papers' order, so that a seeded resampling changes only by what was corrected.
        order = self.stored.tables["papers"].read(["paper_id"])["paper_id"].combine_chunks()
        return rows.take(compute.sort_indices(compute.index_in(rows["paper_id"], order)))

    def _read_held(self, name: str, columns: Sequence[str], paper_ids: Set[str] | None) -> pa.Table:
        if name not in self._held_rows:
            self._held_rows[name] = to_arrow(name, self._held[name])
        rows = self._held_rows[name].select(columns).replace_schema_metadata()
        return rows if paper_ids is None else of_papers(rows, paper_ids)


def pool(parts: Sequence[Part]) -> list[str]:
    """Keep one copy of a paper that is in several folders, and rename different papers that share an id.

    Returns a note on each paper that is left out for another file's sake.
    """
    if len(parts) < 2:
        return []
    columns = ["paper_id", "sha256", "status", "title", "venue", "fingerprint"]
    listed = [part.read("papers", columns).to_pylist() for part in parts]
    ranked = [(part, Paper(**row)) for part, rows in zip(parts, listed, strict=True) for row in rows]
    ranked.sort(key=lambda pair: _rank(*pair))
    homes: dict[str, Part] = {}
    for part, paper in ranked:
        if homes.setdefault(paper.sha256 or paper.paper_id, part) is not part:
            part.dropped.add(paper.paper_id)
    read = [
        (part, one)
        for part, one in ranked
        if one.status == PaperStatus.OK and one.paper_id not in part.dropped
    ]
    notes = []
    for index, first in find_repeats([paper for _, paper in read]).items():
        (part, paper), (home, kept) = read[index], read[first]
        if part is not home:
            part.dropped.add(paper.paper_id)
            notes.append(
                f"{paper.paper_id} of {part} is the same paper as {kept.paper_id} of {home}, and counts once."
            )
    _rename_clashing_ids(parts, listed)
    return notes


def _rename_clashing_ids(parts: Sequence[Part], listed: Sequence[list[dict[str, Any]]]) -> None:
    taken: set[str] = set()
    for part, papers in zip(parts, listed, strict=True):
        kept = [paper for paper in papers if paper["paper_id"] not in part.dropped]
        clashing = [paper for paper in kept if paper["paper_id"] in taken]
        taken.update(paper["paper_id"] for paper in kept)
        for paper in clashing:
            new = part.renamed[paper["paper_id"]] = free_id(paper["paper_id"], paper["sha256"], taken)
            taken.add(new)


def _rank(part: Part, paper: Paper) -> tuple[bool, bool, bool]:
    """Sort a paper's copies so that the one to keep is first: readable, then corrected, then published."""
    return paper.status != PaperStatus.OK, paper.paper_id not in part.held_ids, is_preprint(paper)


def free_id(paper_id: str, sha256: str | None, taken: Container[str]) -> str:
    """The id itself if it is free, else the id with the start of the file's hash."""
    if paper_id not in taken:
        return paper_id
    hashed = f"{paper_id}-{sha256[:8]}" if sha256 else paper_id
    if hashed not in taken:
        return hashed
    return next(name for number in count(2) if (name := f"{hashed}-{number}") not in taken)


def _rename(rows: pa.Table, renamed: dict[str, str]) -> pa.Table:
    """Give some papers new ids, in every column that starts with the paper's id."""
    import pyarrow.compute as compute

    affected = compute.is_in(rows["paper_id"], pa.array(list(renamed), pa.string())).combine_chunks()
    owners = rows["paper_id"].filter(affected).to_pylist()
    for index, name in enumerate(rows.schema.names):
        if starts_with_paper_id(name):
            ids = [
                renamed[owner] + value[len(owner) :] if value and value.startswith(owner) else value
                for owner, value in zip(owners, rows[name].filter(affected).to_pylist(), strict=True)
            ]
            column = compute.replace_with_mask(
                rows[name].combine_chunks(), affected, pa.array(ids, pa.string())
            )
            rows = rows.set_column(index, name, column)
    return rows
