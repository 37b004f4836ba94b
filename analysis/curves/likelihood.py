"""A normal model for log standard errors that are known only to lie in intervals.

A gain g with one-sided p has the standard error g / Φ⁻¹(1 - p), so an interval for p is an interval
for log σ. Pairs differ: log σ ~ N(centre, spread²). The likelihood is summed over the spread on a grid,
under a weak prior, which gives honest intervals with few claims and with stars alone, where the
maximum of the likelihood often lies on a boundary.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike
from scipy import special

from sigaudit.analysis.frames import numbers
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.null_cdf import SMALLEST_INFORMATIVE_P

# The prior of the spread is log-normal. Its middle 95% runs from 0.05 to 1.75.
_PRIOR_SPREAD, _PRIOR_WIDTH = 0.3, 0.9
_SPREAD_LIMITS = (0.02, 4.0)
_CENTRES, _SPREADS = 25, 11
_NEGLIGIBLE = 9.0  # this far below the peak, in log density
_LARGEST_INFORMATIVE_P = 0.4  # one-sided
_NARROWEST = 1e-4  # in log σ: a p given to sixteen digits is still an interval


@dataclass(frozen=True, slots=True)
class Intervals:
    """Limits of each claim's log σ (infinite where censored), and the variance from rounding the gain."""

    low: Floats
    high: Floats
    noise: Floats

    def __getitem__(self, chosen: np.ndarray) -> Self:
        return type(self)(self.low[chosen], self.high[chosen], self.noise[chosen])

    def __len__(self) -> int:
        return len(self.low)

    @property
    def bounded(self) -> bool:
        """Whether some claim limits σ from below and some from above."""
        return bool(np.isfinite(self.low).any() and np.isfinite(self.high).any())


@dataclass(frozen=True, slots=True)
class Fit:
    centres: Floats
    spreads: Floats
    weights: Floats  # centres by spreads; sums to 1

    @property
    def spread(self) -> float:
        return float(np.exp(self.weights.sum(axis=0) @ np.log(self.spreads)))

    @property
    def centre(self) -> float:
        return float(self.weights.sum(axis=1) @ self.centres)

    def sigma(self, widening: float = 1.0) -> Estimate:
        fine = np.linspace(self.centres[0], self.centres[-1], 400)
        log_density = np.log(np.maximum(self.weights.sum(axis=1), 1e-12))
        density = np.exp(scipy.interpolate.CubicSpline(self.centres, log_density)(fine))
        cumulative = (density.cumsum() - density / 2) / density.sum()
        low, middle, high = np.interp([0.025, 0.5, 0.975], cumulative, fine)
        ends = (float(np.exp(middle + widening * (end - middle))) for end in (low, high))
        return Estimate(float(np.exp(middle)), *ends)

    def chance_below(self, log_sigma: Floats) -> Floats:
        """The chance that a new pair's log σ is under each of these."""
        z = (log_sigma[:, None, None] - self.centres[:, None]) / self.spreads
        return np.asarray((special.ndtr(z) * self.weights).sum(axis=(1, 2)))


def fit(intervals: Intervals) -> Fit:
    """The posterior, given bounded intervals, on a grid that closes in until the mass fills most of it."""
    ends = np.concatenate([intervals.low, intervals.high])
    ends = ends[np.isfinite(ends)]
    centres = np.linspace(ends.min() - 1.5, ends.max() + 1.5, _CENTRES)
    log_spreads = np.log(np.geomspace(*_SPREAD_LIMITS, _SPREADS))
    for remaining in reversed(range(8)):
        chances = (_log_chances(intervals, centres, spread) for spread in np.exp(log_spreads))
        density = np.array([each.sum(axis=1) for each in chances]).T
        density -= ((log_spreads - np.log(_PRIOR_SPREAD)) / _PRIOR_WIDTH) ** 2 / 2
        density -= density.max()
        matters = density > -_NEGLIGIBLE
        if not remaining or min(matters.any(axis=1).mean(), matters.any(axis=0).mean()) >= 0.55:
            break
        centres = _closer(centres, matters.any(axis=1))
        log_spreads = _closer(log_spreads, matters.any(axis=0))
    weights = np.exp(density)
    return Fit(centres, np.exp(log_spreads), weights / weights.sum())


