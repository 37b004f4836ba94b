"""Could the evidence that a paper prints support each of its gains?"""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.gains.counts import (
    compared_counts,
    has_spread,
    is_count,
    is_mean,
    last_place,
    numbers,
    within_scale,
)
from sigaudit.analysis.stats import Floats, mcnemar
from sigaudit.analysis.stats.levels import ALPHA, Verdict, verdict_between

NO_GAIN = "the paper's system ties or loses"
# Runs that share folds or seeds are paired. Without a limit, equal spreads would excuse any gain.
HIGHEST_RUN_CORRELATION = 0.95

_CARRIED = ["comparison_id", "paper_id", "dataset", "metric", "n", "runs", "gain"]
_MEASURED = ["p_min", "p_max", "agreement_needed", "correlation_needed"]


def judge(comparisons: pd.DataFrame) -> pd.DataFrame:
    """A verdict for each comparison, with the same index."""
    wins = (comparisons["gain"] > 0) & comparisons["higher_is_better"].notna()
    counted, repeated = wins & is_count(comparisons), wins & _has_run_statistics(comparisons)
    measured = pd.concat([_mcnemar_bounds(comparisons[counted]), _welch_bounds(comparisons[repeated])])
    measured = measured.reindex(index=comparisons.index, columns=_MEASURED).astype(float)
    verdict = verdict_between(numbers(measured["p_min"]), numbers(measured["p_max"]))
    measured.loc[verdict != Verdict.DEPENDS_ON_PAIRING, ["agreement_needed", "correlation_needed"]] = np.nan
    bounded = comparisons["metric_family"].isin(["proportion", "bounded"])
    bounded &= comparisons["higher_is_better"].notna() & within_scale(comparisons)
    return comparisons[_CARRIED].assign(
        points=(100 * comparisons["gain"] / comparisons["scale"]).where(bounded).round(9),
        verdict=verdict,
        reason=_reasons(comparisons).where(verdict == Verdict.NOT_ASSESSABLE),
        method=_first_that_holds({"mcnemar_bounds": counted, "welch": repeated}, comparisons.index),
        **measured,
    )


def _mcnemar_bounds(rows: pd.DataFrame) -> pd.DataFrame:
    """Each bound takes the rounding that moves it outwards."""
    (larger_low, larger_high), (smaller_low, smaller_high) = compared_counts(rows)
    n = numbers(rows["n"])
    p_min, _ = mcnemar.p_bounds(larger_high, smaller_low, n)
    _, p_max = mcnemar.p_bounds(np.maximum(larger_low, smaller_high), smaller_high, n)
    as_printed = mcnemar.agreement_needed(
        np.ceil((larger_low + larger_high) / 2), np.ceil((smaller_low + smaller_high) / 2), n
    )
    # Where only a kind rounding reaches significance, one system's errors must contain the other's.
    needed = np.where(np.isnan(as_printed), 1 - (larger_high - smaller_low) / n, as_printed)
    return pd.DataFrame({"p_min": p_min, "p_max": p_max, "agreement_needed": needed}, index=rows.index)


def _has_run_statistics(rows: pd.DataFrame) -> pd.Series:
    several = (rows["runs"] > 1).fillna(False).astype(bool)
    return several & (rows["system_spread"] >= 0) & (rows["baseline_spread"] >= 0)


def _welch_bounds(rows: pd.DataFrame) -> pd.DataFrame:
    """Welch's p for independent runs, and the paired t-test's for closely paired ones."""
    runs, gain, step = numbers(rows["runs"]), numbers(rows["gain"]), last_place(rows)
    spreads = np.array([numbers(rows["system_spread"]), numbers(rows["baseline_spread"])])
    half = np.minimum(step, _finest_place(spreads)) / 2
    to_sd = _factor_to_sd(rows, runs)
    wide, narrow = (spreads + half) * to_sd, np.maximum(spreads - half, half / 100) * to_sd
    p_max = _welch(np.maximum(gain - step, 0), wide, runs)
    paired_sd = np.sqrt((narrow**2).sum(axis=0) - 2 * HIGHEST_RUN_CORRELATION * narrow.prod(axis=0))
    paired = 2 * special.stdtr(runs - 1, -(gain + step) * np.sqrt(runs) / paired_sd)
    p_min = np.minimum(paired, _welch(gain + step, narrow, runs))

    sds = np.maximum(spreads, half) * to_sd
    allowed_variance = runs * (gain / _critical_t(runs)) ** 2
    needed = ((sds**2).sum(axis=0) - allowed_variance) / (2 * sds.prod(axis=0))
    needed = np.where(_welch(gain, sds, runs) <= ALPHA, 0, np.clip(needed, 0, HIGHEST_RUN_CORRELATION))
    return pd.DataFrame({"p_min": p_min, "p_max": p_max, "correlation_needed": needed}, index=rows.index)


def _welch(gain: Floats, sds: Floats, runs: Floats) -> Floats:
    variance = (sds**2).sum(axis=0)
    freedom = (runs - 1) * variance**2 / (sds**4).sum(axis=0)
    return np.asarray(2 * special.stdtr(freedom, -gain * np.sqrt(runs / variance)))


def _critical_t(runs: Floats) -> Floats:
    return np.asarray(special.stdtrit(runs - 1, 1 - ALPHA / 2))


def _finest_place(spreads: Floats) -> Floats:
    """Spreads are often printed to more places than their means."""
    too_few = np.array([np.abs(spreads - spreads.round(digits)) > 1e-12 for digits in range(8)])
    return np.asarray(10.0 ** -too_few.sum(axis=0).max(axis=0))


def _factor_to_sd(rows: pd.DataFrame, runs: Floats) -> Floats:
    """A spread that the paper does not name is read as a standard deviation."""
    cases = [(rows["spread_kind"] == kind).to_numpy() for kind in ("se", "ci95")]
    return np.select(cases, [np.sqrt(runs), np.sqrt(runs) / _critical_t(runs)], 1.0)


def _reasons(rows: pd.DataFrame) -> pd.Series:
    both_spreads = rows["system_spread"].notna() & rows["baseline_spread"].notna()
    reasons = {
        "it is not known whether higher or lower is better": rows["higher_is_better"].isna(),
        NO_GAIN: ~(rows["gain"] > 0),
        "spreads are given without a number of runs": both_spreads,
        "the scores are averages, without a spread for each": is_mean(rows) | has_spread(rows),
        "the metric was not recognised": rows["metric_family"].isna(),
        "the metric, like F1 or BLEU, is not a plain accuracy": rows["metric_family"] != "proportion",
        "the test set's size was not found": ~(rows["n"] > 0).fillna(False).astype(bool),
        "the scores may be means over runs or folds": rows["averaged"].isna(),
    }
    return _first_that_holds(reasons, rows.index).fillna("the scores' scale is unclear")


def _first_that_holds(cases: dict[str, pd.Series], index: pd.Index) -> pd.Series:
    chosen = pd.Series(None, index=index, dtype="str")
    for label, holds in reversed(cases.items()):
        chosen[holds] = label
    return chosen
