"""Which metrics may be averaged together, on what scale, and with what standard error."""

import numpy as np
import pandas as pd
import scipy
from scipy import special

from sigaudit.analysis.domains.results import MetricGroup, Scale
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.registry.metrics import MetricKind, look_up_metric
from sigaudit.corpus.terms import MetricFamily, SpreadKind

FULL_SCORE = 100.0


def metric_kinds(pairs: pd.DataFrame) -> pd.Series:
    """Each row's MetricGroup, or else its metric's name."""
    names = pairs["metric"].fillna("").astype(str)
    spelling = names.groupby(names.str.casefold()).transform("first")
    listed = spelling.map({name: look_up_metric(name).kind for name in spelling.unique()})
    kinds = spelling.mask(listed == MetricKind.F_SCORE, MetricGroup.F_SCORES).replace("", MetricGroup.UNNAMED)
    is_accuracy = (listed == MetricKind.ACCURACY) & pairs["scale"].notna()
    return kinds.mask(
        is_accuracy | (pairs["metric_family"] == MetricFamily.PROPORTION), MetricGroup.PROPORTIONS
    )


def standard_errors(pairs: pd.DataFrame, side: str) -> pd.Series:
    """The error from sampling items, for a proportion, and from a printed spread. NaN without either."""
    n = pairs[f"{side}_n"].astype(float).where(pairs["metric_family"] == MetricFamily.PROPORTION)
    n = n.where(n > 0)
    share = (pairs[f"{side}_value"] / FULL_SCORE).clip(0.5 / n, 1 - 0.5 / n)  # 100% is not exact
    sampling = FULL_SCORE**2 * share * (1 - share) / n
    # A spread of unknown kind is taken as it stands, which is the widest reading.
    kind, runs = pairs["spread_kind"], pairs["runs"].astype(float).fillna(1).clip(lower=1)
    divisor = np.select([kind == SpreadKind.SD, kind == SpreadKind.CI95], [np.sqrt(runs), Z_95], 1.0)
    # A bootstrap over items has measured the sampling error already.
    sampling = sampling.mask((kind == SpreadKind.BOOTSTRAP) & (pairs[f"{side}_spread"] > 0))
    variance = sampling.add((pairs[f"{side}_spread"] / divisor) ** 2, fill_value=0)
    return np.sqrt(variance.where(variance > 0))


def probit(points: Floats) -> Floats:
    """Scores on the probit scale. NaN at and beyond the ends, where it is infinite."""
    inside = (points > 0) & (points < FULL_SCORE)
    return np.asarray(special.ndtri(np.where(inside, points / FULL_SCORE, np.nan)))


def from_probit(values: Floats) -> Floats:
    return np.asarray(FULL_SCORE * special.ndtr(values))


def on_scale(scale: Scale, values: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Scores on a common scale, with their standard errors by the delta method."""
    if scale == "probit":
        moved = probit(values)
        return moved, errors / FULL_SCORE / scipy.stats.norm.pdf(moved)
    if scale == "log_ratio":
        return np.log(values), errors / values
    return values, errors
