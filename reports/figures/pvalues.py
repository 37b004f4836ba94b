"""Histograms of reported p-values, with each paper's share of every bar."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from sigaudit.analysis.selection import histograms
from sigaudit.analysis.selection.results import GroupResult
from sigaudit.analysis.stats.levels import ALPHA, ROUNDED_Z
from sigaudit.analysis.stats.tails import z_from_p
from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Chart, group_of
from sigaudit.reports.figures.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    SKY,
    is_narrow,
    link_area,
    new_figure,
    new_panels,
)
from sigaudit.reports.phrases import shorten_middle

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_PANELS = 12
_NAMED_COLOURS = (BLUE, ORANGE, GREEN, PURPLE)
_NAMED_FROM = 0.03  # a paper with a smaller share would be an invisible sliver
_PALE = "#b8b8b8"
_OTHERS = "other papers"
_AROUND = "The exact p-values around the threshold"
_ZOOM = (
    "When every result is reported, the bars fall away smoothly through the dashed line at .05; selection "
    "leaves a step down there. A rounded value is shared among the bars that it could belong to."
)
_ON_Z = (
    "On the z scale, which takes p as two-sided, complete reporting gives a smooth curve; selection cuts it "
    "off to the left of 1.96. Bounds and printed zeros are left out, so the right tail is too thin."
)


def histogram_charts(values: pd.DataFrame, *, full: bool) -> list[Chart]:
    """The whole range, the zoom and the z scale. Unless `full`, the last two are one, and name no paper."""
    names = largest_papers(values)
    names = names if full else [f"Paper {letter}" for letter in "ABCD"[: len(names)]]
    bounds = histograms.bound_counts(values)
    whole, zoom, on_z = (
        table.assign(paper=[names[rank] if rank < len(names) else _OTHERS for rank in table["rank"]])
        for table in (
            histograms.p_histogram(values, histograms.FULL_RANGE, len(names)),
            histograms.p_histogram(values, histograms.zoom_edges(values), len(names)),
            histograms.z_histogram(values, len(names)),
        )
    )
    if names or whole["rank"].nunique() > 1:
        shares = f"Each {'coloured ' if names else ''}part of a bar is one paper's share."
    else:
        shares = f"No paper has {_NAMED_FROM:.0%} of them, and at least three, so none is marked."
    overview = Chart(
        "pvalues-range",
        f"The exact p-values, in steps of .05. {shares}"
        + (" Bounds are counted apart, since their place is unknown." if len(bounds) else ""),
        f"Histogram of {values['exact'].sum():,} exact p-values from 0 to 1, and counts of "
        f"{bounds['count'].sum():,} bounds.",
        pd.concat([whole.drop(columns="rank"), bounds], ignore_index=True),
        lambda: _draw_range(whole, bounds, names, values),
    )
    if zoom["count"].sum() == 0:
        return [overview]
    if not full:
        caption = f"{_AROUND}. {_ZOOM} {_ON_Z}"
        return [overview, _close_up("pvalues-threshold", caption, {"p": zoom, "z": on_z}, names, values)]
    around = _close_up("pvalues-threshold", f"{_AROUND}. {_ZOOM}", {"p": zoom}, names, values)
    return [overview, around, _close_up("pvalues-z", _ON_Z, {"z": on_z}, names, values)]


def groups_chart(groups: Sequence[GroupResult]) -> Chart:
    tables = {
        group.group: histograms.p_histogram(group.values, histograms.zoom_edges(group.values), 0)
        .groupby(["from", "to"], as_index=False)["count"]
        .sum()
        for group in groups
    }

    def draw() -> Figure:
        figure, panels = new_panels(len(tables), 0.5, 1.6)
        for axes, (name, table) in zip(panels, tables.items(), strict=True):
            _stack(axes, table.assign(rank=0), [], "p")
            axes.set(title=_short(name, 32), xlabel="", ylabel="")
        figure.supxlabel("p-value", size="medium")
        figure.supylabel("Exact p-values", size="medium")
        return figure

    data = pd.concat(tables, names=["group", None]).reset_index(level=0)
    alt = f"{len(tables)} histograms of p-values around .05, one for each group."
    return Chart("pvalues-groups", f"{_AROUND}, by group. {_ZOOM}", alt, data, draw)


def largest_papers(values: pd.DataFrame) -> list[str]:
    papers = values["paper"][values["exact"]]
    sizes = papers.value_counts()
    largest = histograms.rank_papers(values).index[: len(_NAMED_COLOURS)]
    return [str(paper) for paper in largest if sizes[paper] >= max(3, _NAMED_FROM * len(papers))]


def _close_up(
    name: str, caption: str, tables: dict[str, pd.DataFrame], names: list[str], values: pd.DataFrame
) -> Chart:
    def draw() -> Figure:
        figure, panels = new_panels(len(tables), 0.4, 2.4)
        for axes, (scale, table) in zip(panels, tables.items(), strict=True):
            _stack(axes, table, names, scale)
            _link_bars(axes, table, scale, values)
        _legend(figure, names, pd.concat(tables))
        return figure

    views = {"p": "p-values around .05", "z": "the same results as z-values"}
    alt = f"Histogram of {' and of '.join(views[scale] for scale in tables)}, with the threshold marked."
    data = pd.concat(tables, names=["scale", None]).reset_index(level=0).drop(columns="rank")
    return Chart(name, caption, alt, data, draw)


def _draw_range(whole: pd.DataFrame, bounds: pd.DataFrame, names: list[str], values: pd.DataFrame) -> Figure:
    figure = new_figure(2.8)
    grid = figure.add_gridspec(1, 2, width_ratios=(3, 1))
    axes = figure.add_subplot(grid[0] if len(bounds) else grid[:])
    _stack(axes, whole, names, "p")
    _link_bars(axes, whole, "p", values)
    axes.set_xlim(0, 1)
    if whole.empty:
        axes.text(0.5, 0.5, "No exact p-values", ha="center", color=GREY)
    axes.set_xticks([0.05, 0.2, 0.4, 0.6, 0.8, 1], [".05", ".2", ".4", ".6", ".8", "1"])
    if len(bounds):
        side = figure.add_subplot(grid[1])
        bars = side.barh(bounds["bound"], bounds["count"], color=GREY, height=0.7)
        side.bar_label(bars, [f"{number:,}" for number in bounds["count"]], padding=2, size="small")
        side.set(xlabel="Bounds", xticks=[], ylim=(max(len(bounds), 5) - 0.5, -0.5))
        side.margins(x=0.3)
    _legend(figure, names, whole)
    return figure


def _stack(axes: Axes, table: pd.DataFrame, names: list[str], scale: str) -> None:
    bottoms = table.groupby("from")["count"].cumsum() - table["count"]
    for rank, part in table[table["count"] > 0].groupby("rank"):
        colour = _NAMED_COLOURS[rank] if rank < len(names) else _PALE if names else SKY
        bars = part["from"], part["count"], part["to"] - part["from"], bottoms[part.index]
        axes.bar(*bars, align="edge", color=colour, linewidth=0.5)
    axes.axvline(ALPHA if scale == "p" else ROUNDED_Z, color="black", linestyle="--", linewidth=0.9)
    axes.locator_params("y", nbins=5, integer=True, steps=[1, 2, 5, 10])
    axes.set_ylim(0, max(1.05 * (bottoms + table["count"]).max(), 1) if len(table) else 1)
    if scale == "p":
        axes.set_xticks([0.01, 0.05, 0.1, 0.15], [".01", ".05", ".10", ".15"])
        axes.set(xlabel="p-value", ylabel="Exact p-values", xlim=(0, 0.16))
    else:
        axes.set_xticks([0, 1, ROUNDED_Z, 3, 4, 5, 5.76], ["0", "1", "1.96", "3", "4", "5", "more"])
        axes.set(xlabel="z-value", ylabel="Exact p-values", xlim=(0, 5.95))


def _link_bars(axes: Axes, table: pd.DataFrame, scale: str, values: pd.DataFrame) -> None:
    exact = values[values["exact"]]
    places = exact["p"] if scale == "p" else z_from_p(exact["p"].clip(lower=1e-8).to_numpy(float))
    for (low, high), height in table.groupby(["from", "to"])["count"].sum().items():
        ids = exact.loc[(places > low) & (places <= high), "pvalue_id"]
        span = f"over {low:.3g}" if high == histograms.Z_EDGES[-1] else f"{low:.3g} to {high:.3g}"
        link_area(axes, (low, 0, high, height), group_of(f"A {scale}-value of {span}", ids))


def _legend(figure: Figure, names: list[str], table: pd.DataFrame) -> None:
    from matplotlib.patches import Patch

    if names:
        labels = [*map(_short, names), *[_OTHERS] * bool(table["rank"].max() >= len(names))]
        patches = [Patch(color=colour) for colour in [*_NAMED_COLOURS[: len(names)], _PALE][: len(labels)]]
        figure.legend(
            patches,
            labels,
            loc="outside upper center",
            ncols=3 if is_narrow() else 5,
            fontsize="small",
            handlelength=1,
        )


def _short(label: str, most: int = 20) -> str:
    return shorten_middle(printable(label), most, 11)
