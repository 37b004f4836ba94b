"""DataFrames to CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import os
import uuid
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.corpus.user_csv.cells import JOINT, guard

if TYPE_CHECKING:
    import pandas as pd

_ROWS_AT_ONCE = 20_000


def write_sheet(frame: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Replace the file in one step. Nulls are blank, lists are joined by "; ", and the index is left out."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    # Excel garbles accents unless there is a byte-order mark, which some other readers trip over.
    encoding = "utf-8" if _is_ascii(frame) else "utf-8-sig"
    try:
        with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(map(_cell, frame.columns))
            for start in range(0, len(frame), _ROWS_AT_ONCE):
                part = frame.iloc[start : start + _ROWS_AT_ONCE]
                writer.writerows(zip(*(_cells(column) for _, column in part.items()), strict=True))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _is_ascii(frame: pd.DataFrame) -> bool:
    worded = (column for _, column in frame.items() if column.dtype.kind == "O")
    return all(str(value).isascii() for values in (frame.columns, *worded) for value in values)


def _cells(column: pd.Series) -> list[str]:
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return ["" if missing else _cell(value) for value, missing in cells]


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        value = "; ".join(map(str, value))
    return guard(str(value).replace(JOINT, ""))
