"""The domain analysis's results. Bounded metrics are out of 100, and a positive gain is better."""

from dataclasses import dataclass, field
from enum import auto
from typing import Literal

import pandas as pd

from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.corpus.terms import Term

FEWEST_SYSTEMS = 4  # for a line
FEWEST_DATASETS = 3  # for an interval across data sets

Scale = Literal["probit", "log_ratio", "printed"]
Interval = tuple[float | None, float | None]


class RetentionVerdict(Term):
    SHRINKS = auto()
    SHRINKS_OR_PICKED = auto()
    NO_SHRINKAGE_SHOWN = auto()
    GROWS = auto()
    UNDETERMINED = auto()


class MetricGroup(Term):
    """Metrics whose gains are taken together. Any other metric stands alone."""

    PROPORTIONS = "accuracy and other proportions"
    F_SCORES = "F-scores"
    UNNAMED = "unnamed metrics"


@dataclass(frozen=True, slots=True, kw_only=True)
class Fit:
    """Out-of-domain against in-domain scores, for one pair of data sets and one metric."""

    in_dataset: str | None
    out_dataset: str | None
    metric: str | None
    paper_ids: tuple[str, ...]
    systems: int
    higher_is_better: bool
    mean_drop: float
    mean_drop_interval: Interval
    ols_slope: float | None = None
    ols_slope_interval: Interval | None = None
    ols_intercept: float | None = None
    r2: float | None = None
    # Errors in variables: Deming's line, and the slope once the known in-domain noise is taken out.
    deming_slope: float | None = None
    deming_slope_interval: Interval | None = None
    deming_intercept: float | None = None
    corrected_slope: float | None = None
    corrected_slope_interval: Interval | None = None
    probit_systems: int = 0
    probit_slope: float | None = None
    probit_slope_interval: Interval | None = None
    probit_intercept: float | None = None
    probit_r2: float | None = None
    pearson: float | None = None
    spearman: float | None = None
    kendall: float | None = None
    shortfall: str | None = None
    points: pd.DataFrame  # each system's scores, errors, drop and effective robustness
    band: pd.DataFrame = field(default_factory=pd.DataFrame, metadata=NOT_IN_JSON)


@dataclass(frozen=True, slots=True, kw_only=True)
class Retention:
    """The share of an in-domain gain that is left out of domain."""

    papers: int
    as_printed: Estimate | None
    # Allows for winners having been picked in domain. It needs standard errors.
    adjusted: Estimate | None
    adjusted_papers: int
    # Reporting the best of this many runs in domain would account for the shortfall.
    runs_to_explain: int | None
    verdict: RetentionVerdict


@dataclass(frozen=True, slots=True, kw_only=True)
class SignShare:
    """Of some gains, those that keep their sign out of domain (or, for `flips`, reverse it)."""

    label: str
    count: int
    gains: int
    share: Estimate


@dataclass(frozen=True, slots=True, kw_only=True)
class Predictors:
    """How well size and p-value tell the gains that keep their sign from the rest: 0.5 is chance."""

    gains: int
    size_auc: float
    p_auc: float
    difference: Estimate  # size minus p-value


@dataclass(frozen=True, slots=True, kw_only=True)
class Signs:
    flips: SignShare
    by_size: tuple[SignShare, ...]
    by_p: tuple[SignShare, ...]
    p_reported: int
    p_computed: int  # from the scores' standard errors
    predictors: Predictors | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pooled:
    method: Literal["random_effects", "bootstrap"]
    papers: int
    mean: Estimate
    se: float
    prediction_interval: tuple[float, float]
    tau2: float | None = None
    i2: float | None = None
    q: float | None = None
    q_p: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Forest:
    """Each paper's gain, best against best, on a common scale, and their pooled means."""

    scale: Scale
    effects: pd.DataFrame
    in_gain: Pooled | None
    out_gain: Pooled | None
    # Where only some papers have standard errors: the random-effects model on those.
    out_gain_with_errors: Pooled | None


@dataclass(frozen=True, slots=True)
class Dominant:
    """A data set that over a third of the papers use, and the share retained in the other papers."""

    dataset: str
    papers: int
    retention_without: Retention | None


@dataclass(frozen=True, slots=True, kw_only=True)
class MetricGains:
    """The gains on one kind of metric. Kinds are never averaged with each other."""

    metric: str
    gains: int
    papers: int
    signs: Signs | None = None
    retention: Retention | None = None
    forest: Forest | None = None
    dominant: Dominant | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Equivalence:
    """Two one-sided t-tests, at 5%, that the mean difference lies within the margin."""

    margin: float
    p: float
    interval_90: tuple[float, float]
    equivalent: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Differences:
    """One system's lead over another, across data sets or splits."""

    system: str
    other: str
    metric: str | None
    paper_id: str | None
    datasets: int
    wins: int
    losses: int
    system_mean: float
    other_mean: float
    minimum: float
    maximum: float
    percentiles: dict[int, float]
    mean: Estimate  # with a bootstrap interval over data sets
    t: float | None = None
    t_p: float | None = None
    t_interval: tuple[float, float] | None = None
    spearman: float | None = None
    equivalence: Equivalence | None = None
    values: pd.DataFrame
    basis: Basis


@dataclass(frozen=True, slots=True, kw_only=True)
class DomainResults:
    fits: tuple[Fit, ...]
    gain_kind: Literal["own_over_baseline", "all_pairs"]  # all pairs where no roles are given
    flips: SignShare | None
    metrics: tuple[MetricGains, ...]
    # The best own system over the best baseline, for each pair of data sets, with the share retained.
    leading_gains: pd.DataFrame
    differences: tuple[Differences, ...] = ()
    notes: tuple[str, ...] = ()  # how the user's file was understood
    basis: Basis
    gains: pd.DataFrame = field(metadata=NOT_IN_JSON)
