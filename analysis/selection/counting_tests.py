"""Counting tests: the caliper, and Elliott, Kudrin and Wüthrich's binomial, Fisher and concave-majorant.

Given `papers`, each divides its sample size by the design effect; without, each is the published test.
"""

from functools import cache

import numpy as np
import scipy
from scipy import special

from sigaudit.analysis.selection.results import Outcome
from sigaudit.analysis.stats import Flags, Floats, Integers
from sigaudit.analysis.stats.clusters import design_effect
from sigaudit.analysis.stats.levels import ROUNDED_Z

_GRID = 1000
_DISCRETENESS = 0.0117  # the published null is a walk of 10,000 steps, whose gap is smaller by this


def caliper(z: Floats, width: float, papers: Integers | None = None) -> Outcome:
    """Gerber and Malhotra: the statistic is the count just over z = 1.96."""
    inside = np.abs(z - ROUNDED_Z) <= width
    return _sign_test(z >= ROUNDED_Z, inside, papers)


def binomial(p: Floats, low: float, high: float, papers: Integers | None = None) -> Outcome:
    """The statistic is the count in the upper half of the window."""
    return _sign_test(p > (low + high) / 2, (p >= low) & (p <= high), papers)


def fisher(p: Floats, low: float, high: float, papers: Integers | None = None) -> Outcome:
    inside = (p >= low) & (p < high)
    terms = -2 * np.log1p(-(p[inside] - low) / (high - low))
    inflation = _inflation(terms, papers, inside)
    total, n = float(terms.sum()), len(terms)
    return Outcome(total, float(scipy.stats.chi2.sf(total / inflation, 2 * n / inflation)), {"n": n})


def concave_majorant(p: Floats, low: float, high: float, papers: Integers | None = None) -> Outcome:
    """The widest gap between the empirical distribution and its least concave majorant."""
    inside = (p >= low) & (p <= high)
    kept = p[inside]
    grid = np.linspace(0, 1, _GRID) * (high - low) + low
    ecdf = np.searchsorted(np.sort(kept), grid, "right") / len(kept)
    slopes = scipy.optimize.isotonic_regression(np.diff(ecdf), increasing=False)
    gaps = np.append(0, ecdf[0] + np.cumsum(slopes.x) - ecdf[1:])
    widest = int(np.argmax(gaps))
    # The gap is a mean over the results: of the chord between two knots, less the step at its widest.
    after = min(int(np.searchsorted(slopes.blocks, widest, "right")), len(slopes.blocks) - 1)
    start, stop = grid[slopes.blocks[[after - 1, after]]]
    along = (grid[widest] - start) / (stop - start)
    terms = (1 - along) * (kept <= start) + along * (kept <= stop) - (kept <= grid[widest])
    statistic = gaps[widest] * np.sqrt(len(kept) / _inflation(terms, papers, inside))
    return Outcome(float(statistic), majorant_tail(statistic), {"n": len(kept)})


def majorant_tail(statistic: float) -> float:
    """The chance of a wider gap between a Brownian bridge and its concave majorant.

    The gap is the tallest of Brownian excursions whose lengths break a stick uniformly
    (Balabdaoui and Pitman 2011), so only the lengths need simulating.
    """
    heights, below, lengths = _excursions()
    each = np.interp((statistic + _DISCRETENESS) / np.sqrt(lengths), heights, below)
    return float(np.clip(1 - each.prod(axis=1).mean(), 0, 1))


@cache
def _excursions() -> tuple[Floats, Floats, Floats]:
    heights = np.linspace(0.2, 6, 1200)
    squares = np.outer(heights, np.arange(1, 60)) ** 2
    below = np.clip(1 + 2 * np.sum((1 - 4 * squares) * np.exp(-2 * squares), axis=1), 0, 1)
    breaks = np.random.default_rng(0).random((8000, 12))
    return heights, below, breaks * np.cumprod(1 - breaks, axis=1) / (1 - breaks)


def _sign_test(over: Flags, inside: Flags, papers: Integers | None) -> Outcome:
    n, count = int(inside.sum()), int(over[inside].sum())
    inflation = _inflation(over[inside].astype(float), papers, inside)
    # The binomial tail, continued to fractional counts.
    tail = special.betainc(count / inflation, (n - count) / inflation + 1, 0.5) if count else 1.0
    return Outcome(count, float(tail), {"n": n})


def _inflation(scores: Floats, papers: Integers | None, inside: Flags) -> float:
    return 1.0 if papers is None or not len(scores) else design_effect(scores, papers[inside])
