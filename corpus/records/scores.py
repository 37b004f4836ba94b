"""Numbers in tables, what marks claim about them, and the rows derived from both."""

from dataclasses import dataclass

from sigaudit.corpus.location import Placed
from sigaudit.corpus.records.decisions import Decided
from sigaudit.corpus.terms import (
    Comparator,
    Domain,
    MetricFamily,
    Role,
    ScoreKind,
    SizeSource,
    Split,
    SpreadKind,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Score(Placed, Decided):
    """A number in a table's body."""

    score_id: str
    table_id: str
    row: int
    column: int
    part: int = 0  # 86.1/69.4 has parts 0 and 1
    text: str
    value: float
    decimals: int
    comparator: Comparator = Comparator.EQUAL  # <0.001 has "<": a bound, which is never compared
    unit: str | None = None
    spread: float | None = None
    interval_low: float | None = None
    interval_high: float | None = None
    change: float | None = None  # the +1.2 of 71.4 (+1.2)
    bracketed: bool = False  # the second number of 71.4 (69.0)
    bold: bool = False
    italic: bool = False
    underline: bool = False
    marks: str = ""
    repair: str | None = None
    row_label: str = ""
    column_label: str = ""
    section: str | None = None
    kind: ScoreKind | None = None
    system: str | None = None
    dataset: str | None = None
    metric: str | None = None
    metric_family: MetricFamily | None = None
    higher_is_better: bool | None = None
    scale: float | None = None  # the value of a full score: 1 or 100
    split: Split | None = None
    setting: str | None = None  # the labels' other words: a class, a subset, a training size
    n: int | None = None
    n_source: SizeSource | None = None
    runs: int | None = None  # how many runs or folds the value is a mean of
    averaged: bool | None = None  # a mean over runs, folds, classes or data sets
    spread_kind: SpreadKind | None = None
    role: Role | None = None
    domain: Domain | None = None
    significant: bool | None = None
    contest: str | None = None  # scores that compete: one table, data set, metric, split and setting
    cues: tuple[str, ...] = ()  # "field: what decided it"
    rules: tuple[str, ...] = ()  # "field.rule", one for each cue

    @property
    def merit(self) -> float:
        """The value, turned so that more is better."""
        return -self.value if self.higher_is_better is False else self.value


@dataclass(frozen=True, slots=True, kw_only=True)
class MarkClaim:
    """What a legend says of the p-value between two scores."""

    claim_id: str
    paper_id: str
    score_id: str
    against_id: str
    p_low: float
    p_high: float
    test: str | None = None
    sides: int | None = None
    correction: str | None = None
    legend: str
    pvalue_id: str | None = None  # the printed p-value that it comes from, if not from a legend
