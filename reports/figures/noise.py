"""Gains beside the noise of their test sets: all together, on each benchmark's curve, and as records."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.levels import ALPHA, Z_95
from sigaudit.analysis.stats.null_cdf import null_cdf
from sigaudit.reports.figures import style
from sigaudit.reports.figures.curves import CDF_LABEL, draw_fit
from sigaudit.reports.figures.style import BLUE, GREY, ORANGE, RED
from sigaudit.reports.phrases import sentence_case, shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLOURS = {Answer.REAL: BLUE, Answer.UNCLEAR: ORANGE, Answer.NOISE: RED}
_MARKERS = dict(zip(COLOURS, "osv", strict=True))
_CROWD = 500


def draw_answers(gains: pd.DataFrame) -> Figure:
    """From the columns `noise`, `points` and `answer`."""
    from matplotlib.ticker import LogLocator

    figure, axes = style.new_axes(3.0)
    _marks(axes, gains, "noise", "points", "comparison_id")
    ends = np.array([gains["noise"].min() / 1.3, gains["noise"].max() * 1.3])
    axes.plot(ends, ends, "--", color=GREY, linewidth=1, label="Gain equals noise")
    axes.set(
        xscale="log",
        yscale="log",
        xlabel="Noise: the gain that chance can give (points)",
        ylabel="Gain (points)",
    )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,)))
        axis.set_minor_formatter("{x:g}" if high < 3 * low else "")
    style.legend_above(figure)
    return figure


def draw_predicted(curves: pd.DataFrame, gains: pd.DataFrame) -> Figure:
    """A panel for each row of `curves`."""
    figure, panels = style.new_panels(len(curves), 0.8, 1.9)
    for axes, curve in zip(panels, curves.itertuples(), strict=True):
        limit = 5 * curve.sigma
        sigma = Estimate(curve.sigma, curve.sigma_low, curve.sigma_high)
        draw_fit(axes, sigma, limit, "Predicted curve", band="95% of pairs")
        rows = gains[gains["curve"] == curve.curve]
        rows = rows.assign(x=rows["points"].clip(upper=limit), y=null_cdf(rows["points"], rows["sigma"]))
        _marks(axes, rows, "x", "y", "comparison_id")
        if len(claims := rows.dropna(subset="p_high")):
            ends = 1 - claims["p_high"] / 2, 1 - claims["p_low"] / 2
            axes.vlines(claims["x"], *ends, color="black", linewidth=2, label="A paper’s claim", zorder=5)
        axes.set(xlim=(0, 1.03 * limit), ylim=(0.49, 1.02), yticks=[0.5, 0.75, 1 - ALPHA / 2])
        axes.set_title(shorten(f"{curve.dataset}, {curve.metric}", 32), loc="left", fontsize="small")
    figure.supxlabel("Gain (points)", fontsize="medium")
    figure.supylabel(CDF_LABEL, fontsize="medium")
    style.legend_above(figure)
    return figure


def draw_records(series: pd.DataFrame, points: pd.DataFrame) -> Figure:
    """A panel for each row of `series`."""
    figure, panels = style.new_panels(len(series), 0.5, 2.0)
    for axes, one in zip(panels, series.itertuples(), strict=True):
        rows = points[points["series"] == one.series]
        record = rows["points"].cummax() if one.higher_is_better else rows["points"].cummin()
        axes.step(rows["date"], record, where="post", color="black", linewidth=0.9, label="Best so far")
        if rows["sigma"].notna().any():
            reach = Z_95 * rows["sigma"].ffill().bfill()
            band = rows["date"], record - reach, record + reach
            axes.fill_between(*band, step="post", color=BLUE, alpha=0.15, linewidth=0, label="Within noise")
        others = rows[rows["answer"].isna()]
        axes.scatter(others["date"], others["points"], 9, GREY, linewidths=0, alpha=0.7, label="Other scores")
        style.link_points(axes, others["date"], others["points"], others.get("score_id", ()))
        _marks(axes, rows, "date", "points", "score_id")
        axes.locator_params("x", nbins=4, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter("{x:.0f}")
        axes.set_title(shorten(f"{one.benchmark}, {one.metric}", 32), loc="left", fontsize="small")
    figure.supylabel("Score", fontsize="medium")
    style.legend_above(figure)
    return figure


def _marks(axes: Axes, rows: pd.DataFrame, x: str, y: str, key: str) -> None:
    crowded = len(rows) > _CROWD
    for kind, colour in COLOURS.items():
        if len(part := rows[rows["answer"] == kind]):
            size, alpha = (7, 0.4) if crowded else (18, 0.85)
            label = sentence_case(kind)
            axes.scatter(
                part[x],
                part[y],
                size,
                colour,
                marker=_MARKERS[kind],
                alpha=alpha,
                linewidths=0,
                label=label,
                rasterized=crowded,
                zorder=4,
            )
            style.link_points(axes, part[x], part[y], part.get(key, ()))
