"""A comparison of systems on their per-item outputs, in words."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import pandas as pd

from sigaudit.analysis.paired.results import Groups, NullCdf, SystemComparison
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.multiplicity import CORRECTIONS
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Section
from sigaudit.reports.figures.compare import draw_gains, draw_null_cdf
from sigaudit.reports.phrases import (
    basis_note,
    decimal,
    digits,
    p_is,
    p_value,
    places_for,
    prose,
    shorten,
    with_interval,
)

_MOST_ROWS = 30
_TESTS = {
    "bootstrap": "the paired bootstrap",
    "randomization": "approximate randomization",
    "mcnemar": "McNemar's exact test",
    "mid-p": "McNemar's mid-p test",
    "z": "the paired z-test",
}
_Columns = dict[str, tuple[str, Callable[[Any], str]]]  # heading -> the column that it needs, and its cell


def section(result: SystemComparison) -> Section:
    places = places_for(float(result.pairs["se"].median()))
    blocks = (
        Paragraph(_opening(result)),
        *(Paragraph(warning, lead="Note.") for warning in result.warnings),
        *_systems(result, places),
        *_pairs(result, places),
        *_across(result.across_test_sets, places),
        *_curve(result),
        basis_note(result.basis, "item"),
    )
    return Section("Comparison of systems", blocks)


def _opening(result: SystemComparison) -> str:
    pairs, settings = result.pairs, result.basis.settings
    clusters = f" in {count(result.clusters, 'cluster')}" if result.clusters else ""
    sets = f" of {count(pairs['test_set'].nunique(), 'test set')}" if "test_set" in pairs else ""
    resamples = (
        f", {settings['resamples']:,} resamples, seed {result.basis.seed}" if settings["resamples"] else ""
    )
    significant = f"{(pairs['p'] <= ALPHA).sum():,} of {count(len(pairs), 'gain')}"
    if result.correction:
        survivors = (pairs["p_adjusted"] <= ALPHA).sum()
        significant += f", and {survivors:,} after {CORRECTIONS[result.correction]}'s correction"
    return prose(
        f"{result.systems['system'].nunique()} systems are compared by {result.metric} on "
        f"{count(result.items, 'item')}{clusters}{sets}, with {_TESTS[result.test]} "
        f"({'one' if result.sides == 1 else 'two'}-sided{resamples}).",
        f"Significant at .05: {significant}.",
        f"sacrebleu's signature: {settings['signature']}" if settings["signature"] else None,
    )


def _grid(caption: str, frame: pd.DataFrame, columns: _Columns) -> Grid:
    cells = {heading: cell for heading, (needed, cell) in columns.items() if needed in frame}
    shown = frame.head(_MOST_ROWS)
    rest = f" These are the first {len(shown)}; --json gives all {len(frame):,}." * (len(shown) < len(frame))
    rows = tuple(tuple(cell(row) for cell in cells.values()) for row in shown.itertuples())
    return Grid(caption + rest, tuple(cells), rows)


def _systems(result: SystemComparison, places: int) -> Iterator[Block]:
    systems = result.systems
    if "test_set" in systems:
        return
    columns: _Columns = {
        "System": ("system", lambda row: row.system),
        "Score": ("score", lambda row: decimal(row.score, places)),
        "SE over items": ("se_items", lambda row: decimal(row.se_items, places)),
        "Runs": ("runs", lambda row: str(row.runs)),
        "SD over runs": ("sd_runs", lambda row: decimal(row.sd_runs, places)),
    }
    yield _grid(
        "Systems, best first.", systems if systems["runs"].max() > 1 else systems.iloc[:, :3], columns
    )


def _chosen_pairs(result: SystemComparison) -> tuple[pd.DataFrame, str]:
    """All pairs if they fit; else each system against the next best."""
    pairs = result.pairs
    if baseline := result.basis.settings["baseline"]:
        ordered = pairs if "test_set" in pairs else pairs.sort_values("gain", ascending=False, kind="stable")
        return ordered, f"The gain of A over {baseline}."
    if len(pairs) <= _MOST_ROWS or "test_set" in pairs:
        return pairs, "The gain of A over B."
    place = {frozenset(pair): rank for rank, pair in enumerate(pairwise(result.systems["system"]))}
    ranks = pd.Series(
        [place.get(frozenset(pair)) for pair in zip(pairs["a"], pairs["b"], strict=True)], dtype=float
    )
    caption = f"The gain of A over B, for neighbours in the ranking; --json gives all {len(pairs):,} pairs."
    return pairs.loc[ranks.dropna().sort_values().index[:_MOST_ROWS]], caption


def _pairs(result: SystemComparison, places: int) -> Iterator[Block]:
    pairs, caption = _chosen_pairs(result)

    def number(column: str) -> tuple[str, Callable[[Any], str]]:
        return column, lambda row: decimal(getattr(row, column), places)

    columns: _Columns = {
        "Test set": ("test_set", lambda row: row.test_set),
        "A": ("a", lambda row: row.a),
        "B": ("b", lambda row: row.b),
        "Gain": number("gain"),
        "95% interval": ("low", lambda row: _interval(row, places)),
        "SE": number("se"),
        "From items": number("se_items"),
        "From runs": number("se_runs"),
        "Unpaired SE": number("se_unpaired"),
        "p": ("p", lambda row: p_value(row.p)),
        "Adjusted p": ("p_adjusted", lambda row: p_value(row.p_adjusted)),
    }
    if result.basis.settings["baseline"]:
        del columns["B"]
    yield _grid(caption, pairs, columns)
    shown = pairs.head(_MOST_ROWS)
    labels = [f"{_short(row.a)} over {_short(row.b)}" for row in shown.itertuples()]
    if "test_set" in shown:
        labels = [
            f"{shorten(name, 16)}: {label}" for name, label in zip(shown["test_set"], labels, strict=True)
        ]
    yield Chart(
        name="compare-gains",
        caption="Gains with their 95% intervals. An interval that crosses zero leaves the order open.",
        alt=f"{count(len(shown), 'gain')} with intervals.",
        data=result.pairs,
        draw=lambda: draw_gains(shown, labels, _gain_label(result)),
    )


def _short(name: str) -> str:
    """Long names tend to differ at their ends."""
    return name if len(name) <= 26 else f"{name[:8]}…{name[-17:]}"


def _interval(row: Any, places: int) -> str:
    return "–" if pd.isna(row.low) else f"{decimal(row.low, places)} to {decimal(row.high, places)}"


def _gain_label(result: SystemComparison) -> str:
    return f"Gain in {result.metric}" + (f" ({result.unit})" if result.unit else "")


def _across(across: pd.DataFrame | None, places: int) -> Iterator[Block]:
    if across is None:
        return
    columns: _Columns = {
        "A": ("a", lambda row: row.a),
        "B": ("b", lambda row: row.b),
        "Wins": ("wins", lambda row: str(row.wins)),
        "Losses": ("losses", lambda row: str(row.losses)),
        "Mean gain": ("mean_gain", lambda row: decimal(row.mean_gain, places)),
        "95% interval": ("low", lambda row: _interval(row, places)),
        "Sign test's p": ("p", lambda row: p_value(row.p)),
    }
    caption = (
        "The test sets taken together. Splits of one data set overlap, so they make this look too certain."
    )
    yield _grid(caption, across, columns)


def _curve(result: SystemComparison) -> Iterator[Block]:
    curve = result.curve
    if curve is None:
        yield Paragraph(f"None is fitted. {result.basis.shortfall}", lead="Null CDF.")
        return
    places = places_for(curve.sigma)
    fit = (
        ""
        if curve.r_squared is None
        else f" (R² is {decimal(curve.r_squared)} over the {curve.informative:,} pairs on its slope)"
    )
    yield Paragraph(
        prose(
            f"σ is {with_interval(Estimate(curve.sigma, curve.low, curve.high), places)}, so a gain of "
            f"{decimal(curve.significant_gain.value, places)} reaches p = .05 two-sided, and "
            f"{decimal(curve.significant_gain_one_sided.value, places)} one-sided.",
            f"The normal curve misses p by at most {curve.largest_error:.3f}{fit}, and puts "
            f"{curve.wrong_side:,} of {count(curve.pairs, 'pair')} on the wrong side of one-sided .05.",
            _against_unpaired(curve),
        ),
        lead="Null CDF.",
    )
    if curve.groups:
        yield Paragraph(_groups(curve.groups), lead="Groups.")
    elif "same_group" in result.pairs:
        yield Paragraph("There must be pairs both within and between groups to compare them.", lead="Groups.")
    yield Chart(
        name="compare-null-cdf",
        caption="Each mark is a pair of systems. A pair above the curve is more significant than is usual "
        "for its gain, because its systems' outputs are more alike.",
        alt=f"1 − p rises with the gain along a normal CDF with σ = {digits(curve.sigma)}.",
        data=curve.points,
        draw=lambda: draw_null_cdf(curve, _gain_label(result)),
    )


def _against_unpaired(curve: NullCdf) -> str | None:
    if curve.unpaired_sigma is None:
        return None
    ratio = curve.sigma / curve.unpaired_sigma
    if ratio < 0.9:
        meaning = "the systems succeed and fail on the same items, so pairing finds smaller gains"
    elif ratio <= 1.1:
        meaning = "the two match, so the metric varies like a plain mean and pairing adds little"
    else:
        meaning = "the paired test is the more cautious here, as with few items or opposite errors"
    return f"The unpaired z-test's σ is {digits(curve.unpaired_sigma)}: {meaning}."


def _groups(groups: Groups) -> str:
    if groups.same_sigma is None or groups.different_sigma is None:
        curves = "Too few of one kind lie on the slope to give each its own curve."
    else:
        curves = (
            f"Their own curve has σ = {digits(groups.same_sigma)}, against {digits(groups.different_sigma)}."
        )
    finding = (
        "are more alike than the others"
        if groups.p <= ALPHA
        else "are not clearly more alike than the others"
    )
    p = p_is(groups.p)
    return (
        f"Same-group pairs ({groups.pairs:,}) {finding}: pairing leaves {groups.same_ratio:.0%} of their "
        f"standard error, against {groups.different_ratio:.0%} ({p}, shuffling groups over systems). {curves}"
    )
