"""The report's section on gains: their sizes, and how many their test sets could support."""

from collections.abc import Iterator

import pandas as pd

from sigaudit.analysis.gains.results import (
    ASSESSED,
    GainsAudit,
    GainSizes,
)
from sigaudit.analysis.gains.verdicts import NO_GAIN
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Section
from sigaudit.reports.figures import gains as figures
from sigaudit.reports.phrases import basis_note, decimal, percent, prose, with_counts, with_interval
from sigaudit.reports.sections.comparisons import VERDICT_LABELS

REFERENCES = (
    "Brown, N. J. L. and Heathers, J. A. J. (2017). The GRIM test: a simple technique detects numerous "
    "anomalies in the reporting of results in psychology. Social Psychological and Personality Science, "
    "8(4), 363–369.",
    "Card, D., Henderson, P., Khandelwal, U., Jia, R., Mahowald, K. and Jurafsky, D. (2020). With little "
    "power comes great responsibility. Proceedings of EMNLP, 9263–9274.",
    "Nuijten, M. B., Hartgerink, C. H. J., van Assen, M. A. L. M., Epskamp, S. and Wicherts, J. M. (2016). "
    "The prevalence of statistical reporting errors in psychology (1985–2013). Behavior Research Methods, "
    "48(4), 1205–1226.",
)

_TITLE = "Gains"
_FEWEST_TO_DRAW = 10
_FEWEST_PAPERS_FOR_SHARE = 5
_MOST_BENCHMARKS = 8
_PICKED_BY_SOFTWARE = "Software chose the scores to compare, and can choose wrongly; see Coverage."
_MEANINGS = (  # of the ASSESSED verdicts
    "Significant however the answers are paired, or by Welch's test over runs",
    "Significant if the systems agree closely enough, which the scores alone do not show",
    "Not significant under any pairing, on this test set or over these runs",
)
_CHECKS = {
    "p_mismatch": "A p-value agrees with its printed statistic",
    "impossible_p": "A p-value lies between 0 and 1",
    "impossible_accuracy": "An accuracy is a whole number of items (GRIM)",
    "p_below_floor": "A claimed p is one that the test set can give",
}


def headline(result: GainsAudit) -> str | None:
    if not result.comparisons:
        return None
    counts, judged = result.counts, result.basis.used
    opening = (
        f"The printed numbers are enough to judge {_some(judged)} of the "
        f"{count(result.comparisons, 'comparison')} of a paper's system with its best baseline"
    )
    if not judged:
        return prose(f"{opening}.", _commonest_obstacle(result))
    share = result.shares[Verdict.SUPPORTED]
    interval = f" ({percent(share.value)}; 95% interval {_range(share)})" if _has_shares(result) else ""
    supported, depends, too_small = (counts[verdict] for verdict in ASSESSED)
    return prose(
        f"{opening}: {_some(supported)}{interval} {_be(supported)} clearly significant, {_some(depends)} "
        f"could go either way, and {_some(too_small)} {_be(too_small)} too small to be significant.",
        _commonest_obstacle(result),
    )


def _has_shares(result: GainsAudit) -> bool:
    return (result.basis.papers or 0) >= _FEWEST_PAPERS_FOR_SHARE


def _commonest_obstacle(result: GainsAudit) -> str:
    obstacles = {reason: number for reason, number in result.basis.dropped.items() if reason != NO_GAIN}
    if sum(obstacles.values()) <= result.basis.used:
        return ""
    reason = max(obstacles, key=obstacles.__getitem__)
    if len(result.basis.dropped) == 1:
        return f"The obstacle is that {reason}."
    return f"The commonest obstacle ({count(obstacles[reason], 'comparison')}) is that {reason}."


def section(result: GainsAudit, *, anonymous: bool = False) -> Section:
    if not result.comparisons:
        nothing = Paragraph(
            "No table was found that sets a paper's own system against a baseline, so there is no gain to "
            f"judge. {result.basis.shortfall}"
        )
        return Section(_TITLE, (nothing, *_checks(result, anonymous)))
    # A test set that only one paper uses can give that paper away.
    benchmarks = result.benchmarks[result.benchmarks["papers"] > 1] if anonymous else result.benchmarks
    blocks = (
        *_sizes(result),
        *_verdicts(result, anonymous),
        *_benchmarks(benchmarks),
        *_checks(result, anonymous),
    )
    note = (basis_note(result.basis, "judged gain"),) if result.basis.used else ()
    return Section(_TITLE, (*blocks, *note))


def _be(number: int) -> str:
    return "is" if number < 2 else "are"


def _some(number: int) -> str:
    return f"{number:,}" if number else "none"


def _range(share: Estimate) -> str:
    return (
        "–" if share.low is None or share.high is None else f"{percent(share.low)} to {percent(share.high)}"
    )


