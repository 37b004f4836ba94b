"""Charts as files: SVG, PDF, and the data behind them as CSV."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.corpus.user_csv import write_csv
from sigaudit.reports.blocks import Chart, Section, Spot
from sigaudit.reports.figures.style import house_style, linked_places

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NOT_XML = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def save_charts(section: Section, folder: Path, *, for_screens: bool = False) -> dict[str, Chart]:
    """Write every chart of a section, and return them by name. With no charts, no folder is made.

    `for_screens` also gives each chart its spots, and its drawing for a phone.
    """
    saved = {}
    for chart in section.charts():
        folder.mkdir(parents=True, exist_ok=True)
        write_csv(chart.data, folder / f"{chart.name}.csv")
        with _drawn(chart) as figure:
            (folder / f"{chart.name}.svg").write_bytes(_svg(figure))
            figure.savefig(folder / f"{chart.name}.pdf", metadata={"CreationDate": None}, dpi=200)
        if for_screens:
            with _drawn(chart, narrow=True) as narrow:
                places = zip(linked_places(figure), linked_places(narrow), strict=True)
                spots = (Spot(wide, small, to) for (wide, to), (small, _) in places if wide and small)
                chart = replace(chart, spots=tuple(spots), narrow_svg=_svg(narrow))
        saved[chart.name] = chart
    return saved


@contextmanager
def _drawn(chart: Chart, *, narrow: bool = False) -> Iterator[Figure]:
    with house_style(narrow=narrow), warnings.catch_warnings():
        # A label from a paper may be in any script; the CSV has it even when the font does not.
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        figure = chart.draw()
        # Left in place, the engine would draw the figure once more for each file.
        if engine := figure.get_layout_engine():
            engine.execute(figure)
            figure.set_layout_engine(None)
        yield figure


def _svg(figure: Figure) -> bytes:
    """It has no date, so that the same chart gives the same bytes."""
    figure.savefig(svg := BytesIO(), format="svg", metadata={"Date": None, "Creator": None}, dpi=200)
    # Matplotlib copies each label into a comment, even the characters that XML forbids.
    return _NOT_XML.sub(b"?", svg.getvalue())
