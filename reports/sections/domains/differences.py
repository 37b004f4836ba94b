"""One system's lead over another across data sets."""

from collections.abc import Iterator, Sequence

import pandas as pd

from sigaudit.analysis.domains.results import Differences
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph
from sigaudit.reports.figures.domains import draw_differences
from sigaudit.reports.numbers import Show, p_is, places_for_size, to_places, with_interval
from sigaudit.reports.phrases import basis_note, shorten
from sigaudit.reports.sections.domains.scores import MOST_PANELS


def difference_blocks(results: Sequence[Differences]) -> Iterator[Block]:
    if not (shown := results[:MOST_PANELS]):
        return
    yield from (Paragraph(_finding(result), lead=f"Across data sets ({_title(result)}).") for result in shown)
    yield _grid(shown, len(results))
    if shown[0].basis.shortfall is None:
        yield _chart(shown)
    yield basis_note(shown[0].basis, "data set")


def _title(result: Differences) -> str:
    return shorten(", ".join(filter(None, [result.metric or "unnamed metric", result.paper_id])), 32)


def _show(result: Differences) -> Show:
    return to_places(min(places_for_size(max(abs(result.minimum), abs(result.maximum))) + 1, 3))


def _finding(result: Differences) -> str:
    mean, show = result.mean, _show(result)
    text = (
        f"{result.system} beats {result.other} on {result.wins:,} of {count(result.datasets, 'data set')} "
        f"and loses on {result.losses:,}. Its mean lead is {with_interval(mean, show)}."
    )
    if result.basis.shortfall:
        return f"{text} {result.basis.shortfall}"
    if found := result.equivalence:
        low, high = map(show, found.interval_90)
        verdict = "are equivalent" if found.equivalent else "are not shown to be equivalent"
        return (
            f"{text} On average the two {verdict} within ±{found.margin:g}: the 90% interval is {low} to "
            f"{high} (two one-sided tests, {p_is(found.p)})."
        )
    if mean.low is not None and mean.high is not None and mean.low <= 0 <= mean.high:
        return f"{text} That does not show them to be alike: for that, give a margin."
    return text


def _grid(results: Sequence[Differences], total: int) -> Grid:
    rows = []
    for result in results:
        spread = [result.minimum, *(result.percentiles[level] for level in (25, 50, 75)), result.maximum]
        rows.append((_title(result), f"{result.datasets:,}", *map(_show(result), spread)))
    caption = "The lead across data sets; positive is better."
    if total > len(results):
        caption += f" {len(results)} of {total:,} are shown."
    return Grid(caption, ("Metric", "Data sets", "Minimum", "25%", "Median", "75%", "Maximum"), tuple(rows))


def _chart(results: Sequence[Differences]) -> Chart:
    data = pd.concat([result.values.assign(panel=_title(result)) for result in results], ignore_index=True)
    system, other = shorten(results[0].system, 28), shorten(results[0].other, 28)
    return Chart(
        name="domains-differences",
        caption="How the lead varies between data sets. To the right of zero, the first system is better.",
        alt="Histogram of the differences between two systems across data sets.",
        data=data.rename(columns={"system": "system_score", "other": "other_score"}),
        draw=lambda: draw_differences(results, [*map(_title, results)], f"Lead of {system} over {other}"),
    )
