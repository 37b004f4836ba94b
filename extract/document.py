"""A paper as read: prose in reading order and tables as grids, before any meaning is given to them."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sigaudit.corpus.location import Box, enclose
from sigaudit.corpus.terms import Comparator

PassageKind = Literal[
    "front",  # title, authors and addresses
    "abstract",
    "heading",
    "body",
    "footnote",
    "caption",
    "note",
    "figure_caption",
    "figure",  # labels in figures, and other scraps of small type
    "reference",
]
RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
UNRAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
UNKNOWN_GLYPH = "\ufffd"


class Anchor(NamedTuple):
    """Where the characters from `start` to `end` of a passage stand."""

    start: int
    end: int
    page: int
    box: Box
    repair: str | None = None  # how a wrongly mapped glyph was read


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, joined across lines, columns and pages.

    Raised digits and signs are Unicode superscripts (10⁻⁶, χ²); other scripts are plain (F1, t40).
    Every minus is "-" or "−". A glyph with no known character is U+FFFD.
    """

    kind: PassageKind
    text: str
    anchors: tuple[Anchor, ...] = field(repr=False)
    section: str = ""  # the heading above it, with that heading's parent: "4 Results / 4.2 Ablations"

    @property
    def page(self) -> int:
        return self.anchors[0].page

    def anchors_of(self, start: int, end: int) -> tuple[Anchor, ...]:
        first = max(bisect_right(self.anchors, start, key=lambda anchor: anchor.start) - 1, 0)
        last = bisect_right(self.anchors, end - 1, key=lambda anchor: anchor.start)
        return self.anchors[first : max(last, first + 1)]

    def locate(self, start: int, end: int) -> tuple[int, Box]:
        """The page and box of some characters; if they cross a column or page, of the first part."""
        first, *others = self.anchors_of(start, end)
        boxes = [first.box]
        for anchor in others:
            if anchor.page != first.page or anchor.box.bottom < boxes[-1].top - 20:
                break
            boxes.append(anchor.box)
        return first.page, enclose(boxes)


@dataclass(frozen=True, slots=True, kw_only=True)
class Number:
    """A number in a cell, apart from what decorates it."""

    text: str  # as printed, with its spread and marks
    value: float
    decimals: int
    box: Box
    part: int = 0  # its place in the cell, dashes counted: the 69.4 of -/69.4 has 1
    comparator: Comparator = Comparator.EQUAL  # <0.001 has "<"
    unit: str | None = None  # %, M, ms
    spread: float | None = None
    interval: tuple[float, float] | None = None
    change: float | None = None  # the +1.2 of 71.4 (+1.2)
    signed: bool = False  # printed with a plus sign or an arrow, as differences are
    bracketed: bool = False  # the second number of 71.4 (69.0)
    marks: tuple[str, ...] = ()  # each run of one sign is one mark: ("**", "†")
    bold: bool = False
    italic: bool = False
    underline: bool = False
    repair: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    text: str
    page: int
    box: Box
    column: int  # label columns count too
    headers: tuple[str, ...]  # its column's header, outermost level first
    numbers: tuple[Number, ...] = ()  # none for text or a dash; two for 86.1/69.4


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    labels: tuple[str, ...]  # one for each label column, spanning ones filled in; "" where blank
    label_headers: tuple[str, ...]  # what stands above each label column: Model, Data set
    cells: tuple[Cell, ...]
    section: str | None = None  # the section row or sub-table title above it
    block: int = 0  # goes up by one at each rule, gap or section row in the body
    panel: int = 0  # goes up by one at each new header: sub-tables, repeated headers
    bold_label: bool = False
    indented: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    key: str  # unique within the paper: "t3"
    number: str  # as printed: 3, III, A.1
    caption: Passage
    note: Passage | None = None  # small print under the grid
    page: int
    box: Box
    rows: tuple[Row, ...] = ()
    unread: str | None = None  # why there are no rows


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    title: str | None
    pages: int
    passages: tuple[Passage, ...]  # the tables' captions and notes too, but not their cells
    tables: tuple[Table, ...]
