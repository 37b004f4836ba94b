"""z-curve 2.0 (Bartoš and Schimmack): replication and discovery rates from the significant results.

Their z-values are fitted as a mixture of unit normals at 0 to 6, truncated to 1.96 to 6, plus a share
beyond 6. Every value enters as its interval, so rounding and bounds are censoring.
"""

import numpy as np
import scipy
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats, Integers
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.tails import share_beyond, z_from_p

_MEANS = np.arange(7.0)
_START, _STOP = float(z_from_p(ALPHA)), 6.0
_CELLS = 200  # intervals are widened to this grid, which makes the cost independent of the sample's size
_POWER = np.append(share_beyond(_START, _MEANS), 1)
_POWER_SAME_SIGN = np.append(special.ndtr(_MEANS - _START), 1)
# The method widens its bootstrap intervals by these, for nominal coverage.
_REPLICATION_MARGIN, _DISCOVERY_MARGIN = 0.03, 0.05
RESAMPLES = 200


def fit_zcurve(low: Floats, high: Floats, papers: Integers, rng: np.random.Generator) -> dict[str, Estimate]:
    """Fit the significant p-values, each between `low` and `high`. Intervals come from resampling papers."""
    cells, by_paper = _tabulate(low, high, papers)
    likelihoods = _likelihoods(cells)
    weights = _fit_weights(likelihoods, by_paper.sum(axis=1), np.full(len(_POWER), 1 / len(_POWER)))
    count = by_paper.shape[1]
    draws = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    start = 0.98 * weights + 0.02 / len(weights)
    resampled = np.array([_rates(_fit_weights(likelihoods, by_paper @ draw, start)) for draw in draws])
    lows, highs = np.quantile(resampled, [0.025, 0.975], axis=0)
    replication, discovery = _rates(weights)
    return {
        "expected_replication_rate": _widened(replication, lows[0], highs[0], _REPLICATION_MARGIN, ALPHA / 2),
        "expected_discovery_rate": _widened(discovery, lows[1], highs[1], _DISCOVERY_MARGIN, ALPHA),
    }


def _tabulate(low: Floats, high: Floats, papers: Integers) -> tuple[Integers, "scipy.sparse.csr_array"]:
    """The distinct intervals, as grid steps, and each paper's count of each. The last step is beyond 6."""
    step = (_STOP - _START) / _CELLS
    first = np.clip(np.floor((z_from_p(high) - _START) / step), 0, _CELLS)
    last = np.clip(np.ceil((z_from_p(low) - _START) / step), first + 1, _CELLS + 1)
    cells, cell = np.unique(np.column_stack([first, last]).astype(np.intp), axis=0, return_inverse=True)
    # "p = .05" counts for the part of its interval that is significant.
    share = np.where(high > ALPHA, (ALPHA - low) / np.maximum(high - low, 1e-300), 1)
    return cells, scipy.sparse.csr_array((share, (cell, np.unique(papers, return_inverse=True)[1])))


def _likelihoods(cells: Integers) -> Floats:
    beyond = share_beyond(np.linspace(_START, _STOP, _CELLS + 1)[:, None], _MEANS)
    beyond = np.vstack([beyond, beyond[-1]])
    inside = (beyond[cells[:, 0]] - beyond[cells[:, 1]]) / (beyond[0] - beyond[-1])
    return np.column_stack([inside, cells[:, 1] > _CELLS])


def _fit_weights(likelihoods: Floats, counts: Floats, weights: Floats) -> Floats:
    """The maximum that EM creeps towards, reached in a few constrained Newton steps (Wang 2007)."""
    likelihoods, shares = likelihoods[counts > 0], counts[counts > 0] / counts.sum()
    roots = np.sqrt(shares)

    def fit(candidate: Floats) -> float:
        return float(shares @ np.log(np.maximum(likelihoods @ candidate, 1e-300)))

    best = fit(weights)
    target = np.append(np.zeros(len(shares)), 1)
    for _ in range(50):
        system = roots[:, None] * (likelihoods / (likelihoods @ weights)[:, None] - 2)
        goal = scipy.optimize.nnls(np.vstack([system, np.ones(len(weights))]), target, maxiter=1000)[0]
        direction = goal / goal.sum() - weights
        steps = (weights + direction * 0.5**halvings for halvings in range(20))
        weights = next((step for step in steps if fit(step) >= best), weights)
        best, before = fit(weights), best
        if best - before < 1e-9:
            break
    return weights


def _rates(weights: Floats) -> tuple[float, float]:
    return float(weights @ _POWER_SAME_SIGN), float(1 / np.sum(weights / _POWER))


def _widened(value: float, low: float, high: float, margin: float, floor: float) -> Estimate:
    ends = np.clip([min(low, value) - margin, max(high, value) + margin], floor, 1)
    return Estimate(value, *ends.tolist())
