"""Pictures of a page, drawn with pdfplumber: crops for findings, and overlays of what was read."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from pdfplumber.page import Page
from PIL import Image, ImageDraw

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.location import Box, enclose
from sigaudit.corpus.terms import PaperStatus
from sigaudit.extract.document import Table
from sigaudit.extract.formats.pdf import refusals
from sigaudit.extract.formats.pdf.glyphs.plumber import opened, visible_area

_DOTS_PER_INCH = 150
_LONGEST_SIDE = 2400  # pixels, so that a poster-sized page cannot exhaust memory
_ORANGE, _BLUE, _GREEN, _RED = (230, 159, 0), (0, 114, 178), (0, 158, 115), (213, 94, 0)


def crop(path: Path, page: int, boxes: Sequence[Box], context: Box | None = None) -> bytes:
    """A PNG of the boxes, highlighted, with `context` (their table, say) or else the lines around them."""
    picture, scale = _render(path, page)
    width, height = picture.width / scale, picture.height / scale
    for box in boxes:
        _outline(picture, box, scale, _ORANGE, fill=60, margin=1.5)
    x0, top, x1, bottom = _surroundings(enclose(boxes), context, width)
    x0, top = min(max(x0, 0), width - 10), min(max(top, 0), height - 10)
    area = (x0, top, max(min(x1, width), x0 + 10), max(min(bottom, height), top + 10))
    left, upper, right, lower = (round(edge * scale) for edge in area)
    return _png(picture.crop((left, upper, right, lower)).quantize(16))


def overlay(path: Path, page: int, tables: Sequence[Table]) -> bytes:
    """A PNG of a page: tables in blue, unread ones in red, captions in green, numbers in orange."""
    picture, scale = _render(path, page)
    for table in tables:
        if table.location.page == page:
            _outline(picture, table.location.box, scale, _RED if table.unread else _BLUE, fill=0, margin=3)
        for passage in filter(None, (table.caption, table.note)):
            if (words := passage.locate(0, len(passage.text))).page == page:
                _outline(picture, words.box, scale, _GREEN, fill=25, margin=1)
        for cell in (cell for row in table.rows for cell in row.cells if cell.location.page == page):
            for number in cell.numbers:
                _outline(
                    picture, number.location.box, scale, _ORANGE, fill=110 if number.bold else 40, margin=0.5
                )
    return _png(picture)


def _surroundings(box: Box, context: Box | None, page_width: float) -> Box:
    if context and context.bottom - context.top < 330:
        x0, top, x1, bottom = enclose([box, context])
        return Box(x0 - 6, top - 6, x1 + 6, bottom + 6)
    middle, margin = page_width / 2, 0.07 * page_width
    x0 = context.x0 - 6 if context else middle - 4 if box.x0 > middle else margin
    x1 = context.x1 + 6 if context else middle + 4 if box.x1 < middle else page_width - margin
    return Box(min(x0, box.x0 - 6), box.top - 44, max(x1, box.x1 + 6), box.bottom + 30)


def _render(path: Path, number: int) -> tuple[Image.Image, float]:
    if not refusals.is_pdf(path):
        raise UnreadablePaper(PaperStatus.NOT_PDF, "A text file has no page to draw.")
    with opened(path) as document:
        if not 1 <= number <= len(document.pages):
            raise UnreadablePaper(PaperStatus.DAMAGED, f"The PDF has no page {number}.")
        page: Page = document.pages[number - 1]
        area = visible_area(page)
        width, height = area.x1 - area.x0, area.bottom - area.top
        resolution = min(_DOTS_PER_INCH, 72 * _LONGEST_SIDE / max(width, height))
        picture = page.to_image(resolution=resolution, antialias=True).original.convert("RGB")
        return picture, picture.width / width


def _outline(
    picture: Image.Image,
    box: Box | None,
    scale: float,
    colour: tuple[int, int, int],
    fill: int,
    margin: float,
) -> None:
    if box is None:
        return
    corners = [
        (box.x0 - margin) * scale,
        (box.top - margin) * scale,
        (box.x1 + margin) * scale,
        (box.bottom + margin) * scale,
    ]
    ImageDraw.Draw(picture, "RGBA").rectangle(corners, fill=(*colour, fill), outline=colour, width=2)


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", optimize=picture.mode == "P")
    return file.getvalue()
