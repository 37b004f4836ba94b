"""Scores and gains out of domain against the same in domain, and one system's lead over another."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sigaudit.analysis.domains.results import Differences, Fit
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.reports.figures.style import BLUE, GREY, ORANGE, RED, SKY, new_figure, panel_grid
from sigaudit.reports.phrases import shorten

_CROWD = 60  # more points than this are drawn small and faint
_RASTER = 2000
_ROLE_STYLES = {"Own system": (ORANGE, "D"), "System": (BLUE, "o")}


def draw_scores(fits: Sequence[Fit], titles: Sequence[str]) -> Figure:
    figure, panels = _panels(len(fits))
    for axes, fit, title in zip(panels, fits, titles, strict=True):
        own = fit.points["role"].isin(["proposed"])
        for label, points in (("System", fit.points[~own]), ("Own system", fit.points[own])):
            _points(axes, points, "value", label, *_ROLE_STYLES[label], crowd=len(fit.points))
        _diagonal(axes, fit.points[["in_value", "out_value"]], "No drop")
        axes.set_ylim(axes.get_ylim())  # a line that fits badly must not squeeze the points
        band = fit.band
        axes.fill_between(band["in_value"], band["low"], band["high"], color=GREY, alpha=0.2, lw=0)
        axes.plot(band["in_value"], band["line"], color="black", lw=1, label="Fitted line", zorder=4)
        if "probit" in band:
            axes.plot(
                band["in_value"], band["probit"], color=RED, lw=1, ls="-.", label="Probit fit", zorder=4
            )
        axes.set_title(title, loc="left", fontsize="small")
    return _finish(figure, panels, "Score in domain", "Score out of domain")


def draw_gains(by_metric: Mapping[str, pd.DataFrame]) -> Figure:
    figure, panels = _panels(len(by_metric))
    _, columns = panel_grid(len(panels))
    for axes, (title, gains) in zip(panels, by_metric.items(), strict=True):
        flipped, leading = gains["in_gain"] * gains["out_gain"] < 0, gains["leading"].astype(bool)
        rest = gains[~leading].drop(columns=["in_se", "out_se"])
        size = len(gains)
        _points(axes, rest[~flipped[~leading]], "gain", "Gain", SKY, "o", crowd=size)
        _points(axes, rest[flipped[~leading]], "gain", "Sign flips", RED, "x", crowd=size)
        for chosen, label, colour, marker in (
            (leading & ~flipped, "Best against best", BLUE, "o"),
            (leading & flipped, "Best against best, sign flips", RED, "s"),
        ):
            _points(axes, gains[chosen], "gain", label, colour, marker, crowd=int(leading.sum()))
        axes.axhline(0, color=GREY, lw=0.6)
        axes.axvline(0, color=GREY, lw=0.6)
        _diagonal(axes, gains[["in_gain", "out_gain"]], "Fully retained")
        axes.set_title(shorten(title, (50, 42, 33)[columns - 1]), loc="left", fontsize="small")
    return _finish(figure, panels, "Gain in domain", "Gain out of domain")


def draw_differences(results: Sequence[Differences], titles: Sequence[str], across: str) -> Figure:
    figure, panels = _panels(len(results))
    for axes, result, title in zip(panels, results, titles, strict=True):
        bins = min(30, max(5, round(2 * math.sqrt(result.datasets))))
        sns.histplot(x=result.values["difference"].to_numpy(), bins=bins, color=SKY, ax=axes)
        axes.axvline(0, color=GREY, lw=0.8)
        axes.axvline(result.mean.value, color=BLUE, label="Mean")
        if result.mean.low is not None and result.mean.high is not None:
            axes.axvspan(
                result.mean.low, result.mean.high, color=BLUE, alpha=0.15, lw=0, label="95% interval"
            )
        if result.equivalence:
            for end in (-result.equivalence.margin, result.equivalence.margin):
                axes.axvline(end, color=ORANGE, ls="--", label="Margin")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_title(title, loc="left", fontsize="small")
    return _finish(figure, panels, across, "Data sets")


def _panels(number: int) -> tuple[Figure, list[Axes]]:
    rows, columns = panel_grid(number)
    figure = new_figure(0.7 + rows * (3.0, 2.5, 2.1)[columns - 1])
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(number)]


def _points(
    axes: Axes, rows: pd.DataFrame, measure: str, label: str, colour: str, marker: str, *, crowd: int
) -> None:
    if rows.empty:
        return
    x, y = rows[f"in_{measure}"].to_numpy(float), rows[f"out_{measure}"].to_numpy(float)
    crowded, raster = crowd > _CROWD, crowd > _RASTER / 4
    if "in_se" in rows:
        across, up = (Z_95 * rows[column].fillna(0).to_numpy(float) for column in ("in_se", "out_se"))
        faint = 0.15 if crowded else 0.4
        axes.errorbar(x, y, up, across, fmt="none", ecolor=colour, lw=0.6, alpha=faint, rasterized=raster)
    size, alpha = (7, 0.45) if crowded else (16, 0.9)
    edge = 0.6 if marker == "x" else 0
    axes.scatter(
        x, y, size, colour, marker=marker, lw=edge, alpha=alpha, label=label, rasterized=raster, zorder=3
    )


def _diagonal(axes: Axes, values: pd.DataFrame, label: str) -> None:
    """Through the lowest in-domain value, which stretches the axes just enough to show the line."""
    start = float(values.iloc[:, 0].min())
    axes.update_datalim([(start, start)])
    axes.axline((start, start), slope=1, color=GREY, ls="--", lw=0.8, label=label)
    axes.autoscale_view()


def _finish(figure: Figure, panels: Sequence[Axes], across: str, up: str) -> Figure:
    for axes in panels:
        axes.set(xlabel="", ylabel="")
    legend_above(figure)
    figure.supxlabel(across, fontsize="medium")
    figure.supylabel(up, fontsize="medium")
    return figure


def legend_above(figure: Figure) -> None:
    """One legend for all the panels."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    look: dict[str, Any] = {"loc": "outside upper center", "columnspacing": 1.2, "handletextpad": 0.4}
    legend = figure.legend(entries.values(), entries, ncols=len(entries), fontsize="small", **look)
    for key in legend.legend_handles:
        if isinstance(key, PathCollection):  # a crowd's points are too small and faint for a key
            key.set(sizes=[18], alpha=1)
