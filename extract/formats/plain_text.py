"""Plain-text papers, set out as pages of fixed-width type. A form feed starts a page."""

import re
from collections.abc import Iterator
from pathlib import Path

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.text import decode
from sigaudit.extract.formats.pdf import refusals
from sigaudit.extract.formats.pdf.glyphs.fonts import Font
from sigaudit.extract.formats.pdf.glyphs.page import Frame, Page, Span

# One space then parts words, and two part table cells.
_SIZE, _ADVANCE, _LEADING, _MARGIN = 10.0, 4.0, 12.0, 72.0
_FONT = Font("plain text", for_text=True)


def read_pages(path: Path, max_pages: int) -> Iterator[Page]:
    text = decode(path.read_bytes(), errors="replace")
    if "\0" in text:
        raise UnreadablePaper(
            PaperStatus.DAMAGED, "The file holds binary data, not text. Save it as UTF-8 text."
        )
    sheets = text.rstrip().split("\f")
    refusals.check_length(len(sheets), max_pages)
    for number, sheet in enumerate(sheets, 1):
        lines = sheet.expandtabs(16).splitlines()
        spans = [
            Span(word[0], _across(word.start()), _across(word.end()), _down(row), _SIZE, _FONT, spaced=True)
            for row, line in enumerate(lines)
            for word in re.finditer(r"\S+", line)
        ]
        width = _across(max(map(len, lines), default=0)) + _MARGIN
        yield Page(Frame(number, width, _down(len(lines)) + _MARGIN), spans, [])


def _across(column: int) -> float:
    return _MARGIN + _ADVANCE * column


def _down(row: int) -> float:
    return _MARGIN + _LEADING * (row + 1)
