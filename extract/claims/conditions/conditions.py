"""The data set, metric and split of a contest: from its labels, else the caption, else the prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.benchmarks import usual_metric, usual_pair
from sigaudit.corpus.registry.metrics import Metric, completed_by, find_metrics, look_up_metric, scale_of
from sigaudit.corpus.terms import Domain, MetricFamily, Split
from sigaudit.extract.claims.conditions.datasets import find_language_pair
from sigaudit.extract.claims.conditions.metrics import metric_of_task, stated_direction, top_k_as_meant
from sigaudit.extract.claims.conditions.prose_clues import (
    is_called_a_metric,
    metric_defined_as,
    metric_in_discussion,
    metrics_paired_with,
    named_with_score,
)
from sigaudit.extract.claims.conditions.table_datasets import TableDatasets
from sigaudit.extract.claims.language.patterns import has
from sigaudit.extract.claims.roles.names import is_name_like
from sigaudit.extract.claims.scores.context import (
    CAPTION,
    LABEL,
    QUOTATION,
    PaperContext,
    TableContext,
)
from sigaudit.extract.claims.scores.labels import Facets
from sigaudit.extract.claims.scores.layout import Contest

DEFINITION = Decision(Rule.DEFINITION, "the paper’s definition of the label")
USUAL = Decision(Rule.REGISTRY, "the data set’s usual metric")
UNLISTED = Decision(Rule.DEFINITION, "a label with an arrow, or one that the prose calls a metric")
BY_BOLD = Decision(Rule.NOTATION, "which score is in bold")
BY_METRIC = Decision(Rule.REGISTRY, "the metric")
_ABOUT_THE_TABLE = (Rule.LABEL, Rule.CAPTION, Rule.REFERENCE, Rule.QUOTATION, Rule.HEADING, Rule.PARAGRAPH)
_SET = (
    r"(?:[- ](?:sets?|splits?|data|portions?|partitions?|results?|accurac\w+|performance|scores?|F1|errors?))"
)
_DEV = re.compile(rf"\b(?:dev\b|(?:development|validation|val)(?:{_SET}| and test|/))", re.IGNORECASE)
_TEST = re.compile(
    rf"(?<![\w-])(?:test(?:ing)?{_SET}|(?<=on )test\b|(?<=\()test\)|held.out|leaderboard)", re.IGNORECASE
)
_AT_RANK = re.compile(r"(?<!\w)(?:R|[Rr]ank)[- ]?(1|5|10|20)(?![\d.])")  # in retrieval
_TUNING = re.compile(
    r"(?i)\b(?:tun(?:ed|ing)|select(?:ed|ion)|chosen|early.stop\w*|best|highest)\b[^.;]{0,45}?(?:dev|val)\w*"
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

    def __init__(self, context: PaperContext, around: TableContext, facets: Sequence[Facets]) -> None:
        self._context = context
        self._around = around
        self._datasets = TableDatasets(context, around, facets)
        self._has_several_datasets = len({each.dataset for each in facets if each.dataset}) > 2
        self._lists_several = len({each.dataset or each.rest for each in facets}) > 2
        self._has_unknown_labels = all(each.rest for each in facets)
        self._labelled_metrics = {each.metric for each in facets if each.metric}
        self._could_be_rouge = any(each.id in ("rouge-2", "rouge-l") for each in self._labelled_metrics)

    def read(self, contest: Contest, facets: Facets) -> Conditions:
        dataset, cue, setting = self._datasets.of_contest(contest, facets)
        found = Conditions(dataset=dataset, setting=setting or None, cues={"dataset": cue})
        found.split, found.cues["split"] = (facets.split, LABEL) if facets.split else self._split
        usual = usual_metric(found.dataset)
        if (
            not found.dataset_is_stated
            and usual
            and self._labelled_metrics
            and not any(usual.name in each.name for each in self._labelled_metrics)
        ):
            found.dataset = None
        found.metric, found.cues["metric"] = self._metric(contest, facets, found.dataset)
        if found.setting and found.metric and found.metric.name.startswith("R@"):
            found.setting = _AT_RANK.sub("", found.setting).strip() or None
        if found.setting and found.rule_for("metric") == Rule.DEFINITION:
            found.setting = (
                found.setting.removesuffix(self._context.labels.read(contest.labels[-1]).rest).strip() or None
            )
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

    def _metric(
        self, contest: Contest, facets: Facets, dataset: str | None
    ) -> tuple[Metric | None, Decision | None]:
        short = contest.labels[-1] if contest.labels and len(contest.labels[-1]) <= 5 else ""
        # With no precision or F1 beside it, R is as likely to be ROUGE as recall.
        is_lone_initial = short in ("P", "R") and len(self._labelled_metrics) == 1
        is_unknown = is_lone_initial or (short and facets.metric is None and facets.rest.endswith(short))
        if is_unknown and (defined := metric_defined_as(short, (self._around.caption, self._context.text))):
            return defined, DEFINITION
        if is_lone_initial:
            return None, None
        rank = _AT_RANK.search(contest.labels[-1]) if contest.labels else None
        if rank and "rouge" not in self._context.text.lower() and not self._could_be_rouge:
            return look_up_metric(f"R@{rank[1]}"), LABEL
        if facets.metric:
            return top_k_as_meant(facets.metric, " ".join(contest.labels), self._around.opening), LABEL
        innermost = self._context.labels.read(contest.labels[-1]).rest if contest.labels else ""
        is_arrowed = any(arrow in "".join(contest.labels[-1:]) for arrow in "↑↓") and not self._metrics[1]
        if (
            innermost
            and innermost != dataset
            and (is_arrowed or is_called_a_metric(innermost, self._context))
        ):
            return Metric(innermost), UNLISTED
        return self._unlabelled_metric(contest, facets, dataset)

    def _unlabelled_metric(
        self, contest: Contest, facets: Facets, dataset: str | None
    ) -> tuple[Metric | None, Decision | None]:
        cue, metrics = self._metrics
        paired = metrics_paired_with(self._around.caption, facets, self._context)
        if len(paired) == 1:
            return paired[0], CAPTION
        if (parts := _parts(contest)) > 1 and contest.unnamed:
            for source, listed in ((CAPTION, paired), (cue, metrics), (USUAL, usual_pair(dataset))):
                if len(listed) == parts:
                    return listed[contest.part], source
        usual = usual_metric(facets.dataset)
        if usual and usual.family == MetricFamily.OTHER and self._has_several_datasets:
            return usual, USUAL
        if len(metrics) == 1 and (completed := completed_by(metrics[0], "".join(contest.labels[-1:]))):
            return completed, cue
        if len(metrics) == 1 and not (self._labelled_metrics and (cue != CAPTION or facets.rest)):
            return metrics[0], cue
        if (
            facets.split == Split.TEST
            and not facets.rest
            and not facets.dataset
            and len(self._labelled_metrics) == 1
        ):
            return next(iter(self._labelled_metrics)), Decision(Rule.LABEL, "the label of another split")
        # Beside columns that are metrics, a header that is not understood is probably one too.
        is_unexplained = bool(contest.labels and self._context.labels.read(contest.labels[-1]).rest)
        if self._labelled_metrics and (is_unexplained or not facets.dataset or usual):
            return self._named_by_header(contest, facets, dataset)
        return self._metric_of_prose(contest, dataset)

    def _metric_of_prose(
        self, contest: Contest, dataset: str | None
    ) -> tuple[Metric | None, Decision | None]:
        (metric, cue), metrics = self._presumed_metric(contest, dataset), self._metrics[1]
        # A loss or a perplexity that the prose mentions does not turn a table of benchmarks upside down.
        if (
            metric
            and metric.higher_is_better is False
            and cue != USUAL
            and self._lists_several
            and not metrics
        ):
            metric, cue = usual_metric(dataset), USUAL
        if metric is None and self._lists_several and not metrics and not self._labelled_metrics:
            main = self._context.main_metric
            if main and main.higher_is_better and _looks_like(contest, main):
                return _uncounted(main), Decision(Rule.PROSE, "the paper’s main metric")
        return metric, cue

    def _named_by_header(
        self, contest: Contest, facets: Facets, dataset: str | None
    ) -> tuple[Metric | None, Decision | None]:
        """The header of a column among metrics, if the prose uses it too; else the usual metric."""
        header = self._context.labels.read(contest.labels[-1]) if contest.labels else Facets()
        if facets.dataset and not header.rest and (usual := usual_metric(dataset)):
            return usual, USUAL
        is_name = is_name_like(header.rest) and not header.mean and header.rest != dataset
        if is_name and not facets.dataset and self._context.text.count(header.rest) > 1:
            return Metric(header.rest), UNLISTED
        return None, None

    def _presumed_metric(
        self, contest: Contest, dataset: str | None
    ) -> tuple[Metric | None, Decision | None]:
        if quoted := named_with_score(contest, self._context, find_metrics):
            return quoted, QUOTATION
        cue, metrics = self._metrics
        is_single = all(len(entry.cell.numbers) == 1 for entry in contest.entries)
        usual = usual_metric(dataset)
        if usual and is_single and (usual in metrics or (not metrics and _looks_like(contest, usual))):
            return usual, USUAL
        opening = self._around.opening
        is_special = has("part_of_test_set", opening) or has("rating_caption", opening)
        if cue == CAPTION or self._labelled_metrics or is_special or not is_single:
            return None, None
        metric, cue = self._discussed_metric
        if metric is None and not metrics and not self._has_unknown_labels:
            values = [entry.number.value for entry in contest.entries]
            about = (
                "translation" if find_language_pair(dataset or "") else opening,
                self._context.document.title or "",
            )
            metric = next(filter(None, (metric_of_task(text, values) for text in about)), None)
            cue = Decision(Rule.REGISTRY, "the task’s usual metric")
        return metric and _uncounted(metric), cue

    @cached_property
    def _discussed_metric(self) -> tuple[Metric | None, Decision | None]:
        return metric_in_discussion(self._around, self._context)

    @cached_property
    def _metrics(self) -> tuple[Decision | None, list[Metric]]:
        named = self._around.naming(
            lambda text: list(dict.fromkeys(found.meaning for found in find_metrics(text)))
        )
        return next(named, (None, []))

    def _direction(
        self, contest: Contest, facets: Facets, metric: Metric | None
    ) -> tuple[bool | None, Decision]:
        if facets.higher_is_better is not None:
            return facets.higher_is_better, Decision(Rule.LABEL, "an arrow in the label")
        if (stated := stated_direction(" ".join(contest.labels), "")) is not None:
            return stated, LABEL
        if metric and facets.metric:
            return metric.higher_is_better, BY_METRIC
        if (stated := stated_direction(self._around.caption, facets.rest)) is not None:
            return stated, CAPTION
        if metric and metric.higher_is_better is not None:
            return metric.higher_is_better, BY_METRIC
        if has("fault_label", facets.rest):
            return False, LABEL
        return _direction_of_bold(contest), BY_BOLD


def share_directions(scored: Sequence[Scored]) -> None:
    """Where higher is better in all the other columns, it is in an unknown one too."""
    known = {each.conditions.higher_is_better for each in scored} - {None}
    if known == {True}:
        for _, _, found in scored:
            if found.higher_is_better is None:
                found.higher_is_better = True
                found.cues["higher_is_better"] = Decision(Rule.POSITION, "the table’s other columns")


def _uncounted(metric: Metric) -> Metric:
    """The metric, found by too weak a cue to count items by."""
    return metric._replace(family=None) if metric.family == MetricFamily.PROPORTION else metric


def _splits_in(text: str) -> list[Split]:
    text = _TUNING.sub(" ", text)
    return [split for split, pattern in ((Split.DEV, _DEV), (Split.TEST, _TEST)) if pattern.search(text)]


def _parts(contest: Contest) -> int:
    """How many numbers its cells hold side by side."""
    cells = [entry.cell.numbers for entry in contest.entries]
    return 1 if any(numbers[-1].bracketed for numbers in cells) else max(map(len, cells))


def _looks_like(contest: Contest, metric: Metric) -> bool:
    """Small numbers where accuracy is usual are probably error rates."""
    top = max(entry.number.value for entry in contest.entries)
    return metric.name != "Accuracy" or 50 < top <= 100 or 0.5 < top <= 1


def _direction_of_bold(contest: Contest) -> bool | None:
    values = [entry.number.value for entry in contest.entries]
    bold = {entry.number.value for entry in contest.entries if entry.number.bold}
    highest, lowest = max(values) in bold, min(values) in bold
    return highest if highest != lowest else None
