"""A document's parts, apart from any format. All strings are plain text: each writer escapes them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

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

    def charts(self) -> Iterator[Chart]:
        for block in self.blocks:
            if isinstance(block, Chart):
                yield block
            elif isinstance(block, Section):
                yield from block.charts()


Block = Paragraph | Bullets | Grid | Chart | Quotation | Crop | Directory | Section


def section_of(title: str, *blocks: Block | None) -> Section:
    """A section of those blocks that are not None."""
    return Section(title, tuple(block for block in blocks if block is not None))


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subtitle: str
    sections: tuple[Section, ...]

    def whole(self) -> Section:
        return Section(self.title, self.sections)

    def for_print(self) -> Report:
        """With each directory replaced by what stands for it on paper."""
        return replace(self, sections=tuple(_flatten(section) for section in self.sections))

    def labelled(self) -> Report:
        """With its figures and captioned tables numbered in reading order."""
        seen: Counter[str] = Counter()
        return replace(self, sections=tuple(_label(section, seen) for section in self.sections))

    def crops(self) -> Iterator[Crop]:
        return (block for block in _walk(self.sections) if isinstance(block, Crop))


def running_text(sections: Iterable[Section]) -> str:
    """Their paragraphs and captions."""
    blocks = (block for block in _walk(sections) if isinstance(block, Paragraph | Grid | Chart))
    return " ".join(block.text if isinstance(block, Paragraph) else block.caption for block in blocks)


def _walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from _walk(block.blocks)


def _flatten(section: Section) -> Section:
    blocks: list[Block] = []
    for block in section.blocks:
        if isinstance(block, Directory):
            blocks += block.printed
        else:
            blocks.append(_flatten(block) if isinstance(block, Section) else block)
    return replace(section, blocks=tuple(blocks))


def _label(section: Section, seen: Counter[str]) -> Section:
    blocks = []
    for block in section.blocks:
        if isinstance(block, Section):
            block = _label(block, seen)
        elif isinstance(block, Chart | Grid) and block.caption:
            kind = "Figure" if isinstance(block, Chart) else "Table"
            seen[kind] += 1
            block = replace(block, label=f"{kind} {seen[kind]}")
        blocks.append(block)
    return replace(section, blocks=tuple(blocks))
