"""Claims that lie far off their curve."""

import numpy as np

from sigaudit.analysis.curves.likelihood import Fit, Intervals, fit
from sigaudit.analysis.stats.mcnemar import Floats

MIN_CLAIMS = 5
# Close pairing alone takes σ down to 0.4 of the curve's among WMT24 systems, so less is no surprise.
PAIRING_ALLOWANCE = 3.0
SAME_GROUP_ALLOWANCE = 6.0
FALSE_ALARMS = 0.05  # for each curve, shared among its claims
_ROUNDS = 5


def fit_without_outliers(
    intervals: Intervals, widest: Intervals, same_group: np.ndarray
) -> tuple[Fit, np.ndarray]:
    """The fit to the claims that agree, and each claim's side: 1 above the curve, -1 below it, 0 on it.

    A claim must be both beyond what pairing explains and improbable given the other claims' scatter.
    """
    allowance = np.log(np.where(same_group, SAME_GROUP_ALLOWANCE, PAIRING_ALLOWANCE))
    side = np.zeros(len(intervals), dtype=int)
    fitted = fit(intervals)
    for _ in range(_ROUNDS):
        distance = np.where(side == 0, np.maximum(*_gaps(fitted, widest)), -np.inf)
        others = side == 0
        others[np.argmax(distance)] = False
        # The suspect drags the curve towards itself, so look again at half the allowed distance.
        if distance.max() < allowance.min() / 2 or others.sum() < MIN_CLAIMS or not intervals[others].bounded:
            break
        found = np.where(side == 0, _sides(fit(intervals[others]), widest, allowance), side)
        if (found == side).all() or (found == 0).sum() < MIN_CLAIMS or not intervals[found == 0].bounded:
            break
        side, fitted = found, fit(intervals[found == 0])
    return fitted, side


def _gaps(fitted: Fit, widest: Intervals) -> tuple[Floats, Floats]:
    """How far, in log σ, each claim lies above the curve and below it."""
    return fitted.centre - widest.high, widest.low - fitted.centre


def _sides(fitted: Fit, widest: Intervals, allowance: Floats) -> np.ndarray:
    level = FALSE_ALARMS / (2 * len(widest))
    gap_above, gap_below = _gaps(fitted, widest)
    above, below = gap_above > allowance, gap_below > np.log(PAIRING_ALLOWANCE)
    above[above] = fitted.chance_below(widest.high[above]) < level
    below[below] = 1 - fitted.chance_below(widest.low[below]) < level
    return np.asarray(above.astype(int) - below)
