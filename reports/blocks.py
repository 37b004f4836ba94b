"""A document's parts, apart from any format. All strings are plain text: each writer escapes them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from sigaudit.analysis.table_views import TableView

_NUMBER = re.compile(r"[<>≤≥≈=]?\s*[-−+±]?\.?\d(?!\S* ?[A-Z][a-z])")  # but not "20 Newsgroups"
_BLANKS = ("", "–", "-")


class Group(NamedTuple):
    """Some papers, or records in them, to which a reader can be led. A joint id, a~b, names two cells."""

    label: str
    ids: tuple[str, ...]
    filter: str = ""  # the menu of the paper list that offers it, if any


class Link(NamedTuple):
    """Words that lead somewhere, in a format that has links."""

    text: str
    to: Group | str  # or a section's title, or an address


Place = tuple[float, float, float, float]  # a box, in shares of a chart's width and height from the top left


class Spot(NamedTuple):
    """A point or a bar of a chart."""

    wide: Place
    narrow: Place  # in the drawing for a phone
    to: Group


Row = Mapping[str, str | int | Link | None]  # a table's cells by their headings


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    lead: str = ""  # bold opening words
    aside: bool = False  # small print: limits, assumptions, what was dropped
    links: tuple[Link, ...] = field(default=(), compare=False)  # in the order of their words
    record_id: str = ""  # what it is about, so that a link can lead to it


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
    links: Mapping[tuple[int, int], Group | str] = field(default_factory=dict)  # by row and column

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
    spots: tuple[Spot, ...] = ()  # these two are known once it has been drawn
    narrow_svg: bytes = b""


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
class PaperTable:
    """A paper's own table, shown only on screen."""

    view: TableView
    marks: Mapping[str, str]  # "own" or "rival", by score id


@dataclass(frozen=True, slots=True)
class PaperBlock:
    paper_id: str
    title: str
    subtitle: str
    cells: tuple[str, ...]
    words: str  # what a search looks at, beside the titles
    blocks: tuple[Block, ...]  # what the entry opens to


@dataclass(frozen=True, slots=True)
class Directory:
    """A list to sort, search and open. Formats that cannot do so show `printed`."""

    header: tuple[str, ...]
    entries: tuple[PaperBlock, ...]
    printed: tuple[Block, ...]
    legend: str = ""
    filters: tuple[Group, ...] = ()  # beside those that the sections link to


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    folded: bool = False  # on screen, until it is asked for

    def charts(self) -> Iterator[Chart]:
        return (block for block in walk(self.blocks) if isinstance(block, Chart))


Block = Paragraph | Bullets | Grid | Chart | Quotation | Crop | PaperTable | Directory | Section


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subtitle: str
    sections: tuple[Section, ...]

    def for_print(self) -> Report:
        """With each directory replaced by what stands for it on paper."""
        listed = self._rewritten(lambda block: block.printed if isinstance(block, Directory) else [block])
        return listed._rewritten(lambda block: [] if isinstance(block, PaperTable) else [block])

    def without_directory(self) -> Report:
        """But one paper's entry stays, since it is the report's main content."""
        where = Paragraph("The papers and their questions are listed in report.html, or with --list-papers.")
        return self._rewritten(
            lambda block: [where] if isinstance(block, Directory) and len(block.entries) > 1 else [block]
        )

    def labelled(self) -> Report:
        """With its figures and captioned tables numbered in reading order."""
        labels = {Chart: map("Figure {}".format, count(1)), Grid: map("Table {}".format, count(1))}

        def label(block: Block) -> Iterator[Block]:
            if isinstance(block, Chart | Grid) and block.caption:
                block = replace(block, label=next(labels[type(block)]))
            yield block

        return self._rewritten(label)

    def with_charts(self, drawn: Mapping[str, Chart]) -> Report:
        return self._rewritten(lambda one: [drawn[one.name] if isinstance(one, Chart) else one])

    def _rewritten(self, change: Callable[[Block], Iterable[Block]]) -> Report:
        return replace(self, sections=tuple(rewrite(section, change) for section in self.sections))


def section_of(title: str, *blocks: Block | None) -> Section:
    """A section of those blocks that are not None."""
    return Section(title, tuple(filter(None, blocks)))


def details(*blocks: Block | None, title: str = "Details") -> Section | None:
    """What a reader in a hurry can skip."""
    kept = tuple(filter(None, blocks))
    return Section(title, kept, folded=True) if kept else None


def group_of(label: str, ids: Iterable[object], filter: str = "") -> Group:
    return Group(label, tuple(one for one in ids if isinstance(one, str)), filter)


def grid_of(caption: str, rows: Iterable[Row]) -> Grid | None:
    """A table of these rows, or None if there are none. A column whose cells are None is left out."""
    kept = [{heading: cell for heading, cell in row.items() if cell is not None} for row in rows]
    links = {
        (down, across): cell.to
        for down, row in enumerate(kept)
        for across, cell in enumerate(row.values())
        if isinstance(cell, Link)
    }
    cells = tuple(tuple(map(_cell_text, row.values())) for row in kept)
    return Grid(caption, tuple(kept[0]), cells, links=links) if kept else None


def _cell_text(cell: str | int | Link) -> str:
    return cell.text if isinstance(cell, Link) else cell if isinstance(cell, str) else f"{cell:,}"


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
