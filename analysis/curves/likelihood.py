"""A normal model for log standard errors that are known only to lie in intervals.

A gain g with one-sided p has the standard error g / Φ⁻¹(1 - p), so an interval for p is an interval
for log σ. Pairs differ: log σ ~ N(centre, spread²). The likelihood is summed over the spread on a grid,
under a weak prior, which gives honest intervals with few claims and with stars alone, where the
maximum of the likelihood often lies on a boundary.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats

# The prior of the spread is log-normal. Its middle 95% runs from 0.05 to 1.75.
_PRIOR_SPREAD, _PRIOR_WIDTH = 0.3, 0.9
_SPREAD_LIMITS = (0.02, 4.0)
_CENTRES, _SPREADS = 25, 11
_NEGLIGIBLE = 9.0  # this far below the peak, in log density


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
        low, middle, high = np.interp(
            [0.025, 0.5, 0.975], (density.cumsum() - density / 2) / density.sum(), fine
        )
        ends = (float(np.exp(middle + widening * (end - middle))) for end in (low, high))
        return Estimate(float(np.exp(middle)), *ends)

    def chance_below(self, log_sigma: Floats) -> Floats:
        """The chance that a new pair's log σ is under each of these."""
        z = (log_sigma[:, None, None] - self.centres[:, None]) / self.spreads
        return np.asarray((special.ndtr(z) * self.weights).sum(axis=(1, 2)))


def fit(intervals: Intervals) -> Fit:
    """Needs bounded intervals. The grid closes in until the mass fills most of it."""
    ends = np.concatenate([intervals.low, intervals.high])
    ends = ends[np.isfinite(ends)]
    centres = np.linspace(ends.min() - 1.5, ends.max() + 1.5, _CENTRES)
    log_spreads = np.log(np.geomspace(*_SPREAD_LIMITS, _SPREADS))
    for remaining in reversed(range(8)):
        density = np.array([_log_likelihood(intervals, centres, spread) for spread in np.exp(log_spreads)]).T
        density -= ((log_spreads - np.log(_PRIOR_SPREAD)) / _PRIOR_WIDTH) ** 2 / 2
        density -= density.max()
        matters = density > -_NEGLIGIBLE
        if not remaining or min(matters.any(axis=1).mean(), matters.any(axis=0).mean()) >= 0.55:
            break
        centres, log_spreads = (
            _closer(centres, matters.any(axis=1)),
            _closer(log_spreads, matters.any(axis=0)),
        )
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


def _log_likelihood(intervals: Intervals, centres: Floats, spread: float) -> Floats:
    return np.asarray(_log_chances(intervals, centres, spread).sum(axis=1))


def _log_chances(intervals: Intervals, centres: Floats, spread: float) -> Floats:
    scale = np.sqrt(spread**2 + intervals.noise)
    low, high = (intervals.low - centres[:, None]) / scale, (intervals.high - centres[:, None]) / scale
    # By symmetry, work in the lower tail, where the difference keeps its precision.
    chance = special.ndtr(np.minimum(high, -low)) - special.ndtr(np.minimum(low, -high))
    return np.asarray(np.log(np.maximum(chance, 1e-300)))
