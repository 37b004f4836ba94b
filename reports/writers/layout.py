"""What the writers share: templates, the sizes of columns and crops, and the crops' files."""

import struct
from pathlib import Path

from sigaudit.reports.blocks import Crop, Grid, Report, walk

ASSETS = Path(__file__).parent  # of the folders templates/ and fonts/
_LINE = 100  # characters of table text that fit across a page
_GAP = 3
_LONGEST_WORD = 22  # longer ones may be broken
_CROP_DPI = 150


def column_shares(grid: Grid) -> list[float] | None:
    """Each column's share of the text's width, or None if the table fits without wrapping."""
    columns = list(zip(grid.header, *grid.rows, strict=True))
    wanted = [max(map(len, cells)) + _GAP for cells in columns]
    if sum(wanted) <= _LINE:
        return None
    # Every column gets room for its longest word; the rest goes to bodies first, since headers wrap well.
    words = [max(map(len, " ".join(cells).split()), default=1) for cells in columns]
    widths = [min(length, _LONGEST_WORD) + _GAP for length in words]
    bodies = [max(map(len, cells[1:]), default=0) + _GAP for cells in columns]
    for most in (bodies, wanted):
        while sum(widths) < _LINE and any(width < limit for width, limit in zip(widths, most, strict=True)):
            widths = [width + (width < limit) for width, limit in zip(widths, most, strict=True)]
    return [round(width / sum(widths), 3) for width in widths]


def template(name: str) -> str:
    return (ASSETS / "templates" / name).read_text(encoding="utf-8")


def save_crops(report: Report, folder: Path) -> None:
    for block in walk(report.for_print().sections):
        if isinstance(block, Crop):
            (folder / f"{block.name}.png").write_bytes(block.png)


def crop_pixels(crop: Crop) -> tuple[int, int]:
    width, height = struct.unpack(">II", crop.png[16:24])
    return width, height


def crop_inches(crop: Crop) -> float:
    """The width at which its print is about life size, within half a page."""
    width, height = crop_pixels(crop)
    return round(min(width / _CROP_DPI, 5.8, 4.0 * width / height), 2)
