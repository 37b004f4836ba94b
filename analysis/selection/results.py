"""What the analysis of selective reporting returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import auto
from typing import NamedTuple

import pandas as pd

from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.terms import Term


class SelectionVerdict(Term):
    EVIDENCE = auto()
    NO_EVIDENCE = auto()
    TOO_LITTLE_DATA = auto()


def verdict_of(p: float | None) -> SelectionVerdict:
    if p is None:
        return SelectionVerdict.TOO_LITTLE_DATA
    return SelectionVerdict.EVIDENCE if p < ALPHA else SelectionVerdict.NO_EVIDENCE


class Outcome(NamedTuple):
    """What a published test gives: these fields of its SensitivityTest."""

    statistic: float | None = None
    p: float | None = None
    details: Mapping[str, float | None] = {}
    estimates: Mapping[str, Estimate] = {}
    shortfall: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SensitivityTest:
    """One test. Where it could not be run, `p` is None and `shortfall` says what it needs."""

    name: str
    used: int
    papers: int
    statistic: float | None = None
    p: float | None = None
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    details: Mapping[str, float | None] = field(default_factory=dict)
    assumes: str = ""
    cautions: tuple[str, ...] = ()  # the ways in which these data strain its assumptions
    shortfall: str | None = None
    sides_cautions: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON)  # those on one-sided tests


@dataclass(frozen=True, slots=True, kw_only=True)
class Counts:
    given: int
    exact: int
    bounds: int
    usable: int  # exact, and inside the primary test's window
    papers: int
    papers_with_exact: int
    papers_with_usable: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Power:
    """The chance of `evidence`, had a venue of this size withheld this share of non-significant results."""

    withheld: float
    power: float
    papers_needed: int  # papers that print p-values, for 80% power


@dataclass(frozen=True, slots=True, kw_only=True)
class Influence:
    """The primary test again, leaving out each paper in turn."""

    p_low: float
    p_high: float
    one_paper_decides: bool
    largest_share: float  # of the usable values, in one paper


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupResult:
    group: str
    verdict: SelectionVerdict
    counts: Counts
    primary: SensitivityTest
    adjusted_p: float | None = None  # Holm's, over the groups that have a verdict
    power: Power | None
    influence: Influence | None
    tests: tuple[SensitivityTest, ...]  # sensitivity checks: they never change the verdict
    basis: Basis
    values: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Step:
    """The values just over a threshold and just under it. With too few there are only the counts."""

    over: int
    under: int
    papers: int
    p: float | None = None  # one-sided, for a step up
    share_over: Estimate | None = None
    missing: Estimate | None = None  # of those expected just under it


@dataclass(frozen=True, slots=True, kw_only=True)
class Pattern:
    """One pattern in the tables' gains, with what else could explain it."""

    verdict: SelectionVerdict
    p: float | None = None
    adjusted_p: float | None = None  # Holm's, over the three patterns; it gives the verdict
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    counts: Mapping[str, int] = field(default_factory=dict)
    steps: Mapping[str, Step] = field(default_factory=dict)  # in all pairs, in stated ones, and in placebos
    explanations: tuple[str, ...]
    needs: str | None = field(metadata=NOT_IN_JSON)  # with too little data: how much, and what was found
    basis: Basis
    values: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class GainPatterns:
    narrow_wins: Pattern
    implied_z: Pattern
    testing_by_gain: Pattern


@dataclass(frozen=True, slots=True, kw_only=True)
class SelectionResult:
    """One group named "all", unless `by` names the column that splits the data."""

    groups: tuple[GroupResult, ...]
    by: str | None = None
    gain_patterns: GainPatterns | None = None  # only for papers' tables
