"""Cattaneo, Jansson and Ma's test for a jump in a density.

A polynomial is fitted to the empirical distribution on each side of the cutoff, with a triangular
kernel; its slope there is the density. The bandwidth suits a quadratic and the test uses a cubic.
"""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.polynomial.hermite_e import hermeval

from sigaudit.analysis.selection.results import Outcome
from sigaudit.analysis.stats import Floats, Integers
from sigaudit.analysis.stats.tails import p_from_z

_ORDER = 2
_FEWEST_NEIGHBOURS = 23
# The method's constants for pilot bandwidths under a normal reference, at order 2.
_BIAS_PILOT, _VARIANCE_PILOT = 3430865.455, 548.5714286


class _SideFit(NamedTuple):
    coefficients: Floats
    pulls: Floats  # of each observation on the density


def density_jump(
    p: Floats, cutoff: float, bandwidths: tuple[float, float], papers: Integers | None = None
) -> Outcome:
    """The t of the jump, with its two-sided p."""
    order = np.argsort(p)
    x = p[order] - cutoff
    below, above = _fit_sides(x, bandwidths, _ORDER + 1)
    pulls = above.pulls - below.pulls
    variance = float(pulls @ pulls)
    if papers is not None:
        variance = max(variance, float(np.sum(np.bincount(papers[order], pulls) ** 2)))
    densities = float(below.coefficients[1]), float(above.coefficients[1])
    t = (densities[1] - densities[0]) / np.sqrt(variance) if variance > 0 else 0.0
    names = "density_below", "density_above", "bandwidth_below", "bandwidth_above"
    return Outcome(float(t), float(p_from_z(t)), dict(zip(names, (*densities, *bandwidths), strict=True)))


def choose_bandwidths(p: Floats, cutoff: float) -> tuple[float, float]:
    """For each side, the median of the widths best for its density, for the difference and for the sum."""
    x = np.sort(p) - cutoff
    n, reach = len(x), float(np.abs(x).max())
    distinct = np.unique(x)
    sides = -distinct[distinct < 0][::-1], distinct[distinct >= 0]
    narrowest = max(side[min(_FEWEST_NEIGHBOURS, len(side)) - 1] for side in sides)

    def pilot(order: int, constant: float) -> float:
        standard = x.mean() / x.std(ddof=1)
        roughness = hermeval(standard, np.eye(order + 1)[order]) ** 2 * scipy.stats.norm.pdf(standard)
        width = (constant / max(roughness, 1e-300) / n) ** (1 / (2 * order + 1)) * x.std(ddof=1)
        return float(np.clip(width, narrowest, reach))

    wide = pilot(_ORDER + 2, _BIAS_PILOT * (2 * _ORDER + 1) / 4)
    narrow = pilot(_ORDER, _VARIANCE_PILOT / (2 * _ORDER))
    biases = [fit.coefficients[-2] * _kernel_bias() for fit in _fit_sides(x, (wide, wide), _ORDER + 2)]
    pulls = [fit.pulls for fit in _fit_sides(x, (narrow, narrow), _ORDER)]

    def best(left: int, right: int) -> float:
        variance = narrow * np.sum((left * pulls[0] + right * pulls[1]) ** 2)
        bias = max((left * biases[0] + right * biases[1]) ** 2, 1e-300)
        return float(np.clip((variance / bias / (2 * _ORDER)) ** (1 / (2 * _ORDER + 1)), narrowest, reach))

    shared = best(-1, 1), best(1, 1)
    return float(np.median([best(1, 0), *shared])), float(np.median([best(0, 1), *shared]))


def _fit_sides(x: Floats, bandwidths: tuple[float, float], order: int) -> list[_SideFit]:
    """The fit below the cutoff and the one above it. `x` is sorted, with the cutoff at zero."""
    ecdf = (np.searchsorted(x, x, "right") - 1) / (len(x) - 1)
    first_tied = np.searchsorted(x, x, "left")
    fits = []
    for side, width in zip((x < 0, x >= 0), bandwidths, strict=True):
        near = side & (np.abs(x) <= width)
        root_weights = np.sqrt(1 - np.abs(x[near]) / width)
        design = np.vander(x[near] / width, order + 1, increasing=True) * root_weights[:, None]
        smoother = np.linalg.pinv(design) * root_weights / width ** np.arange(order + 1)[:, None]
        on_density = np.zeros(len(x))
        on_density[near] = smoother[1]
        # An observation lifts the empirical distribution at every later one.
        later = on_density.sum() - np.cumsum(on_density)
        fits.append(_SideFit(smoother @ ecdf[near], later[first_tied] / (len(x) - 1)))
    return fits


def _kernel_bias() -> float:
    """How much of the next term of the polynomial leaks into the slope, under a triangular kernel."""
    powers = np.add.outer(np.arange(_ORDER + 1), np.arange(_ORDER + 2))
    moments = 1 / ((powers + 1) * (powers + 2))
    return float(np.linalg.solve(moments[:, :-1], moments[:, -1])[1])
