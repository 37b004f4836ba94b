"""Confidence intervals that several analyses use."""

from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import t_95

RESAMPLES = 2000
FEWEST_PAPERS = 3  # for an interval across papers


def fieller_limits(
    top: ArrayLike, bottom: ArrayLike, variances: tuple[ArrayLike, ArrayLike], critical: float
) -> tuple[Floats, Floats]:
    """Limits for top / bottom, whose errors are independent. NaN where bottom may be zero."""
    top, bottom = np.asarray(top, float), np.asarray(bottom, float)
    top_variance, bottom_variance = (critical**2 * np.asarray(v, float) for v in variances)
    curvature = bottom**2 - bottom_variance
    curvature = np.where(curvature > 0, curvature, np.nan)
    centre = top * bottom
    reach = np.sqrt(np.maximum(centre**2 - curvature * (top**2 - top_variance), 0))
    return (centre - reach) / curvature, (centre + reach) / curvature


def ratio_of_means(top: Floats, bottom: Floats, shared: tuple[float, float] = (0, 0)) -> Estimate | None:
    """Fieller's interval over independent units. `shared` adds variance that they have in common.

    The noise is judged from the residuals, as by a jackknife, and split evenly between top and bottom.
    The bottom's own variance would not do: one very large gain would make it seem that all might be zero.
    """
    if bottom.mean() <= 0:
        return None
    ratio = float(top.mean() / bottom.mean())
    units, informative = len(top), int(np.count_nonzero(bottom))
    if informative < FEWEST_PAPERS:
        return Estimate(ratio, None, None)
    residuals = (top - ratio * bottom) / (1 - np.abs(bottom) / np.abs(bottom).sum())
    variance = residuals @ residuals * (informative - 1) / informative / units**2
    of_bottom = min(variance / (1 + ratio**2), bottom.var(ddof=1) / units)
    variances = variance - ratio**2 * of_bottom + shared[0], of_bottom + shared[1]
    low, high = fieller_limits(top.mean(), bottom.mean(), variances, t_95(informative - 1))
    return Estimate(ratio, finite(low), finite(high))


def around(value: float, error: float, degrees: int) -> Estimate:
    """The t interval of a value with this standard error."""
    reach = t_95(degrees) * float(error)
    return Estimate(value, value - reach, value + reach)


def t_interval(values: Floats, level: float = 0.95) -> tuple[float, float]:
    reach = special.stdtrit(len(values) - 1, (1 + level) / 2) * values.std(ddof=1) / np.sqrt(len(values))
    return float(values.mean() - reach), float(values.mean() + reach)


def bootstrap_mean(values: Floats, seed: int) -> Estimate:
    """The percentile interval, widened to the t interval: alone it is too short for few values."""
    # Sorted, so that the order of a file's rows does not change the draws.
    drawn_low, drawn_high = bootstrap_limits(np.sort(values), seed)
    low, high = t_interval(values)
    return Estimate(float(values.mean()), min(low, float(drawn_low)), max(high, float(drawn_high)))


def bootstrap_limits(samples: Floats, seed: int) -> tuple[Floats, Floats]:
    """The percentile interval for the mean of a sample, or of each row. All rows get the same draws."""
    drawn = scipy.stats.bootstrap(
        (samples,),
        np.mean,
        axis=-1,
        n_resamples=RESAMPLES,
        batch=max(1, 2_000_000 // samples.shape[-1]),
        method="percentile",
        random_state=np.random.default_rng(seed),
    ).confidence_interval
    return drawn.low, drawn.high


def finite(value: Any) -> float | None:
    return float(value) if np.isfinite(value) else None


def wilson(share: float, size: float) -> Estimate:
    """Wilson's interval for a share of so many independent trials, which need not be a whole number."""
    from statsmodels.stats.proportion import proportion_confint  # slow, and one paper never needs it

    low, high = proportion_confint(share * size, size, method="wilson")
    # The formula leaves rounding dust at the ends.
    return Estimate(share, float(low) if share else 0.0, float(high) if share < 1 else 1.0)


def share_by_paper(hits: pd.Series, papers: pd.Series) -> Estimate:
    """The mean of each paper's own share. Wilson's interval treats each paper as one trial, which is safe."""
    shares = hits.groupby(papers).mean()
    return wilson(float(shares.mean()), len(shares))
