"""Which metrics may be averaged together, on what scale, and with what standard error."""

import re

import numpy as np
import pandas as pd
from scipy import special, stats

from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import Z_95

FULL_SCORE = 100.0
PROPORTIONS = "accuracy and other proportions"
F_SCORES = "F-scores"
UNNAMED = "unnamed metrics"

_F_SCORE = re.compile(r"(?<![a-z])f[-_ ]?(1|0\.5|score|measure)|^f$", re.IGNORECASE)
_OVERLAP_METRIC = re.compile(r"rouge|bert|chr", re.IGNORECASE)


def metric_kinds(pairs: pd.DataFrame) -> pd.Series:
    """Shares of items are one kind and F-scores another. Any other metric is its own."""
    names = pairs["metric"].fillna("").astype(str)
    spelling = names.groupby(names.str.casefold()).transform("first")
    kinds = {
        name: F_SCORES if _F_SCORE.search(name) and not _OVERLAP_METRIC.search(name) else name or UNNAMED
        for name in spelling.unique()
    }
    return spelling.map(kinds).mask(pairs["proportion"], PROPORTIONS)


def standard_errors(pairs: pd.DataFrame, side: str) -> pd.Series:
    """Sampling of test items, for a proportion, and a printed spread. NaN where neither is known."""
    n = pairs[f"{side}_n"].astype(float).where(pairs["proportion"])
    n = n.where(n > 0)
    share = (pairs[f"{side}_value"] / FULL_SCORE).clip(0.5 / n, 1 - 0.5 / n)  # 100% is not exact
    sampling = FULL_SCORE**2 * share * (1 - share) / n
    # A spread of unknown kind is taken as it stands, which is the widest reading.
    kind, runs = pairs["spread_kind"], pairs["runs"].astype(float).fillna(1).clip(lower=1)
    divisor = np.select([kind.isin(["sd"]), kind.isin(["ci95"])], [np.sqrt(runs), Z_95], 1.0)
    variance = sampling.add((pairs[f"{side}_spread"] / divisor) ** 2, fill_value=0)
    return np.sqrt(variance.where(variance > 0))


def probit(points: Floats) -> Floats:
    """NaN at and beyond the ends, where the transform is infinite."""
    inside = (points > 0) & (points < FULL_SCORE)
    return np.asarray(special.ndtri(np.where(inside, points / FULL_SCORE, np.nan)))


def from_probit(values: Floats) -> Floats:
    return np.asarray(FULL_SCORE * special.ndtr(values))


def on_scale(scale: str, values: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Scores on a common scale, with their standard errors by the delta method."""
    if scale == "probit":
        moved = probit(values)
        return moved, errors / FULL_SCORE / stats.norm.pdf(moved)
    if scale == "log_ratio":
        return np.log(values), errors / values
    return values, errors
