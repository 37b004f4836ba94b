"""Scores and gains out of domain, the forest plot of papers, and one system's lead over another."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sigaudit.analysis.domains.results import Differences, Fit, Forest, Pooled
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.terms import Role
from sigaudit.corpus.text import count
from sigaudit.reports.figures import style
from sigaudit.reports.figures.style import BLUE, GREY, ORANGE, RED, SKY
from sigaudit.reports.phrases import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CROWD = 60  # more points than this are drawn small and faint
_RASTER = 500
_SCALE_NAMES = {"probit": "probit scale", "log_ratio": "log ratio", "printed": "as printed"}
_MOST_LABELS = 14  # more papers than this share the same height, without names
_MOST_HEIGHT = 8.0
_ROW_HEIGHT = 0.17
_PANEL_HEIGHT = 0.5


def draw_scores(fits: Sequence[Fit], titles: Sequence[str]) -> Figure:
    figure, panels = _panels(titles)
    for axes, fit in zip(panels, fits, strict=True):
        own = fit.points["role"] == Role.PROPOSED
        _points(axes, fit.points[~own], "value", "System", BLUE, "o", crowd=len(own))
        _points(axes, fit.points[own], "value", "Own system", ORANGE, "D", crowd=len(own))
        _diagonal(axes, fit.points[["in_value", "out_value"]], "No drop")
        axes.set_ylim(axes.get_ylim())  # a line that fits badly must not squeeze the points
        axes.fill_between("in_value", "low", "high", data=fit.band, color=GREY, alpha=0.2, lw=0, label="")
        axes.plot("in_value", "line", data=fit.band, color="black", lw=1, label="Fitted line", zorder=4)
        if "probit" in fit.band:
            axes.plot("in_value", "probit", "-.", data=fit.band, c=RED, lw=1, label="Probit fit", zorder=4)
    return _finish(figure, "Score in domain", "Score out of domain")


def draw_gains(by_metric: Mapping[str, pd.DataFrame]) -> Figure:
    room = (50, 42, 33)[style.panel_grid(len(by_metric))[1] - 1]
    figure, panels = _panels([shorten(title, room) for title in by_metric])
    for axes, gains in zip(panels, by_metric.values(), strict=True):
        flipped, leading = gains["in_gain"] * gains["out_gain"] < 0, gains["leading"].astype(bool)
        bare, best = gains.drop(columns=["in_se", "out_se"]), int(leading.sum())
        _points(axes, bare[~leading & ~flipped], "gain", "Gain", SKY, "o", crowd=len(gains))
        _points(axes, bare[~leading & flipped], "gain", "Sign flips", RED, "x", crowd=len(gains))
        _points(axes, gains[leading & ~flipped], "gain", "Best against best", BLUE, "o", crowd=best)
        _points(axes, gains[leading & flipped], "gain", "Best against best, sign flips", RED, "s", crowd=best)
        axes.axhline(0, color=GREY, lw=0.6)
        axes.axvline(0, color=GREY, lw=0.6)
        _diagonal(axes, gains[["in_gain", "out_gain"]], "Fully retained")
    return _finish(figure, "Gain in domain", "Gain out of domain")


def draw_differences(results: Sequence[Differences], titles: Sequence[str], across: str) -> Figure:
    import seaborn as sns

    figure, panels = _panels(titles)
    for axes, result in zip(panels, results, strict=True):
        bins = min(30, max(5, round(2 * math.sqrt(result.datasets))))
        sns.histplot(x=result.values["difference"].to_numpy(), bins=bins, color=SKY, ax=axes)
        axes.axvline(0, color=GREY, lw=0.8)
        axes.axvline(result.mean.value, color=BLUE, label="Mean")
        if (low := result.mean.low) is not None and (high := result.mean.high) is not None:
            axes.axvspan(low, high, color=BLUE, alpha=0.15, lw=0, label="95% interval")
        if result.equivalence:
            for end in (-result.equivalence.margin, result.equivalence.margin):
                axes.axvline(end, color=ORANGE, ls="--", label="Margin")
        axes.locator_params("y", integer=True, steps=[1, 2, 5, 10])
    return _finish(figure, across, "Data sets")


def _panels(titles: Sequence[str]) -> tuple[Figure, list[Axes]]:
    figure, panels = style.new_panels(len(titles), 0.7, (3.0, 2.5, 2.1)[style.panel_grid(len(titles))[1] - 1])
    for axes, title in zip(panels, titles, strict=True):
        axes.set_title(title, loc="left", fontsize="small")
    return figure, panels


def _points(
    axes: Axes, rows: pd.DataFrame, measure: str, label: str, colour: str, marker: str, *, crowd: int
) -> None:
    if rows.empty:
        return
    x, y = rows[f"in_{measure}"].to_numpy(float), rows[f"out_{measure}"].to_numpy(float)
    crowded, raster = crowd > _CROWD, crowd > _RASTER
    if "in_se" in rows:
        across, up = (Z_95 * rows[column].fillna(0).to_numpy(float) for column in ("in_se", "out_se"))
        faint = 0.15 if crowded else 0.4
        axes.errorbar(x, y, up, across, fmt="none", ecolor=colour, lw=0.6, alpha=faint, rasterized=raster)
    size, alpha = (7, 0.45) if crowded else (16, 0.9)
    look: dict[str, Any] = {"alpha": alpha, "linewidths": 0.6 if marker == "x" else 0}
    axes.scatter(x, y, size, colour, marker=marker, label=label, rasterized=raster, zorder=3, **look)
    style.link_points(axes, x, y, _cells_of(rows))


def _cells_of(rows: pd.DataFrame) -> list[str]:
    """The joint id of each point's cells, in and out of domain. Redacted rows have none."""
    if not (columns := [name for name in rows if name.endswith("_score_id")]):
        return []
    ids = rows[["paper_id", *columns]].astype(str).itertuples(index=False)
    return [
        "~".join([first, *(one.removeprefix(f"{paper}:") for one in rest)]) for paper, first, *rest in ids
    ]


