"""The fast reader. PDFium gives the text in one call; glyphs are measured only where it matters."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.formats.pdf import refusals
from sigaudit.extract.formats.pdf.glyphs import pdfium_calls as calls
from sigaudit.extract.formats.pdf.glyphs.fonts import Font, font_named
from sigaudit.extract.formats.pdf.glyphs.page import LITTLE_WORDS, Frame, Page, Span
from sigaudit.extract.formats.pdf.glyphs.pdfium_objects import PageObjects

_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")  # PDFium marks a line's closing hyphen with U+FFFE
_WORD = re.compile(r"[^ \t\xa0\u2000-\u200b\u202f\u3000]+")
_LETTER = re.compile(r"[\ud800-\udbff]?.")
# Signs, decimals, and digits that could be a script or a line number; not years or page ranges.
# It opens with a set of characters, which the regex engine finds quickly.
_NEEDS_GLYPHS = re.compile(r"[\x00-\x1f¼=<>\d](?:(?<!\d)|(?<![ \d(–:]\d)|\s*$)")
_SHORT_NUMBER = re.compile(r"\d(?<!\w\d)\d{0,2}\b")
_TABLE_CAPTION = re.compile(r"[\n\ufffe]\s*(?:\w+ |e)?T ?(?:able|ABLE|ab\.)")
_P_VALUE = re.compile(r"[pP] ?[<=>]")
_NUMBER_ROW = re.compile(r"\.(?<=\d\.)\d+%? +\d+\.\d")


def read_pages(path: Path, max_pages: int) -> Iterator[Page]:
    try:
        with pdfium.PdfDocument(path) as document:
            refusals.check_length(len(document), max_pages)
            for index in range(len(document)):
                page = document[index]
                yield _read_page(page, index + 1)
                page.close()
    except pdfium.PdfiumError as error:
        raise _refusal(error, path) from error


def _refusal(error: pdfium.PdfiumError, path: Path) -> UnreadablePaper:
    locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
    return refusals.encrypted() if locked else refusals.damaged(path)


def _read_page(page: pdfium.PdfPage, number: int) -> Page:
    frame = Frame(number, *page.get_size())
    text_page = page.get_textpage()
    text = _text_of(text_page)
    may_hold_table = bool(_TABLE_CAPTION.search(f"\n{text}") or _NUMBER_ROW.search(text))
    has_p_values = bool(_P_VALUE.search(text))
    objects = PageObjects(page)
    hidden = objects.clipped_text(figures_only=not has_p_values) if has_p_values or may_hold_table else ()
    spans = _visible(_Glyphs(text_page, text, page, frame, set(hidden)).spans(may_hold_table))
    text_page.close()
    strokes = list(objects.strokes()) if may_hold_table else []
    return Page(frame, spans, strokes, has_image=len(spans) < 20 and objects.has_image())


def _visible(spans: list[Span]) -> list[Span]:
    """Hidden text is left out, unless it is most of the page's: a scan's recognised text is drawn so."""
    shown = [span for span in spans if not span.font.hidden]
    if len(shown) == len(spans) or 2 * sum(len(span.text) for span in shown) < sum(
        len(span.text) for span in spans
    ):
        return spans
    return shown


def _text_of(text_page: pdfium.PdfTextPage) -> str:
    """One character for each of PDFium's glyph indices."""
    count = text_page.count_chars()
    if count <= 0:
        return ""
    buffer = (ctypes.c_ushort * (1 << (2 * count).bit_length()))()  # each new length costs ctypes a new type
    if raw.FPDFText_GetText(text_page, 0, count, buffer) - 1 == count:
        text = bytes(buffer)[: 2 * count].decode("utf-16-le", "surrogatepass")
        # A character beyond U+FFFF takes two indices, so its halves stay apart until spans are cleaned.
        return text if len(text) == count else "".join(map(chr, buffer[:count]))
    codes = map(calls.code_at, repeat(ctypes.byref(text_page.raw.contents)), range(count))
    return "".join(
        "\ufffe" if code == 2 and raw.FPDFText_IsHyphen(text_page, index) else chr(min(code, 0x10FFFF))
        for index, code in enumerate(codes)
    )


# What the glyphs of one text object share: font, size, turn, baseline and edges. The edges say which sides
# of a glyph's box start and end it, with their sign and offset.
_Style = tuple[Font, float, int, float, tuple[int, int, float, float]]


