"""DataFrames to CSV files that are safe to open in a spreadsheet."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.corpus.files import replacing
from sigaudit.corpus.user_csv.cells import cell_text, guard

if TYPE_CHECKING:
    import pandas as pd


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Replace the file in one step, and only once the new one is on the disk."""
    text = as_csv(frame)
    with replacing(path) as file:
        # Excel garbles accents unless there is a byte-order mark, which some other readers trip over.
        file.write(text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace"))
        file.flush()
        os.fsync(file.fileno())


def as_csv(frame: pd.DataFrame, *, header: bool = True) -> str:
    """Write a frame as text, without its index. Nulls are blank, and lists are joined by semicolons."""
    cells = frame.astype(object).map(_cell, na_action="ignore").rename(columns=_cell)
    return str(cells.to_csv(index=False, header=header, lineterminator="\r\n"))


def _cell(value: object) -> str:
    return str(value) if isinstance(value, int | float) else guard(cell_text(value).replace("\0", ""))
