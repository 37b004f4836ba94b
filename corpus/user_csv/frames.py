"""DataFrames, and the files that pandas reads, to tables."""

import io
from collections.abc import Collection
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as parquet

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.cells import cell_text, strings, tidy, visible
from sigaudit.corpus.user_csv.csv_text import from_csv
from sigaudit.corpus.user_csv.dialect import find_dialect
from sigaudit.corpus.user_csv.table import UserTable, check_size


def from_frame(frame: pd.DataFrame, source: str) -> UserTable:
    """Make a table of a frame. Numbers stay numbers, nulls are blank, and a named index becomes columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"A {type(frame).__name__} cannot be read as a table. Give a path or a DataFrame.")
    check_size(source, rows=len(frame), columns=len(frame.columns))
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(level=named)
    columns = tuple(tidy(visible(cell_text(name)) for name in frame.columns))
    cells = tuple(_cells(column) for _, column in frame.items())
    return UserTable(source=source, columns=columns, cells=cells, lines=range(1, len(frame) + 1))


def from_parquet(content: bytes, source: str) -> UserTable:
    about = parquet.read_metadata(io.BytesIO(content))
    check_size(source, rows=about.num_rows, columns=about.num_columns)
    return from_frame(pd.read_parquet(io.BytesIO(content)), source)


def from_json_lines(text: str, source: str) -> UserTable:
    # Left to itself, pandas would make 7 of the id "007", and round the last digit of a score.
    lines = io.StringIO(text, newline=None)
    frame = pd.read_json(lines, lines=True, dtype=False, convert_axes=False, precise_float=True)
    return from_frame(frame, source)


def from_workbook(content: bytes, source: str, expected: Collection[str]) -> UserTable:
    """The sheet that has most of the expected columns, read as the CSV file that it would be saved as."""
    check_size(source, size=sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()))
    with pd.ExcelFile(io.BytesIO(content), engine="openpyxl") as workbook:
        texts = {sheet.title: _as_csv(sheet, source) for sheet in workbook.book.worksheets}
    merits = {name: found.merit for name in texts if (found := find_dialect(texts[name], expected))}
    chosen = max(merits or texts, key=lambda name: merits.get(name, ()))
    table = from_csv(texts[chosen], source, expected, unit="row")
    note = f"{source} has {len(merits)} sheets, and only {chosen!r} was read."
    return replace(table, notes=(note, *table.notes)) if len(merits) > 1 else table


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf" and not isinstance(column.dtype, pd.SparseDtype):
        numbers = pa.array(column)
        # By way of its shortest spelling, since 0.05 in 32 bits is 0.05000000074505806 in 64.
        return numbers.cast(pa.string()).cast(pa.float64()) if numbers.type == pa.float32() else numbers
    values = column.astype(object).where(column.notna(), None)
    return strings(tidy(visible(cell_text(value)) for value in values))


def _as_csv(sheet: Any, source: str) -> str:
    """A line for each row. The cells are taken as they are, since pd.read_excel would blank a #DIV/0!."""
    check_size(source, cells=(sheet.max_row or 0) * (sheet.max_column or 0))
    sheet.reset_dimensions()  # some programs state too few
    rows = (dict(enumerate(" ".join(cell_text(cell).splitlines()) for cell in row)) for row in sheet.values)
    return str(pd.DataFrame(rows).to_csv(sep="\t", index=False, header=False))