def widening_for_clusters(intervals: Intervals, fitted: Fit, clusters: np.ndarray) -> float:
    """The square root of the design effect, from the sandwich of the scores; never under 1."""
    count = int(clusters.max()) + 1
    if not 3 <= count < len(clusters):
        return 1.0
    nearby = _log_chances(intervals, fitted.centre + np.array([-1e-3, 1e-3]), fitted.spread)
    scores = nearby[1] - nearby[0]
    scores -= scores.mean()
    if not scores.any():
        return 1.0
    between = count / (count - 1) * np.sum(np.bincount(clusters, scores) ** 2)
    return float(np.sqrt(max(1.0, between / np.sum(scores**2))))


def _closer(grid: Floats, matters: ArrayLike) -> Floats:
    kept = np.flatnonzero(matters)
    return np.linspace(grid[max(kept[0] - 1, 0)], grid[min(kept[-1] + 1, len(grid) - 1)], len(grid))


def _log_chances(intervals: Intervals, centres: Floats, spread: float) -> Floats:
    scale = np.sqrt(spread**2 + intervals.noise)
    low, high = (intervals.low - centres[:, None]) / scale, (intervals.high - centres[:, None]) / scale
    # By symmetry, work in the lower tail, where the difference keeps its precision.
    chance = special.ndtr(np.minimum(high, -low)) - special.ndtr(np.minimum(low, -high))
    return np.asarray(np.log(np.maximum(chance, 1e-300)))


def one_sided(claims: pd.DataFrame, unstated: int, p_low: Floats, p_high: Floats) -> tuple[Floats, Floats]:
    """Limits of the one-sided p in the direction of the gain, reading unstated sidedness as `unstated`."""
    stated = numbers(claims["sides"])
    # No one-sided test of a gain gives a p over a half, so such a p shows that the test was two-sided.
    guess = np.where((p_low > 0.5) & (numbers(claims["gain"]) > 0), 2, unstated)
    sides = np.where(np.isnan(stated), guess, stated)
    other_tail = (sides == 1) & (p_low > 0.5)
    low, high = np.where(other_tail, 1 - p_high, p_low), np.where(other_tail, 1 - p_low, p_high)
    return np.minimum(low / sides, 0.5), np.minimum(high / sides, 0.5)


def lower_limits(claims: pd.DataFrame) -> Floats:
    """Lower limits of p. Where a legend also has “< .01”, its “< .05” means between the two."""
    bounds = claims.loc[(claims["p_low"] == 0) & ~claims["exact"], ["legend", "p_high"]]
    levels = bounds.drop_duplicates().sort_values("p_high")
    levels["stricter"] = levels.groupby("legend", dropna=False)["p_high"].shift().fillna(0.0)
    stricter = bounds.merge(levels, how="left", on=["legend", "p_high"])["stricter"].set_axis(bounds.index)
    return numbers(stricter.reindex(claims.index).fillna(claims["p_low"]))


def intervals_for_fit(claims: pd.DataFrame, unstated: int) -> Intervals:
    low, high = lower_limits(claims), numbers(claims["p_high"])
    # Far out, p shows the number of resamples or the shape of a tail, not σ: keep only that it is small.
    tiny = low < SMALLEST_INFORMATIVE_P
    low, high = np.where(tiny, 0.0, low), np.maximum(high, SMALLEST_INFORMATIVE_P)
    low, high = _censor_large(*one_sided(claims, unstated, low, high))
    gain = np.abs(numbers(claims["gain"]))
    # A difference of two rounded scores has a triangular error.
    noise = (numbers(claims["step"]) / gain) ** 2 / 6
    return Intervals(_log_sigma(gain, low) - _NARROWEST, _log_sigma(gain, high) + _NARROWEST, noise)


def widest_intervals(claims: pd.DataFrame) -> Intervals:
    """Every σ that a claim allows, under any rounding and either sidedness."""
    printed = numbers(claims["p_low"]), numbers(claims["p_high"])
    low, _ = one_sided(claims, 2, np.where(printed[0] < SMALLEST_INFORMATIVE_P, 0, printed[0]), printed[1])
    low, high = _censor_large(low, one_sided(claims, 1, *printed)[1])
    gain, step = np.abs(numbers(claims["gain"])), numbers(claims["step"])
    least = _log_sigma(np.maximum(gain - step, 1e-12), low)
    return Intervals(least, _log_sigma(gain + step, high), np.zeros(len(claims)))


def _censor_large(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Treat a large p as a bound. An exact test gives p = 1 for a one-item lead, as if σ were endless."""
    return np.minimum(low, _LARGEST_INFORMATIVE_P), np.where(high > _LARGEST_INFORMATIVE_P, 0.5, high)


def _log_sigma(gain: Floats, p: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(gain) - np.log(np.abs(special.ndtri(p))))
