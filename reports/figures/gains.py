"""Figures of gains: their sizes, and their verdicts against the size of the test set."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from sigaudit.analysis.stats.levels import Verdict
from sigaudit.reports.figures.style import BLUE, GREY, ORANGE, new_figure
from sigaudit.reports.sections.comparisons import VERDICT_LABELS

SIZE_LIMIT = 10.0  # points either side of zero
_STYLES = {
    Verdict.SUPPORTED: (BLUE, "o"),
    Verdict.DEPENDS_ON_PAIRING: (ORANGE, "s"),
    Verdict.TOO_SMALL: ("black", "v"),
}


def size_bins(points: pd.Series) -> pd.DataFrame:
    """Counts in half-point bins, closed on the right so that ties stand with the losses."""
    edges = np.arange(-SIZE_LIMIT, SIZE_LIMIT + 0.25, 0.5)
    bins = pd.cut(points.clip(edges[0] + 0.25, edges[-1]), edges)
    return pd.DataFrame(
        {"above": edges[:-1], "up_to": edges[1:], "gains": bins.value_counts(sort=False).array}
    )


def draw_sizes(bins: pd.DataFrame) -> Figure:
    figure = new_figure(2.4)
    axes = figure.subplots()
    for label, colour, part in (
        ("Ties and losses", GREY, bins[bins["up_to"] <= 0]),
        ("Wins", BLUE, bins[bins["up_to"] > 0]),
    ):
        axes.bar(part["above"], part["gains"], width=0.5, align="edge", color=colour, label=label, lw=0.4)
    ticks = np.arange(-SIZE_LIMIT, SIZE_LIMIT + 1, 2)
    labels = [f"{tick:.0f}".replace("-", "−") for tick in ticks]
    axes.set_xticks(ticks, [f"≤ {labels[0]}", *labels[1:-1], f"≥ {labels[-1]}"])
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set(xlabel="Gain over the best baseline (points)", ylabel="Gains")
    axes.legend(loc="upper left")
    return figure


def draw_verdicts(gains: pd.DataFrame) -> Figure:
    """Gains in accuracy against n, with the columns n, points and verdict."""
    figure = new_figure(3.0)
    axes = figure.subplots()
    crowded = len(gains) > 2000
    for verdict, (colour, marker) in _STYLES.items():
        part = gains[gains["verdict"] == verdict]
        sns.scatterplot(
            x=part["n"].to_numpy(float),
            y=part["points"].to_numpy(float),
            color=colour,
            marker=marker,
            s=8 if crowded else 26,
            alpha=0.4 if crowded else 0.85,
            linewidth=0,
            label=VERDICT_LABELS[verdict],
            rasterized=crowded,
            ax=axes,
        )
    sizes = np.array([gains["n"].min() / 2, gains["n"].max() * 2], dtype=float)
    axes.plot(sizes, 600 / sizes, color=GREY, linestyle="--", linewidth=1, label="A lead of 6 items")
    axes.set(xscale="log", yscale="log", xlim=sizes, xlabel="Items in the test set", ylabel="Gain (points)")
    axes.set_ylim(gains["points"].min() / 2, gains["points"].max() * 2)
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure
