"""A document's parts, apart from any format. All strings are plain text: each writer escapes them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Row = Mapping[str, str | int | None]  # a table's cells by their headings
_NUMBER = re.compile(r"[<>≤≥≈=]?\s*[-−+±]?\.?\d(?!\S* ?[A-Z][a-z])")  # but not "20 Newsgroups"
_BLANKS = ("", "–", "-")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    lead: str = ""  # bold opening words
    aside: bool = False  # small print: limits, assumptions, what was dropped


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[str, ...]
    hanging: bool = False  # with a hanging indent and no bullet, as references are


@dataclass(frozen=True, slots=True)
class Grid:
    """A table of formatted strings. Writers right-align the columns that hold numbers."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    label: str = ""  # "Table 2": set when a report is put together

    def numeric_columns(self) -> list[bool]:
        """For each column, whether most of its filled cells start with a number."""
        filled = ([row[at] for row in self.rows if row[at] not in _BLANKS] for at in range(len(self.header)))
        starts = ([bool(_NUMBER.match(cell)) for cell in cells] for cells in filled)
        return [at > 0 and 2 * sum(found) >= len(found) for at, found in enumerate(starts)]


@dataclass(frozen=True, slots=True)
class Chart:
    name: str  # the stem of its SVG, PDF and CSV files
    caption: str  # says how to read it
    alt: str
    data: pd.DataFrame
    draw: Callable[[], Figure]  # called only by writers that show figures
    label: str = ""


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    source: str


@dataclass(frozen=True, slots=True)
class Crop:
    """A piece of a paper's page."""

    name: str  # the stem of its file, where a format needs one
    alt: str
    png: bytes


@dataclass(frozen=True, slots=True)
class PaperBlock:
    title: str
    subtitle: str
    cells: tuple[str, ...]
    flagged: bool
    blocks: tuple[Block, ...]  # what the entry opens to


@dataclass(frozen=True, slots=True)
class Directory:
    """A list to sort, search and open. Formats that cannot do so show `printed`."""

    header: tuple[str, ...]
    entries: tuple[PaperBlock, ...]
    printed: tuple[Block, ...]
    legend: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    cites: tuple[str, ...] = ()  # keys of REFERENCES

    def charts(self) -> Iterator[Chart]:
        return (block for block in walk(self.blocks) if isinstance(block, Chart))


Block = Paragraph | Bullets | Grid | Chart | Quotation | Crop | Directory | Section


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subtitle: str
    sections: tuple[Section, ...]

    def for_print(self) -> Report:
        """With each directory replaced by what stands for it on paper."""
        return self._rewritten(lambda block: block.printed if isinstance(block, Directory) else [block])

    def labelled(self) -> Report:
        """With its figures and captioned tables numbered in reading order."""
        labels = {Chart: map("Figure {}".format, count(1)), Grid: map("Table {}".format, count(1))}

        def label(block: Block) -> Iterator[Block]:
            if isinstance(block, Chart | Grid) and block.caption:
                block = replace(block, label=next(labels[type(block)]))
            yield block

        return self._rewritten(label)

    def _rewritten(self, change: Callable[[Block], Iterable[Block]]) -> Report:
        return replace(self, sections=tuple(rewrite(section, change) for section in self.sections))


def section_of(title: str, *blocks: Block | None, cites: tuple[str, ...] = ()) -> Section:
    """A section of those blocks that are not None."""
    return Section(title, tuple(filter(None, blocks)), cites)


def grid_of(caption: str, rows: Iterable[Row]) -> Grid | None:
    """A table of these rows, or None if there are none. A column whose cells are None is left out."""
    kept = [{heading: cell for heading, cell in row.items() if cell is not None} for row in rows]
    cells = (tuple(cell if isinstance(cell, str) else f"{cell:,}" for cell in row.values()) for row in kept)
    return Grid(caption, tuple(kept[0]), tuple(cells)) if kept else None


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, and those within their sections, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)


def rewrite(section: Section, change: Callable[[Block], Iterable[Block]]) -> Section:
    """With each block, at any depth, replaced by those that `change` makes of it."""
    parts = ([rewrite(one, change)] if isinstance(one, Section) else change(one) for one in section.blocks)
    return replace(section, blocks=tuple(chain.from_iterable(parts)))