def _diagonal(axes: Axes, values: pd.DataFrame, label: str) -> None:
    """Draw y = x through the lowest in-domain value, which stretches the axes just enough to show it."""
    start = float(values.iloc[:, 0].min())
    axes.update_datalim([(start, start)])
    axes.axline((start, start), slope=1, color=GREY, ls="--", lw=0.8, label=label)
    axes.autoscale_view()


def _finish(figure: Figure, across: str, up: str) -> Figure:
    for axes in figure.axes:
        axes.set(xlabel="", ylabel="")
    style.legend_above(figure)
    figure.supxlabel(across, fontsize="medium")
    figure.supylabel(up, fontsize="medium")
    return figure


def draw_forest(forests: Mapping[str, Forest]) -> Figure:
    heights = [_slots(forest) + 1.5 * bool(forest.out_gain) + 0.6 for forest in forests.values()]
    figure = style.new_figure(
        min(_MOST_HEIGHT, 0.6 + _ROW_HEIGHT * sum(heights) + _PANEL_HEIGHT * len(heights))
    )
    panels = figure.subplots(len(forests), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (title, forest), height in zip(panels, forests.items(), heights, strict=True):
        _papers(axes, forest)
        if forest.out_gain:
            _pooled(axes, forest.out_gain, forest.in_gain, _slots(forest) + 0.4)
        axes.axvline(0, color=GREY, lw=0.6)
        axes.set_ylim(height - 0.8, -0.8)
        axes.tick_params(axis="y", length=0, labelsize="small")
        axes.spines["left"].set_visible(False)
        axes.set_title(f"{shorten(title, 50)} ({_SCALE_NAMES[forest.scale]})", loc="left", fontsize="small")
    style.legend_above(figure)
    panels[-1].set_xlabel("Gain over the best baseline")
    return figure


def _slots(forest: Forest) -> int:
    return min(len(forest.effects), _MOST_LABELS)


def _papers(axes: Axes, forest: Forest) -> None:
    effects = forest.effects
    places = np.linspace(0, _slots(forest) - 1, len(effects))
    crowded, raster = len(effects) > _MOST_LABELS, len(effects) > 500
    size, width = (2 if raster else 6, 0.4) if crowded else (20, 1.0)
    colour = SKY if crowded else BLUE
    axes.hlines(places, effects["out_low"], effects["out_high"], color=colour, lw=width, rasterized=raster)
    dots = partial(axes.scatter, y=places, rasterized=raster)
    ring = size if crowded else 2.5 * size  # it must show around an equal gain's square
    dots(effects["in_gain"], s=ring, c="none", edgecolors=ORANGE, lw=width, label="In domain")
    dots(effects["out_gain"], s=size, c=BLUE, marker="s", lw=0, label="Out of domain")
    style.link_points(axes, effects["out_gain"], places, effects.get("paper_id", ()))
    if crowded or "paper_id" not in effects:
        axes.set_yticks([places.mean()], [count(len(effects), "paper")])
    else:
        axes.set_yticks(places, [shorten(paper, 28) for paper in effects["paper_id"]])


def _pooled(axes: Axes, outside: Pooled, inside: Pooled | None, place: float) -> None:
    mean = outside.mean
    axes.plot(outside.prediction_interval, [place, place], color=GREY, ls=":", label="Range for a new paper")
    corners = [mean.low, mean.value, mean.high, mean.value], place + np.array([0, -0.4, 0, 0.4])
    axes.fill(*corners, color=BLUE, lw=0, zorder=3)
    if inside:
        axes.scatter(inside.mean.value, place, 20, facecolors="white", edgecolors=ORANGE, zorder=4)
    label = "Pooled (bootstrap)" if outside.i2 is None else f"Pooled (I² = {outside.i2:.0%})"
    labels = [tick.get_text() for tick in axes.get_yticklabels()]
    axes.set_yticks([*axes.get_yticks(), place], [*labels, label])
