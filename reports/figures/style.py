"""One look for all figures. They are built without pyplot, so a user's own plots are untouched."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
import seaborn as sns
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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


def new_figure(height: float) -> Figure:
    return Figure(figsize=(_TEXT_WIDTH, height), layout="constrained")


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


def panel_grid(panels: int) -> tuple[int, int]:
    """Rows and columns: at most three across, and four as a square."""
    columns = 2 if panels == 4 else min(panels, 3)
    return -(-panels // columns), columns
