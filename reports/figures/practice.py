"""Rates of practice: overall, by venue and by year."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from sigaudit.analysis.practice.results import COMPARED, MISREADINGS, Rate, Trends, Venue
from sigaudit.reports.blocks import Chart, Group
from sigaudit.reports.figures.style import (
    BLUE,
    GREY,
    is_narrow,
    link_area,
    new_axes,
    new_figure,
    new_panels,
    panel_grid,
)
from sigaudit.reports.labels import PRACTICES
from sigaudit.reports.numbers import percent
from sigaudit.reports.phrases import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLUMNS = ["count", "eligible", "share", "low", "high"]
_FAINT = "#e6e6e6"


def _numbers(rate: Rate) -> tuple[float | None, ...]:
    share = (rate.share.value, rate.share.low, rate.share.high) if rate.share else (None, None, None)
    return rate.count, rate.eligible, *share


def rates_chart(rates: Mapping[str, Rate], groups: Mapping[str, Group]) -> Chart:
    rows = [(PRACTICES[name], *_numbers(rate)) for name, rate in rates.items() if name not in MISREADINGS]
    data = pd.DataFrame(rows, columns=["practice", *_COLUMNS]).dropna()
    data = data.sort_values("share", ascending=False, kind="stable")
    top, bottom = data.iloc[0], data.iloc[-1]
    return Chart(
        name="practice-rates",
        caption="How often each practice was found, among the papers that it could be expected of. The "
        "lines are 95% intervals.",
        alt=f"Dot plot of the shares of papers with each practice, from {top.practice} at "
        f"{percent(top.share)} down to {bottom.practice} at {percent(bottom.share)}.",
        data=data,
        draw=partial(_draw_rates, data, groups),
    )


def _draw_rates(data: pd.DataFrame, groups: Mapping[str, Group]) -> Figure:
    figure, axes = new_axes(0.6 + 0.2 * len(data))
    _dots(axes, data, "practice", list(data["practice"]))
    axes.set_xlabel("Share of papers")
    for row, one in enumerate(data.itertuples()):
        link_area(axes, (one.low, row, one.high, row), groups[one.practice])
    if is_narrow():
        axes.set_xticks([0, 0.5, 1])
        return figure
    counts = axes.secondary_yaxis("right")
    pairs = zip(data["count"], data["eligible"], strict=True)
    counts.set_yticks(range(len(data)), [f"{found:,} of {eligible:,}" for found, eligible in pairs])
    counts.tick_params(length=0, labelcolor=GREY)
    counts.spines["right"].set_visible(False)
    return figure


def _dots(axes: Axes, data: pd.DataFrame, label: str, order: Sequence[str]) -> None:
    import seaborn as sns

    placed = data.assign(row=data[label].map({name: at for at, name in enumerate(order)})).dropna()
    axes.hlines(placed["row"], placed["low"], placed["high"], color=BLUE, alpha=0.45, linewidth=2)
    sns.scatterplot(placed, x="share", y="row", color=BLUE, s=30, linewidth=0, zorder=3, ax=axes)
    axes.set(xlim=(-0.04, 1.04), ylim=(len(order) - 0.4, -0.6), xlabel="", ylabel="")
    axes.set_yticks(range(len(order)), [shorten(name, 36) for name in order])
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="x", color=_FAINT)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def venues_chart(venues: Sequence[Venue]) -> Chart:
    rows = [
        (venue.name, PRACTICES[practice], *_numbers(rate))
        for venue in venues
        for practice, rate in venue.rates.items()
    ]
    data = pd.DataFrame(rows, columns=["venue", "practice", *_COLUMNS])
    return Chart(
        name="practice-venues",
        caption="How often each practice was found at each venue, with 95% intervals.",
        alt=f"Dot plots of the shares of papers with {len(COMPARED)} practices at {len(venues)} venues.",
        data=data,
        draw=partial(_draw_venues, data),
    )


def _draw_venues(data: pd.DataFrame) -> Figure:
    order = list(data["venue"].unique())
    down, across = (3, 2) if is_narrow() else (2, 3)
    figure = new_figure(down * (0.6 + 0.2 * len(order)))
    panels = figure.subplots(down, across, sharey=True).flat
    for axes, (practice, rows) in zip(panels, data.groupby("practice", sort=False), strict=True):
        _dots(axes, rows, "venue", order)
        axes.set_xticks([0, 0.5, 1])
        axes.set_title(practice, fontsize="small" if is_narrow() else "medium")
    return figure


def trends_chart(trends: Trends) -> Chart:
    fitted = {PRACTICES[name]: one for name, one in trends.practices.items() if one.fitted is not None}
    frames = []
    for practice, trend in fitted.items():
        rows = [(year, *_numbers(rate)) for year, rate in trend.years.items()]
        observed = pd.DataFrame(rows, columns=["year", *_COLUMNS])
        both = pd.concat({"observed": observed, "fitted": trend.fitted}, names=["series", None])
        frames.append(both.reset_index("series").assign(practice=practice))
    data = pd.concat(frames, ignore_index=True)[["practice", "series", "year", *_COLUMNS]]
    return Chart(
        name="practice-years",
        caption="Practice by year. A dot is one year’s share of eligible papers, and is larger for more "
        "papers. The line is the logistic regression, with its 95% band.",
        alt=f"Shares of papers by year from {trends.first_year} to {trends.last_year}, with fitted lines, "
        f"for: {', '.join(fitted)}.",
        data=data,
        draw=partial(_draw_trends, data),
    )


def _draw_trends(data: pd.DataFrame) -> Figure:
    import seaborn as sns

    practices = data.groupby("practice", sort=False)
    figure, panels = new_panels(len(practices), 0.4, 1.3)
    for axes, (practice, series) in zip(panels, practices, strict=True):
        observed, line = (series[series["series"] == name] for name in ("observed", "fitted"))
        sizes = 8 + 70 * observed["eligible"] / data["eligible"].max()
        axes.fill_between(line["year"], line["low"], line["high"], color=BLUE, alpha=0.15, linewidth=0)
        sns.lineplot(line, x="year", y="share", color=BLUE, ax=axes)
        axes.scatter(observed["year"], observed["share"], s=sizes, color=GREY, alpha=0.8, linewidth=0)
        axes.set(ylim=(-0.06, 1.06), yticks=[0, 0.5, 1], xlabel="", ylabel="")
        axes.set_title(practice, fontsize="medium")
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.locator_params("x", nbins=4, integer=True, steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter("{x:.0f}")
    for axes in panels[:: panel_grid(len(panels))[1]]:
        axes.set_ylabel("Share of papers")
    return figure
