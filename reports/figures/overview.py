"""The summary's figure: a bar of papers for each of a few questions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from sigaudit.reports.blocks import Chart, Group
from sigaudit.reports.figures.style import BLUE, RED, is_narrow, link_area, new_axes

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PALE = "#dcdfe2"
_LETTER = 0.068  # inches


class Part(NamedTuple):
    name: str
    papers: int
    colour: str
    group: Group


def overview_chart(bars: Mapping[str, Sequence[Part]]) -> Chart:
    rows = [(title, part.name, part.papers) for title, parts in bars.items() for part in parts]
    return Chart(
        name="summary",
        caption="Numbers of papers."
        + " A headline win is the one that the abstract seems to rest on: real (blue), unclear (amber), "
        "noise (red), or unknown where its noise cannot be measured."
        * any(len(parts) > 2 for parts in bars.values()),
        alt=" ".join(f"{title}: {papers:,} {name}." for title, name, papers in rows),
        data=pd.DataFrame(rows, columns=["question", "answer", "papers"]),
        draw=lambda: _draw(bars),
    )


def _draw(bars: Mapping[str, Sequence[Part]]) -> Figure:
    figure, axes = new_axes(0.1 + (0.46 if is_narrow() else 0.29) * len(bars))
    height, width = (0.55, 3.6) if is_narrow() else (0.8, 5.3)
    for row, (title, parts) in enumerate(bars.items()):
        start, total = 0.0, sum(part.papers for part in parts)
        for part in parts:
            share = part.papers / total
            axes.barh(row, share, height, start, color=part.colour)
            link_area(axes, (start, row - height / 2, start + share, row + height / 2), part.group)
            labels = (f"{part.papers:,} {part.name}", f"{part.papers:,}", "")
            label = next(one for one in labels if len(one) * _LETTER <= share * width)
            ink = "white" if part.colour in (BLUE, RED) else "black"
            axes.text(
                start + share / 2, row, label, color=ink, ha="center", va="center_baseline", size="small"
            )
            start += share
        if is_narrow():
            axes.text(0, row - 0.36, title, size="small")
    axes.set_yticks(range(len(bars)), ["" if is_narrow() else title for title in bars])
    axes.set(xlim=(0, 1), ylim=(len(bars) - 1 + height / 2, -0.65 if is_narrow() else -0.5), xticks=[])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
