"""A user's table: text cells under headings, each row knowing where it stands."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv.cells import JOINT
from sigaudit.corpus.user_csv.numbers import ColumnStyle, parse_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NOT_PLAIN = re.compile(r"[^0-9.eE+\-\0]")
_COLUMNS_NAMED = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class UserTable:
    """Columns are looked up whatever their case, spacing and punctuation. Rows count from 0."""

    source: str  # how messages name it
    columns: tuple[str, ...]  # as written; one without a heading is "column 3"
    lines: Sequence[int]  # where each row starts in the file, or its place in the DataFrame from 1
    packed: tuple[Sequence[str], ...]  # for each column, runs of joined cells
    delimiter: str | None = None  # None for a DataFrame
    has_header: bool = True
    notes: tuple[str, ...] = ()  # rows that were passed over, which the user should hear of

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def find(self, *names: str) -> str | None:
        """The heading of the first of these names that the sheet has."""
        for name in names:
            found = [column for column in self.columns if column == name]
            found = found or [column for column in self.columns if name_key(column) == name_key(name)]
            if len(found) > 1:
                raise InputError(f"{self.source} has {len(found)} columns named {name!r}. Keep one of them.")
            if found:
                return found[0]
        return None

    def require(self, *names: str) -> str:
        """Like `find`, but a sheet with none of the names is an error."""
        if (found := self.find(*names)) is not None:
            return found
        raise self.lacks(f"column {names[0]!r}", "Add or rename one.")

    def lacks(self, what: str, cure: str) -> InputError:
        """An error to raise about a missing column."""
        present = ", ".join(self.columns[:_COLUMNS_NAMED]) + ", ..." * (len(self.columns) > _COLUMNS_NAMED)
        return InputError(f"{self.source} has no {what}. Its columns are: {present}. {cure}")

    def without(self, column: str, pattern: re.Pattern[str]) -> UserTable:
        """The same sheet, with whatever matches cut from one column's cells."""
        at = self.columns.index(self.require(column))
        runs = [JOINT.join(pattern.sub("", cell) for cell in run.split(JOINT)) for run in self.packed[at]]
        return replace(self, packed=(*self.packed[:at], runs, *self.packed[at + 1 :]))

    def texts(self, column: str) -> list[str]:
        """A blank cell is the empty string."""
        runs = self.packed[self.columns.index(self.require(column))]
        return [cell for run in runs for cell in run.split(JOINT)]

    def records(self, *columns: str) -> Iterator[dict[str, str]]:
        """Each row, keyed on the names given (blank for an absent column), or else on all headings."""
        names = columns or self.columns
        cells = [self.texts(name) if name in self else [""] * len(self) for name in names]
        return (dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True))

    def numbers(
        self, column: str, *, whole: bool = False, percent_as_share: bool = False
    ) -> NDArray[np.float64]:
        """NaN stands for a blank or NA. `whole` is for counts; 5% is 5 unless `percent_as_share`."""
        import numpy as np

        cells = self.texts(column)
        if not _NOT_PLAIN.search(JOINT.join(cells)) and not (whole and any("." in cell for cell in cells)):
            with suppress(ValueError):
                values = np.array([cell or "nan" for cell in cells], dtype=float)
                if not np.isinf(values).any() and not (whole and (values % 1 > 0).any()):
                    return values
        distinct = dict.fromkeys(cells, 0.0)
        style = ColumnStyle(distinct, semicolons=self.delimiter == ";", whole=whole)
        for cell in distinct:
            try:
                mark = style.decimal_mark(cell)
                distinct[cell] = parse_number(cell, decimal_mark=mark, percent_as_share=percent_as_share)
            except ValueError as fault:
                raise self.error(cells.index(cell), column, str(fault)) from None
            if whole and distinct[cell] % 1 > 0:
                raise self.error(cells.index(cell), column, "is not a whole number. Write a count")
        return np.array([distinct[cell] for cell in cells], dtype=float)

    def place(self, row: int) -> str:
        return f"{self.source}, {'row' if self.delimiter is None else 'line'} {self.lines[row]}"

    def error(self, row: int, column: str, fault: str) -> InputError:
        """An error to raise about one cell. `fault` goes on from its value: "is negative. Write ..."."""
        cell = self.texts(column)[row]
        shown = repr(cell if len(cell) <= 60 else cell[:57] + "...") if cell else "the empty cell"
        return InputError(f"{self.place(row)}, column {self.require(column)!r}: {shown} {fault.rstrip('.')}.")
