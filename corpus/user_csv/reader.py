"""A user's file or DataFrame to a table, by way of the reader that its suffix calls for."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections.abc import Collection
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, BinaryIO

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import decode
from sigaudit.corpus.user_csv.csv_text import from_csv
from sigaudit.corpus.user_csv.table import MAX_BYTES, MAX_JSON_LINES_BYTES, UserTable, check_size

if TYPE_CHECKING:
    import pandas as pd

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")


def read_user_table(
    source: str | os.PathLike[str] | pd.DataFrame,
    expected: Collection[str] = (),
    most_rows: int | None = None,
) -> UserTable:
    """Read a table as people save it. The `expected` names help to find the header; none is required."""
    if not isinstance(source, str | os.PathLike):
        from sigaudit.corpus.user_csv.frames import from_frame

        table = from_frame(source, "the DataFrame")
    else:
        path = Path(source).expanduser()
        table = table_in(_read_bytes(path), path, expected, most_rows)
    check_size(table.source, rows=len(table), most_rows=most_rows)
    return table


def table_in(
    content: bytes, name: PurePath, expected: Collection[str], most_rows: int | None = None
) -> UserTable:
    """The table in the bytes of a file of this name. Any suffix but those of TABLE_SUFFIXES means CSV."""
    content, suffix = _unpacked(content, name), unpacked_name(name).suffix.lower()
    if suffix == ".pdf":
        raise InputError(f"{name} is a PDF. Give a table, or read papers first with `sigaudit extract`.")
    if is_text(name):
        return from_csv(_decoded(content, name, most_rows), str(name), expected)
    from sigaudit.corpus.user_csv import frames  # late, because it imports pandas

    try:
        if suffix == ".xlsx":
            return frames.from_workbook(content, str(name), expected)
        if suffix == ".parquet":
            return frames.from_parquet(content, str(name))
        if len(content) > MAX_JSON_LINES_BYTES:
            raise InputError(
                f"{name} is over the limit of {MAX_JSON_LINES_BYTES / 10**6:g} MB for JSON Lines. "
                "Keep only the fields you need, or save it as CSV or Parquet."
            )
        return frames.from_json_lines(_decoded(content, name, most_rows), str(name))
    except (InputError, MemoryError):
        raise
    except Exception as fault:  # each library has errors of its own for a damaged file
        raise InputError(
            f"{name} cannot be read as a {suffix} file ({fault}). Save it again, or save it as CSV."
        ) from fault


def read_text(path: Path) -> str:
    """The text of a user's file, which may be compressed."""
    return _decoded(_unpacked(_read_bytes(path), path), path)


def unpacked_name(name: PurePath) -> PurePath:
    return name.with_suffix("") if name.suffix.lower() == ".gz" else name


def is_table(name: PurePath) -> bool:
    return unpacked_name(name).suffix.lower() in TABLE_SUFFIXES


def is_text(name: PurePath) -> bool:
    """Whether a table of this name would be read as CSV."""
    return unpacked_name(name).suffix.lower() not in TABLE_SUFFIXES[2:]


def _read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give a file.")
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    with path.open("rb") as file:
        return _limited(file, path)


def _unpacked(content: bytes, name: PurePath) -> bytes:
    if unpacked_name(name) == name:
        return content
    try:
        return _limited(gzip.GzipFile(fileobj=io.BytesIO(content)), name)
    except (OSError, EOFError, zlib.error) as fault:
        raise InputError(f"{name} cannot be unpacked ({fault}). Get a fresh copy, or drop the .gz.") from None


def _limited(file: BinaryIO | gzip.GzipFile, name: PurePath) -> bytes:
    content = file.read(MAX_BYTES + 1)
    check_size(str(name), size=len(content))
    return content


def _decoded(content: bytes, name: PurePath, most_rows: int | None = None) -> str:
    lines = max(map(content.count, b"\n\r"))
    check_size(str(name), rows=lines - 1, most_rows=most_rows)  # less a header
    try:
        return decode(content)
    except UnicodeError:
        raise InputError(
            f'{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as "CSV UTF-8", or give it the '
            "suffix of its format: .xlsx, .parquet or .gz."
        ) from None