def _shape(size: float, a: float, b: float, c: float, d: float) -> tuple[float, int]:
    """The size and direction of type that is drawn with this matrix."""
    if size < 0:
        a, b, size = -a, -b, -size
    direction = 0 if a > 0 and b == 0 else int((math.degrees(math.atan2(b, a)) + 65) // 90) % 4
    return size * (abs(a * d - b * c) / (math.hypot(a, b) or 1)), direction


class _Glyphs:
    def __init__(
        self,
        text_page: pdfium.PdfTextPage,
        text: str,
        page: pdfium.PdfPage,
        frame: Frame,
        clipped: set[int],
    ) -> None:
        self._clipped = clipped
        self._text_page, self._text, self._middle = text_page, text, frame.page_width / 2
        self._handle = ctypes.byref(text_page.raw.contents)
        self._rotation = page.get_rotation() // 90
        left, bottom, right, top = page.get_bbox()
        # By the text's direction in the file. PDFium's boxes run left, top, right, bottom, with y upwards.
        self._edges = ((0, 2, 1.0, -left), (3, 1, 1.0, -bottom), (2, 0, -1.0, right), (1, 3, -1.0, top))
        self._baselines = ((1, -1.0, top), (0, 1.0, -left), (1, 1.0, -bottom), (0, -1.0, right))
        self._floats, self._origin = (ctypes.c_float * 6)(), (ctypes.c_double * 2)()
        self._floats_at = ctypes.byref(self._floats)
        self._x_at, self._y_at = ctypes.byref(self._origin), ctypes.byref(self._origin, 8)
        self._styles: dict[int, _Style] = {}
        self._fonts: dict[int, Font] = {}
        self._shapes: dict[tuple[float, ...], tuple[float, int]] = {}

    def spans(self, may_hold_table: bool) -> list[Span]:
        spans: list[Span] = []
        for line in _LINE.finditer(self._text):
            if _is_plain(line[0], may_hold_table) and (whole := self._whole_line(line)):
                spans.append(whole)
                continue
            for word in _WORD.finditer(self._text, *line.span()):
                self._add_word(spans, *word.span())
        return spans

    def _whole_line(self, line: re.Match[str]) -> Span | None:
        start, end = line.start(), line.start() + len(line[0].rstrip())
        first, last = calls.object_at(self._handle, start), calls.object_at(self._handle, end - 1)
        if not first or not last or first in self._clipped:
            return None
        span = self._span(start, end, first, spaced=True)
        if not 0.25 < (span.x1 - span.x0) / (span.size * (end - start)) < 0.56:
            return None
        if first != last:
            if span.x0 < self._middle < span.x1:  # it may join two columns
                return None
            _, _, _, baseline, _ = self._style(last, end - 1)
            if abs(baseline - span.baseline) > 0.5:
                return None
        return span

    def _add_word(self, spans: list[Span], start: int, end: int) -> None:
        handle, spaced = self._handle, True
        owner = calls.object_at(handle, start)
        if end - start > 1 and calls.object_at(handle, end - 1) != owner:
            for index in range(start + 1, end):
                following = calls.object_at(handle, index)
                if following != owner:
                    if owner and owner not in self._clipped:
                        spans.append(self._span(start, index, owner, spaced))
                    start, owner, spaced = index, following, False
        if owner and owner not in self._clipped:
            span = self._span(start, end, owner, spaced)
            # PDFium may see no space between one-letter headings, however far apart they stand.
            if end - start < 9 and span.x1 - span.x0 > span.size * (end - start + 1):
                letters = _LETTER.finditer(self._text, start, end)
                spans += [
                    self._span(*each.span(), owner, spaced and each.start() == start) for each in letters
                ]
            else:
                spans.append(span)

    def _span(self, start: int, end: int, owner: int, spaced: bool) -> Span:
        font, size, turn, baseline, (near, far, sign, offset) = self._styles.get(owner) or self._style(
            owner, start
        )
        box = self._floats
        calls.box_at(self._handle, start, self._floats_at)
        x0 = sign * box[near] + offset
        if end - start > 1:
            calls.box_at(self._handle, end - 1, self._floats_at)
        x1 = sign * box[far] + offset
        if x1 < x0:  # right-to-left script
            x0, x1 = x1, x0
        return Span(self._text[start:end], x0, x1, baseline, size, font, turn, spaced)

    def _style(self, owner: int, index: int) -> _Style:
        handle = self._handle
        calls.matrix_at(handle, index, self._floats_at)
        drawn = (calls.size_at(handle, index), *self._floats[:4])
        size, direction = self._shapes.get(drawn) or self._shapes.setdefault(drawn, _shape(*drawn))
        if not 1.5 < size < 200:  # bitmap fonts are drawn at a nominal size
            calls.box_at(handle, index, self._floats_at)
            left, top, right, bottom = self._floats[:4]
            size = max(abs(right - left if direction % 2 else top - bottom), 1.0)
        calls.origin_at(handle, index, self._x_at, self._y_at)
        axis, sign, offset = self._baselines[direction]
        font = self._fonts.get(calls.font_of(owner)) or self._font(owner, index)
        if mode := calls.render_mode_of(owner):
            font = font._replace(
                hidden=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
                # Word processors thicken a font that has no bold.
                bold=font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
            )
        baseline = sign * self._origin[axis] + offset
        style = self._styles[owner] = (
            font,
            size,
            (direction - self._rotation) % 4,
            baseline,
            self._edges[direction],
        )
        return style

    def _font(self, owner: int, index: int) -> Font:
        name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
        raw.FPDFText_GetFontInfo(self._text_page, index, name, len(name), flags)
        font = font_named(name.value.decode("latin-1"))
        says_nothing = re.fullmatch(r"(?:CIDFont\+)?[A-Z]\w?\d*|font\w+|TT\w+", font.name)
        if says_nothing and raw.FPDFText_GetFontWeight(self._text_page, index) >= 600:
            font = font._replace(bold=True)
        self._fonts[calls.font_of(owner)] = font
        return font


def _is_plain(line: str, may_hold_table: bool) -> bool:
    """Running text with nothing in it to measure: no table cell, script or sign."""
    if len(line) < (30 if may_hold_table else 18) or _NEEDS_GLYPHS.search(line):
        return False
    if not may_hold_table:
        return True
    is_prose = (" the " in line and line[1:].islower()) or _has_little_words(line)
    return is_prose and not _SHORT_NUMBER.search(line)


def _has_little_words(line: str) -> bool:
    little = LITTLE_WORDS.findall(line)  # a header may repeat one: No. of rows, No. of words
    return len(little) > 2 and len(set(little)) > 1
