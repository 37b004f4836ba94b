"""The summary's figure: a bar of papers for each of a few questions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from sigaudit.reports.blocks import Chart, Group
from sigaudit.reports.figures.style import BLUE, RED, link_area, new_axes
from sigaudit.reports.numbers import percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PALE = "#dcdfe2"
_FITS_FROM = 0.014  # of the bar's width, for each letter of a label


class Part(NamedTuple):
    name: str
    papers: int
    colour: str
    group: Group


def overview_chart(bars: Mapping[str, Sequence[Part]]) -> Chart:
    rows = [(title, part.name, part.papers) for title, parts in bars.items() for part in parts]
    return Chart(
        name="summary",
        caption="Shares of papers. Each bar counts only the papers to which it applies, whose "
        "number is in brackets.",
        alt=" ".join(f"{title}: {papers:,} {name}." for title, name, papers in rows),
        data=pd.DataFrame(rows, columns=["question", "answer", "papers"]),
        draw=lambda: _draw(bars),
    )


def _draw(bars: Mapping[str, Sequence[Part]]) -> Figure:
    figure, axes = new_axes(0.15 + 0.29 * len(bars))
    totals = [sum(part.papers for part in parts) for parts in bars.values()]
    for row, (parts, total) in enumerate(zip(bars.values(), totals, strict=True)):
        start = 0.0
        for part in parts:
            share = part.papers / total
            axes.barh(row, share, 0.8, start, color=part.colour)
            link_area(axes, (start, row - 0.4, start + share, row + 0.4), part.group)
            labels = (f"{part.name} {percent(share)}", part.name.split()[-1], "")
            label = next(one for one in labels if len(one) * _FITS_FROM <= share)
            ink = "white" if part.colour in (BLUE, RED) else "black"
            axes.text(start + share / 2, row, label, color=ink, ha="center", va="center", size="small")
            start += share
    axes.set_yticks(
        range(len(bars)), [f"{title} ({total:,})" for title, total in zip(bars, totals, strict=True)]
    )
    axes.set(xlim=(0, 1), ylim=(len(bars) - 0.5, -0.5), xticks=[])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
