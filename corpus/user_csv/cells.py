"""The text of cells: tidied on the way in, and kept from acting as a formula on the way out."""

import re
import unicodedata
from collections.abc import Sequence

# A column's cells are stored joined by this, since a string object costs ten times a short number's text.
JOINT = "\0"

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_FIXED_SPACE = re.compile("[\u00a0\u2007\u2009\u202f]")
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def guard(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:].lstrip() if cell.startswith("'") and _FORMULA.match(cell) else cell


def pack(cells: Sequence[str]) -> str:
    """Tidy the cells, which hold no NUL, and join them."""
    text = JOINT.join(cells)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _FIXED_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    tidied = map(str.strip, text.split(JOINT))
    return JOINT.join(map(_unguard, tidied) if "'" in text else tidied)


def tidy(cells: Sequence[str]) -> list[str]:
    return pack(cells).split(JOINT)
