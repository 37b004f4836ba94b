"""Reported results as ranges of p, and a completed sample for the tests that need single numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sigaudit.analysis.stats import Flags, Floats, Integers
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.tails import p_from_z, p_intervals, z_from_p
from sigaudit.corpus.terms import Comparator

SMALL = 0.015  # a bound at or under this is a floor on printing, and says all that any test needs
_COARSE_WIDTH = 0.005


@dataclass(frozen=True, slots=True)
class Completed:
    """One number for each result. A stand-in for a bound belongs to the paper that lent it."""

    p: Floats
    papers: Integers
    df1: Floats
    df2: Floats
    imputed: Flags
    coarse: Flags


def from_printed(printed: pd.DataFrame) -> pd.DataFrame:
    """`p`, `low`, `high` and `exact` from `comparator`, `value` and `decimals`."""
    # Spreadsheets drop trailing zeros, and one-decimal p-values are rare: 0.1 is read as 0.10.
    decimals = printed["decimals"].astype(float)
    at_an_end = printed["value"].isin([0, 1])
    low, high = p_intervals(printed.assign(decimals=decimals.where(at_an_end, decimals.clip(lower=2))))
    exact = printed["comparator"].isin([Comparator.EQUAL]).to_numpy(bool)
    return pd.DataFrame({"p": printed["value"].astype(float), "low": low, "high": high, "exact": exact})


def from_z(z: Floats, z_low: Floats, z_high: Floats) -> pd.DataFrame:
    ends = {"low": p_from_z(z_high), "high": p_from_z(np.maximum(z_low, 0))}
    return pd.DataFrame({"p": p_from_z(z), **ends, "exact": True})


def paper_codes(values: pd.DataFrame) -> Integers:
    return np.asarray(pd.factorize(values["paper"])[0], np.intp)


def is_coarse(values: pd.DataFrame) -> Flags:
    return np.asarray(values["high"] - values["low"] > _COARSE_WIDTH)


def bound_ranges(values: pd.DataFrame) -> tuple[Floats, Floats]:
    """Each result's range, with the conventions of printing read in.

    A zero may be 0.00 in a paper that shows no finer value. "p < .1" marks a near miss.

    "p < .05" means above .01 in a paper that reports by levels: one that prints "p < .01" and no exact
    significant value. That could also be a paper whose rounding stops at .01, so it must show something
    finer too, unless levels are plainly the corpus's commoner habit.
    """
    low, high = values["low"].to_numpy(float, copy=True), values["high"].to_numpy(float, copy=True)
    exact, papers = values["exact"].to_numpy(bool), paper_codes(values)

    def in_a_paper_with(rows: Flags) -> Flags:
        return np.asarray(np.bincount(papers, rows)[papers] > 0)

    shows_finer = in_a_paper_with(exact & (low > 0) & ~is_coarse(values))
    high[exact & (low == 0) & (high == 0.0005) & ~shows_finer] = 0.005
    upper_bound = ~exact & (low == 0)
    at_threshold = upper_bound & (high == ALPHA)
    mixed = at_threshold & in_a_paper_with(exact & (high < ALPHA))
    by_levels = at_threshold & ~mixed & in_a_paper_with(upper_bound & (high == 0.01))
    plainly = by_levels & (shows_finer | in_a_paper_with(upper_bound & (high < 0.01)))
    low[by_levels if plainly.sum() > mixed.sum() else plainly] = 0.01
    low[upper_bound & (high > ALPHA) & (high <= 0.15)] = ALPHA
    return low, high


def complete(values: pd.DataFrame, rng: np.random.Generator) -> Completed:
    """Draw each rounded value within its interval, and let each wide bound borrow a value that meets it."""
    low, high = bound_ranges(values)
    exact, papers = values["exact"].to_numpy(bool), paper_codes(values)
    known = exact | (high <= SMALL)
    source = np.arange(len(values))
    middle = (low + high) / 2
    wide = pd.DataFrame({"low": low, "high": high})[~known]
    for (start, stop), rows in wide.groupby(["low", "high"]).groups.items():
        lenders = np.flatnonzero(known & (middle > start + 1e-12) & (middle < stop - 1e-12))
        if len(lenders):
            source[rows] = rng.choice(lenders, len(rows))
    df1, df2 = (values[name].to_numpy(float)[source] for name in ("df1", "df2"))
    coarse = (is_coarse(values) & known)[source]
    p = _drawn_within(low[source], high[source], exact[source], rng)
    return Completed(p, papers[source], df1, df2, imputed=~known, coarse=coarse)


def _drawn_within(low: Floats, high: Floats, exact: Flags, rng: np.random.Generator) -> Floats:
    """Draw a p within each range: evenly on the z scale if both ends are finite, as it is flatter there."""
    step = rng.random(len(low))
    on_z = p_from_z(z_from_p(high) + step * (z_from_p(low) - z_from_p(high)))
    return np.where(exact & (low > 0), on_z, high - step * (high - low))
