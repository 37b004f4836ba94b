"""Figures of gains: their sizes and intervals, and their patterns around zero and z = 1.96."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sigaudit.analysis.selection.results import GainPatterns
from sigaudit.analysis.stats.levels import ROUNDED_Z
from sigaudit.reports.blocks import Chart, group_of
from sigaudit.reports.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    SKY,
    is_narrow,
    legend_above,
    link_area,
    new_axes,
    new_panels,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIZE_LIMIT = 10.0  # points either side of zero
_APART = SIZE_LIMIT + 1.75
_OWN, _BASELINE, _IMPLIED = "Own system against best baseline", "Baseline against baseline", "Gain in σ"


def size_bins(points: pd.Series) -> pd.DataFrame:
    """Counts in half-point bins, and beyond each end. Closed on the right, so ties stand with the losses."""
    edges = np.array([-np.inf, *np.arange(-SIZE_LIMIT, SIZE_LIMIT + 0.25, 0.5), np.inf])
    gains = pd.cut(points, edges).value_counts(sort=False)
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


def draw_sizes(bins: pd.DataFrame, gains: pd.DataFrame) -> Figure:
    figure, axes = new_axes(2.4)
    # The bars of all the gains beyond the limit stand apart from the others.
    wins, lefts = (
        bins["up_to"] > 0,
        bins["above"].clip(lower=-_APART - 0.25).replace(SIZE_LIMIT, _APART - 0.25),
    )
    for label, colour, part in (("Ties and losses", GREY, ~wins), ("Wins", BLUE, wins)):
        axes.bar(lefts[part], bins["gains"][part], width=0.5, align="edge", color=colour, label=label, lw=0.4)
    ticks = np.arange(-8, 9, 4) if is_narrow() else np.arange(-SIZE_LIMIT, SIZE_LIMIT + 1, 2)
    labels = [f"{tick:.0f}".replace("-", "−") for tick in ticks]
    axes.set_xticks([-_APART, *ticks, _APART], ["less", *labels, "more"])
    axes.locator_params("y", nbins=5, integer=True, steps=[1, 2, 5, 10])
    axes.set(xlabel="Gain over the best baseline (points)", ylabel="Gains")
    for left, (low, high, height) in zip(lefts, bins.itertuples(index=False), strict=True):
        ids = gains[gains["points"].between(low, high, "right")].get("comparison_id", ())
        span = (
            f"over {low:g}"
            if np.isinf(high)
            else f"at most {high:g}"
            if np.isinf(low)
            else f"{low:g} to {high:g}"
        )
        link_area(axes, (left, 0, left + 0.5, height), group_of(f"A gain of {span} points", ids))
    legend_above(figure)
    return figure


def gain_patterns_chart(patterns: GainPatterns) -> Chart:
    """The gains around zero and, if that pattern was tested too, around 1.96 σ."""
    values = patterns.narrow_wins.values.query("x != 0")
    own = values[values["kind"] == "own"]
    # The gap between a table's outermost baselines is a whole number of units by definition.
    placebo = values.loc[values["kind"] == "baseline", "x"]
    placebo = placebo[(placebo - placebo.round()).abs() > 1e-9]
    width = float(str(patterns.narrow_wins.basis.settings["window"]))
    edges = width * np.linspace(-4, 4, 17 if len(own) > 400 else 9)
    series = {
        _OWN: _counts(own["x"], edges),
        _BASELINE: _counts(placebo, edges),
    }
    caption = (
        "Losses and wins near zero, with the narrow ones shaded. A unit is the gain's standard error, or "
        "else the usual gap between its table's baselines. The line is a control, which should have no step."
        " One paper may give many of the comparisons."
    )
    z = patterns.implied_z.values
    if patterns.implied_z.p is not None:
        series[_IMPLIED] = _counts(z["z"], ROUNDED_Z + np.linspace(-4, 4, 33 if len(z) > 400 else 17))
        caption += (
            " In the second panel, a step at 1.96 would suggest that gains are chosen for significance."
        )

    def draw() -> Figure:
        figure, panels = new_panels(len(series) - 1, 0.4, 2.4)
        panels[0].axvspan(-width, width, color=GREY, alpha=0.15, linewidth=0)
        _bars(panels[0], series[_OWN], own, "x", 0, "units")
        panels[0].stairs(series[_BASELINE]["count"], edges, color=ORANGE, linewidth=1.6, label=_BASELINE)
        if _IMPLIED in series:
            _bars(panels[1], series[_IMPLIED], z, "z", ROUNDED_Z, "standard errors")
            panels[1].set_xticks([-2, 0, ROUNDED_Z, 4, 6], ["−2", "0", "1.96", "4", "6"])
        legend_above(figure)
        return figure

    rows = {_OWN: own, _BASELINE: placebo.to_frame(), _IMPLIED: z.rename(columns={"z": "x"})}
    data = pd.concat({name: rows[name] for name in series}, names=["series", None]).reset_index(level=0)
    data = data.drop(columns="kind")
    return Chart("pvalues-gains", caption, f"Histograms of: {'; '.join(series).lower()}.", data, draw)


def _counts(x: pd.Series, edges: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"from": edges[:-1], "to": edges[1:], "count": np.histogram(x, edges)[0]})


def _bars(
    axes: Axes, table: pd.DataFrame, rows: pd.DataFrame, column: str, threshold: float, unit: str
) -> None:
    widths = table["to"] - table["from"]
    axes.bar(table["from"], table["count"], widths, align="edge", color=SKY, linewidth=0.5, label=_OWN)
    for low, high, height in table.itertuples(index=False):
        ids = rows[rows[column].between(low, high, "left")].get("comparison_id", ())
        link_area(axes, (low, 0, high, height), group_of(f"A gain of {low:.2f} to {high:.2f} {unit}", ids))
    axes.axvline(threshold, color="black", linestyle="--", linewidth=0.9)
    axes.locator_params("y", nbins=5, integer=True, steps=[1, 2, 5, 10])
    axes.set(xlabel=f"Gain, in {unit}", ylabel="Comparisons")
