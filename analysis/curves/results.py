"""What fitting null CDFs to reported gains and p-values takes, and returns."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.corpus.terms import Term

MIN_CLAIMS = 5
WIDEST_INTERVAL = 10.0  # the ratio of its ends


class NoCurve(Term):
    """Why the claims on one test set and metric give no curve."""

    TOO_FEW = f"fewer than {MIN_CLAIMS} claims on their test set and metric"
    ONE_WAY = "all on one side of the same level, which limits σ from one side only"
    SCATTERED = "too scattered to share a curve, as when units or test sets are mixed"
    VAGUE = f"too vague to fix σ within a factor of {WIDEST_INTERVAL:.0f}"


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupCurve:
    """The curve of only the same-group pairs, or of only the others."""

    claims: int
    sigma: Estimate
    least_squares_sigma: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Curve:
    """The null CDF of one test set and metric. A p-value of unstated sidedness is read as two-sided."""

    curve_id: int
    dataset: str | None
    metric: str | None
    unit: str | None
    source: str | None  # the table or paper, when the curve is confined to one
    claims: int
    exact: int  # the others are bounds or marks
    papers: int | None
    sigma: Estimate  # the median pair's standard error
    sigma_if_one_sided: Estimate | None  # None when every claim states its sidedness
    spread: float  # the standard deviation of log σ between pairs
    significant_gain: Estimate  # reaches two-sided p = .05 for the median pair
    least_squares_sigma: float | None  # as `compare` fits it; needs exact p-values
    same_group: GroupCurve | None
    different_group: GroupCurve | None


@dataclass(frozen=True, slots=True, kw_only=True)
class OffCurve:
    """A claim whose standard error is far from its curve's, however it is rounded or sided."""

    claim_id: str
    curve_id: int
    paper_id: str | None
    gain: float
    p_low: float
    p_high: float
    side: Literal["above", "below"]  # above: more significant than the curve allows
    implied_sigma: float  # the value nearest to the curve that the claim allows
    curve_sigma: float


@dataclass(frozen=True, slots=True, kw_only=True)
class CurvesAudit:
    basis: Basis  # used: the claims on a fitted curve
    given: int  # gains with a p-value, a bound or a mark
    curves: tuple[Curve, ...]  # the best supported first
    off_curve: tuple[OffCurve, ...]
    findings: tuple[Finding, ...]
    # curve_id, claim_id, paper_id, gain, cdf_low, cdf_high (1 - one-sided p), exact, same_group, off_curve
    points: pd.DataFrame = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """A gain, with what is known of its p-value."""

    claim_id: str
    paper_id: str | None
    curve: int  # claims with the same value share a test set, metric and unit
    dataset: str | None
    metric: str | None
    unit: str | None
    source: str | None  # the table or paper that it is confined to
    gain: float
    step: float  # the worth of the gain's last printed place
    p_low: float
    p_high: float
    exact: bool
    sides: int | None
    same_group: bool = False
    legend: str | None  # claims with the same value use one ladder of levels