def _sizes(result: GainsAudit) -> Iterator[Block]:
    opening = (
        "A gain is the lead of a paper's best own system over its best baseline, on one data set and metric "
        f"in one table. There {_be(result.comparisons)} {count(result.comparisons, 'such comparison')} in "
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
    if sizes.gains == 1:
        return f"The one gain on a scale from 0 to 100 is {decimal(sizes.median.value, 1)} points."
    small = f", {_some(sizes.wins_under_one_point)} of them by less than one point" if sizes.wins > 1 else ""
    median = decimal(sizes.median.value, 1) if sizes.median.low is None else with_interval(sizes.median, 1)
    return (
        f"Of the {sizes.gains:,} on metrics that run from 0 to 100, the paper's system wins "
        f"{_some(sizes.wins)}{small}. {'Counting each paper once, the' if sizes.papers > 1 else 'The'} "
        f"median gain in points is {median}."
    )


def _verdicts(result: GainsAudit, anonymous: bool) -> Iterator[Block]:
    lead = "Could the evidence support them?"
    if not result.basis.used:
        reasons = with_counts(result.basis.dropped)
        if len(result.basis.dropped) == 1:
            (reasons,) = result.basis.dropped
        text = f"None can be judged from what is printed: {reasons}. {result.basis.shortfall}"
        yield Paragraph(text, lead=lead)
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
    counted = result.verdicts[result.verdicts["method"] == "mcnemar_bounds"]
    if len(counted) >= _FEWEST_TO_DRAW:
        data = counted[
            [*([] if anonymous else ["comparison_id"]), "n", "points", "verdict", "p_min", "p_max"]
        ]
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


def _verdict_grid(result: GainsAudit) -> Grid:
    """A share of a few papers' gains says nothing about a venue, so those are only counted."""
    caption = "Verdicts on the gains that can be judged."
    rows = [("Verdict", "Gains", "Share", "95% interval", "Meaning")]
    for verdict, meaning in zip(ASSESSED, _MEANINGS, strict=True):
        share, number = result.shares[verdict], f"{result.counts[verdict]:,}"
        rows.append((VERDICT_LABELS[verdict], number, percent(share.value), _range(share), meaning))
    if _has_shares(result):
        caption += " Intervals allow for several gains coming from one paper."
    header, *body = (row if _has_shares(result) else (*row[:2], row[-1]) for row in rows)
    return Grid(caption, header, tuple(body))


def _benchmarks(benchmarks: pd.DataFrame) -> Iterator[Block]:
    if benchmarks.empty:
        return
    shown = benchmarks.head(_MOST_BENCHMARKS)
    which = "each test set" if len(shown) == len(benchmarks) else f"the {len(shown)} most used test sets"
    figured = shown[["detectable_gain", "detectable_at_best", "detectable_at_worst", "power_for_one_point"]]
    lacking = figured.isna().any(axis=None)
    dash = " A dash means that the baseline leaves no room for such a gain." if lacking else ""
    yield Grid(
        f"What {which} can detect, in points. The detectable gain is found 80% of the time when systems "
        "agree as often as Card et al. (2020) saw on GLUE; in brackets, under the closest and the loosest "
        f"pairing. Power is the chance of finding a true gain of one point.{dash}",
        ("Test set", "Items", "Papers", "Baseline", "Median gain", "Detectable gain", "Power"),
        tuple(
            (
                row.dataset + (f" ({row.metric})" if pd.notna(row.metric) else ""),
                f"{row.n:,}",
                f"{row.papers:,}",
                decimal(row.baseline_accuracy, 1),
                decimal(row.median_gain, 1),
                f"{_gain(row.detectable_gain)} ({_gain(row.detectable_at_best)} to "
                f"{_gain(row.detectable_at_worst)})",
                percent(row.power_for_one_point) if pd.notna(row.power_for_one_point) else "–",
            )
            for row in shown.itertuples()
        ),
    )


def _gain(points: float) -> str:
    return decimal(points, 2 if points < 0.095 else 1)


def _checks(result: GainsAudit, anonymous: bool) -> Iterator[Block]:
    checks = [check for check in result.checks if check.checked]
    if checks:
        yield Grid(
            "Consistency checks, allowing for rounding, one-sided tests and corrections. A value that fails "
            "is a question for its authors, and may have an innocent answer.",
            ("Check", "Values checked", "Questioned", "Papers questioned"),
            tuple(
                (_CHECKS[check.kind], f"{check.checked:,}", f"{check.questioned:,}", f"{check.papers:,}")
                for check in checks
            ),
        )
    if passes := len(result.passes_by_rounding):
        first = result.passes_by_rounding.iloc[0]
        example = f" In {first['paper_id']}, page {first['page']}, {first['note']}"
        text = (
            f"For {count(passes, 'p-value')}, agreement with the statistic rests on the statistic's rounding."
        )
        yield Paragraph(text + ("" if anonymous else example), aside=True)
