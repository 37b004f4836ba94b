"""The text of a CSV file to a table."""

import csv
from array import array
from collections.abc import Collection, Iterator
from itertools import chain, islice

import pyarrow as pa

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.cells import strings, tidy, visible
from sigaudit.corpus.user_csv.dialect import (
    Dialect,
    find_dialect,
    is_filler,
    is_summary_row,
    is_units_row,
    lines_of,
    opening_width,
)
from sigaudit.corpus.user_csv.table import UserTable, check_size

_ROWS_AT_ONCE = 2000  # only so many are Python strings at a time, which cost ten times a short number's text
_END = "\0"  # `visible` leaves none in the text

_Row = tuple[int, list[str]]  # the line on which it starts, and its cells


def from_csv(text: str, source: str, expected: Collection[str], unit: str = "line") -> UserTable:
    text = visible(text)
    check_size(source, columns=opening_width(text))
    dialect = find_dialect(text, expected)
    if dialect is None:
        raise InputError(f"{source} is empty. Save the table again, with a row of column names.")
    place, notes = f"{source}, {unit}", list[str]()
    rows = _rows(text, dialect, place)
    first = next(rows)
    width = len(first[1])
    check_size(source, rows=text.count("\n") - 1, columns=width)
    headings = tidy(first[1]) if dialect.has_header else [""] * width
    data = _data_rows(rows, place, notes) if dialect.has_header else chain([first], rows)
    lines = array("q")
    last = first[1]
    chunks: list[list[pa.Array]] = [[] for _ in headings]
    while batch := list(islice(data, _ROWS_AT_ONCE)):
        lines.extend(line for line, _ in batch)
        last = batch[-1][1]
        fitted = [row if len(row) == width else _fit(row, width, f"{place} {line}") for line, row in batch]
        for column, cells in zip(chunks, zip(*fitted, strict=True), strict=True):
            column.append(strings(tidy(cells)))
    kept = [i for i in range(width) if headings[i] or any(any(cells.to_pylist()) for cells in chunks[i])]
    closed = text.rstrip(" \t").endswith(("\n", "\r"))
    return UserTable(
        source=source,
        columns=tuple(headings[i] or f"column {i + 1}" for i in kept),
        cells=tuple(pa.chunked_array(chunks[i], pa.string()) for i in kept),
        lines=lines,
        unit=unit,
        delimiter=dialect.delimiter,
        has_header=dialect.has_header,
        ends_in=None if closed else sum(i < len(last) - 1 for i in kept),
        notes=tuple(notes),
    )


def _rows(text: str, dialect: Dialect, place: str) -> Iterator[_Row]:
    # An open quotation mark swallows the rest of the file, this last line included.
    reader = csv.reader(chain(lines_of(text), [_END]), delimiter=dialect.delimiter, skipinitialspace=True)
    line = 1
    for index, row in enumerate(reader):
        if row == [_END]:
            return
        if row and row[-1].endswith(_END):
            raise InputError(f"{place} {line}: a quotation mark is never closed. Close or remove it.")
        if index >= dialect.start and not is_filler(row, alone=True):
            yield line, row
        line = reader.line_num + 1


def _data_rows(rows: Iterator[_Row], place: str, notes: list[str]) -> Iterator[_Row]:
    """Yield the rows, except for one of units at the top and any of totals at the bottom."""
    top = next(rows, None)
    if top and is_units_row(top[1]):
        notes.append(f"{place} {top[0]}: passed over as a row of units.")
        top = next(rows, None)
    if top is None:
        return
    yield top
    held: list[_Row] = []
    for row in rows:
        held.append(row)
        if not is_summary_row(row[1]):
            yield from held
            held.clear()
    notes += [f"{place} {line}: passed over as a row of totals or means." for line, _ in held]


def _fit(row: list[str], width: int, place: str) -> list[str]:
    if any(map(str.strip, row[width:])):
        raise InputError(
            f"{place} has {len(row)} cells, but the table has {width} columns. "
            "Put quotation marks around a cell that holds the separator, or name every column."
        )
    return row[:width] + [""] * (width - len(row))
