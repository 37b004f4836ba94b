"""One look for all figures. They are built without pyplot, so a user's own plots are untouched."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import seaborn as sns
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Transform

from sigaudit.reports.blocks import Group, Spot

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
GREY = "#767676"
_TEXT_WIDTH = 6.5  # inches
_SETTINGS = {
    **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.7),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    "text.parse_math": False,  # labels come from papers: $ is a dollar
    "text.hinting": "none",  # else labels are measured narrower than they print
    "svg.hashsalt": "sigaudit",  # the same ids on every run
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}


@contextmanager
def house_style() -> Iterator[None]:
    """The settings under which a chart is drawn and saved."""
    with matplotlib.rc_context():
        # Matplotlib ships this font, so a layout is the same on every machine.
        sns.set_theme("paper", "ticks", font="DejaVu Sans", font_scale=0.9, rc=_SETTINGS)
        yield


class LinkedFigure(Figure):
    """A figure that knows which records its points and bars stand for."""

    def __init__(self, height: float) -> None:
        super().__init__(figsize=(_TEXT_WIDTH, height), layout="constrained")
        self.linked: list[tuple[Transform, tuple[float, ...], Group]] = []

    def spots(self) -> tuple[Spot, ...]:
        """Once it has been laid out."""
        size = self.bbox.size
        found = []
        for transform, corners, group in self.linked:
            (left, bottom), (right, top) = transform.transform([corners[:2], corners[2:]]) / size
            across, down = sorted((left, right)), sorted((1 - top, 1 - bottom))
            if 0 <= left <= 1 and 0 <= bottom <= 1:
                found.append(Spot((across[0], down[0], across[1], down[1]), group))
        return tuple(found)


def link_points(axes: Axes, x: Iterable[float], y: Iterable[float], ids: Iterable[object]) -> None:
    """Redacted results have no ids, so their points lead nowhere."""
    for across, up, record_id in zip(x, y, ids, strict=False):
        if isinstance(record_id, str):
            link_area(axes, (across, up, across, up), Group("", (record_id,)))


def link_area(axes: Axes, corners: tuple[float, ...], group: Group) -> None:
    if group.ids and isinstance(axes.figure, LinkedFigure):
        axes.figure.linked.append((axes.transData, corners, group))


def new_figure(height: float) -> Figure:
    return LinkedFigure(height)


def new_axes(height: float) -> tuple[Figure, Axes]:
    figure = new_figure(height)
    return figure, figure.subplots()


def new_panels(number: int, margin: float, row_height: float) -> tuple[Figure, list[Axes]]:
    rows, columns = panel_grid(number)
    figure = new_figure(margin + row_height * rows)
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(number)]


def legend_entries(figure: Figure) -> dict[str, Artist]:
    """Each label in the panels once, for a legend that they share."""
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    return {label: handle for entry in entries for handle, label in entry}


def legend_above(figure: Figure) -> None:
    """One legend for all the panels."""
    entries = legend_entries(figure)
    look: dict[str, Any] = {"loc": "outside upper center", "columnspacing": 1.2, "handletextpad": 0.4}
    legend = figure.legend(
        entries.values(), entries, ncols=len(entries) if len(entries) < 7 else 4, fontsize="small", **look
    )
    for key in legend.legend_handles:
        if isinstance(key, PathCollection):  # a crowd's points are too small and faint for a key
            key.set(sizes=[18], alpha=1)


def panel_grid(panels: int) -> tuple[int, int]:
    """Rows and columns: at most three across, and four as a square."""
    columns = 2 if panels == 4 else min(panels, 3)
    return -(-panels // columns), columns
