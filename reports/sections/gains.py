"""The report's section on gains: their sizes, and how many their test sets could support."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from sigaudit.analysis.findings import FindingKind
from sigaudit.analysis.gains.results import ASSESSED, GainsAudit, GainSizes, MethodName, Obstacle
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Row, Section, grid_of, section_of
from sigaudit.reports.figures import gains as figures
from sigaudit.reports.numbers import decimal, limits, percent, some, to_places, with_interval
from sigaudit.reports.phrases import basis_note, be, in_words, prose, sentence_case, small_print, with_counts
from sigaudit.reports.references import Citing

_FEWEST_TO_DRAW = 10
_FEWEST_PAPERS_FOR_SHARE = 5
_MOST_BENCHMARKS = 8
_PICKED_BY_SOFTWARE = "Software chose the scores to compare, and can choose wrongly; see Coverage."
_MEANINGS = (  # of the ASSESSED verdicts
    "Significant however the answers are paired, or by Welch's test over runs",
    "Significant if the systems agree closely enough, which the scores alone do not show",
    "Not significant under any pairing, on this test set or over these runs",
)
_METHODS: dict[MethodName, Citing] = {
    MethodName.MCNEMAR_BOUNDS: (
        "by the bounds that two accuracies and the size of their test set put on McNemar’s exact test "
        "(after Card et al. 2020)",
        "card2020",
    ),
    MethodName.WELCH: ("by Welch’s test where means, spreads and run counts were given",),
}
_CHECKS = {
    FindingKind.P_MISMATCH: "A p-value agrees with its printed statistic",
    FindingKind.IMPOSSIBLE_P: "A p-value lies between 0 and 1",
    FindingKind.IMPOSSIBLE_ACCURACY: "An accuracy is a whole number of items (GRIM)",
    FindingKind.P_BELOW_FLOOR: "A claimed p is one that the test set can give",
}


def headline(result: GainsAudit) -> str | None:
    if not result.comparisons:
        return None
    counts, judged = result.counts, result.basis.used
    opening = (
        f"The printed numbers are enough to judge {some(judged)} of the "
        f"{count(result.comparisons, 'comparison')} of a paper's system with its best baseline"
    )
    if not judged:
        return prose(f"{opening}.", _commonest_obstacle(result))
    share = result.shares[Verdict.SUPPORTED]
    interval = f" ({percent(share.value)}; 95% interval {limits(share, percent)})" * _has_shares(result)
    supported, depends, too_small = (counts[verdict] for verdict in ASSESSED)
    return prose(
        f"{opening}: {some(supported)}{interval} {be(supported)} clearly significant, {some(depends)} "
        f"could go either way, and {some(too_small)} {be(too_small)} too small to be significant.",
        _commonest_obstacle(result),
    )


def _has_shares(result: GainsAudit) -> bool:
    return (result.basis.papers or 0) >= _FEWEST_PAPERS_FOR_SHARE


def _commonest_obstacle(result: GainsAudit) -> str:
    obstacles = {why: number for why, number in result.basis.dropped.items() if why != Obstacle.NO_GAIN}
    if sum(obstacles.values()) <= result.basis.used:
        return ""
    reason = max(obstacles, key=obstacles.__getitem__)
    if len(result.basis.dropped) == 1:
        return f"The obstacle is that {reason}."
    return f"The commonest obstacle ({count(obstacles[reason], 'comparison')}) is that {reason}."


def methods(result: GainsAudit) -> Iterator[Citing]:
    used = [_METHODS[name] for name in sorted(result.verdicts["method"].dropna().unique())]
    if used:
        works = (work for way in used for work in way[1:])
        yield f"Gains were judged {', or '.join(way[0] for way in used)}.", *works
    checked = {check.kind for check in result.checks if check.checked}
    if FindingKind.P_MISMATCH in checked:
        text = "Printed p-values were recomputed from their statistics (after Nuijten et al. 2016)."
        yield text, "nuijten2016"
    if FindingKind.IMPOSSIBLE_ACCURACY in checked:
        text = "Accuracies were checked against the size of their test set (after Brown and Heathers 2017)."
        yield text, "brown2017"


def section(result: GainsAudit) -> Section:
    if not result.comparisons:
        nothing = Paragraph(
            "No table was found that sets a paper's own system against a baseline, so there is no gain to "
            f"judge. {result.basis.shortfall}"
        )
        return section_of("Gains", nothing, *_checks(result))
    benchmarks = _benchmarks(result.benchmarks)
    blocks = *_sizes(result), *_verdicts(result), benchmarks, *_checks(result)
    note = basis_note(result.basis, "judged gain") if result.basis.used else None
    return section_of("Gains", *blocks, note, cites=("card2020",) if benchmarks else ())


def _sizes(result: GainsAudit) -> Iterator[Block]:
    opening = (
        "A gain is the lead of a paper's best own system over its best baseline, on one data set and metric "
        f"in one table. There {be(result.comparisons)} {count(result.comparisons, 'such comparison')} in "
        f"{count(result.papers, 'paper')}."
    )
    yield Paragraph(prose(opening, _size_sentences(result.sizes), _PICKED_BY_SOFTWARE))
    if result.sizes and result.sizes.gains >= _FEWEST_TO_DRAW:
        bins = figures.size_bins(result.verdicts["points"].dropna())
        low, high = (decimal(value, 1) for value in result.sizes.quartiles)
        yield Chart(
            name="gains-sizes",
            caption="Gains on metrics that run from 0 to 100. Bars to the right of zero are wins; the "
            f"outermost bars also hold all gains beyond {figures.SIZE_LIMIT:.0f} points. "
            "A point means more on some metrics and test sets than on others.",
            alt=f"Histogram of {result.sizes.gains:,} gains; the middle half are {low} to {high} points.",
            data=bins,
            draw=lambda: figures.draw_sizes(bins),
        )


def _size_sentences(sizes: GainSizes | None) -> str:
    if sizes is None:
        return ""
    show = to_places(1)
    if sizes.gains == 1:
        return f"The one gain on a scale from 0 to 100 is {show(sizes.median.value)} points."
    small = f", {some(sizes.wins_under_one_point)} of them by less than one point" if sizes.wins > 1 else ""
    median = show(sizes.median.value) if sizes.median.low is None else with_interval(sizes.median, show)
    return (
        f"Of the {sizes.gains:,} on metrics that run from 0 to 100, the paper's system wins "
        f"{some(sizes.wins)}{small}. {'Counting each paper once, the' if sizes.papers > 1 else 'The'} "
        f"median gain in points is {median}."
    )


def _verdicts(result: GainsAudit) -> Iterator[Block | None]:
    lead = "Could the evidence support them?"
    if not result.basis.used:
        dropped = result.basis.dropped
        reasons = with_counts(dropped) if len(dropped) > 1 else next(iter(dropped))
        yield Paragraph(f"None can be judged from what is printed: {reasons}. {result.basis.shortfall}", lead)
        return
    yield Paragraph(
        "Whether a gain is significant depends on pairing: how far the two systems succeed and fail on the "
        "same items. Papers do not print that, but two accuracies and the size of their test set bound the "
        "p-value of McNemar's test over all pairings, and means with spreads over a known number of runs "
        f"give Welch's test. That is enough to judge {count(result.basis.used, 'gain')} in "
        f"{count(result.basis.papers or 0, 'paper')}. A gain too small to be significant may still be real.",
        lead=lead,
    )
    yield _verdict_grid(result)
    counted = result.verdicts[result.verdicts["method"] == MethodName.MCNEMAR_BOUNDS]
    if len(counted) >= _FEWEST_TO_DRAW:
        data = counted.filter(["comparison_id", "n", "points", "verdict", "p_min", "p_max"])
        data = data.sort_values(["n", "points"])
        yield Chart(
            name="gains-verdicts",
            caption="Each mark is a gain in accuracy or a like metric. Larger test sets can support smaller "
            "gains. A lead of fewer than 6 items (dashed) is never significant in an exact two-sided test; "
            "a mark under the line can reach it through rounding.",
            alt=f"Scatter plot of {len(data):,} gains against the size of the test set, marked by verdict.",
            data=data,
            draw=lambda: figures.draw_verdicts(data),
        )


def _verdict_grid(result: GainsAudit) -> Grid | None:
    """The gains with each verdict. A share of a few papers' gains says nothing about a venue."""
    caption, has_shares = "Verdicts on the gains that can be judged.", _has_shares(result)
    rows: list[Row] = [
        {
            "Verdict": sentence_case(in_words(verdict)),
            "Gains": result.counts[verdict],
            "Share": percent(result.shares[verdict].value) if has_shares else None,
            "95% interval": limits(result.shares[verdict], percent) if has_shares else None,
            "Meaning": meaning,
        }
        for verdict, meaning in zip(ASSESSED, _MEANINGS, strict=True)
    ]
    return grid_of(caption + " Intervals allow for several gains coming from one paper." * has_shares, rows)


