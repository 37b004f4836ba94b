"""Scores out of domain against the same systems' scores in domain."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from sigaudit.analysis.domains.results import Fit
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph
from sigaudit.reports.figures.domains import draw_scores
from sigaudit.reports.figures.style import panel_grid
from sigaudit.reports.phrases import decimal, shorten, with_interval
from sigaudit.reports.sections.domains.words import (
    MOST_PANELS,
    MOST_ROWS,
    places_for_size,
    ranged,
    shareable,
    shift,
)

_FEWEST_TO_RANK = 8  # systems, before any is named as standing apart from the line


def score_blocks(fits: Sequence[Fit], anonymous: bool, at_length: bool) -> list[Block]:
    panels, rows = (MOST_PANELS, 2 * MOST_ROWS) if at_length else (MOST_PANELS // 2, MOST_ROWS)
    shown = _varied(fits)[:rows]
    labels = [_label(fit, place, anonymous) for place, fit in enumerate(shown)]
    lines = [(fit, label) for fit, label in zip(shown, labels, strict=True) if fit.ols_slope is not None]
    blocks: list[Block] = [
        Paragraph(_summary(fits, lines, name_best=at_length and not anonymous), lead="Scores.")
    ]
    if lines:
        blocks.append(_chart(lines[:panels], anonymous))
    return [*blocks, _grid(shown, labels, len(fits))]


def _varied(fits: Sequence[Fit]) -> list[Fit]:
    """Each paper's largest fit comes before any paper's second, so that one paper cannot fill the figure."""
    seen: Counter[tuple[str, ...]] = Counter()
    turns = []
    for fit in fits:
        turns.append((fit.ols_slope is None, seen[fit.paper_ids[:1]]))
        seen[fit.paper_ids[:1]] += 1
    return [fits[place] for place in sorted(range(len(fits)), key=turns.__getitem__)]


def _label(fit: Fit, place: int, anonymous: bool) -> tuple[str, str]:
    """Two lines: the data sets, and the metric with its paper."""
    metric = shorten(fit.metric or "unnamed metric", 20) + ("" if fit.higher_is_better else " ↓")
    if anonymous:
        return f"Pair {place + 1}", metric
    papers = count(len(fit.paper_ids), "paper") if len(fit.paper_ids) > 1 else "".join(fit.paper_ids)
    return shift(fit.in_dataset, fit.out_dataset), f"{metric}, {shorten(papers, 24)}" if papers else metric


def _drops(fits: Sequence[Fit]) -> str:
    if len(fits) == 1:
        drop = fits[0].mean_drop
        size = decimal(abs(drop), places_for_size(abs(drop)))
        return f"Scores are {size} {'worse' if drop >= 0 else 'better'} out of domain, on average."
    dropping = sum(fit.mean_drop > 0 for fit in fits)
    pairings = f"the {len(fits):,} pairings of data sets and metric"
    if not dropping:
        return f"In each of {pairings}, systems do at least as well out of domain, on average."
    some = "each" if dropping == len(fits) else f"{dropping:,}"
    return f"In {some} of {pairings}, systems do worse out of domain, on average."


def _summary(fits: Sequence[Fit], lines: list[tuple[Fit, tuple[str, str]]], *, name_best: bool) -> str:
    opening = _drops(fits)
    if not lines:
        return opening
    fit, (datasets, metric) = lines[0]
    assert fit.ols_slope is not None and fit.ols_slope_interval is not None
    slope = with_interval(Estimate(fit.ols_slope, *fit.ols_slope_interval))
    text = (
        f"{opening} Among the {fit.systems:,} systems of {datasets} ({metric}), one point more "
        f"in domain goes with {slope} more out of domain"
    )
    text += "." if fit.pearson is None else f", and the scores correlate at r = {decimal(fit.pearson)}."
    if not name_best or fit.systems < _FEWEST_TO_RANK or fit.pearson is None:
        return text
    return text + _most_robust(fit)


def _most_robust(fit: Fit) -> str:
    """By whichever line fits better: a straight one flatters the systems at both ends of a curve."""
    curved = (fit.probit_r2 or 0) > (fit.r2 or 0)
    above = fit.points["probit_effective_robustness" if curved else "effective_robustness"]
    system = fit.points.loc[above.idxmax(), "system"]
    if not isinstance(system, str) or above.max() < 0.005:
        return ""
    return (
        f" “{shorten(system, 60)}” beats the {'probit fit' if curved else 'line'} by the most: its effective "
        f"robustness is {decimal(above.max())}."
    )


def _chart(lines: list[tuple[Fit, tuple[str, str]]], anonymous: bool) -> Chart:
    fits = [fit for fit, _ in lines]
    _, columns = panel_grid(len(fits))
    room = (40, 22, 14)[columns - 1]
    titles = [
        (datasets if anonymous else shift(fit.in_dataset, fit.out_dataset, room))
        + f"\n{shorten(metric, 2 * room + 3)}"
        for fit, (datasets, metric) in lines
    ]
    data = [
        fit.points.assign(
            panel=place, in_dataset=fit.in_dataset, out_dataset=fit.out_dataset, metric=fit.metric
        )
        for place, fit in enumerate(fits, start=1)
    ]
    return Chart(
        name="domains-scores",
        caption=(
            "Each point is a system, with 95% error bars where test sizes or spreads are known. Its distance "
            "from the dashed diagonal is its drop. Its distance from the fitted line, whose 95% band is "
            "shaded, is its effective robustness: what its in-domain score does not account for."
        ),
        alt=f"Out-of-domain against in-domain scores, with fitted lines, in {count(len(fits), 'panel')}.",
        data=shareable(pd.concat(data, ignore_index=True), anonymous),
        draw=lambda: draw_scores(fits, titles),
    )


def _grid(fits: Sequence[Fit], labels: Sequence[tuple[str, str]], total: int) -> Grid:
    places = places_for_size(max(abs(fit.mean_drop) for fit in fits))
    rows = tuple(
        (
            "; ".join(label),
            f"{fit.systems:,}",
            decimal(fit.mean_drop, places),
            ranged(fit.ols_slope, fit.ols_slope_interval),
            decimal(fit.deming_slope),
            decimal(fit.probit_slope),
            decimal(fit.spearman),
        )
        for fit, label in zip(fits, labels, strict=True)
    )
    header: tuple[str, ...] = ("Data sets; metric", "Systems", "Mean drop")
    caption = "The mean drop out of domain."
    if fits[0].ols_slope is not None:
        header += ("Slope", "Deming", "Probit", "ρ")
        caption = (
            "Drops, and slopes with 95% intervals. Deming's slope allows for noise in both scores, the "
            "probit slope is for scores on the probit scale, and ρ is the rank correlation."
        )
    if not all(fit.higher_is_better for fit in fits):
        caption += " ↓ marks a metric on which lower is better."
    if total > len(fits):
        caption += f" {len(fits)} pairings are shown; the JSON results hold {total:,}."
    return Grid(caption, header, tuple(row[: len(header)] for row in rows))
