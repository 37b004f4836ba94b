"""The normal null CDF that passes closest to a set of gains and one-sided p-values."""

import numpy as np
import scipy
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats

SMALLEST_INFORMATIVE_P = 0.001
MIN_INFORMATIVE = 5


def informative(gain: Floats, p: Floats) -> np.ndarray:
    """The pairs on the curve's slope. The others fit almost any σ."""
    return np.asarray((p > SMALLEST_INFORMATIVE_P) & (gain > 0))


def fit_sigma(gain: Floats, p: Floats, *, minimum: int = MIN_INFORMATIVE) -> float | None:
    """The σ that minimises the squared error of p = 1 - Φ(gain / σ); None if the pairs do not fix it."""
    useful = informative(gain, p)
    if useful.sum() < minimum:
        return None

    def error(log_sigma: float) -> float:
        return float(np.sum((special.ndtr(-gain / np.exp(log_sigma)) - p) ** 2))

    # The error can have several dips, so a coarse search comes first.
    grid = np.linspace(np.log(gain[useful].min()) - 2, np.log(gain[useful].max()) + 5, 30)
    best = int(np.argmin([error(value) for value in grid]))
    if best in (0, len(grid) - 1):
        return None
    found = scipy.optimize.minimize_scalar(error, bounds=(grid[best - 1], grid[best + 1]), method="bounded")
    return float(np.exp(found.x))


def gain_at(sigma: Estimate, z: float) -> Estimate:
    """The gain that stands z standard errors from zero."""
    return Estimate(sigma.value * z, *(None if end is None else end * z for end in (sigma.low, sigma.high)))


def null_cdf(gain: Floats, sigma: float) -> Floats:
    """One minus the one-sided p of each gain."""
    return np.asarray(special.ndtr(gain / sigma))
