"""Scores out of domain against the same systems' scores in domain."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

import pandas as pd

from sigaudit.analysis.domains.results import Fit
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Row, grid_of
from sigaudit.reports.figures.domains import draw_scores
from sigaudit.reports.figures.style import panel_grid
from sigaudit.reports.numbers import decimal, places_for_size, span, with_interval
from sigaudit.reports.phrases import prose, shorten

_FEWEST_TO_RANK = 8  # systems, before any is named as standing apart from the line
_SLOPES = (
    "Drops, and slopes with 95% intervals. Deming's slope allows for noise in both scores, the probit slope "
    "is for scores on the probit scale, and ρ is the rank correlation."
)
MOST_PANELS = 6
MOST_ROWS = 5


def score_blocks(fits: Sequence[Fit], at_length: bool) -> Iterator[Block | None]:
    panels, rows = (MOST_PANELS, 2 * MOST_ROWS) if at_length else (MOST_PANELS // 2, MOST_ROWS)
    shown = in_turn(fits)[:rows]
    lines = [fit for fit in shown if fit.ols_slope is not None]  # these come first
    yield Paragraph(prose(_drops(fits), *_best_line(shown[0], name_best=at_length)), lead="Scores.")
    yield _chart(lines[:panels]) if lines else None
    yield _grid(shown, len(fits))


def in_turn(fits: Sequence[Fit]) -> list[Fit]:
    """The fits with each paper's largest before any paper's second, and those on an unnamed metric last."""
    seen: Counter[tuple[str, ...]] = Counter()
    turns = []
    for fit in fits:
        turns.append((fit.ols_slope is None, not fit.metric, seen[fit.paper_ids[:1]]))
        seen[fit.paper_ids[:1]] += 1
    return [fits[place] for place in sorted(range(len(fits)), key=turns.__getitem__)]


def _datasets(fit: Fit, place: int, room: int = 36) -> str:
    return shift(fit.in_dataset, fit.out_dataset, room) if has_names(fit.points) else f"Pair {place}"


def _metric(fit: Fit) -> str:
    metric = shorten(fit.metric or "unnamed metric", 20) + ("" if fit.higher_is_better else " ↓")
    papers = count(len(fit.paper_ids), "paper") if len(fit.paper_ids) > 1 else "".join(fit.paper_ids)
    return f"{metric}, {shorten(papers, 24)}" if papers else metric


def _drops(fits: Sequence[Fit]) -> str:
    if len(fits) == 1:
        drop = fits[0].mean_drop
        size = decimal(abs(drop), places_for_size(abs(drop)))
        return f"Scores are {size} {'worse' if drop >= 0 else 'better'} out of domain, on average."
    dropping = sum(fit.mean_drop > 0 for fit in fits)
    pairings = f"{len(fits):,} pairings of data sets and metric"
    if not dropping:
        return f"In each of {pairings}, systems do at least as well out of domain, on average."
    some = "each" if dropping == len(fits) else f"{dropping:,}"
    return f"In {some} of {pairings}, systems do worse out of domain, on average."


def _best_line(fit: Fit, *, name_best: bool) -> Iterator[str]:
    if (slope := _slope(fit)) is None:
        return
    correlation = "" if fit.pearson is None else f", and the scores correlate at r = {decimal(fit.pearson)}"
    yield (
        f"Among the {fit.systems:,} systems of {_datasets(fit, 1)} ({_metric(fit)}), one point more in "
        f"domain goes with {with_interval(slope)} more out of domain{correlation}."
    )
    if not name_best or fit.systems < _FEWEST_TO_RANK or fit.pearson is None:
        return
    # By whichever line fits better: a straight one flatters the systems at both ends of a curve.
    curved = (fit.probit_r2 or 0) > (fit.r2 or 0)
    above = fit.points["probit_effective_robustness" if curved else "effective_robustness"]
    if isinstance(system := fit.points.loc[above.idxmax(), "system"], str) and above.max() >= 0.005:
        yield (
            f"“{shorten(system, 60)}” beats the {'probit fit' if curved else 'line'} by the most: its "
            f"effective robustness is {decimal(above.max())}."
        )


def _slope(fit: Fit) -> Estimate | None:
    return None if fit.ols_slope is None else Estimate(fit.ols_slope, *fit.ols_slope_interval or (None, None))


def _chart(fits: Sequence[Fit]) -> Chart:
    room = (40, 22, 14)[panel_grid(len(fits))[1] - 1]
    titles, data = [], []
    for place, fit in enumerate(fits, start=1):
        titles.append(f"{_datasets(fit, place, room)}\n{shorten(_metric(fit), 2 * room + 3)}")
        names = {"in_dataset": fit.in_dataset, "out_dataset": fit.out_dataset}
        points = fit.points.assign(panel=place, **(names if has_names(fit.points) else {}))
        data.append(points.assign(metric=fit.metric))
    return Chart(
        name="domains-scores",
        caption="Each point is a system, with 95% error bars where test sizes or spreads are known. Its "
        "distance from the dashed diagonal is its drop. Its distance from the fitted line, whose 95% band is "
        "shaded, is its effective robustness: what its in-domain score does not account for.",
        alt=f"Out-of-domain against in-domain scores, with fitted lines, in {count(len(fits), 'panel')}.",
        data=pd.concat(data, ignore_index=True),
        draw=lambda: draw_scores(fits, titles),
    )


def _grid(fits: Sequence[Fit], total: int) -> Grid | None:
    places = places_for_size(max(abs(fit.mean_drop) for fit in fits))
    has_lines = fits[0].ols_slope is not None
    rows: list[Row] = [
        {
            "Data sets; metric": f"{_datasets(fit, place)}; {_metric(fit)}",
            "Systems": fit.systems,
            "Mean drop": decimal(fit.mean_drop, places),
            "Slope": span(_slope(fit)) if has_lines else None,
            "Deming": decimal(fit.deming_slope) if has_lines else None,
            "Probit": decimal(fit.probit_slope) if has_lines else None,
            "ρ": decimal(fit.spearman) if has_lines else None,
        }
        for place, fit in enumerate(fits, start=1)
    ]
    caption = _SLOPES if has_lines else "The mean drop out of domain."
    if not all(fit.higher_is_better for fit in fits):
        caption += " ↓ marks a metric on which lower is better."
    if total > len(fits):
        caption += f" {len(fits)} pairings are shown; the JSON results hold {total:,}."
    return grid_of(caption, rows)


def has_names(rows: Container[str]) -> bool:
    """False for the rows of redacted results, which name no paper, system or data set."""
    return "paper_id" in rows


def shift(in_dataset: object, out_dataset: object, limit: int = 36) -> str:
    inside = in_dataset if isinstance(in_dataset, str) else "in domain"
    outside = out_dataset if isinstance(out_dataset, str) else "out of domain"
    stem = inside.rpartition(" ")[0]
    outside = outside.removeprefix(f"{stem} ")  # MNLI matched → mismatched
    spare = max(limit - len(outside), 0), max(limit - len(inside), 0)
    return f"{shorten(inside, limit + spare[0])} → {shorten(outside, limit + spare[1])}"
