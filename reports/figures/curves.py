"""Null CDFs fitted to reported claims, one panel for each."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sigaudit.analysis.curves.results import Curve
from sigaudit.analysis.stats.null_cdf import null_cdf
from sigaudit.reports.figures.style import BLUE, GREEN, GREY, ORANGE, RED, new_figure, panel_grid
from sigaudit.reports.phrases import shorten

_CROWDED = 300
CDF_LABEL = "1 − one-sided p"


def draw_curves(curves: Sequence[Curve], titles: Sequence[str], points: pd.DataFrame) -> Figure:
    rows, columns = panel_grid(len(curves))
    figure = new_figure(3.4 if len(curves) == 1 else 0.7 + 2.1 * rows)
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False)
    legend: dict[str, Artist] = {}
    for axes, curve, title in zip(panels.flat, curves, titles, strict=False):
        _draw_panel(axes, curve, points[points["curve_id"] == curve.curve_id])
        axes.set_title(shorten(title, 96 // columns), loc="left", fontsize="small")
        handles, labels = axes.get_legend_handles_labels()
        legend |= zip(labels, handles, strict=True)
    for axes in panels.flat[len(curves) :]:
        axes.remove()
    for axes in panels[:, 0]:
        axes.set_ylabel(CDF_LABEL)
    figure.legend(list(legend.values()), list(legend), loc="outside lower center", ncols=4)
    return figure


def _draw_panel(axes: Axes, curve: Curve, points: pd.DataFrame) -> None:
    sigma = curve.sigma
    limit = max(4 * sigma.value, min(8 * sigma.value, 1.05 * points["gain"].max()))
    gains = np.linspace(0, limit, 200)
    axes.axhline(0.975, color=GREY, linewidth=0.7, linestyle=":", label="Two-sided p = .05")
    axes.plot(gains, null_cdf(gains, sigma.value), color=BLUE, label="Fitted curve", zorder=3)
    if sigma.low and sigma.high:
        band = null_cdf(gains, sigma.low), null_cdf(gains, sigma.high)
        axes.fill_between(gains, *band, color=BLUE, alpha=0.18, linewidth=0, label="95% interval")
    if curve.sigma_if_one_sided:
        one_sided = null_cdf(gains, curve.sigma_if_one_sided.value)
        axes.plot(gains, one_sided, color=BLUE, linestyle="--", linewidth=0.9, label="If tests are one-sided")
    if curve.same_group:
        own = null_cdf(gains, curve.same_group.sigma.value)
        axes.plot(gains, own, color=GREEN, linewidth=1, label="Same-group curve")
    _draw_claims(axes, points.assign(gain=points["gain"].clip(upper=limit)))
    unit = f" ({curve.unit})" if curve.unit else ""
    axes.set(xlim=(0, limit * 1.02), ylim=(0.49, 1.015), xlabel=f"Gain{unit}")


def _draw_claims(axes: Axes, points: pd.DataFrame) -> None:
    crowded = len(points) > _CROWDED
    off, same = points["off_curve"], points["same_group"]
    kinds = (
        ("Exact p", points[~off & ~same], "black", "o"),
        ("Same group", points[~off & same], ORANGE, "^"),
        ("Far off the curve", points[off], RED, "X"),
    )
    for label, part, colour, marker in kinds:
        stands_out = colour == RED
        bounds, dots = part[~part["exact"]], part if stands_out else part[part["exact"]]
        if len(bounds):
            axes.vlines(
                bounds["gain"],
                bounds["cdf_low"],
                bounds["cdf_high"],
                color=GREY if colour == "black" else colour,
                alpha=0.15 if crowded and not stands_out else 0.7,
                linewidth=1.2,
                label="Bound or mark" if colour == "black" else "" if len(dots) else label,
                rasterized=crowded,
            )
        if len(dots):
            axes.scatter(
                dots["gain"],
                (dots["cdf_low"] + dots["cdf_high"]) / 2,
                s=45 if stands_out else 5 if crowded else 14,
                color=colour,
                marker=marker,
                alpha=0.4 if crowded and colour == "black" else 0.9,
                linewidths=0,
                label=label,
                zorder=4 if colour != "black" else 2,
                rasterized=crowded,
            )
