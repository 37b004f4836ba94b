"""The independent second reader: pdfplumber, which measures every glyph."""

import logging
import math
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pdfplumber
from msgspec.structs import replace
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.page import Page as PlumberPage
from pdfplumber.utils.geometry import rect_to_edges

from sigaudit.corpus.errors import SigauditError
from sigaudit.corpus.location import Box
from sigaudit.extract.formats.pdf import refusals
from sigaudit.extract.formats.pdf.glyphs.fonts import font_named
from sigaudit.extract.formats.pdf.glyphs.page import Frame, Page, Span, is_stroke

# pdfminer logs a line for every oddity in a file; a run reports one status for the paper instead.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())
logging.getLogger("pdfplumber").addHandler(logging.NullHandler())

_UNMAPPED = re.compile(r"\(cid:(\d+)\)")


@contextmanager
def opened(path: Path) -> Iterator[pdfplumber.pdf.PDF]:
    try:
        with pdfplumber.open(path) as document:
            yield document
    except (SigauditError, MemoryError, FileNotFoundError, PermissionError):
        raise
    except Exception as error:  # pdfminer raises nearly every built-in error on a damaged file
        locked = any(isinstance(cause, PDFEncryptionError) for cause in error.args)
        raise (refusals.encrypted() if locked else refusals.damaged(path)) from error


def read_pages(path: Path, max_pages: int, only: Container[int] | None = None) -> Iterator[Page]:
    with opened(path) as document:
        refusals.check_length(len(document.pages), max_pages)
        for page in document.pages:
            if only is None or page.page_number in only:
                yield _read_page(page)
                page.close()


def visible_area(page: PlumberPage) -> Box:
    """The part of the page that a viewer shows, in pdfplumber's coordinates."""
    crop, media = page.cropbox, page.mediabox
    return Box(max(crop[0], media[0]), max(crop[1], media[1]), min(crop[2], media[2]), min(crop[3], media[3]))


def _read_page(page: PlumberPage) -> Page:
    area = visible_area(page)
    frame = Frame(page.page_number, area.x1 - area.x0, area.bottom - area.top)

    def box_of(shape: dict[str, Any]) -> Box:
        return Box(
            shape["x0"] - area.x0, shape["top"] - area.top, shape["x1"] - area.x0, shape["bottom"] - area.top
        )

    spans: list[Span] = []
    spaced = True
    for char in page.chars:
        if char["text"].strip():
            _add_glyph(spans, _glyph(char, box_of(char), frame, spaced))
        spaced = not char["text"].strip()
    shapes = [*page.lines, *page.rects, *page.curves, *page.images]
    shapes += [edge for rect in page.rects if rect["stroke"] for edge in rect_to_edges(rect)]
    strokes = [box for box in map(box_of, shapes) if is_stroke(box.x1 - box.x0, box.bottom - box.top)]
    return Page(frame, spans, strokes, has_image=bool(page.images))


def _glyph(char: dict[str, Any], box: Box, frame: Frame, spaced: bool) -> Span:
    a, b, _, _, x, y = char["matrix"]
    turn = int((math.degrees(math.atan2(b, a)) + 65) // 90) % 4
    frame = frame.turned(turn)
    # The matrix holds the glyph's origin, measured like x0 and y0.
    x, y = box.x0 + x - char["x0"], box.bottom - (y - char["y0"])
    baseline = frame.from_page(Box(x, y, x, y)).top
    x0, top, x1, bottom = frame.from_page(box)
    if abs(bottom - baseline) > 0.45 * (bottom - top) or baseline > bottom + 0.1:
        baseline = bottom - 0.22 * (bottom - top)  # text rise moves a glyph but not its matrix
    text = _UNMAPPED.sub(lambda code: chr(int(code[1])) if int(code[1]) < 32 else "\ufffd", char["text"])
    return Span(
        text, x0, x1, baseline, max(bottom - top, 1.0), font_named(str(char["fontname"])), turn, spaced
    )


def _add_glyph(spans: list[Span], glyph: Span) -> None:
    last = spans[-1] if spans else None
    if last and last.font == glyph.font and last.turn == glyph.turn and not glyph.spaced:
        level = abs(last.baseline - glyph.baseline) < 0.2 and abs(last.size - glyph.size) < 0.2
        if level and -0.3 * glyph.size < glyph.x0 - last.x1 < 0.12 * glyph.size:
            spans[-1] = replace(last, text=last.text + glyph.text, x1=glyph.x1)
            return
    spans.append(glyph)
