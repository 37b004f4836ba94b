"""A table's numbers as lines that cross, so that a check is written once for rows and for columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby

from sigaudit.corpus.citations import bare
from sigaudit.corpus.interpretation.measures import cell_name
from sigaudit.corpus.terms import Comparator
from sigaudit.extract.document import UNKNOWN_GLYPH, Cell, Document, Number, Row, Table

_MOST_LINES = 80  # on either side of a grid; the searches for formulas grow with its square
_ARROWS = re.compile(r"\(? ?[↑↓⇑⇓] ?\)?")
_OURS = re.compile(r"(?i)\b(?:ours|our (?:method|model|approach)|proposed(?: method| model)?)\b")


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """A name without its case, spacing and punctuation. 1.3B is not 13B, nor A+ the same as A."""
    return re.sub(r"[^\w.+]|_|\.(?!\d)", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(eq=False)
class Line:
    """A row, or one number's place in the cells of a column."""

    index: int  # among the rows, or the columns, of its grid
    labels: tuple[str, ...]  # outermost first
    is_row: bool
    block: int = 0
    section: str = ""
    part: int = 0
    title: str = ""  # for people: its name, with what tells it from its namesakes
    entries: dict[int, "Entry"] = field(default_factory=dict, repr=False)  # by the line that crosses it there

    @cached_property
    def name(self) -> str:
        names = dict.fromkeys(bare(_ARROWS.sub("", label)) for label in self.labels)
        return " ".join(name for name in names if name.strip(f"-–— {UNKNOWN_GLYPH}"))

    @cached_property
    def text(self) -> str:
        return " ".join(self.labels)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Its labels, in a form that is the same for every spelling."""
        return tuple(filter(None, (key_of(_OURS.sub("", bare(label))) for label in self.labels)))

    @cached_property
    def spoken(self) -> frozenset[str]:
        """The keys by which prose may name it. "Accuracy (top-1)" is also "accuracy"."""
        short = (key_of(_OURS.sub("", bare(label)).partition("(")[0]) for label in self.labels)
        return frozenset(filter(None, (*self.keys, *short)))

    @cached_property
    def is_ours(self) -> bool:
        return _OURS.search(self.text) is not None

    @property
    def last(self) -> str:
        return self.labels[-1] if self.labels else ""


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """A number, with the lines that cross at it."""

    number: Number
    table: Table = field(repr=False)
    cell: str  # the end of its score_id: "t3:r2c1"
    row: Line
    column: Line

    @property
    def value(self) -> float:
        return self.number.value

    @property
    def step(self) -> float:
        """One unit of its last printed place."""
        return 10.0**-self.number.decimals

    @property
    def printed(self) -> str:
        return f"{self.value:.{max(self.number.decimals, 0)}f}"

    @property
    def digits(self) -> int:
        """How many significant digits it has."""
        return len(str(round(abs(self.value) / self.step)))


@dataclass(frozen=True, eq=False)
class Grid:
    """The part of a table that stands under one header."""

    table: Table
    rows: Sequence[Line]
    columns: Sequence[Line]

    @cached_property
    def legend(self) -> str:
        """Its caption and note."""
        return " ".join(one.text for one in (self.table.caption, self.table.note) if one)

    def both_ways(self) -> Iterator[tuple[Sequence[Line], Sequence[Line]]]:
        """The columns with the rows that cross them, and then the reverse."""
        yield self.columns, self.rows
        yield self.rows, self.columns

    def entries(self) -> Iterator[Entry]:
        return (entry for row in self.rows for entry in row.entries.values())

    def printing(self, figure: str) -> Sequence[Entry]:
        """The entries that print a figure, whatever their sign and the zeros at their end."""
        return self._by_value.get(float(figure), ())

    @cached_property
    def _by_value(self) -> dict[float, list[Entry]]:
        entries: dict[float, list[Entry]] = {}
        for entry in self.entries():
            entries.setdefault(abs(entry.value), []).append(entry)
        return entries


def grids_of(document: Document) -> list[Grid]:
    grids = (
        _grid(table, list(rows))
        for table in document.tables
        for _, rows in groupby(enumerate(table.rows), key=lambda numbered: numbered[1].panel)
    )
    return [grid for grid in grids if 0 < max(len(grid.rows), len(grid.columns)) <= _MOST_LINES]


def _grid(table: Table, numbered: Sequence[tuple[int, Row]]) -> Grid:
    numbered = [(at, row) for at, row in numbered if any(cell.numbers for cell in row.cells)]
    cells: dict[int, list[Cell]] = defaultdict(list)
    for cell in (cell for _, row in numbered for cell in row.cells if cell.numbers):
        cells[cell.column].append(cell)
    columns: dict[tuple[int, int], Line] = {}
    for column, its_cells in sorted(cells.items()):
        parts = sorted({part for cell in its_cells for part, _ in cell.parts()})
        for part in parts:
            labels = _headers(its_cells[0], part, parts[-1] + 1)
            columns[column, part] = Line(len(columns), labels, is_row=False, part=part)
    rows: list[Line] = []
    for at, row in numbered:
        words = (cell.text for cell in row.cells if not cell.numbers and any(map(str.isalpha, cell.text)))
        line = Line(len(rows), tuple(filter(None, (*row.labels, *words))), True, row.block, row.section or "")
        rows.append(line)
        for cell in row.cells:
            for part, number in cell.parts():
                if number.comparator == Comparator.EQUAL and -12 < number.decimals < 12:
                    across = columns[cell.column, part]
                    name = f"{table.key}:{cell_name((at, cell.column, part))}"
                    entry = Entry(number, table, name, line, across)
                    line.entries[across.index] = across.entries[line.index] = entry
    grid = Grid(table, rows, list(columns.values()))
    for lines, _ in grid.both_ways():
        _give_titles(lines)
    return grid


def _give_titles(lines: Sequence[Line]) -> None:
    """Tell lines of one name apart: by their section, by a size that opens them, or else by their place."""
    namesakes: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        namesakes[line.name].append(line)
    for name, alike in namesakes.items():
        sizes = [
            one.entries[0].printed if 0 in one.entries and one.entries[0].step == 1 else "" for one in alike
        ]
        places = [f"{'row' if one.is_row else 'column'} {one.index + 1}" for one in alike]
        parts = [f"number {one.part + 1} of the cell" for one in alike]
        options = ([""] * len(alike), [one.section for one in alike], sizes, parts, places)
        extras = next(one for one in options if len(set(one)) == len(alike) and (name or all(one)))
        for line, extra in zip(alike, extras, strict=True):
            line.title = ", ".join(filter(None, (name, extra)))


def _headers(cell: Cell, part: int, parts: int) -> tuple[str, ...]:
    """The headers of one of a cell's numbers: under "P/R/F1", the second is R."""
    headers = tuple(filter(None, cell.headers))
    names = headers[-1].split("/") if headers else []
    return (*headers[:-1], names[part].strip()) if len(names) == parts > 1 else headers
