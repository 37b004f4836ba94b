"""CSV files and DataFrames to sheets."""

from __future__ import annotations

import csv
import os
import shutil
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.cells import JOINT, pack, tidy
from sigaudit.corpus.user_csv.dialect import Dialect, find_layout, is_filler, is_summary_row, is_units_row
from sigaudit.corpus.user_csv.encodings import detect_encoding
from sigaudit.corpus.user_csv.table import UserTable

if TYPE_CHECKING:
    import pandas as pd

_OPENING_LINES = 200
_ROWS_IN_RUN = 2000
_LONGEST_CELL = 1 << 24

_Row = tuple[int, list[str]]  # the line on which it starts, and its cells


def as_sheet(source: str | os.PathLike[str] | pd.DataFrame, expected: Iterable[str] = ()) -> UserTable:
    """For functions that take either a file or a DataFrame."""
    return read_sheet(source, expected) if isinstance(source, str | os.PathLike) else sheet_from_frame(source)


def sheet_from_frame(frame: pd.DataFrame) -> UserTable:
    """Nulls become blank cells, and a named index becomes columns."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"A {type(frame).__name__} cannot be read as a table. Give a path or a DataFrame.")
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(level=named)
    packed = []
    for _, column in frame.items():
        cells = zip(column.tolist(), column.isna().tolist(), strict=True)
        texts = ["" if missing else _cell_text(value) for value, missing in cells]
        packed.append([pack(texts)] if texts else [])
    headings = tuple(pack([_cell_text(name)]) for name in frame.columns)
    lines = range(1, len(frame) + 1)
    return UserTable(source="the DataFrame", columns=headings, lines=lines, packed=tuple(packed))


def _cell_text(value: object) -> str:
    # One null makes floats of a column of years or ids.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).replace(JOINT, "")


def read_sheet(path: str | os.PathLike[str], expected: Iterable[str] = ()) -> UserTable:
    """Read a CSV file as people save it. The `expected` names help to find the header; none is required."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a CSV file.")
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if path.is_file():
        return _read_file(path, str(path), expected)
    with tempfile.TemporaryDirectory() as folder:  # a pipe can be read only once
        copy = Path(folder, path.name)
        with path.open("rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        return _read_file(copy, str(path), expected)


def _read_file(path: Path, source: str, expected: Iterable[str]) -> UserTable:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    with path.open(encoding=detect_encoding(path), newline="") as file:
        lines = (line.replace(JOINT, "") for line in file)
        opening = list(islice(lines, _OPENING_LINES))
        try:
            layout = find_layout(opening, expected)
            if layout is None:
                raise InputError(f"{source} is empty. Save the table again, with a row of column names.")
            return _assemble(source, layout, _rows(source, chain(opening, lines), layout))
        except csv.Error as fault:
            raise InputError(f"{source} cannot be read as CSV: {fault}. Check its quotation marks.") from None


def _rows(source: str, lines: Iterable[str], layout: Dialect) -> Iterator[_Row]:
    # An open quotation mark swallows the rest of the file, this last line included.
    reader = csv.reader(chain(lines, [JOINT]), delimiter=layout.delimiter, skipinitialspace=True)
    line = 1
    for index, row in enumerate(reader):
        if row == [JOINT]:
            return
        if row and row[-1].endswith(JOINT):
            raise InputError(f"{source}, line {line}: a quotation mark is never closed. Close or remove it.")
        if index >= layout.start and not is_filler(row, alone=True):
            yield line, row
        line = reader.line_num + 1


def _assemble(source: str, layout: Dialect, rows: Iterator[_Row]) -> UserTable:
    first = next(rows)
    width = len(first[1])
    headings = tidy(first[1]) if layout.has_header else [""] * width
    notes: list[str] = []
    data = _data_rows(source, rows, notes) if layout.has_header else chain([first], rows)
    lines = array("q")
    packed: list[list[str]] = [[] for _ in headings]
    while run := list(islice(data, _ROWS_IN_RUN)):
        lines.extend(line for line, _ in run)
        fitted = [row if len(row) == width else _fit(source, line, row, width) for line, row in run]
        for column, cells in zip(packed, zip(*fitted, strict=True), strict=True):
            column.append(pack(cells))
    kept = [i for i in range(width) if headings[i] or any(cells.strip(JOINT) for cells in packed[i])]
    return UserTable(
        source=source,
        columns=tuple(headings[i] or f"column {i + 1}" for i in kept),
        lines=lines,
        packed=tuple(packed[i] for i in kept),
        delimiter=layout.delimiter,
        has_header=layout.has_header,
        notes=tuple(notes),
    )


def _data_rows(source: str, rows: Iterator[_Row], notes: list[str]) -> Iterator[_Row]:
    """Without a row of units at the top or of totals at the bottom."""
    held = next(rows, None)
    if held and is_units_row(held[1]):
        notes.append(f"{source}, line {held[0]}: passed over as a row of units.")
        held = next(rows, None)
    if held is None:
        return
    top = held
    for row in rows:
        yield held
        held = row
    if held is not top and is_summary_row(held[1]):
        notes.append(f"{source}, line {held[0]}: passed over as a row of totals or means.")
    else:
        yield held


def _fit(source: str, line: int, row: list[str], width: int) -> list[str]:
    if any(map(str.strip, row[width:])):
        raise InputError(
            f"{source}, line {line} has {len(row)} cells, but the table has {width} columns. "
            "Put quotation marks around a cell that holds the separator, or name every column."
        )
    return row[:width] + [""] * (width - len(row))
