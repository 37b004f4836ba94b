"""The PDFium functions that are called for every word or drawing.

pypdfium2's own versions check their arguments and wrap their results, which costs several times as much as
the work. These take and give plain addresses.
"""

import ctypes
from typing import Any

import pypdfium2.raw as raw

_ADDRESS, _INT = ctypes.c_void_p, ctypes.c_int


def _untyped(function: Any, returns: Any, *takes: Any) -> Any:
    return ctypes.cast(function, ctypes.PYFUNCTYPE(returns, *takes))


# These take the text page and their buffers as ctypes.byref gives them, and a glyph's index.
code_at = _untyped(raw.FPDFText_GetUnicode, ctypes.c_uint)
object_at = _untyped(raw.FPDFText_GetTextObject, _ADDRESS)
box_at = _untyped(raw.FPDFText_GetLooseCharBox, _INT)
origin_at = _untyped(raw.FPDFText_GetCharOrigin, _INT)
matrix_at = _untyped(raw.FPDFText_GetMatrix, _INT)
size_at = _untyped(raw.FPDFText_GetFontSize, ctypes.c_double)
object_of_page = _untyped(raw.FPDFPage_GetObject, _ADDRESS)  # likewise: the page, and an object's index

# These take the address of an object.
kind_of = _untyped(raw.FPDFPageObj_GetType, _INT, _ADDRESS)
get_bounds = _untyped(raw.FPDFPageObj_GetBounds, _INT, *[_ADDRESS] * 5)
get_matrix = _untyped(raw.FPDFPageObj_GetMatrix, _INT, _ADDRESS, _ADDRESS)
font_of = _untyped(raw.FPDFTextObj_GetFont, _ADDRESS, _ADDRESS)
render_mode_of = _untyped(raw.FPDFTextObj_GetTextRenderMode, _INT, _ADDRESS)
count_in_form = _untyped(raw.FPDFFormObj_CountObjects, _INT, _ADDRESS)
object_of_form = _untyped(raw.FPDFFormObj_GetObject, _ADDRESS, _ADDRESS, ctypes.c_ulong)
get_draw_mode = _untyped(raw.FPDFPath_GetDrawMode, _INT, _ADDRESS, _ADDRESS, _ADDRESS)
count_segments = _untyped(raw.FPDFPath_CountSegments, _INT, _ADDRESS)
segment_of = _untyped(raw.FPDFPath_GetPathSegment, _ADDRESS, _ADDRESS, _INT)
clip_of = _untyped(raw.FPDFPageObj_GetClipPath, _ADDRESS, _ADDRESS)

# These take that of a clip, or of a segment.
count_clip_paths = _untyped(raw.FPDFClipPath_CountPaths, _INT, _ADDRESS)
count_clip_segments = _untyped(raw.FPDFClipPath_CountPathSegments, _INT, _ADDRESS, _INT)
clip_segment_of = _untyped(raw.FPDFClipPath_GetPathSegment, _ADDRESS, _ADDRESS, _INT, _INT)
kind_of_segment = _untyped(raw.FPDFPathSegment_GetType, _INT, _ADDRESS)
get_point = _untyped(raw.FPDFPathSegment_GetPoint, _INT, _ADDRESS, _ADDRESS, _ADDRESS)
