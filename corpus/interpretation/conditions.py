"""A measure's conditions as columns of `scores`, completed by the registry."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET

from sigaudit.corpus.interpretation.measures import given
from sigaudit.corpus.interpretation.model import Measure, Spread
from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.records.scores import PrintedNumber
from sigaudit.corpus.registry.benchmarks import benchmark_id, benchmark_key
from sigaudit.corpus.registry.metrics import find_metrics, look_up_metric, metric_key, scale_of
from sigaudit.corpus.terms import MetricFamily, SizeSource, SpreadKind

OF_CONTEST = frozenset(
    (
        *("dataset", "benchmark_id", "split", "setting", "domain", "n", "n_unit", "n_source"),
        *("metric", "metric_id", "metric_family", "higher_is_better", "scale"),
        *("table_runs", "averaged", "spread_kind", "confidence", "prominence"),
    )
)
SPREAD_KINDS: dict[Spread, SpreadKind] = {
    "sd": SpreadKind.SD,
    "se": SpreadKind.SE,
    "ci": SpreadKind.CI95,
    "bootstrap": SpreadKind.BOOTSTRAP,
}
_COLUMNS = {
    "higher": "higher_is_better",
    "family": "metric_family",
    "runs": "table_runs",
    "spread": "spread_kind",
}
_EXPLAINED = ("kind", "dataset", "metric", "higher_is_better", "split", "domain", "n", "table_runs")
_PEOPLE = (Rule.CORRECTION, Rule.ANSWER)
_BY_METRIC = Decision(Rule.REGISTRY, "the metric")


def contest_columns(
    measure: Measure,
    below: Mapping[str, Any],
    reasons: Mapping[str, Decision],
    numbers: Sequence[PrintedNumber],
    source: Decision,
) -> tuple[dict[str, Any], dict[str, Decision]]:
    """The columns and their reasons, once a measure is laid over those that an earlier interpreter gave."""
    said = _as_columns(measure)
    columns, why = dict(below), dict(reasons)
    if "metric" not in said and "metric" not in below and (printed := _printed_metric(numbers)):
        said["metric"] = printed
    if "dataset" in said:
        _rename_dataset(columns, why, said["dataset"], source)
    if "metric_family" in said and (name := said.get("metric")):  # the interpreter has looked it up itself
        listed = look_up_metric(name).id
        columns["metric_id"] = listed if listed == metric_key(name) else None
    elif "metric" in said:
        _rename_metric(columns, why, said["metric"], numbers)
    if "n" in said:
        columns |= {"n_source": None} if said["n"] else {"n_source": None, "n_unit": None}
    if said.get("table_runs") and "averaged" not in said:
        columns["averaged"] = said["table_runs"] > 1
    columns |= said
    if columns.get("table_runs") == 1:
        columns["table_runs"] = None
    for name in said.keys() & _EXPLAINED:
        why.pop(name, None)
    why |= {
        name: source
        for name in _EXPLAINED
        if name in said and (said[name] is not None or source.rule in _PEOPLE)
    }
    return columns, why | (measure.why or {})


def _as_columns(measure: Measure) -> dict[str, Any]:
    said = {_COLUMNS.get(name, name): value for name, value in given(measure).items()}
    if "spread_kind" in said:
        said["spread_kind"] = SPREAD_KINDS.get(said["spread_kind"])
    if measure.prominence is not UNSET:
        said["prominence"] = measure.prominence
    return {name: value for name, value in said.items() if name in OF_CONTEST or name == "kind"}


def _printed_metric(numbers: Sequence[PrintedNumber]) -> str | None:
    """The listed metric in the header that all the numbers share."""
    headers = {number.column_label for number in numbers}
    found = find_metrics(headers.pop(), in_label=True) if len(headers) == 1 else []
    return found[0].meaning.name if len(found) == 1 else None


def _rename_dataset(
    columns: dict[str, Any], why: dict[str, Decision], name: str | None, source: Decision
) -> None:
    """Other data end the catalogue's size for the old name. In an answer they end any size found for it."""
    earlier = columns.get("dataset")
    is_tied = source.rule == Rule.ANSWER or columns.get("n_source") == SizeSource.CATALOGUE
    if is_tied and earlier and benchmark_key(earlier) != benchmark_key(name or ""):
        columns |= {"n": None, "n_unit": None, "n_source": None}
        why.pop("n", None)
    if name and columns.get("setting") == name:
        columns["setting"] = None
    columns["benchmark_id"] = benchmark_id(name) if name else None


def _rename_metric(
    columns: dict[str, Any], why: dict[str, Decision], name: str | None, numbers: Sequence[PrintedNumber]
) -> None:
    """A new metric brings its own family, scale and direction. An unlisted one has none of them."""
    metric, earlier = look_up_metric(name or ""), columns.get("metric")
    is_same = bool(name and earlier) and metric_key(name or "") == metric_key(earlier or "")
    if is_same and not metric.family:
        return
    percent = columns.get("scale") == 100 or any("%" in (one.unit or one.column_label) for one in numbers)
    scale = scale_of([one.value for one in numbers if not one.signed], metric, percent=percent)
    is_countable = metric.family != MetricFamily.PROPORTION or scale is not None
    columns |= {
        "metric_id": metric.id,
        "metric_family": metric.family if is_countable else None,
        "scale": scale,
    }
    direction = why.get("higher_is_better")
    if not (direction and (is_same or direction.rule in _PEOPLE)):
        columns["higher_is_better"] = metric.higher_is_better
        why.pop("higher_is_better", None)
        if metric.higher_is_better is not None:
            why["higher_is_better"] = _BY_METRIC
