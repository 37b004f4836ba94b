"""The numbers in a table's body."""

from dataclasses import dataclass, replace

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
    system_key: str | None = None  # the same for every spelling of the name
    cited: bool | None = None  # its label cites other work
    citation: str | None = None  # the bibliography's entry for that work, where the format gives it
    copied: bool | None = None  # a legend says that the number was taken from other work
    dataset: str | None = None
    benchmark_id: str | None = None
    metric: str | None = None
    metric_id: str | None = None
    metric_family: MetricFamily | None = None
    higher_is_better: bool | None = None
    scale: float | None = None  # the value of a full score: 1 or 100
    split: Split | None = None
    setting: str | None = None  # the labels' other words: a class, a subset, a training size
    n: int | None = None
    n_unit: str | None = None  # what n counts: images, sentences, tokens
    n_source: SizeSource | None = None
    runs: int | None = None  # how many runs or folds the value is a mean of
    table_runs: int | None = None  # how many the paper states for its table
    averaged: bool | None = None  # a mean over runs, folds, classes or data sets
    spread_kind: SpreadKind | None = None
    role: Role | None = None
    role_probability: float | None = None
    role_stated: bool | None = None  # a label says outright that the system is the authors'
    domain: Domain | None = None
    significant: bool | None = None
    contest: str | None = None  # scores that compete: one table, data set, metric, split and setting
    confidence: float | None = None  # that the contest's best own system and best baseline are the right pair
    prominence: float | None = None  # how likely the abstract's claim is to rest on the contest
    cues: tuple[str, ...] = ()  # "field: what decided it"
    rules: tuple[str, ...] = ()  # "field.rule", one for each cue

    @property
    def cell(self) -> str:
        """The end of its id, which tells it from the other numbers of its table."""
        return self.score_id.rpartition(":")[2]

    def with_runs(self) -> "Score":
        """Take the table's runs. A cited score without a spread may come from a paper that ran it once."""
        if self.table_runs is None:
            return self
        is_repeated = self.spread is not None or self.role == Role.PROPOSED or self.cited is False
        return replace(self, runs=self.table_runs if is_repeated else None)

    @property
    def merit(self) -> float:
        """The value, turned so that more is better."""
        return -self.value if self.higher_is_better is False else self.value
