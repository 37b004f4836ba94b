"""Bounds on t-tests over runs, from two means, their spreads and the number of runs."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.findings import at_most_text, p_text
from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.counts import last_place
from sigaudit.analysis.gains.results import MethodName, Obstacle
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA, Verdict
from sigaudit.corpus.terms import SpreadKind

name = MethodName.WELCH
# Runs that share folds or seeds are paired. Without a limit, equal spreads would excuse any gain.
HIGHEST_RUN_CORRELATION = 0.95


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
    spreads = np.array([numbers(rows["system_spread"]), numbers(rows["baseline_spread"])])
    half = np.minimum(step, _finest_place(spreads)) / 2
    critical = special.stdtrit(runs - 1, 1 - ALPHA / 2)
    # A spread that the paper does not name is read as a standard deviation.
    named = [rows["spread_kind"] == SpreadKind.SE, rows["spread_kind"] == SpreadKind.CI95]
    to_sd = np.select(named, [np.sqrt(runs), np.sqrt(runs) / critical], 1.0)
    wide, narrow = (spreads + half) * to_sd, np.maximum(spreads - half, half / 100) * to_sd
    p_max = _welch(np.maximum(gain - step, 0), wide, runs)
    paired_sd = np.sqrt((narrow**2).sum(axis=0) - 2 * HIGHEST_RUN_CORRELATION * narrow.prod(axis=0))
    paired = 2 * special.stdtr(runs - 1, -(gain + step) * np.sqrt(runs) / paired_sd)
    p_min = np.minimum(paired, _welch(gain + step, narrow, runs))

    sds = np.maximum(spreads, half) * to_sd
    allowed_variance = runs * (gain / critical) ** 2
    needed = ((sds**2).sum(axis=0) - allowed_variance) / (2 * sds.prod(axis=0))
    needed = np.where(_welch(gain, sds, runs) <= ALPHA, 0, np.clip(needed, 0, HIGHEST_RUN_CORRELATION))
    return pd.DataFrame({"p_min": p_min, "p_max": p_max, "correlation_needed": needed}, index=rows.index)


def explain(row: Any) -> str:
    runs = f"{row.runs:,} runs or folds"
    if row.verdict == Verdict.SUPPORTED:
        return f"Supported by Welch's test over {runs}: {at_most_text(row.p_max)}."
    if row.verdict == Verdict.TOO_SMALL:
        return f"Too small for {runs}: p is at least {p_text(row.p_min)}, even if they are closely paired."
    if row.correlation_needed == 0:
        return f"Borderline over {runs}: Welch's test falls on either side of .05 within the rounding."
    return (
        f"Depends on pairing: not significant by Welch's test over {runs}, but significant if they are "
        f"paired, as folds are, and correlate at about {row.correlation_needed:.2f} or more."
    )


def _welch(gain: Floats, sds: Floats, runs: Floats) -> Floats:
    variance = (sds**2).sum(axis=0)
    freedom = (runs - 1) * variance**2 / (sds**4).sum(axis=0)
    return np.asarray(2 * special.stdtr(freedom, -gain * np.sqrt(runs / variance)))


def _finest_place(spreads: Floats) -> Floats:
    """The worth of the spreads' last place, which is often finer than their means'."""
    too_few = np.array([np.abs(spreads - spreads.round(digits)) > 1e-12 for digits in range(8)])
    return np.asarray(10.0 ** -too_few.sum(axis=0).max(axis=0))
