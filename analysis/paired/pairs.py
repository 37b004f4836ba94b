"""Gains, standard errors, intervals and p-values for every pair of systems on one test set."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.paired.resampling import Tails, bootstrap, randomization
from sigaudit.analysis.stats import Floats, mcnemar
from sigaudit.analysis.stats.levels import ALPHA, Z_95

TESTS = ("bootstrap", "randomization", "mcnemar", "mid-p", "z")
RESAMPLING_TESTS = ("bootstrap", "randomization")
COUNTING_TESTS = ("mcnemar", "mid-p")


class Tested(NamedTuple):
    # a, b (indices), gain, low, high, se, se_unpaired, se_items, se_runs, differing, upper, lower, both
    pairs: pd.DataFrame
    system_se: Floats  # from the sampling of items
    null_gains: Floats | None


def run_test(
    design: Design, a: np.ndarray, b: np.ndarray, test: str, resamples: int, rng: np.random.Generator
) -> Tested:
    differing = design.differing_units(a, b)
    gain = design.scores[a] - design.scores[b]
    gain[np.abs(gain) <= 1e-13 * np.abs(design.scores).max()] = 0.0
    covariance = design.item_covariance()
    errors, freedom = _standard_errors(design, covariance, a, b, differing == 0)
    interval = gain + np.outer([-1, 1], special.stdtrit(freedom, 1 - ALPHA / 2) * errors["se"])
    if test in RESAMPLING_TESTS:
        tails = (bootstrap if test == "bootstrap" else randomization)(design, a, b, resamples, rng)
    elif test == "z":
        tails = _paired_z(gain, errors["se"], freedom)
    else:
        tails = _mcnemar(np.round(gain * design.items / 100), differing, mid=test == "mid-p")
    if tails.interval is not None:
        interval = tails.interval
    elif design.measured.binary and not design.clustered and not design.repeated:
        interval = _bonett_price(gain * design.items / 100, differing, design.items)
    # A test that estimates the spread from the differences has none to go by when there are few or all agree.
    spreadless = (test == "z") & (errors["se"] <= 1e-7 * np.abs(gain))
    least = np.where((test == "bootstrap") | spreadless | (differing == 0), 0.5**differing, 0.0)
    columns = {"a": a, "b": b, "gain": gain, "low": interval[0], "high": interval[1], **errors}
    pairs = pd.DataFrame(columns).assign(
        differing=differing.astype(int),
        upper=np.maximum(tails.upper, least),
        lower=np.maximum(tails.lower, least),
        both=np.minimum(np.maximum(tails.both, 2 * least), 1.0),
    )
    return Tested(pairs, np.sqrt(np.diag(covariance)), tails.null_gains)


def _standard_errors(
    design: Design, covariance: Floats, a: np.ndarray, b: np.ndarray, identical: np.ndarray
) -> tuple[dict[str, Floats], Floats]:
    """Each gain's errors, and Satterthwaite's degrees of freedom for the sum of item and run variances."""
    unpaired = covariance[a, a] + covariance[b, b]
    items = np.where(identical, 0.0, np.maximum(unpaired - 2 * covariance[a, b], 0))
    between_runs, run_freedom = design.run_variances()
    of_mean = between_runs / design.runs
    runs = of_mean[a] + of_mean[b]
    total = items + runs
    parts = ((items, design.units - 1), (of_mean[a], run_freedom[a]), (of_mean[b], run_freedom[b]))
    inverse = sum((variance / np.where(total > 0, total, 1)) ** 2 / freedom for variance, freedom in parts)
    variances = {"se": total, "se_unpaired": unpaired + runs, "se_items": items, "se_runs": runs}
    freedom = 1 / np.where(total > 0, inverse, 1 / (design.units - 1))
    return {name: np.sqrt(variance) for name, variance in variances.items()}, freedom


def _paired_z(gain: Floats, se: Floats, freedom: Floats) -> Tails:
    """The tails of Student's t, which is the normal on a large test set and holds on a small one."""
    z = gain / np.maximum(se, 1e-100)
    upper, lower = special.stdtr(freedom, -z), special.stdtr(freedom, z)
    return Tails(upper, lower, 2 * np.minimum(upper, lower))


def _mcnemar(lead: Floats, discordant: Floats, *, mid: bool) -> Tails:
    upper, lower = (mcnemar.upper_tail(signed, discordant, mid=mid) for signed in (lead, -lead))
    return Tails(upper, lower, mcnemar.two_sided(lead, discordant, mid=mid))


def _bonett_price(lead: Floats, discordant: Floats, n: int) -> Floats:
    """Wald's interval with one more item in each discordant cell, which holds when those are few."""
    half = Z_95 * np.sqrt(discordant + 2 - lead**2 / (n + 2))
    return np.asarray(np.clip(100 * (lead + np.outer([-1, 1], half)) / (n + 2), -100, 100))
