"""The numbers in a cell, apart from their spreads, units and marks."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, pairwise
from typing import Any, TypeVar

from sigaudit.corpus.terms import Comparator
from sigaudit.extract.document import RAISED, UNKNOWN_GLYPH, UNRAISED, Cell, Script

_Owner = TypeVar("_Owner")

# A cell is spelt as one string, with scripts in brackets of their own.
_UP, _UP_END, _DOWN, _DOWN_END = "\x01\x02\x03\x04"
_BRACKETS = {"level": ("", ""), "raised": (_UP, _UP_END), "lowered": (_DOWN, _DOWN_END)}
_TYPED_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+")
_RAISED_NUMBER = re.compile(rf"{_UP}([-−+\d]+){_UP_END}")
_WITHOUT_BRACKETS = str.maketrans(_DOWN, " ", _UP + _UP_END + _DOWN_END)

_PLAIN = r"(?:[0-9]{1,15}(?:[.,][0-9]{1,15})?|\.[0-9]{1,15})"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:(?:, ?|[ '’])[0-9]{3}(?![0-9]|\.[0-9]+[,\])]))+(?:\.[0-9]+)?"
_DIGITS = rf"(?:{_THOUSANDS}|[0-9]{{1,3}}(?:\.[0-9]{{3}})+,[0-9]+|{_PLAIN})"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:, ?|[ '’])\d{3})+(?:\.\d+)?")
_SIGN = "[-−–+]"
# Any sign is a mark, unless it has a meaning of its own beside a number.
_MARK = r"[^\w\s\x01-\x04()\[\]/|;:,.±<>≤≥≪=+\-−–—→%$€£∼~≈'’\"“”@&]"
_SCRIPT, _SCRIPT_END = f"[{_UP}{_DOWN}]", f"[{_UP_END}{_DOWN_END}]"
_UNIT = (
    r"(?:[mµμ]?s|it)/[a-z]{1,8}|[%$]|[KkMBG]B?|[MGT]b|[mµμ]?s|seconds?|secs?|mins?|hrs?|hours?|days?|[hmx×]"
    r"|pp|pts?|dB|million|billion"
)
_START = re.compile(
    rf" ?(?P<marks>\(\*+\)|{_MARK}{{0,4}}|{_UP}[^{_UP_END}]{{1,4}}{_UP_END}) ?(?P<open>[(\[]?)"
    rf" ?(?P<comparator>[<>≤≥≪]?)[<>]? ?[∼~≈$€£]? ?(?P<sign>{_SIGN}?) ?(?P<digits>{_DIGITS})"
    rf"(?:(?:[eE]{_UP}?| ?[×x·*] ?10{_UP})(?P<power>{_SIGN}? ?\d{{1,3}}){_UP_END}?"
    rf"|(?<=(?<![\d.])10){_UP}(?P<bare_power>[-−–]\d{{1,3}}|\d\d?){_UP_END})?"
    rf"(?: ?(?P<unit>{_UNIT})(?![A-Za-z\d]))?"
)
_DECORATIONS = [
    # ± 0.3
    rf" ?{_SCRIPT}? ?(?P<opened>[(\[])? ?(?:±|\+/?[-−]|(?:SD|sd|SE|σ) ?[=:]?){_SCRIPT_END}? ?{_SCRIPT}?"
    rf"(?P<spread>[1-9]\d{{0,2}}(?:,\d{{3}})+(?:\.\d+)?|"
    rf"{_PLAIN}(?:[eE]-\d\d?)?)(?: ?%)?(?(opened) ?[)\]]){_SCRIPT_END}?",
    rf" ?± ?\((?P<enclosed>{_PLAIN})\)",
    # [69.1, 73.0]
    rf" ?{_DOWN}?[(\[] ?(?P<low>{_SIGN}?{_PLAIN})%? ?(?:[,;–-]|to) ?(?P<high>{_SIGN}?{_PLAIN})%? ?[)\]]"
    rf"{_DOWN_END}?",
    r" ?\[(?P<squared>[0-9]*\.[0-9]+)%?\]",
    rf" ?{_DOWN}\(?(?P<lowered>{_PLAIN})\)?{_DOWN_END}",
    # (+1.2), ↓1.2
    rf"(?: ?{_SCRIPT}? ?\( ?| ?{_SCRIPT}| (?=[+↑↓])|(?=[↑↓]))"
    rf"(?P<way>[-−–+↑↓▲▼]) ?(?P<change>{_PLAIN})(?: ?%)?[↑↓]?(?: ?\))?{_SCRIPT_END}?",
    rf" ?\( ?(?P<bracketed>{_DIGITS}) ?(?P<bracketed_unit>%|[KkM])? ?{_MARK}* ?\)",
    rf" ?{_SCRIPT}(?P<script>[^{_UP_END}{_DOWN_END}]{{1,12}}){_SCRIPT_END}",
    rf" ?(?P<signs>{_MARK}+(?![\d.])|\((?:{_MARK}|[+=−–-])+\)|\+{{1,3}}(?![\d.]))",
    r"(?P<letters>[a-c]{1,3}| [A-Ea-e]{1,3})(?![\w-])",
    r" ?(?P<unit>%)|(?:(?<=\.\d)|(?<=\.\d\d)) (?P<word>[a-z][a-z/]{2,11})$",
    # Remarks and citations are passed over.
    r" ?(?:\([^()]*[A-Za-zα-ω][^()]*\)|\[\d+\]|\([\d.]+ ?/ ?[\d.]+\)|\([×<] ?[\d.]+\))",
    r" [A-Z][^\d]{2,40}(?:19|20)\d\d[a-z]?\)?$",
]
_DECORATION = re.compile("|".join(_DECORATIONS))
_CHANGE_FIRST = re.compile(
    rf"{_SCRIPT}?(?P<way>[↑↓]) ?(?P<change>{_PLAIN})%?{_SCRIPT_END}? (?=\d)"
)  # ↑5 0.42
_MISSING = re.compile(
    r" ?(?:[-−–—_](?: ?[-−–—_]){0,2}|[Nn]/?[Aa]\.?|n\.a\.|NaN|nan|[?/*×]|OOM)(?![\w.])[*†‡]?"
)
_DASHES = re.compile("[-−–—/ ]+")
_BARE = re.compile(r"[0-9]{1,15}(?:\.([0-9]{1,15}))?")
_SEPARATOR = re.compile(r" ?[/|;→] ?|, | (?=[-−]?\d*\.\d)")
_COULD_BE_NUMBER = re.compile(r"[^A-Za-z]*\d|[Nn]/?[Aa] ?/")
_UNKNOWN_BEFORE_DIGIT = re.compile(UNKNOWN_GLYPH + r" ?\.?\d")  # it could be a sign, or a digit
_RAISED_POINT = re.compile(rf"(?<=\d)[·∙⋅](?=\d)(?!10{_UP})")  # The Lancet's 0·64
_PLAIN_SIGNS = str.maketrans("≤≪≥", "<<>")
_ONE_MARK = re.compile(r"(\W)\1*|[A-Za-z]+|\d+")
_BRACKETED_PAIR = re.compile(r"(?<![\d.])(\d*\.\d+) ?\((\d*\.\d+)\)")
_LARGEST_SPREAD = 0.45  # as a share of its score, where nothing else says that it is one
_SPREAD_WORDS = re.compile(r"(?i)\bs\.?d\b|\bstd|standard (?:dev|err)|\bs\.e\.|\(se\)|σ|\bvariance")


@dataclass(frozen=True, slots=True)
class Conventions:
    """What only the whole table can tell about a cell."""

    decimal_comma: bool = False
    spreads_in_brackets: bool = False
    bare_spreads: bool = False  # "85.3 0.2" has lost its ±

    @classmethod
    def of_table(cls, values: str, words: str, *, bare_spreads: bool = False) -> "Conventions":
        """`values` is the text of its numeric cells, and `words` that of its caption and header."""
        has_commas = re.search(r"\d,\d\d?(?!\d)|\b0,\d", values) and not re.search(r"\.\d\d?(?!\d)", values)
        pairs = _BRACKETED_PAIR.findall(values)
        small = sum(float(second) < _LARGEST_SPREAD * float(first) for first, second in pairs)
        has_spreads = bool(_SPREAD_WORDS.search(words)) or small >= max(8, 0.8 * len(pairs))
        return cls(bool(has_commas), has_spreads, bare_spreads)


def is_missing(text: str) -> bool:
    return all(map(_MISSING.fullmatch, text.split(" / "))) or bool(_DASHES.fullmatch(text))


def bare_number(text: str) -> tuple[float, int] | None:
    """The value and the decimals of a cell such as 71.4, which `scan` would read the same."""
    bare = _BARE.fullmatch(text)
    return (float(text), len(bare[1] or "")) if bare else None


def lone_interval(text: str) -> tuple[float, float] | None:
    """The ends of a cell such as [69.1, 73.0]."""
    match = _DECORATION.fullmatch(text)
    return _interval(match) if match and match["low"] else None


def _interval(match: re.Match[str]) -> tuple[float, float] | None:
    low, high = (float(re.sub("[−–]", "-", match[end]).replace(",", ".")) for end in ("low", "high"))
    return (low, high) if low <= high else None


@dataclass(slots=True)
class FoundNumber:
    start: int
    end: int
    digits: tuple[int, int]
    fields: dict[str, Any]  # those of a Number that the text decides

    def printed(self, text: str) -> str:
        raised = _RAISED_NUMBER.sub(lambda run: run[1].translate(RAISED), text[self.start : self.end])
        return raised.translate(_WITHOUT_BRACKETS).strip()


def spell(pieces: Iterable[tuple[str, Script, bool, _Owner]]) -> tuple[str, list[_Owner | None]]:
    """A cell as the one string that `scan` reads, and the owner of each character.

    A piece is some text, its script, whether a space stands before it, and whatever the format knows it by.
    """
    text, owners = "", list[_Owner | None]()
    for script, level in groupby(pieces, key=lambda piece: piece[1]):
        opening, closing = _BRACKETS[script]
        for typed, _, is_spaced, owner in level:
            piece = _TYPED_SUPERSCRIPTS.sub(lambda run: _UP + run[0].translate(UNRAISED) + _UP_END, typed)
            text += " " * is_spaced + opening + piece
            owners += [None] * (is_spaced + len(opening)) + [owner] * len(piece)
            opening = ""
        text += closing
        owners += [None] * len(closing)
    return text, owners


def may_be_numeric(text: str) -> bool:
    """A quick first look."""
    return _COULD_BE_NUMBER.match(text) is not None


def scan(text: str, conventions: Conventions) -> list[FoundNumber]:
    """A cell that is not wholly made of numbers has none: a wrong number is worse than a missing one."""
    found: list[FoundNumber] = []
    text = _RAISED_POINT.sub(".", text)
    change = _CHANGE_FIRST.match(text)
    at, dashes = change.end() if change else 0, 0
    while len(text) < 200 and not _UNKNOWN_BEFORE_DIGIT.search(text):
        if start := _START.match(text, at):
            earlier = len(found)
            at = _read_item(start, conventions, found)
            for index in range(earlier, len(found)):
                found[index].fields["part"] = index + dashes
        elif missing := _MISSING.match(text, at):
            at, dashes = missing.end(), dashes + 1
        else:
            break
        if text[at:] in ("", " )"):
            if change:
                found[0].fields["change"] = _change(change)
            return _with_bare_spread(found, text) if conventions.bare_spreads else _with_listed_spreads(found)
        separator = _SEPARATOR.match(text, at)
        if not separator:
            break
        at = separator.end()
    return []


def _with_listed_spreads(found: list[FoundNumber]) -> list[FoundNumber]:
    """74.1/40.0 ± 0.07/0.18 is two scores, and then their two spreads."""
    middle = len(found) // 2
    if not middle or len(found) % 2 == 0 or ["spread" in one.fields for one in found].count(True) != 1:
        return found
    scores = found[: middle + 1]
    spreads = [
        found[middle].fields.get("spread", math.inf),
        *(one.fields["value"] for one in found[middle + 1 :]),
    ]
    if max(spreads) >= 0.2 * min(one.fields["value"] for one in scores):
        return found
    for score, spread in zip(scores, spreads, strict=True):
        score.fields["spread"] = spread
    return scores


def _with_bare_spread(found: list[FoundNumber], text: str) -> list[FoundNumber]:
    if len(found) != 2 or text[found[0].end : found[1].digits[0]] != " " or "spread" in found[0].fields:
        return found
    mean, spread = found
    if spread.fields["value"] >= 0.2 * abs(mean.fields["value"]):
        return found
    return [
        FoundNumber(mean.start, spread.end, mean.digits, mean.fields | {"spread": spread.fields["value"]})
    ]


def _read_item(start: re.Match[str], conventions: Conventions, found: list[FoundNumber]) -> int:
    text = start.string
    value, decimals = _value(start["digits"], conventions)
    if start["bare_power"]:
        value = Decimal(1)
    if power := start["power"] or start["bare_power"]:
        exponent = max(-300, min(int(re.sub("[−–]", "-", power).replace(" ", "")), 290))
        value, decimals = value.scaleb(exponent), decimals - exponent
    fields: dict[str, Any] = {
        "value": float(-value if start["sign"] not in ("", "+") else value),
        "decimals": decimals,
        "comparator": Comparator(start["comparator"].translate(_PLAIN_SIGNS) or "="),
        "unit": start["unit"],
        "signed": start["sign"] == "+" or start["marks"] in ("↑", "↓"),
        "bracketed": bool(start["open"]),
        "marks": _marks(start["marks"]),
    }
    item = FoundNumber(start.start(), start.end(), start.span("digits"), fields)
    found.append(item)
    closed = not start["open"]
    while item.end < len(text):
        if not closed and text[item.end] in ")]":
            closed, item.end = True, item.end + 1
        elif decoration := _DECORATION.match(text, item.end):
            item.end = decoration.end()
            _decorate(fields, decoration, conventions, found)
        else:
            break
    return item.end if closed else start.start("digits")


def _decorate(
    fields: dict[str, Any], match: re.Match[str], conventions: Conventions, found: list[FoundNumber]
) -> None:
    if spread := match["spread"] or match["enclosed"] or match["lowered"] or match["squared"]:
        fields["spread"] = float(_value(spread, conventions)[0])
    elif match["low"]:
        fields["interval"] = _interval(match)
    elif match["change"]:
        fields["change"] = _change(match)
    elif match["bracketed"]:
        _read_bracketed(fields, match, conventions, found)
    elif match["unit"] or match["word"]:
        fields["unit"] = match["unit"] or match["word"]
    else:
        fields["marks"] += _marks(match["script"] or match["signs"] or match["letters"] or "")


def _change(match: re.Match[str]) -> float:
    return float(match["change"].replace(",", ".")) * (1 if match["way"] in "+↑▲" else -1)


def _read_bracketed(
    fields: dict[str, Any], match: re.Match[str], conventions: Conventions, found: list[FoundNumber]
) -> None:
    """71.4 (0.3) has a spread; 71.4 (69.0) and 120 (45%) hold a second number."""
    value, decimals = _value(match["bracketed"], conventions)
    unit = match["bracketed_unit"]
    small = decimals > 0 and fields["decimals"] > 0 and float(value) < _LARGEST_SPREAD * abs(fields["value"])
    if (
        unit in (None, fields["unit"])
        and "spread" not in fields
        and (small or conventions.spreads_in_brackets)
    ):
        fields["spread"] = float(value)
    else:
        second = {"value": float(value), "decimals": decimals, "unit": unit, "bracketed": True}
        found.append(FoundNumber(*match.span(), match.span("bracketed"), second))


def _value(digits: str, conventions: Conventions) -> tuple[Decimal, int]:
    grouped = _GROUPED.fullmatch(digits)
    if grouped and not (conventions.decimal_comma and re.fullmatch(r"\d+,\d+", digits)):
        digits = re.sub("[, '’]", "", digits)
    elif "," in digits:
        digits = digits.replace(".", "").replace(",", ".")
    return Decimal(digits), len(digits.partition(".")[2])


def _marks(text: str) -> tuple[str, ...]:
    if not text:
        return ()
    return tuple(mark[0] for mark in _ONE_MARK.finditer(text) if mark[0][0] not in f" ,(){_UP}{_UP_END}")


def with_intervals(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """An interval in a column of its own belongs to the score before it, if it holds that score."""
    joined = list(cells)
    for index, (score, cell) in enumerate(pairwise(cells)):
        interval = None if cell.numbers or len(score.numbers) != 1 else lone_interval(cell.text)
        if interval and interval[0] <= score.numbers[0].value <= interval[1]:
            joined[index] = replace(score, numbers=(replace(score.numbers[0], interval=interval),))
    return tuple(joined)
