"""The text of cells, on its way into a table or out of one."""

import re
import unicodedata
from array import array
from collections.abc import Collection, Iterable
from itertools import accumulate

import pyarrow as pa

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0\ufeff\u200b\u200e\u200f\ud800-\udfff]")  # first, a terminal's colour
_FIXED_SPACE = re.compile("[\u00a0\u2007\u2009\u202f]")
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def strings(cells: Iterable[str]) -> pa.Array:
    """An array of Arrow strings. pa.array would do this, but it imports pandas."""
    encoded = list(map(str.encode, cells))
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def cell_text(value: object) -> str:
    """A stored value as a CSV file would hold it."""
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return "; ".join(map(str, value))
    if isinstance(value, float):
        return str(value).removesuffix(".0")  # one null makes floats of a column of years or ids
    return "" if value is None else str(value)


def visible(text: str) -> str:
    """Text as it looks: without unseen characters, and with one kind of space and of accent."""
    return unicodedata.normalize("NFC", _FIXED_SPACE.sub(" ", _UNSEEN.sub("", text)))


def guard(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def tidy(cells: Iterable[str]) -> list[str]:
    """The cells without the spaces around them, or the apostrophe that `guard` adds."""
    stripped = map(str.strip, cells)
    return [cell[1:].lstrip() if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in stripped]
