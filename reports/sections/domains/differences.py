"""One system's lead over another across data sets."""

from collections.abc import Sequence

import pandas as pd

from sigaudit.analysis.domains.results import Differences
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph
from sigaudit.reports.figures.domains import draw_differences
from sigaudit.reports.phrases import basis_note, decimal, p_is, shorten, with_interval
from sigaudit.reports.sections.domains.words import MOST_PANELS, places_for_size, shareable


def difference_blocks(results: Sequence[Differences], anonymous: bool) -> list[Block]:
    if not (shown := results[:MOST_PANELS]):
        return []
    titles = [_title(result, anonymous) for result in shown]
    blocks: list[Block] = [
        Paragraph(_finding(result, anonymous), lead=f"Across data sets ({title}).")
        for result, title in zip(shown, titles, strict=True)
    ]
    blocks.append(_grid(shown, titles, len(results)))
    if shown[0].basis.shortfall is None:
        blocks.append(_chart(shown, titles, anonymous))
    return [*blocks, basis_note(shown[0].basis, "data set")]


def _title(result: Differences, anonymous: bool) -> str:
    names = [result.metric or "unnamed metric", None if anonymous else result.paper_id]
    return shorten(", ".join(filter(None, names)), 32)


def _places(result: Differences) -> int:
    return min(places_for_size(max(abs(result.minimum), abs(result.maximum))) + 1, 3)


def _finding(result: Differences, anonymous: bool) -> str:
    system, other = ("One system", "the other") if anonymous else (result.system, result.other)
    text = (
        f"{system} beats {other} on {result.wins:,} of {count(result.datasets, 'data set')} and loses on "
        f"{result.losses:,}. Its mean lead is {with_interval(result.mean, _places(result))}."
    )
    if result.basis.shortfall:
        return f"{text} {result.basis.shortfall}"
    if found := result.equivalence:
        low, high = (decimal(end, _places(result)) for end in found.interval_90)
        verdict = "are equivalent" if found.equivalent else "are not shown to be equivalent"
        return (
            f"{text} On average the two {verdict} within ±{found.margin:g}: the 90% interval is {low} to "
            f"{high} (two one-sided tests, {p_is(found.p)})."
        )
    if (
        result.mean.low is not None
        and result.mean.high is not None
        and result.mean.low <= 0 <= result.mean.high
    ):
        return f"{text} That does not show them to be alike: for that, give a margin."
    return text


def _grid(results: Sequence[Differences], titles: Sequence[str], total: int) -> Grid:
    rows = []
    for result, title in zip(results, titles, strict=True):
        spread = [result.minimum, *(result.percentiles[level] for level in (25, 50, 75)), result.maximum]
        rows.append((title, f"{result.datasets:,}", *(decimal(value, _places(result)) for value in spread)))
    caption = "The lead across data sets; positive is better."
    if total > len(results):
        caption += f" {len(results)} of {total:,} are shown."
    return Grid(caption, ("Metric", "Data sets", "Minimum", "25%", "Median", "75%", "Maximum"), tuple(rows))


def _chart(results: Sequence[Differences], titles: Sequence[str], anonymous: bool) -> Chart:
    data = [
        result.values.rename(columns={"system": "system_score", "other": "other_score"}).assign(panel=title)
        for result, title in zip(results, titles, strict=True)
    ]
    names = shorten(results[0].system, 28), shorten(results[0].other, 28)
    system, other = ("one system", "the other") if anonymous else names
    return Chart(
        name="domains-differences",
        caption="How the lead varies between data sets. To the right of zero, the first system is better.",
        alt="Histogram of the differences between two systems across data sets.",
        data=shareable(pd.concat(data, ignore_index=True), anonymous),
        draw=lambda: draw_differences(results, titles, f"Lead of {system} over {other}"),
    )
