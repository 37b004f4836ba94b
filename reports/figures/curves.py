"""Null CDFs: of reported claims, and of pairs of systems on one test set."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from sigaudit.analysis.curves.results import Curve
from sigaudit.analysis.paired.results import NullCdf
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.null_cdf import null_cdf
from sigaudit.reports.figures import style
from sigaudit.reports.figures.style import BLUE, GREEN, GREY, ORANGE, PURPLE, RED
from sigaudit.reports.phrases import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CROWDED = 300
CDF_LABEL = "1 − one-sided p"


def draw_curves(curves: Sequence[Curve], titles: Sequence[str], points: pd.DataFrame) -> Figure:
    """A panel for each curve that was fitted to claims."""
    rows, columns = style.panel_grid(len(curves))
    figure = style.new_figure(3.4 if len(curves) == 1 else 0.7 + 2.1 * rows)
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False)
    for axes, curve, title in zip(panels.flat, curves, titles, strict=False):
        _draw_panel(axes, curve, points[points["curve_id"] == curve.curve_id])
        axes.set_title(
            shorten(title, (50 if style.is_narrow() else 96) // columns), loc="left", fontsize="small"
        )
    for axes in panels.flat[len(curves) :]:
        axes.remove()
    for axes in panels[:, 0]:
        axes.set_ylabel(CDF_LABEL)
    style.legend_above(figure)
    return figure


def _draw_panel(axes: Axes, curve: Curve, points: pd.DataFrame) -> None:
    limit = max(4 * curve.sigma.value, min(8 * curve.sigma.value, 1.05 * points["gain"].max()))
    gains = draw_fit(axes, curve.sigma, limit, "Fitted curve")
    if curve.sigma_if_one_sided:
        one_sided = null_cdf(gains, curve.sigma_if_one_sided.value)
        axes.plot(gains, one_sided, color=BLUE, linestyle="--", linewidth=0.9, label="If tests are one-sided")
    if curve.same_group:
        own = null_cdf(gains, curve.same_group.sigma.value)
        axes.plot(gains, own, color=GREEN, linewidth=1, label="Same-group curve")
    _draw_claims(axes, points.assign(gain=points["gain"].clip(upper=limit)))
    middle = (points["cdf_low"] + points["cdf_high"]) / 2
    style.link_points(axes, points["gain"].clip(upper=limit), middle, points.get("claim_id", ()))
    unit = f" ({curve.unit})" if curve.unit else ""
    axes.set(xlim=(0, limit * 1.02), ylim=(0.49, 1.015), xlabel=f"Gain{unit}")


def draw_fit(axes: Axes, sigma: Estimate, limit: float, label: str, band: str = "95% interval") -> Floats:
    """Draw a curve with its band and the level .05, and return the gains that it passes through."""
    gains = np.linspace(0, limit, 200)
    axes.axhline(1 - ALPHA / 2, color=GREY, linewidth=0.7, linestyle=":", label="Two-sided p = .05")
    axes.plot(gains, null_cdf(gains, sigma.value), color=BLUE, label=label, zorder=3)
    if sigma.low and sigma.high:
        ends = null_cdf(gains, sigma.low), null_cdf(gains, sigma.high)
        axes.fill_between(gains, *ends, color=BLUE, alpha=0.18, linewidth=0, label=band)
    return gains


def _draw_claims(axes: Axes, points: pd.DataFrame) -> None:
    """A bound is a vertical line, and an exact p a dot. A claim far off the curve gets a cross as well."""
    crowded, off, same = len(points) > _CROWDED, points["off_curve"], points["same_group"]
    faint, small = (0.15, 5) if crowded else (0.7, 14)

    def lines(rows: pd.DataFrame, label: str, colour: str, alpha: float) -> None:
        if len(bounds := rows[~rows["exact"]]):
            ends = bounds["gain"], bounds["cdf_low"], bounds["cdf_high"]
            axes.vlines(*ends, color=colour, alpha=alpha, linewidth=1.2, label=label, rasterized=crowded)

    def dots(rows: pd.DataFrame, label: str, **look: Any) -> None:
        if len(rows):
            middle = (rows["cdf_low"] + rows["cdf_high"]) / 2
            axes.scatter(rows["gain"], middle, linewidths=0, label=label, rasterized=crowded, **look)

    usual, grouped = points[~off & ~same], points[~off & same]
    lines(usual, "Bound or mark", GREY, faint)
    dots(usual[usual["exact"]], "Exact p", s=small, color="black", alpha=0.4 if crowded else 0.9, zorder=2)
    lines(grouped, "" if grouped["exact"].any() else "Same group", ORANGE, faint)
    dots(grouped[grouped["exact"]], "Same group", s=small, color=ORANGE, marker="^", alpha=0.9, zorder=4)
    lines(points[off], "", RED, 0.7)
    dots(points[off], "Far off the curve", s=45, color=RED, marker="X", alpha=0.9, zorder=4)


def draw_null_cdf(curve: NullCdf, gain_label: str) -> Figure:
    """The curve that was fitted to all pairs of systems."""
    figure, axes = style.new_axes(3.6)
    limit = min(8 * curve.sigma, max(4.5 * curve.sigma, 3 * (curve.unpaired_sigma or 0)))
    points = curve.points[curve.points["gain"] <= limit]
    crowded = len(points) > 500
    dots = partial(axes.scatter, "gain", "cdf", linewidths=0, rasterized=crowded)
    if len(others := points[~points["same_group"]]):
        dots(data=others, s=6 if crowded else 18, color=GREY, alpha=0.6, label="Pair of systems")
    if len(same := points[points["same_group"]]):
        dots(data=same, s=18, color=ORANGE, marker="^", alpha=0.9, label="Same group")
    gains = draw_fit(axes, Estimate(curve.sigma, curve.low, curve.high), limit, "Normal fit")
    axes.plot("gain", "cdf", data=curve.empirical, color="black", lw=0.8, label="Empirical, from resamples")
    if curve.unpaired_sigma:
        axes.plot(gains, null_cdf(gains, curve.unpaired_sigma), "--", color=PURPLE, label="Unpaired z-test")
    if curve.groups and curve.groups.same_sigma:
        axes.plot(gains, null_cdf(gains, curve.groups.same_sigma), "-.", color=GREEN, label="Same-group fit")
    lowest = min(0.5, points["cdf"].min())
    axes.set(xlim=(0, limit), ylim=(lowest - 0.01, 1.01), xlabel=gain_label, ylabel=CDF_LABEL)
    axes.legend(loc="lower right")
    return figure
