"""Checks on printed p-values: impossible ones, and ones that disagree with their own statistic."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.findings import Finding, FindingKind, ask_about_pvalue, p_text, place_of
from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.results import ConsistencyCheck, tally_check
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.tails import p_from_statistic
from sigaudit.corpus.terms import Comparator, PValueFlag, PValueKind

# Their printed statistic is not referred to the distribution that its letter suggests.
_OTHER_REFERENCES = ("bootstrap", "permutation", "tukey", "fisher_exact")
# Exact and tie-corrected rank tests print an approximate z beside a p that does not come from it.
_RANK_TESTS = ("wilcoxon", "mann_whitney", "sign")
_SYMBOLS = {"chi2": "χ²"}
_RISE = r"(?i)\b(?:gains?|improve\w*|better|higher|greater|outperform\w*|increase\w*|exceed\w*)\b"
_FALL = r"(?i)\b(?:lower|less|fewer|worse|reduc\w*|decrease\w*|errors?|loss)\b"
_SIGNED = ("t", "z", "r")


def check_impossible(pvalues: pd.DataFrame) -> ConsistencyCheck:
    readable = pvalues[pvalues["value"].notna() & (pvalues["flag"] != PValueFlag.DOUBTFUL_GLYPHS)]
    findings = [
        ask_about_pvalue(
            row,
            FindingKind.IMPOSSIBLE_P,
            f"{place_of(row)} prints “{row.text}”, but a p-value lies between 0 and 1. What was meant?",
            "A typing slip, such as a lost decimal point or a stray sign.",
            "A very small p that software printed as zero.",
            "The letter stands for another quantity, or a correction multiplied p past 1.",
        )
        for row in readable[_is_impossible(readable)].itertuples()
    ]
    return tally_check(FindingKind.IMPOSSIBLE_P, len(readable), len(findings), findings)


def _is_impossible(rows: pd.DataFrame) -> pd.Series:
    """Whether p is outside 0 to 1. “p < .000” is a rounded zero, and a Bonferroni product may exceed 1."""
    return (rows["value"] < 0) | ((rows["value"] > 1) & rows["correction"].isna())


def check_statistics(recomputed: pd.DataFrame) -> ConsistencyCheck:
    findings = [_mismatch(row) for row in recomputed[~recomputed["consistent"]].itertuples()]
    return tally_check(FindingKind.P_MISMATCH, len(recomputed), len(findings), findings)


def passes_by_rounding(recomputed: pd.DataFrame) -> pd.DataFrame:
    """The p-values that agree with their statistic only within its rounding, each with a note on why."""
    rows = recomputed[recomputed["needs_rounding"]]
    notes = [
        f"“{row.text}” is consistent with {_statistic_text(row)}, which gives {p_text(row.computed_low)} to "
        f"{p_text(row.computed_high)} within its rounding ({p_text(row.computed)} as printed)."
        for row in rows.itertuples()
    ]
    return rows[["paper_id", "pvalue_id", "page"]].assign(note=notes).reset_index(drop=True)


def recompute(pvalues: pd.DataFrame, corrected_papers: set[str]) -> pd.DataFrame:
    """The p-values that have a statistic, with the range of p that it gives and whether the two agree."""
    usable = pvalues["statistic_value"].notna() & pvalues["flag"].isna() & ~_is_impossible(pvalues)
    usable &= (pvalues["statistic"] != "r") | (pvalues["statistic_value"].abs() <= 1)
    rows = pvalues[usable & ~pvalues["test"].isin(_OTHER_REFERENCES)]
    size, degrees = np.abs(numbers(rows["statistic_value"])), (numbers(rows["df1"]), numbers(rows["df2"]))
    half = 10.0 ** -np.nan_to_num(numbers(rows["statistic_decimals"])) / 2
    # A bound on the statistic bounds p on one side only.
    below, above = (
        is_true(rows["statistic_comparator"] == sign) for sign in (Comparator.LESS, Comparator.GREATER)
    )
    rows = rows.assign(
        computed=p_from_statistic(rows["statistic"], size, *degrees),
        computed_low=np.where(above, 0, p_from_statistic(rows["statistic"], size + half, *degrees)),
        computed_high=np.where(
            below, 1, p_from_statistic(rows["statistic"], np.maximum(size - half, 0), *degrees)
        ),
        bounded=below | above,
    ).dropna(subset=["computed", "computed_low", "computed_high"])
    rows["corrected"] = rows["correction"].notna() | rows["paper_id"].isin(corrected_papers)
    rows["reversed"] = _points_the_other_way(rows)
    consistent = _agrees(rows, numbers(rows["computed_low"]), numbers(rows["computed_high"]))
    as_printed = _agrees(rows, numbers(rows["computed"]), numbers(rows["computed"]))
    return rows.assign(consistent=consistent, needs_rounding=consistent & ~as_printed & ~rows["bounded"])


def _agrees(rows: pd.DataFrame, low: Floats, high: Floats) -> pd.Series:
    """Whether each printed p fits a two-sided p from `low` to `high`, or a one-sided reading of it."""
    claimed_low, claimed_high = _claimed(rows)
    ranked = rows["test"].isin(_RANK_TESTS)
    low, high = np.where(ranked, low / 2, low), np.where(ranked, high * 2, high)

    def overlaps(least: Floats, most: Floats) -> pd.Series:
        # A correction can raise p by any amount, but never lowers it.
        return (rows["corrected"] | (most >= claimed_low)) & (least <= claimed_high)

    sides, signed = numbers(rows["sides"]), rows["statistic"].isin(_SIGNED)
    halved = overlaps(low / 2, high / 2) & (signed | (rows["df1"] == 1)) & (sides != 2)
    far_tail = overlaps(1 - high / 2, 1 - low / 2) & signed & (sides == 1)
    return ((overlaps(low, high) | halved) & ~rows["reversed"]) | far_tail


def _points_the_other_way(rows: pd.DataFrame) -> pd.Series:
    """A negative statistic in a one-sided test that, by its own sentence, looks for a gain."""
    seeks_gain = rows["context"].str.contains(_RISE) & ~rows["context"].str.contains(_FALL)
    negative = (rows["statistic_value"] < 0) & rows["statistic"].isin(["t", "z"])
    return seeks_gain & negative & is_true(rows["sides"] == 1)


def _claimed(rows: pd.DataFrame) -> tuple[Floats, Floats]:
    """The range that each printed p stands for, be it rounded, cut short, a bound or a level."""
    value = numbers(rows["value"])
    step = 10.0 ** -numbers(rows["decimals"])
    above = ((rows["comparator"] == Comparator.GREATER) | rows["value"].isna()).to_numpy()
    below = (rows["comparator"] == Comparator.LESS).to_numpy() & ~above
    low = np.select([np.isnan(value), above, below], [ALPHA, value - step / 2, 0.0], value - step / 2)
    high = np.select([above, below], [1.0, value + step / 2], value + step)
    # A level may stand in a negated sentence ("not significant at p < .05"), so either side of it will do.
    level = (rows["kind"] == PValueKind.THRESHOLD).to_numpy()
    return np.where(level, 0.0, low), np.where(level, 1.0, high)


def _mismatch(row: Any) -> Finding:
    low, point, high = row.computed_low, row.computed, row.computed_high
    if row.reversed:
        low, point, high = 1 - high / 2, 1 - point / 2, 1 - low / 2
    elif pd.notna(row.sides) and row.sides == 1 and row.statistic in _SIGNED:
        low, point, high = low / 2, point / 2, high / 2
    ends = p_text(low), p_text(high)
    rounding = "" if ends[0] == ends[1] or high < 0.001 else f" ({ends[0]} to {ends[1]}, given its rounding)"
    gives = f"p = {p_text(point)}{rounding}"
    if row.bounded:
        gives = f"p > {ends[0]}" if row.statistic_comparator == Comparator.LESS else f"p < {ends[1]}"
    test = "in a one-sided test for a gain " if row.reversed else ""
    return ask_about_pvalue(
        row,
        FindingKind.P_MISMATCH,
        f"{place_of(row)} prints “{row.text}” for {_statistic_text(row)}, but {test}that statistic gives "
        f"{gives}. {_consequence(row, point)} Which is right?",
        *_particular_explanations(row, point),
        "A slip in copying the statistic, its degrees of freedom or the p-value.",
        "The p-value comes from an exact or resampling version of the test.",
    )


def _consequence(row: Any, computed: float) -> str:
    if row.comparator == Comparator.LESS and row.value > ALPHA:
        return "That is above the printed bound."
    significant = row.comparator != Comparator.GREATER and row.value <= ALPHA
    if significant == (computed <= ALPHA):
        return "Significance at .05 is the same either way."
    return "Only one of the two is significant at .05."


def _particular_explanations(row: Any, computed: float) -> Iterator[str]:
    if row.reversed:
        yield "The difference was taken the other way round, so the sign is as expected."
    elif row.df1 % 1 > 0:
        yield "The degrees of freedom were adjusted, and the p-value is from the unadjusted test."
    elif not row.value < computed:
        yield "The p-value was corrected for several comparisons."


def _statistic_text(row: Any) -> str:
    freedom = ", ".join(f"{df:g}" for df in (row.df1, row.df2) if pd.notna(df))
    places = max(int(row.statistic_decimals), 0) if pd.notna(row.statistic_decimals) else 2
    name = _SYMBOLS.get(row.statistic, row.statistic) + (f"({freedom})" if freedom else "")
    sign = row.statistic_comparator if row.bounded else "="
    return f"{name} {sign} {row.statistic_value:.{places}f}".replace("-", "−")
