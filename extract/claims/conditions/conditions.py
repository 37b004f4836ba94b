"""The data set, metric and split of a contest: from its labels, else the caption, else the prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.benchmarks import benchmark_id, usual_metric
from sigaudit.corpus.registry.metrics import Metric, metric_named, scale_of
from sigaudit.corpus.terms import Domain, Split
from sigaudit.extract.claims.conditions.headers import Headers, is_summary
from sigaudit.extract.claims.conditions.metric_names import direction_in_prose, unlisted_metric
from sigaudit.extract.claims.conditions.metrics import stated_direction
from sigaudit.extract.claims.conditions.table_datasets import TableDatasets
from sigaudit.extract.claims.conditions.table_metrics import AT_RANK, TableMetrics, direction_of_bold
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.scores.context import CAPTION, LABEL, PaperContext, TableContext
from sigaudit.extract.claims.scores.labels import Facets
from sigaudit.extract.claims.scores.layout import Contest

BY_BOLD = Decision(Rule.NOTATION, "which score is in bold")
BY_METRIC = Decision(Rule.REGISTRY, "the metric")
_ACCURACY = metric_named("Accuracy")
_BY_NEIGHBOURS = Decision(Rule.POSITION, "the table’s other columns")
_FEWEST_TO_TURN = 3  # columns, and scores in each, for bold to outweigh a metric's usual direction
_ABOUT_THE_TABLE = (Rule.LABEL, Rule.CAPTION, Rule.REFERENCE, Rule.QUOTATION, Rule.HEADING, Rule.PARAGRAPH)
_SET = (
    r"(?:[- ](?:sets?|splits?|data|portions?|partitions?|results?|accurac\w+|performance|scores?|F1|errors?))"
)
_DEV = re.compile(
    rf"\b(?<!cross.)(?<!test.)(?:dev\b|(?:development|validation|val)(?:{_SET}| and test|/))", re.IGNORECASE
)
_TEST = re.compile(
    rf"(?<![\w-])(?:test(?:ing)?{_SET}|(?<=on )test\b|(?<=\()test\)|test.dev|held.out|leaderboard)",
    re.IGNORECASE,
)
_TUNING = re.compile(
    r"(?i)\b(?:tun(?:ed|ing)|select(?:ed|ion)|chosen|early.stop\w*|best|highest|train(?:ed)? on both)\b"
    r"[^.;]{0,45}?(?:dev|val)\w*"
)


@dataclass(slots=True, kw_only=True)
class Conditions:
    dataset: str | None = None
    metric: Metric | None = None
    split: Split | None = None
    setting: str | None = None
    higher_is_better: bool | None = None
    scale: float | None = None
    domain: Domain | None = None
    cues: dict[str, Decision | None] = field(default_factory=dict)

    def rule_for(self, name: str) -> Rule | None:
        return decision.rule if (decision := self.cues.get(name)) else None

    @property
    def dataset_is_stated(self) -> bool:
        """Whether the paper names the data set for this very table."""
        return self.rule_for("dataset") in _ABOUT_THE_TABLE


class Scored(NamedTuple):
    contest: Contest
    facets: Facets
    conditions: Conditions

    @property
    def name(self) -> str:
        """What its own labels call its data."""
        return self.facets.dataset or self.facets.rest

    @property
    def names_a_dataset(self) -> bool:
        return bool(self.facets.dataset) or self.conditions.dataset == self.name


class ConditionReader:
    """Reads the contests of one table."""

    def __init__(
        self,
        context: PaperContext,
        around: TableContext,
        contests: Sequence[Contest],
        facets: Sequence[Facets],
    ) -> None:
        self._context = context
        self._around = around
        self._headers = Headers(contests, context.labels)
        self._datasets = TableDatasets(context, around, facets, self._headers)
        self._metrics = TableMetrics(context, around, facets, self._headers)

    def read(self, contest: Contest, facets: Facets) -> Conditions:
        dataset, cue, setting = self._datasets.of_contest(contest, facets)
        found = Conditions(dataset=dataset, setting=setting or None, cues={"dataset": cue})
        found.split, found.cues["split"] = (facets.split, LABEL) if facets.split else self._split
        usual, labelled = usual_metric(found.dataset), self._metrics.labelled
        is_scored_otherwise = usual and labelled and not any(_is_alike(usual, each) for each in labelled)
        if is_scored_otherwise and not found.dataset_is_stated:
            found.dataset = None
        found.metric, found.cues["metric"] = self._metrics.of_contest(contest, facets, found.dataset)
        if found.setting and found.metric and found.metric.name.startswith("R@"):
            found.setting = AT_RANK.sub("", found.setting).strip() or None
        if found.setting and found.rule_for("metric") == Rule.DEFINITION:
            header = self._metrics.header_of(contest, found.dataset)
            rest = header.rest if header else ""
            found.setting = " ".join(found.setting.replace(rest, "", 1).split()) or None
        found.higher_is_better, found.cues["higher_is_better"] = self._direction(
            contest, facets, found.metric
        )
        numbers = [entry.number for entry in contest.entries if not entry.number.signed]
        percent = (
            facets.percent or any(number.unit == "%" for number in numbers) or "%" in self._around.opening
        )
        found.scale = scale_of([number.value for number in numbers], found.metric, percent=percent)
        return found

    @cached_property
    def _split(self) -> tuple[Split | None, Decision | None]:
        for cue, splits in self._around.naming(_splits_in):
            return (
                (splits[0], cue)
                if len(splits) == 1
                else (None, Decision(Rule.CONFLICT, "both dev and test are named"))
            )
        return None, None

    def _direction(
        self, contest: Contest, facets: Facets, metric: Metric | None
    ) -> tuple[bool | None, Decision]:
        if facets.higher_is_better is not None:
            return facets.higher_is_better, Decision(Rule.LABEL, "an arrow in the label")
        if (stated := stated_direction(" ".join(contest.labels), "")) is not None:
            return stated, LABEL
        if metric and facets.metric:
            return metric.higher_is_better, BY_METRIC
        name = f"{facets.rest} {metric.name}" if metric and not metric.family else facets.rest
        if (stated := stated_direction(self._around.caption, name)) is not None:
            return stated, CAPTION
        if metric and (metric.id or metric.family):
            return metric.higher_is_better, BY_METRIC
        if metric and (said := direction_in_prose(metric.name, self._context)) is not None:
            return said, Decision(Rule.PROSE, "a sentence about the metric")
        shown = direction_of_bold(contest)
        implied = metric.higher_is_better if metric else None
        if implied is None and has("fault_label", facets.rest):
            implied = unlisted_metric(facets.rest).higher_is_better
        # Of two scores, authors may set their own in bold though it lost.
        if implied is None or (shown is not None and len(contest.entries) >= _FEWEST_TO_TURN):
            return shown, BY_BOLD
        return implied, Decision(Rule.LABEL, "the words of the metric’s name")


def share_among_columns(scored: Sequence[Scored]) -> None:
    """Complete and correct each column of a table by the others."""
    parts = [each.conditions for each in scored if not is_summary(each.facets)]
    _share_accuracy(parts)
    metrics = {each.metric for each in parts}
    for _, facets, found in scored:
        if found.metric is None and is_summary(facets) and len(metrics) == 1 and len(parts) > 1:
            found.metric, found.cues["metric"] = parts[0].metric, _BY_NEIGHBOURS
            found.higher_is_better, found.scale = parts[0].higher_is_better, parts[0].scale
            found.cues["higher_is_better"] = _BY_NEIGHBOURS
    for metric in metrics - {None}:
        _turn_by_bold([each for each in scored if each.conditions.metric == metric])
    if {each.conditions.higher_is_better for each in scored} - {None} == {True}:
        for _, _, found in scored:
            if found.higher_is_better is None:
                found.higher_is_better, found.cues["higher_is_better"] = True, _BY_NEIGHBOURS


def _share_accuracy(parts: Sequence[Conditions]) -> None:
    """An unlisted benchmark, among several that are all scored by accuracy without saying so, is too."""
    known = [each for each in parts if each.metric]
    is_usual = all(each.rule_for("metric") == Rule.REGISTRY and each.metric == _ACCURACY for each in known)
    if is_usual and len({each.dataset for each in known}) > 2:
        for found in parts:
            if (
                found.metric is None
                and found.dataset
                and not benchmark_id(found.dataset)
                and found.higher_is_better is not False
            ):
                found.metric, found.cues["metric"] = _ACCURACY._replace(family=None), _BY_NEIGHBOURS


def _turn_by_bold(scored: Sequence[Scored]) -> None:
    """An attack wants a low accuracy, and shows it by setting the lowest of every column in bold."""
    assumed = [each for each in scored if each.conditions.cues["higher_is_better"] == BY_METRIC]
    if len(assumed) < _FEWEST_TO_TURN:
        return
    shown = [
        direction_of_bold(each.contest) for each in assumed if len(each.contest.entries) >= _FEWEST_TO_TURN
    ]
    usual = assumed[0].conditions.higher_is_better
    if usual not in shown and shown.count(not usual) >= max(_FEWEST_TO_TURN, len(assumed) / 2):
        for _, _, found in assumed:
            found.higher_is_better, found.cues["higher_is_better"] = not usual, BY_BOLD


def _is_alike(usual: Metric, other: Metric) -> bool:
    return usual.name in other.name or (usual.kind is not None and usual.kind == other.kind)


def _splits_in(text: str) -> list[Split]:
    text = _TUNING.sub(" ", text)
    return [split for split, pattern in ((Split.DEV, _DEV), (Split.TEST, _TEST)) if pattern.search(text)]
