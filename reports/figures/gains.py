"""Figures of gains: their sizes, verdicts and intervals, and their patterns around zero and z = 1.96."""

from functools import partial

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from sigaudit.analysis.gains.results import ASSESSED
from sigaudit.analysis.selection.results import GainPatterns
from sigaudit.analysis.stats.levels import ROUNDED_Z
from sigaudit.reports.blocks import Chart
from sigaudit.reports.figures.style import BLUE, GREY, ORANGE, SKY, new_axes, new_panels
from sigaudit.reports.phrases import in_words, sentence_case

SIZE_LIMIT = 10.0  # points either side of zero
_STYLES = dict(zip(ASSESSED, [(BLUE, "o"), (ORANGE, "s"), ("black", "v")], strict=True))
_OWN, _BASELINE, _IMPLIED = "Own system against best baseline", "Baseline against baseline", "Implied z"


def size_bins(points: pd.Series) -> pd.DataFrame:
    """Counts in half-point bins, closed on the right so that ties stand with the losses."""
    edges = np.arange(-SIZE_LIMIT, SIZE_LIMIT + 0.25, 0.5)
    gains = pd.cut(points.clip(edges[0] + 0.25, edges[-1]), edges).value_counts(sort=False)
    return pd.DataFrame({"above": edges[:-1], "up_to": edges[1:], "gains": gains.array})


def draw_intervals(pairs: pd.DataFrame, labels: list[str], gain_label: str) -> Figure:
    """A row for each pair of systems."""
    figure, axes = new_axes(0.8 + 0.2 * len(pairs))
    rows = np.arange(len(pairs))
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(rows, pairs["low"], pairs["high"], color=BLUE)
    axes.scatter(pairs["gain"], rows, color=BLUE, s=16)
    axes.set_yticks(rows, labels, fontsize="small")
    axes.set(ylim=(len(pairs) - 0.4, -0.6), xlabel=gain_label)
    return figure


def draw_sizes(bins: pd.DataFrame) -> Figure:
    figure, axes = new_axes(2.4)
    wins = bins["up_to"] > 0
    for label, colour, part in (("Ties and losses", GREY, bins[~wins]), ("Wins", BLUE, bins[wins])):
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
    figure, axes = new_axes(3.0)
    crowded = len(gains) > 2000
    size, alpha = (8, 0.4) if crowded else (26, 0.85)
    dots = partial(sns.scatterplot, s=size, alpha=alpha, linewidth=0, rasterized=crowded, ax=axes)
    for verdict, (colour, marker) in _STYLES.items():
        part = gains[gains["verdict"] == verdict].astype({"n": float})
        dots(part, x="n", y="points", color=colour, marker=marker, label=sentence_case(in_words(verdict)))
    sizes = np.array([gains["n"].min() / 2, gains["n"].max() * 2], dtype=float)
    axes.plot(sizes, 600 / sizes, color=GREY, linestyle="--", linewidth=1, label="A lead of 6 items")
    axes.set(xscale="log", yscale="log", xlim=sizes, xlabel="Items in the test set", ylabel="Gain (points)")
    axes.set_ylim(gains["points"].min() / 2, gains["points"].max() * 2)
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
        axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
        axis.set_minor_formatter(NullFormatter())
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def gain_patterns_chart(patterns: GainPatterns) -> Chart | None:
    """A panel for each pattern that has a verdict."""
    series, captions = {}, []
    if patterns.narrow_wins.p is not None:
        values = patterns.narrow_wins.values.dropna()
        values = values[values["percent"] != 0]
        reach = float(f"{values['percent'].abs().quantile(0.8):.1g}") if len(values) else 1
        edges = np.linspace(-reach, reach, 21 if len(values) > 400 else 11)
        series[_OWN] = _counts(values["percent"][values["kind"] == "own"], edges)
        series[_BASELINE] = _counts(values["percent"][values["kind"] == "baseline"], edges)
        captions.append(
            f"Gains of up to {reach:g}% of the baseline's score, without ties. The line "
            "shows the same tables with some baselines posing as the authors' variants. Progress moves the "
            "bars to the right; selection makes them jump at zero."
        )
    if patterns.implied_z.p is not None:
        z = patterns.implied_z.values["z"]
        series[_IMPLIED] = _counts(z, ROUNDED_Z + np.linspace(-4, 4, 33 if len(z) > 400 else 17))
        captions.append("In the z-values that accuracy gains imply, selection would make a step up at 1.96.")
    if not series:
        return None
    data = pd.concat(series, names=["series", None]).reset_index(level=0)
    alt = f"Histograms of: {'; '.join(series).lower()}."
    panels = [series.get(name) for name in (_OWN, _BASELINE, _IMPLIED)]
    return Chart("pvalues-gains", " ".join(captions), alt, data, lambda: _draw_patterns(*panels))


def _counts(x: pd.Series, edges: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"from": edges[:-1], "to": edges[1:], "count": np.histogram(x, edges)[0]})


def _draw_patterns(
    own: pd.DataFrame | None, placebo: pd.DataFrame | None, implied: pd.DataFrame | None
) -> Figure:
    figure, panels = new_panels((own is not None) + (implied is not None), 0, 2.8)
    if own is not None and placebo is not None:
        _bars(axes := panels[0], own, 0, SKY, _OWN)
        edges = [*placebo["from"], placebo["to"].iloc[-1]]
        axes.stairs(placebo["count"], edges, color=ORANGE, linewidth=1.6, label=_BASELINE)
        axes.set_xlabel("Gain, in % of the baseline's score")
        figure.legend(loc="outside upper left", ncols=2, fontsize="small")
    if implied is not None:
        _bars(axes := panels[-1], implied, ROUNDED_Z, BLUE, "")
        axes.set_xticks([-2, 0, ROUNDED_Z, 4, 6], ["−2", "0", "1.96", "4", "6"])
        axes.set_xlabel("Implied z-value")
    return figure


def _bars(axes: Axes, table: pd.DataFrame, threshold: float, colour: str, label: str) -> None:
    widths = table["to"] - table["from"]
    axes.bar(table["from"], table["count"], widths, align="edge", color=colour, linewidth=0.5, label=label)
    axes.axvline(threshold, color="black", linestyle="--", linewidth=0.9)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_ylabel("Comparisons")
