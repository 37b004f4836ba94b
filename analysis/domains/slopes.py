"""Slopes that allow for noise in the in-domain scores, which flattens an ordinary fit."""

import numpy as np
from scipy import stats

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import t_95


def deming_slope(x: Floats, y: Floats, variance_ratio: float) -> Estimate | None:
    """Deming's slope, for y's error variance over x's, with a jackknife interval."""
    n = len(x)
    dx, dy = x - x.mean(), y - y.mean()
    products = np.array([dx * dx, dy * dy, dx * dy])
    sums = products.sum(axis=1, keepdims=True)
    # The first column is the whole sample; each other one leaves out a system.
    xx, yy, xy = np.hstack([sums, sums - products * n / (n - 1)])
    excess = yy - variance_ratio * xx
    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = (excess + np.sqrt(excess**2 + 4 * variance_ratio * xy**2)) / (2 * xy)
    if abs(xy[0]) <= 1e-12 * np.sqrt(xx[0] * yy[0]):
        return None
    slope = float(slopes[0])
    if not np.isfinite(slopes).all():
        return Estimate(slope, None, None)
    reach = t_95(n - 2) * float(np.sqrt((n - 1) * slopes[1:].var()))
    return Estimate(slope, slope - reach, slope + reach)


def corrected_slope(x: Floats, y: Floats, x_errors: Floats) -> Estimate | None:
    """The moment estimator for known error variances, which lets systems differ in true robustness.

    None unless the in-domain scores differ by more than their noise: then no slope can be ruled out.
    """
    n = len(x)
    dx, dy = x - x.mean(), y - y.mean()
    noise = float(np.mean(x_errors**2))
    if not dx @ dx > noise * stats.chi2.ppf(0.975, n - 1):
        return None
    signal = dx @ dx - (n - 1) * noise
    slope = float(dx @ dy / signal)
    residuals = dy - slope * dx
    variance = (dx @ dx * (residuals @ residuals) / (n - 2) + (n - 1) * (slope * noise) ** 2) / signal**2
    reach = t_95(n - 2) * float(np.sqrt(variance))
    return Estimate(slope, slope - reach, slope + reach)
