"""Figures of a comparison of systems: the gains with their intervals, and the null CDF."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from sigaudit.analysis.paired.results import NullCdf
from sigaudit.analysis.stats.null_cdf import null_cdf
from sigaudit.reports.figures.curves import CDF_LABEL
from sigaudit.reports.figures.style import BLUE, GREEN, GREY, ORANGE, PURPLE, new_figure


def draw_gains(pairs: pd.DataFrame, labels: list[str], gain_label: str) -> Figure:
    figure = new_figure(0.8 + 0.2 * len(pairs))
    axes = figure.subplots()
    rows = np.arange(len(pairs))
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(rows, pairs["low"], pairs["high"], color=BLUE)
    axes.scatter(pairs["gain"], rows, color=BLUE, s=16)
    axes.set_yticks(rows, labels, fontsize="small")
    axes.set(ylim=(len(pairs) - 0.4, -0.6), xlabel=gain_label)
    return figure


def draw_null_cdf(curve: NullCdf, gain_label: str) -> Figure:
    figure = new_figure(3.6)
    axes = figure.subplots()
    limit = min(8 * curve.sigma, max(4.5 * curve.sigma, 3 * (curve.unpaired_sigma or 0)))
    gains = np.linspace(0, limit, 200)
    points = curve.points[curve.points["gain"] <= limit]
    crowded = len(points) > 500
    for same, label, colour, marker in (
        (False, "Pair of systems", GREY, "o"),
        (True, "Same group", ORANGE, "^"),
    ):
        part = points[points["same_group"] == same]
        if len(part):
            style: dict[str, Any] = {
                "s": 6 if crowded and not same else 18,
                "alpha": 0.9 if same else 0.6,
                "linewidths": 0,
            }
            axes.scatter(
                part["gain"], part["cdf"], c=colour, marker=marker, label=label, rasterized=crowded, **style
            )
    axes.plot(gains, null_cdf(gains, curve.sigma), color=BLUE, label="Normal fit")
    if curve.low and curve.high:
        band = null_cdf(gains, curve.low), null_cdf(gains, curve.high)
        axes.fill_between(gains, *band, color=BLUE, alpha=0.18, linewidth=0, label="95% interval")
    axes.plot(
        "gain", "cdf", data=curve.empirical, color="black", linewidth=0.8, label="Empirical, from resamples"
    )
    if curve.unpaired_sigma:
        axes.plot(
            gains,
            null_cdf(gains, curve.unpaired_sigma),
            color=PURPLE,
            linestyle="--",
            label="Unpaired z-test",
        )
    if curve.groups and curve.groups.same_sigma:
        axes.plot(
            gains,
            null_cdf(gains, curve.groups.same_sigma),
            color=GREEN,
            linestyle="-.",
            label="Same-group fit",
        )
    axes.axhline(0.975, color=GREY, linewidth=0.7, linestyle=":", label="Two-sided p = .05")
    axes.set(
        xlim=(0, limit),
        ylim=(min(0.5, points["cdf"].min()) - 0.01, 1.01),
        xlabel=gain_label,
        ylabel=CDF_LABEL,
    )
    axes.legend(loc="lower right")
    return figure