def _benchmarks(benchmarks: pd.DataFrame) -> Grid | None:
    shown = benchmarks.head(_MOST_BENCHMARKS)
    which = "each test set" if len(shown) == len(benchmarks) else f"the {len(shown)} most used test sets"
    caption = (
        f"What {which} can detect, in points. The detectable gain is found 80% of the time when systems "
        "agree as often as Card et al. (2020) saw on GLUE; in brackets, under the closest and the loosest "
        "pairing. Power is the chance of finding a true gain of one point."
    )
    if shown.loc[:, "detectable_gain":].isna().any(axis=None):
        caption += " A dash means that the baseline leaves no room for such a gain."
    return grid_of(caption, map(_benchmark_row, shown.itertuples()))


def _benchmark_row(row: Any) -> Row:
    detectable = row.detectable_gain, row.detectable_at_best, row.detectable_at_worst
    typical, best, worst = (decimal(points, 2 if points < 0.095 else 1) for points in detectable)
    return {
        "Test set": row.dataset + (f" ({row.metric})" if pd.notna(row.metric) else ""),
        "Items": row.n,
        "Papers": row.papers,
        "Baseline": decimal(row.baseline_accuracy, 1),
        "Median gain": decimal(row.median_gain, 1),
        "Detectable gain": f"{typical} ({best} to {worst})",
        "Power": percent(row.power_for_one_point),
    }


def _checks(result: GainsAudit) -> Iterator[Block]:
    rows = tuple(
        (_CHECKS[check.kind], f"{check.checked:,}", f"{check.questioned:,}", f"{check.papers:,}")
        for check in result.checks
        if check.checked
    )
    if rows:
        caption = (
            "Consistency checks, allowing for rounding, one-sided tests and corrections. A value that fails "
            "is a question for its authors, and may have an innocent answer."
        )
        yield Grid(caption, ("Check", "Values checked", "Questioned", "Papers questioned"), rows)
    if len(passes := result.passes_by_rounding):
        values = count(len(passes), "p-value")
        text = f"For {values}, agreement with the statistic rests on the statistic's rounding."
        example = "In {paper_id}, page {page}, {note}".format(**passes.iloc[0]) if "note" in passes else None
        yield small_print("", text, example)
