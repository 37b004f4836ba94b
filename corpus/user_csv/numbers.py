"""Numbers as people type them, in either decimal convention."""

import math
import re
import unicodedata
from collections.abc import Iterable

from sigaudit.corpus.text import DASHES, MISSING

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_SPACED_THOUSANDS = re.compile(r"[+-]?\d{1,3}([ '’]\d{3})+([.,]\d+)?")
# 1,234 and 1.234 are each a thousand and more in one convention, and just over one in the other.
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_OTHER_MARK = {".": ",", ",": "."}


def parse_number(text: str, *, decimal_mark: str | None = None) -> float:
    """One cell's value: NaN for a blank or NA, and a ValueError with the cure if it is no number.

    `decimal_mark` only settles cells such as 1,234, which can be read both ways.
    """
    bare = _bare(text)
    if bare in MISSING:
        return math.nan
    mark = _evident_mark(bare) or decimal_mark
    if mark is None and "," in bare and _EITHER_WAY.fullmatch(bare):
        raise ValueError(_two_readings(bare))
    mark = mark or "."
    if _GROUPED[mark].fullmatch(bare):
        bare = bare.replace(_OTHER_MARK[mark], "")
    bare = bare.replace(mark, ".")
    if not _PLAIN.fullmatch(bare) or not math.isfinite(value := float(bare)):
        raise ValueError("is not a number. Write a plain number such as 12.5")
    return value


def decimals_in(text: str, value: float) -> int:
    """The decimal places of a cell that was read as `value`, however it marks them and its thousands."""
    written = _bare(text).partition("e")[0]
    if value == 0 or math.isnan(value):
        return len(re.sub(r"^[^.,]*.?", "", written))
    return max(round(math.log10(int(re.sub(r"\D", "", written))) - math.log10(abs(value))), 0)


class ColumnStyle:
    """Reads the cells that could go either way as the rest of their column is written."""

    def __init__(self, cells: Iterable[str], *, semicolons: bool, whole: bool) -> None:
        bare = [_bare(cell) for cell in cells]
        self._marks = {mark for cell in bare if (mark := _evident_mark(cell))}
        self._groups_with_points = any("." in cell and _evident_mark(cell) == "," for cell in bare)
        self._semicolons = semicolons
        self._whole = whole

    def decimal_mark(self, cell: str) -> str | None:
        either = _EITHER_WAY.fullmatch(bare := _bare(cell))
        if either is None:
            return None
        if either[1] == ",":
            return self._mark_given_comma()
        if self._groups_with_points or (self._whole and self._semicolons):
            return ","
        if self._marks == {","} or (self._whole and not self._marks):
            raise ValueError(_two_readings(bare))
        return "."

    def _mark_given_comma(self) -> str | None:
        if len(self._marks) == 1:
            return next(iter(self._marks))
        if self._whole:
            return "."
        return "," if self._semicolons and not self._marks else None


def _bare(text: str) -> str:
    """Without the percent sign or spaces between thousands, and with an ordinary minus in front."""
    # NFKC would turn a raised footnote mark into one more digit.
    text = "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉" else unicodedata.normalize("NFKC", c) for c in text)
    text = text.translate(DASHES).lower().strip().removesuffix("%").strip()
    if text.endswith("-") and text[0].isdigit():
        text = f"-{text[:-1]}"
    return re.sub("[ '’]", "", text) if _SPACED_THOUSANDS.fullmatch(text) else text


def _evident_mark(bare: str) -> str | None:
    last = max(".,", key=bare.rfind)
    if last not in bare or bare in MISSING or _EITHER_WAY.fullmatch(bare):
        return None
    return last if bare.count(last) == 1 else _OTHER_MARK[last]


def _two_readings(bare: str) -> str:
    whole, fraction = re.split("[.,]", bare)
    return f"can be read in two ways. Write {whole}{fraction} or {whole}.{fraction}0"
