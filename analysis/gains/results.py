"""What the audit of gains returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.analysis.stats.levels import Verdict

ASSESSED = (Verdict.SUPPORTED, Verdict.DEPENDS_ON_PAIRING, Verdict.TOO_SMALL)


@dataclass(frozen=True, slots=True, kw_only=True)
class GainSizes:
    """Primary gains on metrics that run from 0 to 100, in points."""

    gains: int
    papers: int
    median: Estimate  # of the papers' own medians, so that each paper counts once
    quartiles: tuple[float, float]  # of the gains
    wins: int
    wins_under_one_point: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ConsistencyCheck:
    """One consistency check over the corpus."""

    kind: str
    checked: int
    questioned: int
    papers: int  # with a question
    findings: tuple[Finding, ...] = field(default=(), metadata=NOT_IN_JSON)


@dataclass(frozen=True, slots=True, kw_only=True)
class GainsAudit:
    basis: Basis  # used: the gains that got a verdict; dropped: why the others are not assessable
    comparisons: int  # primary ones
    papers: int
    sizes: GainSizes | None
    counts: Mapping[str, int]  # for each of the four verdicts
    shares: Mapping[str, Estimate]  # of the assessed gains; empty when there are none
    benchmarks: pd.DataFrame  # the gain that each test set can detect, most used first
    checks: tuple[ConsistencyCheck, ...]
    findings: tuple[Finding, ...]
    # p-values that agree with their statistic only within its rounding: paper_id, pvalue_id, page, note.
    passes_by_rounding: pd.DataFrame = field(metadata=NOT_IN_JSON)
    # One row for each primary comparison: comparison_id, paper_id, dataset, metric, n, runs, gain, points,
    # verdict, reason, method, p_min, p_max, agreement_needed, correlation_needed.
    verdicts: pd.DataFrame = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgedGain:
    comparison_id: str
    page: int
    dataset: str | None
    split: str | None
    setting: str | None  # what else tells it from its neighbours: a class, a subset, a training size
    metric: str | None
    higher_is_better: bool | None  # where this is unknown, `gain` assumes so
    system: str | None
    baseline: str | None
    system_value: float
    baseline_value: float
    decimals: int
    gain: float
    n: int | None
    verdict: Verdict
    explanation: str
