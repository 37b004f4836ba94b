"""Bounds on t-tests over runs, from two means, their spreads and the number of runs."""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.counts import last_place
from sigaudit.analysis.gains.results import MethodName, Obstacle
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.terms import SpreadKind

name = MethodName.WELCH
# Runs that share folds or seeds are paired. Without a limit, equal spreads would excuse any gain.
HIGHEST_RUN_CORRELATION = 0.95
_HIGHEST_SEED_CORRELATION = 0.5  # runs on one test set share at most a seed, or a sample of training data
_UNSTATED_RUNS = 3, 1000  # the fewest and the most that are allowed for


def obstacles(rows: pd.DataFrame) -> dict[Obstacle, pd.Series]:
    has_spreads = (rows["system_spread"] >= 0) & (rows["baseline_spread"] >= 0)
    has_spreads &= rows["system_error"].isna()  # those are over items, and give an estimate
    return {
        Obstacle.NO_RUN_COUNT: has_spreads & ~is_true(rows["runs"] > 1),
        Obstacle.NO_SPREADS: ~has_spreads,
    }


def bounds(rows: pd.DataFrame) -> pd.DataFrame:
    """Welch's p for independent runs, and the paired t-test's for closely paired ones."""
    runs, gain, step = numbers(rows["runs"]), numbers(rows["gain"]), last_place(rows)
    narrow, sds, wide = _deviations(rows, runs)
    critical = special.stdtrit(runs - 1, 1 - ALPHA / 2)
    p_max = _welch(np.maximum(gain - step, 0), wide, runs)
    paired_sd = _paired_sd(narrow, HIGHEST_RUN_CORRELATION)
    paired = 2 * special.stdtr(runs - 1, -(gain + step) * np.sqrt(runs) / paired_sd)
    p_min = np.minimum(paired, _welch(gain + step, narrow, runs))

    allowed_variance = runs * (gain / critical) ** 2
    needed = ((sds**2).sum(axis=0) - allowed_variance) / (2 * sds.prod(axis=0))
    needed = np.where(_welch(gain, sds, runs) <= ALPHA, 0, np.clip(needed, 0, HIGHEST_RUN_CORRELATION))
    return pd.DataFrame({"p_min": p_min, "p_max": p_max, "correlation_needed": needed}, index=rows.index)


def noise(rows: pd.DataFrame) -> tuple[Floats, Floats]:
    """The gain up to which a t-test over the runs probably fails, and that from which it surely succeeds.

    A standard error or an interval already allows for the number of runs, so it can do without one.
    """
    cases = [is_true(rows["runs"] > 1), is_true(rows["spread_kind"].isin([SpreadKind.SE, SpreadKind.CI95]))]
    counts = (np.select(cases, [numbers(rows["runs"]), runs], np.nan) for runs in _UNSTATED_RUNS)
    lows, highs = zip(*(_reach(rows, runs) for runs in counts), strict=True)
    return np.min(lows, axis=0), np.max(highs, axis=0)


def _reach(rows: pd.DataFrame, runs: Floats) -> tuple[Floats, Floats]:
    narrow, _, wide = _deviations(rows, runs)
    critical = special.stdtrit(runs - 1, 1 - ALPHA / 2)
    correlation = np.where(is_true(rows["folds"]), HIGHEST_RUN_CORRELATION, _HIGHEST_SEED_CORRELATION)
    low = np.minimum(critical * _paired_sd(narrow, correlation) / np.sqrt(runs), _welch_reach(narrow, runs))
    # A score without a spread may be exact, or a single run that varies as much as the other system's.
    is_alone = np.isnan(wide).sum(axis=0) == 1
    return (
        np.where(is_alone, critical * np.fmax(*narrow) / np.sqrt(runs), low),
        np.where(is_alone, critical * np.fmax(*wide) * np.sqrt(1 + 1 / runs), _welch_reach(wide, runs)),
    )


def spreads_of(rows: pd.DataFrame) -> Floats:
    """The two systems' spreads, unless they are known to be over items."""
    spreads = np.array([numbers(rows["system_spread"]), numbers(rows["baseline_spread"])])
    return np.where((spreads >= 0) & rows["system_error"].isna().to_numpy(), spreads, np.nan)


def _deviations(rows: pd.DataFrame, runs: Floats) -> tuple[Floats, Floats, Floats]:
    """Each system's standard deviation: the least that its rounding allows, as printed, and the greatest."""
    spreads = spreads_of(rows)
    half = np.minimum(last_place(rows), _finest_place(spreads)) / 2
    # A spread that the paper does not name is read as a standard deviation.
    named = [is_true(rows["spread_kind"] == kind) for kind in (SpreadKind.SE, SpreadKind.CI95)]
    to_sd = np.select(named, [np.sqrt(runs), np.sqrt(runs) / special.stdtrit(runs - 1, 1 - ALPHA / 2)], 1.0)
    least, printed = np.maximum(spreads - half, half / 100), np.maximum(spreads, half)
    return least * to_sd, printed * to_sd, (spreads + half) * to_sd


def _paired_sd(sds: Floats, correlation: Floats | float) -> Floats:
    return np.asarray(np.sqrt((sds**2).sum(axis=0) - 2 * correlation * sds.prod(axis=0)))


def _welch(gain: Floats, sds: Floats, runs: Floats) -> Floats:
    error, freedom = _welch_error(sds, runs)
    return np.asarray(2 * special.stdtr(freedom, -gain / error))


def _welch_reach(sds: Floats, runs: Floats) -> Floats:
    error, freedom = _welch_error(sds, runs)
    return np.asarray(special.stdtrit(freedom, 1 - ALPHA / 2) * error)


def _welch_error(sds: Floats, runs: Floats) -> tuple[Floats, Floats]:
    variance = (sds**2).sum(axis=0)
    return np.sqrt(variance / runs), (runs - 1) * variance**2 / (sds**4).sum(axis=0)


def _finest_place(spreads: Floats) -> Floats:
    """The worth of the spreads' last place, which is often finer than their means'."""
    too_few = np.array([np.abs(spreads - spreads.round(digits)) > 1e-12 for digits in range(8)])
    return np.asarray(10.0 ** -too_few.sum(axis=0).max(axis=0))
