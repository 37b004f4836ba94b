"""Text that a clipping path hides: mostly the cropped-off part of an included figure."""

import ctypes
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sigaudit.extract.formats.pdf.glyphs.pdfium_paths import MOST_OBJECTS, Corners, matrix_of


def clipped_text(page: pdfium.PdfPage) -> set[int | None]:
    """The addresses of the text objects that lie wholly outside their clips."""
    objects = (raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw)))
    return set(_hidden(objects, pdfium.PdfMatrix(), (-inf, -inf, inf, inf), 0))


def _hidden(
    objects: Iterable[Any], placement: pdfium.PdfMatrix, outer: Corners, depth: int
) -> Iterator[int | None]:
    edges = [ctypes.c_float() for _ in range(4)]
    for thing in objects:
        kind = raw.FPDFPageObj_GetType(thing)
        if kind not in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
            continue
        window = outer
        for clip in _clips(thing):
            window = _overlap(window, placement.on_rect(*clip))
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(thing)
            if depth < 6 and count <= MOST_OBJECTS:
                inner = (raw.FPDFFormObj_GetObject(thing, at) for at in range(count))
                yield from _hidden(inner, matrix_of(thing).multiply(placement), window, depth + 1)
        elif window[0] > -inf and raw.FPDFPageObj_GetBounds(thing, *edges):
            left, bottom, right, top = _overlap(window, placement.on_rect(*(edge.value for edge in edges)))
            if left > right or bottom > top:
                yield ctypes.cast(thing, ctypes.c_void_p).value


def _clips(thing: Any) -> Iterator[Corners]:
    """The box around each of its clipping paths."""
    clip, x, y = raw.FPDFPageObj_GetClipPath(thing), ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        for at in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
            points.append((x.value, y.value))
        if points:
            across, up = zip(*points, strict=True)
            yield min(across), min(up), max(across), max(up)


def _overlap(one: Corners, other: Corners) -> Corners:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
