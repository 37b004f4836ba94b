"""One look for all figures. They are built without pyplot, so a user's own plots are untouched.

Matplotlib and seaborn are imported only when something is drawn, since that takes a second.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from sigaudit.reports.blocks import Group, Place

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
GREY = "#767676"
_TEXT_WIDTH, _PHONE_WIDTH = 6.5, 3.8  # inches
_NARROW = ContextVar("narrow", default=False)
# The records that each figure's points and bars stand for.
_LINKS: WeakKeyDictionary[object, list[tuple[int, tuple[float, ...], Group]]] = WeakKeyDictionary()
_SETTINGS = {
    **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.7),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    "text.parse_math": False,  # labels come from papers: $ is a dollar
    "text.hinting": "none",  # else labels are measured narrower than they print
    "svg.hashsalt": "sigaudit",  # the same ids on every run
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}


@contextmanager
def house_style(*, narrow: bool = False) -> Iterator[None]:
    """The settings under which a chart is drawn and saved: across a page, or else for a phone."""
    import matplotlib
    import seaborn as sns

    before = _NARROW.set(narrow)
    try:
        with matplotlib.rc_context():
            # Matplotlib ships this font, so a layout is the same on every machine.
            sns.set_theme("paper", "ticks", font="DejaVu Sans", font_scale=0.9, rc=_SETTINGS)
            yield
    finally:
        _NARROW.reset(before)


def is_narrow() -> bool:
    return _NARROW.get()


def linked_places(figure: Figure) -> Iterator[tuple[Place | None, Group]]:
    """Where each link lies, once the figure has been laid out. One that is beyond its edge has no place."""
    for panel, corners, group in _LINKS.get(figure, ()):
        ends = figure.axes[panel].transData.transform([corners[:2], corners[2:]]) / figure.bbox.size
        (left, bottom), (right, top) = ends
        place = min(left, right), 1 - max(top, bottom), max(left, right), 1 - min(top, bottom)
        yield place if 0 <= left <= 1 and 0 <= bottom <= 1 else None, group


def link_points(axes: Axes, x: Iterable[float], y: Iterable[float], ids: Iterable[object]) -> None:
    """Redacted results have no ids, so their points lead nowhere."""
    for across, up, record_id in zip(x, y, ids, strict=False):
        if isinstance(record_id, str):
            link_area(axes, (across, up, across, up), Group("", (record_id,)))


def link_area(axes: Axes, corners: tuple[float, ...], group: Group) -> None:
    if group.ids:
        _LINKS.setdefault(axes.figure, []).append((axes.figure.axes.index(axes), corners, group))


def new_figure(height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure((_PHONE_WIDTH if is_narrow() else _TEXT_WIDTH, height), layout="constrained")


def new_axes(height: float) -> tuple[Figure, Axes]:
    figure = new_figure(height)
    return figure, figure.subplots()


def new_panels(number: int, margin: float, row_height: float) -> tuple[Figure, list[Axes]]:
    rows, columns = panel_grid(number)
    figure = new_figure(margin + row_height * rows)
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(number)]


def legend_above(figure: Figure) -> None:
    """One legend for all the panels, with each label once."""
    from matplotlib.collections import PathCollection

    pairs = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    entries = {label: handle for panel in pairs for handle, label in panel}
    letters = max(map(len, entries), default=0) + 8  # with its key
    fitting = max((76 if is_narrow() else 125) // letters, 1)
    look: dict[str, Any] = {"loc": "outside upper center", "columnspacing": 1.2, "handletextpad": 0.4}
    legend = figure.legend(entries.values(), entries, ncols=fitting, fontsize="small", **look)
    for key in legend.legend_handles:
        if isinstance(key, PathCollection):  # a crowd's points are too small and faint for a key
            key.set(sizes=[18], alpha=1)


def panel_grid(panels: int) -> tuple[int, int]:
    """Rows and columns: at most three across, four as a square, and on a phone one under another."""
    columns = 1 if is_narrow() else 2 if panels == 4 else min(panels, 3)
    return -(-panels // columns), columns
