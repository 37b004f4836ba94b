"""What PDFium's page objects tell: the rules, the images, and the text that a clipping path hides."""

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, repeat
from math import inf
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sigaudit.corpus.location import Box
from sigaudit.extract.formats.pdf.glyphs import pdfium_calls as calls
from sigaudit.extract.formats.pdf.glyphs.page import Frame, is_stroke

# A form with more objects than this is a plot, and reading its strokes would only cost time.
_MOST_OBJECTS = 6000
_MOST_SEGMENTS = 400
_DEEPEST_FORM = 6
_Corners = tuple[float, float, float, float]
_EVERYWHERE = (-inf, -inf, inf, inf)


class _Group(NamedTuple):
    """The objects that the page itself draws, or one form. An included figure is a form."""

    by_kind: dict[int, list[int]]  # their addresses
    placement: pdfium.PdfMatrix | None  # that of the forms which hold them
    window: _Corners  # what the clips of those forms let through


class PageObjects:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._floats = (ctypes.c_float * 6)()  # where PDFium puts its answers
        self._slots = [ctypes.addressof(self._floats) + 4 * index for index in range(4)]

    def has_image(self) -> bool:
        return any(group.by_kind[raw.FPDF_PAGEOBJ_IMAGE] for group in self._groups)

    def clipped_text(self, figures_only: bool) -> Iterator[int]:
        """The text objects that lie wholly outside their clips: mostly the cropped-off part of a figure."""
        for by_kind, placement, outer in self._groups[1:] if figures_only else self._groups:
            for text in by_kind[raw.FPDF_PAGEOBJ_TEXT]:
                window = self._window(text, placement, outer)
                if window != _EVERYWHERE and _is_outside(_placed(self._bounds(text), placement), window):
                    yield text

    def strokes(self) -> Iterator[Box]:
        left, bottom, right, top = self._page.get_bbox()
        viewer = Frame(0, right - left, top - bottom, self._page.get_rotation() // 90)
        for by_kind, placement, window in self._groups:
            pieces = [piece for path in by_kind[raw.FPDF_PAGEOBJ_PATH] for piece in self._pieces(path)]
            pieces += map(self._bounds, by_kind[raw.FPDF_PAGEOBJ_IMAGE])  # dvips draws rules as thin images
            for piece in pieces:
                x0, y0, x1, y1 = corners = _placed(piece, placement)
                if is_stroke(x1 - x0, y1 - y0) and not (placement and _is_outside(corners, window)):
                    yield viewer.from_page(Box(x0 - left, top - y1, x1 - left, top - y0))

    @cached_property
    def _groups(self) -> list[_Group]:
        """The page's own comes first."""
        handle, count = ctypes.byref(self._page.raw.contents), raw.FPDFPage_CountObjects(self._page.raw)
        return list(self._within(map(calls.object_of_page, repeat(handle), range(count))))

    def _within(
        self,
        objects: Iterable[int],
        placement: pdfium.PdfMatrix | None = None,
        window: _Corners = _EVERYWHERE,
        depth: int = 0,
    ) -> Iterator[_Group]:
        by_kind = defaultdict(list)
        for address in objects:
            by_kind[calls.kind_of(address)].append(address)
        yield _Group(by_kind, placement, window)
        for form in by_kind[raw.FPDF_PAGEOBJ_FORM] if depth < _DEEPEST_FORM else ():
            if (count := calls.count_in_form(form)) <= _MOST_OBJECTS:
                matrix = self._matrix(form)
                yield from self._within(
                    map(calls.object_of_form, repeat(form), range(count)),
                    matrix.multiply(placement) if placement else matrix,
                    self._window(form, placement, window),
                    depth + 1,
                )

    def _pieces(self, path: int) -> list[_Corners]:
        """The path's bounds, or its sides if it is a stroked box or grid."""
        x0, y0, x1, y1 = bounds = self._bounds(path)
        is_large = x1 - x0 > 3 and y1 - y0 > 3 and max(x1 - x0, y1 - y0) > 12
        return (is_large and self._straight_sides(path)) or [bounds]

    def _straight_sides(self, path: int) -> list[_Corners]:
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        calls.get_draw_mode(path, ctypes.byref(filled), ctypes.byref(stroked))
        if not stroked.value or (count := calls.count_segments(path)) > _MOST_SEGMENTS:
            return []
        matrix, points = self._matrix(path), []
        for segment in map(calls.segment_of, repeat(path), range(count)):
            if (kind := calls.kind_of_segment(segment)) == raw.FPDF_SEGMENT_BEZIERTO:
                return []
            points.append((*matrix.on_point(*self._point(segment)), kind))
        return [
            (min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
            for (ax, ay, _), (bx, by, kind) in pairwise(points)
            if kind == raw.FPDF_SEGMENT_LINETO and (abs(ax - bx) < 0.2 or abs(ay - by) < 0.2)
        ]

    def _window(self, address: int, placement: pdfium.PdfMatrix | None, outer: _Corners) -> _Corners:
        """The part of the page that an object's clips, and those around it, let through."""
        clip = calls.clip_of(address)
        for path in range(calls.count_clip_paths(clip)):
            segments = range(calls.count_clip_segments(clip, path))
            if points := [self._point(calls.clip_segment_of(clip, path, at)) for at in segments]:
                across, up = zip(*points, strict=True)
                outer = _overlap(outer, _placed((min(across), min(up), max(across), max(up)), placement))
        return outer

    def _bounds(self, address: int) -> _Corners:
        calls.get_bounds(address, *self._slots)
        left, bottom, right, top = self._floats[:4]
        return left, bottom, right, top

    def _matrix(self, address: int) -> pdfium.PdfMatrix:
        calls.get_matrix(address, self._slots[0])
        return pdfium.PdfMatrix(*self._floats[:])

    def _point(self, segment: int) -> list[float]:
        calls.get_point(segment, self._slots[0], self._slots[1])
        return self._floats[:2]


def _placed(corners: _Corners, matrix: pdfium.PdfMatrix | None) -> _Corners:
    """The box around a transformed box. PdfMatrix.on_rect gives the same, but slowly."""
    if matrix is None:
        return corners
    left, bottom, right, top = corners
    a, b, c, d, e, f = matrix.get()
    across = sorted((a * left + c * top, a * left + c * bottom, a * right + c * top, a * right + c * bottom))
    up = sorted((b * left + d * top, b * left + d * bottom, b * right + d * top, b * right + d * bottom))
    return across[0] + e, up[0] + f, across[3] + e, up[3] + f


def _is_outside(corners: _Corners, window: _Corners) -> bool:
    left, bottom, right, top = _overlap(corners, window)
    return left > right or bottom > top


def _overlap(one: _Corners, other: _Corners) -> _Corners:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
