"""The numbers in a cell of a PDF, with their boxes and fonts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from sigaudit.corpus.location import Location, enclose
from sigaudit.extract.cell_numbers import (
    Conventions,
    FoundNumber,
    bare_number,
    is_missing,
    lone_interval,
    may_be_numeric,
    scan,
    spell,
)
from sigaudit.extract.document import Number, Script
from sigaudit.extract.formats.pdf.glyphs.page import Ruling, Span
from sigaudit.extract.formats.pdf.text.lines import Line, is_space, script_of

SCORE_AT_END = re.compile(r"(?:\.\d+|\d,\d{3})[%)*†‡]*$")
_OPENS_NUMBER = "0123456789.+-−"
_OPENS_VALUE = re.compile(r"[-−–+]?\.?\d|[-−–+]$")
_ONLY_NUMBERS = re.compile(r"[-−–+]|[-−–+]?\.?\d[\d\W]*")
_FIGURE = re.compile(r"[^\w{]{0,6}\d*\.\d+(?![\w.])[^a-z:,]{0,24}")


def is_value(cell: Line) -> bool:
    """Whether a cell stands where a score does: a number, a dash, or a figure such as ±0.3 or 0.6-0.8."""
    text = cell.text
    return is_numeric(cell) or is_missing(text) or bool(_FIGURE.fullmatch(text) or lone_interval(text))


def is_numeric(cell: Line) -> bool:
    if cell.text.replace(".", "", 1).isdecimal():
        return True
    return may_be_numeric(cell.text) and bool(scan(_spelt(cell)[0], Conventions()))


def crowded_parts(cell: Line, neighbours: Sequence[tuple[Line, Line, bool]]) -> list[Line]:
    """A cell cut before a number that belongs to the next column, or nothing.

    `neighbours` are the pairs of adjacent cells in its table, and whether the second of each is a value.
    """
    for index, (before, after) in enumerate(pairwise(cell.spans), 1):
        gap = (after.x0 - before.x1) / cell.size
        is_apart = gap > 0.08 or before.text[-1] in ")*∗†"
        if not is_apart or not _OPENS_VALUE.match(after.text) or before.text[-1] in "±/(,=<>≤≥+−-–→×":
            continue
        left, right = Line(cell.spans[:index], cell.frame), Line(cell.spans[index:], cell.frame)
        follows_number = is_numeric(left)
        if follows_number and after.size < 0.9 * cell.size:
            continue  # its spread
        is_doubtful = not follows_number or after.text[0] in "+−-–"
        if is_doubtful and not (gap > 0.2 and _ONLY_NUMBERS.fullmatch(right.text)):
            continue
        if any(
            left.x0 < one.x1 < right.x0 + 1
            and left.x1 - 1 < two.x0 < right.x1
            and (holds_value or follows_number)
            for one, two, holds_value in neighbours
        ):
            return [left, right]
    return []


def read_numbers(
    parts: list[Line], conventions: Conventions, underlines: Sequence[Ruling] = ()
) -> tuple[Number, ...]:
    if len(parts) == len(parts[0].spans) == 1 and (bare := bare_number(parts[0].text)):
        return (_bare(parts[0], *bare, underlines),)
    text, owners = "", list[Span | None]()
    for part in parts:
        spelt, spans = _spelt(part)
        text, owners = (f"{text} {spelt}", [*owners, None, *spans]) if text else (spelt, spans)
    return tuple(_number(found, text, owners, parts[0], underlines) for found in scan(text, conventions))


def _bare(cell: Line, value: float, decimals: int, underlines: Sequence[Ruling]) -> Number:
    """A quick way for most cells, which hold one number in one span and nothing else."""
    (span,) = cell.spans
    return Number(
        text=span.text,
        value=value,
        decimals=decimals,
        location=Location(cell.frame.page, cell.frame.to_page(span.box)),
        bold=span.font.bold,
        italic=span.font.italic,
        underline=_is_underlined(span, cell, underlines),
        repair=span.repair,
    )


def _spelt(cell: Line) -> tuple[str, list[Span | None]]:
    """The cell's text with its scripts bracketed, and the span behind each character."""
    spans = cell.spans
    if len(spans) == 1 and spans[0].text.isascii():
        return spans[0].text, [spans[0]] * len(spans[0].text)
    main = replace(spans[0], size=cell.size, baseline=cell.baseline)
    spaced = (False, *(is_space(last, span, span.x0 - last.x1) for last, span in pairwise(spans)))
    return spell(zip((span.text for span in spans), _scripts(spans, main), spaced, spans, strict=True))


def _scripts(spans: Sequence[Span], main: Span) -> list[Script]:
    """Each span's script. A number in small type after a score reads as its subscript, lowered or not."""
    scripts = [script_of(span, main) for span in spans]
    in_small_number = False
    for index, (before, span) in enumerate(pairwise(spans), 1):
        opens = (
            before.size > 1.15 * span.size and before.text[-1].isdecimal() and span.text[0] in _OPENS_NUMBER
        )
        in_small_number = span.size < 0.87 * main.size and (in_small_number or opens)
        if in_small_number and scripts[index] == "level":
            scripts[index] = "lowered"
    return scripts


def _number(
    found: FoundNumber, text: str, owners: list[Span | None], cell: Line, underlines: Sequence[Ruling]
) -> Number:
    digits = [span for span in owners[slice(*found.digits)] if span and any(map(str.isdigit, span.text))]
    first, last = digits[0], digits[-1]
    spans = dict.fromkeys(span for span in owners[found.start : found.end] if span)
    box = enclose(span.box for span in spans)
    if len(spans) == 1 and len(first.text) > found.end - found.start:  # one of several numbers in a span
        advance, offset = (first.x1 - first.x0) / len(first.text), found.start - owners.index(first)
        box = box._replace(
            x0=box.x0 + advance * offset, x1=box.x0 + advance * (offset + found.end - found.start)
        )
    return Number(
        text=found.printed(text),
        location=Location(cell.frame.page, cell.frame.to_page(box)),
        bold=first.font.bold and last.font.bold,
        italic=first.font.italic and last.font.italic,
        underline=_is_underlined(first, cell, underlines),
        repair=next((span.repair for span in spans if span.repair), None),
        **found.fields,
    )


def _is_underlined(digits: Span, cell: Line, underlines: Sequence[Ruling]) -> bool:
    left, right = cell.x0 - 0.25 * cell.size, cell.x1 + 0.25 * cell.size  # an underline hugs the text
    return any(
        left < rule.start < (digits.x0 + digits.x1) / 2 < rule.end < right
        for rule in underlines
        if 0 < rule.at - digits.baseline < 0.45 * digits.size
    )
