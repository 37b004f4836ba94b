"""The second reader's check of numbers that a finding rests on."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sigaudit.corpus.location import Box
from sigaudit.extract.document import UNRAISED
from sigaudit.extract.formats.pdf import refusals
from sigaudit.extract.formats.pdf.glyphs import plumber
from sigaudit.extract.formats.pdf.glyphs.page import Page
from sigaudit.extract.formats.pdf.glyphs.repairs import repaired
from sigaudit.extract.formats.pdf.text.lines import build_lines
from sigaudit.extract.settings import ExtractSettings

_NUMBER = re.compile(
    r"(?P<sign>[-−–] ?)?(?P<digits>[0-9]+(?:[,.][0-9]+| [0-9]{3}\b)*|\.[0-9]+)"
    r"(?: ?[eE](?P<e>[-−+]?[0-9]{1,3})"
    r"|(?P<ten> ?[×x·*] ?10)?(?P<power>⁻[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}|(?<=10)[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}))?"
)


class Printed(NamedTuple):
    page: int
    box: Box
    value: float


def confirm(path: Path, numbers: Sequence[Printed]) -> list[bool]:
    """Whether pdfplumber, too, finds each value in its box. It does not check rows, columns or meaning."""
    if not refusals.is_pdf(path):
        return [False] * len(numbers)
    wanted = {number.page for number in numbers}
    confirmed = [False] * len(numbers)
    for page in plumber.read_pages(path, max(ExtractSettings().max_pages, *wanted, 0), only=wanted):
        page.spans[:] = repaired(page.spans)
        for index, number in enumerate(numbers):
            if number.page == page.frame.page:
                readings = _values(_text_in(page, number.box))
                confirmed[index] = any(math.isclose(number.value, value) for value in readings)
    return confirmed


def _text_in(page: Page, box: Box) -> str:
    inside = []
    for span in page.spans:
        x0, top, x1, bottom = page.frame.turned(span.turn).to_page(span.box)
        across, down = min(x1, box.x1) - max(x0, box.x0), min(bottom, box.bottom) - max(top, box.top)
        if across > 0.4 * min(x1 - x0, box.x1 - box.x0) and down > 0.4 * min(
            bottom - top, box.bottom - box.top
        ):
            inside.append(span)
    return "".join(
        " " * (span is line.spans[0] or span.baseline > line.baseline + 0.5) + piece  # subscripts stand apart
        for line in build_lines(inside, page.frame)
        for span, piece in zip(line.spans, line.pieces, strict=True)
    )


def _values(text: str) -> Iterator[float]:
    """Every number in the text; a comma is tried as a separator and as a decimal sign."""
    for match in _NUMBER.finditer(text):
        digits = match["digits"].replace(" ", "")
        sign = -1 if match["sign"] and not text[: match.start()][-1:].isalnum() else 1
        power = int((match["e"] or match["power"] or "0").translate(UNRAISED).replace("−", "-"))
        if match["power"] and not match["ten"]:
            digits = "1" if digits == "10" else digits
        for spelling in (
            digits.replace(",", ""),
            digits.replace(".", "").replace(",", "."),
            *digits.split(","),
        ):
            if spelling.count(".") <= 1 and ("," in digits or spelling == digits):
                yield sign * float(f"{spelling}e{power}")
