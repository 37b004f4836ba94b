"""p-values as people write them in a cell, and the range of values that each one stands for."""

import re
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sigaudit.corpus.printed_p import p_interval

ACCEPTED_FORMS = "a number from 0 to 1, a bound such as <.05, or n.s."

_COMPARATORS = {
    **dict.fromkeys(["", "=", "==", "≈", "~", "≃", "eq", "equals"], "="),
    **dict.fromkeys(["<", "<=", "=<", "<<", "≤", "⩽", "≦", "≪", "lt", "le", "lessthan"], "<"),
    **dict.fromkeys([">", ">=", "=>", ">>", "≥", "⩾", "≧", "≫", "gt", "ge", "greaterthan"], ">"),
}
_MISSING = {"", "-", "--", ".", "?", "na", "n/a", "n.a.", "nan", "none", "null", "#n/a", "<na>", "nr"}
_NOT_SIGNIFICANT = re.compile(r"(?:p=?)?(?:n\.?s\.?|no[nt]-?sig(?:nificant|\.)?)")
_PLAIN = str.maketrans("−–—‐", "----", "$^{}()")
_STRAY_DIGITS = re.compile(r"\d\s+\d|\d[⁰¹²³⁴-⁹]")  # a second number, or a footnote's mark
_NUMBER = re.compile(
    r"""(?:p(?:-?val(?:ue)?)?s?:?)?
    (?P<comparator>[=≈~≃<≤⩽≦≪>≥⩾≧≫]*)
    (?: 10(?P<power>-\d{1,3})
      | (?P<digits>[+-]?(?:\d+[.,·]?\d*|[.,·]\d+)) (?:(?:e|[x×*·]10)(?P<exponent>[+-]?\d{1,3}))? )
    (?P<percent>%)? [*†‡]*""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class PrintedP:
    comparator: str  # =, <, >
    value: float | None  # None for "n.s."
    decimals: int | None  # 3.2e-5 has 6


def parse_comparator(text: str) -> str:
    """=, < or >. Raises ValueError for anything else; a blank is =."""
    try:
        return _COMPARATORS[_squeezed(text)]
    except KeyError:
        raise ValueError(f"{text!r} is not one of =, < and >") from None


def parse_p(text: str) -> PrintedP | None:
    """None for an empty cell; ValueError for text that is no p-value. The range is not checked."""
    plain = _squeezed(text)
    if plain in _MISSING:
        return None
    if _NOT_SIGNIFICANT.fullmatch(plain):
        return PrintedP(">", None, None)
    found = _NUMBER.fullmatch(plain)
    if not found or _STRAY_DIGITS.search(text):
        raise ValueError(f"{text!r} is not {ACCEPTED_FORMS}")
    digits = re.sub("[,·]", ".", found["digits"] or "1")
    exponent = int(found["power"] or found["exponent"] or 0) - (2 if found["percent"] else 0)
    decimals = max(len(digits.partition(".")[2]) - exponent, 0)
    return PrintedP(parse_comparator(found["comparator"]), float(f"{digits}e{exponent}"), decimals)


def parse_p_column(cells: pd.Series) -> pd.DataFrame:
    """`comparator`, `value`, `decimals` and `unreadable` for text or numbers, on the same index.

    Empty and unreadable cells have a null comparator. A number counts as its shortest spelling.
    """
    codes, distinct = pd.factorize(cells)
    rows = [*(_parsed_row(str(cell)) for cell in distinct), _parsed_row("")]  # nulls have code -1
    parsed = pd.DataFrame(rows, columns=["comparator", "value", "decimals", "unreadable"])
    return parsed.astype({"value": float, "decimals": "Int64"}).iloc[codes].set_axis(cells.index)


def p_intervals(printed: pd.DataFrame) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The lowest and highest p that each row of `comparator`, `value` and `decimals` allows.

    "n.s." is above .05, and null decimals mean an unrounded value. Empty rows give NaN.
    """
    columns = ["comparator", "value", "decimals"]
    codes = printed.groupby(columns, dropna=False, sort=False).ngroup().to_numpy()
    distinct = printed[columns].iloc[np.unique(codes, return_index=True)[1]].astype(object)
    rows = distinct.where(distinct.notna(), None).itertuples(index=False, name=None)
    ends = np.array([_interval(*row) for row in rows], float).reshape(-1, 2)
    return ends[codes, 0], ends[codes, 1]


def _interval(comparator: str | None, value: float | None, decimals: float | None) -> tuple[float, float]:
    if comparator is None or (value is None and comparator != ">"):
        return np.nan, np.nan
    places = None if decimals is None else int(decimals)
    if value in (0, 1) and places in (0, 1):
        places = 3  # a bare 0 or 1 is what a spreadsheet leaves of 0.000 or 1.000
    return p_interval(comparator, value, places)


def _squeezed(text: str) -> str:
    return "".join(normalize("NFKC", text).split()).lower().translate(_PLAIN).lstrip("'")


def _parsed_row(text: str) -> tuple[str | None, float | None, int | None, bool]:
    try:
        printed = parse_p(text)
    except ValueError:
        return None, None, None, True
    if printed is None:
        return None, None, None, False
    return printed.comparator, printed.value, printed.decimals, False
