"""p-values as people write them in a cell, and the range of values that each one stands for."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from sigaudit.corpus.text import DASHES, MISSING

CONVENTIONAL_LEVEL = 0.05
ACCEPTED_FORMS = "a number from 0 to 1, a bound such as <.05, or n.s."
_COMPARATORS = {
    **dict.fromkeys(["", "=", "==", "≈", "~", "≃", "eq", "equals"], "="),
    **dict.fromkeys(["<", "<=", "=<", "<<", "≤", "⩽", "≦", "≪", "lt", "le", "lessthan"], "<"),
    **dict.fromkeys([">", ">=", "=>", ">>", "≥", "⩾", "≧", "≫", "gt", "ge", "greaterthan"], ">"),
}
_NOT_SIGNIFICANT = re.compile(r"(?:p=?)?(?:n\.?s\.?|no[nt]-?sig(?:nificant|\.)?)")
_PLAIN = DASHES | dict.fromkeys(map(ord, "$^{}()"))
_STRAY_DIGITS = re.compile(r"\d\s+\d|\d[⁰¹²³⁴-⁹]")  # a second number, or a footnote's mark
_NUMBER = re.compile(
    r"""(?:p(?:-?val(?:ue)?)?s?:?)?
    (?P<comparator>[=≈~≃<≤⩽≦≪>≥⩾≧≫]*)
    (?: 10(?P<power>-\d{1,3})
      | (?P<digits>[+-]?(?:\d+[.,·]?\d*|[.,·]\d+)) (?:(?:e|[x×*·]10)(?P<exponent>[+-]?\d{1,3}))? )
    (?P<percent>%)? [*†‡]*""",
    re.VERBOSE | re.ASCII,
)


def p_interval(comparator: str, value: float | None, decimals: int | None) -> tuple[float, float]:
    """The lowest and highest p that the print allows.

    "n.s." has no value and is above .05, "p < .000" is a rounded zero, and no decimals means unrounded.
    """
    if value is None:
        return CONVENTIONAL_LEVEL, 1.0
    if comparator == ">":
        low, high = value, 1.0
    elif comparator == "<" and value > 0:
        low, high = 0.0, value
    elif decimals is None:
        low = high = value
    else:
        half = 0.5 * 10.0**-decimals
        # Rounded, so that .05 starts at .045 and not a hair above it.
        low, high = round(value - half, decimals + 1), round(value + half, decimals + 1)
    return min(max(low, 0.0), 1.0), min(max(high, 0.0), 1.0)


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
    """A cell's p-value, or None if it is empty. Other text raises ValueError; the range is not checked."""
    plain = _squeezed(text)
    if plain in MISSING:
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


def _squeezed(text: str) -> str:
    return "".join(normalize("NFKC", text).split()).lower().translate(_PLAIN).lstrip("'")
