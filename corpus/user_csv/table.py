"""A user's table: cells under headings, each row knowing where it stands."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pyarrow as pa

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import DASHES, MISSING, name_key
from sigaudit.corpus.user_csv.cells import cell_text, strings
from sigaudit.corpus.user_csv.numbers import ColumnStyle, parse_number

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")
MAX_BYTES = 500 * 10**6  # of a file, once unpacked
MAX_JSON_LINES_BYTES = 100 * 10**6  # pandas needs many times their size
MAX_CELLS = 25 * 10**6
MAX_ROWS = 5 * 10**6
MAX_COLUMNS = 2000
TRANSPOSED = "Is it transposed? Give each item or result a row, not a column."
# Fewer than a column of numbers takes as missing, since "None" or "Na" may be somebody's name.
NO_NAME = frozenset("NA N/A n/a n.a. #N/A <NA> NaN nan NULL null - -- – —".split())

_COLUMNS_NAMED = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class UserTable:
    """Columns are looked up whatever their case, spacing and punctuation. Rows count from 0.

    The column None, which `find` gives for one that is absent, reads as all blank.
    """

    source: str  # how messages name it
    columns: tuple[str, ...]  # as written; one without a heading is "column 3"
    cells: tuple[pa.Array | pa.ChunkedArray, ...]  # for each column, its strings or its numbers
    lines: Sequence[int]  # where each row starts, from 1
    unit: str = "row"  # what `lines` counts
    delimiter: str | None = None
    has_header: bool = True
    ends_in: int | None = None  # the column in which the text stops, if no line break closes it
    notes: tuple[str, ...] = ()  # what was passed over, which the user should hear of

    def __len__(self) -> int:
        return len(self.lines)

    def find(self, *names: str) -> str | None:
        """The heading of the first of these names that the table has."""
        for name in names:
            found = [column for column in self.columns if column == name]
            found = found or [column for column in self.columns if name_key(column) == name_key(name)]
            if len(found) > 1:
                raise InputError(f"{self.source} has {len(found)} columns named {name!r}. Keep one of them.")
            if found:
                return found[0]
        return None

    def require(self, *names: str) -> str:
        """Like `find`, but a table with none of the names is an error."""
        if (found := self.find(*names)) is not None:
            return found
        raise self.lacks(f"column {names[0]!r}", "Add or rename one.")

    def lacks(self, what: str, cure: str) -> InputError:
        """An error to raise about a missing column."""
        present = ", ".join(self.columns[:_COLUMNS_NAMED]) + ", ..." * (len(self.columns) > _COLUMNS_NAMED)
        return InputError(f"{self.source} has no {what}. Its columns are: {present or 'none'}. {cure}")

    def without(self, column: str, pattern: re.Pattern[str]) -> UserTable:
        """The same table, with whatever matches cut from one column's cells."""
        cells = list(self.cells)
        cells[self._index(column)] = strings(pattern.sub("", cell) for cell in self.texts(column))
        return replace(self, cells=tuple(cells))

    def head(self, rows: int) -> UserTable:
        return replace(self, cells=tuple(cells[:rows] for cells in self.cells), lines=self.lines[:rows])

    def names(self, column: str | None) -> list[str]:
        """A column of names or ids, in which NA and its like are blank."""
        return ["" if cell in NO_NAME else cell for cell in self.texts(column)]

    def texts(self, column: str | None, first: int | None = None) -> list[str]:
        """All of a column's cells, or the `first` so many. A blank one is the empty string."""
        if column is None:
            return [""] * len(self)
        cells = self.cells[self._index(column)][:first]
        return cells.to_pylist() if cells.type == pa.string() else list(map(cell_text, cells.to_pylist()))

    def records(self, *names: str) -> Iterator[dict[str, str]]:
        """Each row, keyed on these names. An absent column is blank."""
        columns = [self.texts(self.find(name)) for name in names]
        return (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))

    def numbers(self, column: str | None, *, whole: bool = False) -> NDArray[np.float64]:
        """NaN stands for a blank or NA, and 5% is 5. `whole` is for counts."""
        if column is not None and not whole:  # as a count, 1.000 may be a thousand
            with suppress(pa.ArrowInvalid):
                values = np.array(self.cells[self._index(column)].cast(pa.float64()), dtype=float)
                if not np.isinf(values).any():
                    return values
        cells = self.texts(column)
        distinct = dict.fromkeys(cells, 0.0)
        style = ColumnStyle(distinct, semicolons=self.delimiter == ";", whole=whole)
        for cell in distinct:
            try:
                distinct[cell] = parse_number(cell, decimal_mark=style.decimal_mark(cell))
            except ValueError as fault:
                raise self.error(cells.index(cell), column, str(fault)) from None
            if whole and distinct[cell] % 1 > 0:
                raise self.error(cells.index(cell), column, "is not a whole number. Write a count")
        return np.array([distinct[cell] for cell in cells], dtype=float)

    def choice(self, column: str | None, words: Mapping[T, str], fault: str | None) -> list[T | None]:
        """What each cell means, given the words for each meaning, separated by spaces. NA is None.

        Any other cell is an error with this `fault`, or None too if there is no `fault`.
        """
        meanings = {word: meaning for meaning, listed in words.items() for word in listed.split()}
        cells = self.texts(column)
        meant = {cell: meanings.get(name_key(re.sub(r"[.,]0+$", "", cell))) for cell in dict.fromkeys(cells)}
        unknown = {cell for cell in meant if meant[cell] is None and not _is_missing(cell)}
        if unknown and fault:
            self.refuse(column, [cell in unknown for cell in cells], fault)
        return [meant[cell] for cell in cells]

    def flag(self, column: str | None, *, yes: str = "", no: str = "") -> list[bool | None]:
        """Yes or no. The arguments add this column's own words for them."""
        words = {True: f"yes y true t 1 x {yes}", False: f"no n false f 0 {no}"}
        return self.choice(column, words, "is neither yes nor no. Write one of them, or leave it blank")

    def position(self, row: int) -> str:
        return f"{self.unit} {self.lines[row]}"

    def place(self, row: int) -> str:
        return f"{self.source}, {self.position(row)}"

    def error(self, row: int, column: str | None, fault: str) -> InputError:
        """An error to raise about one cell. `fault` goes on from its value: "is negative. Write ..."."""
        cell = self.texts(column)[row]
        shown = repr(cell if len(cell) <= 60 else cell[:57] + "...") if cell else "the empty cell"
        return InputError(f"{self.place(row)}, column {column and self.require(column)!r}: {shown} {fault}.")

    def refuse(self, column: str | None, faulty: ArrayLike, fault: str) -> None:
        """Raise an error about the first row that is `faulty`, if any is."""
        if len(rows := np.flatnonzero(faulty)):
            more = f" ({len(rows):,} rows have this fault)" if len(rows) > 1 else ""
            raise self.error(int(rows[0]), column, fault.rstrip(".") + more)

    def _index(self, column: str) -> int:
        return self.columns.index(column if self.columns.count(column) == 1 else self.require(column))


def check_size(
    source: str,
    *,
    size: int = 0,
    rows: int = 0,
    columns: int = 0,
    cells: int = 0,
    most_rows: int | None = None,
) -> None:
    most_rows = most_rows or MAX_ROWS
    fewer = "Keep only the rows and columns you need."
    for amount, most, limit, cure in (
        (size, MAX_BYTES, f"{MAX_BYTES / 10**6:g} MB, unpacked", fewer),
        (columns, MAX_COLUMNS, f"{MAX_COLUMNS:,} columns", TRANSPOSED),
        (rows, most_rows, f"{most_rows:,} rows", "Split it, or take a random sample."),
        (cells or rows * columns, MAX_CELLS, f"{MAX_CELLS:,} cells", fewer),
    ):
        if amount > most:
            raise InputError(f"{source} is over the limit of {limit}. {cure}")


def _is_missing(cell: str) -> bool:
    return unicodedata.normalize("NFKC", cell).translate(DASHES).lower() in (*MISSING, "unknown")
