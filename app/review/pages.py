"""A page of a paper as a picture, with the place of every number printed on it."""

import io
import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pypdfium2 as pdfium

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.location import Box, enclose

_LONGEST_SIDE = 2400  # pixels: a table stays sharp when it fills the window
_PDFIUM = threading.Lock()  # it keeps global state
_NUMBER = re.compile(r"(?<![\w.])(?:\d+(?:[.,]\d+)*|\.\d+)")


@dataclass(frozen=True, slots=True)
class PrintedNumber:
    text: str
    box: Box


@dataclass(frozen=True, slots=True)
class PagePicture:
    width: float  # points
    height: float
    png: bytes
    numbers: tuple[PrintedNumber, ...]


@lru_cache(maxsize=32)
def draw_page(path: Path, number: int) -> PagePicture:
    try:
        with _PDFIUM, pdfium.PdfDocument(path) as document:
            page = document[number - 1]
            width, height = page.get_size()
            scale = _LONGEST_SIDE / max(width, height)
            bitmap = page.render(scale=scale)
            png = io.BytesIO()
            bitmap.to_pil().save(png, "PNG", compress_level=1)
            numbers = _printed_numbers(page, bitmap.get_posconv(page), scale)
            bitmap.close()  # under the lock, not whenever it is collected
            return PagePicture(width, height, png.getvalue(), numbers)
    except pdfium.PdfiumError as error:
        raise InputError(f"Page {number} of {path.name} cannot be drawn. Open the file itself.") from error


def _printed_numbers(
    page: pdfium.PdfPage, view: pdfium.PdfPosConv, scale: float
) -> tuple[PrintedNumber, ...]:
    glyphs = page.get_textpage()
    codes = (pdfium.raw.FPDFText_GetUnicode(glyphs, index) for index in range(glyphs.count_chars()))
    text = "".join(chr(code) if code < 0xD800 else "?" for code in codes)

    def place(start: int, end: int) -> Box:
        corners = [
            view.to_bitmap(*corner)
            for left, bottom, right, top in map(glyphs.get_charbox, range(start, end))
            for corner in ((left, bottom), (right, top))
        ]
        ink = enclose(Box(x / scale, y / scale, x / scale, y / scale) for x, y in corners)
        return Box(ink.x0 - 0.5, ink.top - 1, ink.x1 + 0.5, ink.bottom + 1)

    return tuple(PrintedNumber(found[0], place(*found.span())) for found in _NUMBER.finditer(text))
