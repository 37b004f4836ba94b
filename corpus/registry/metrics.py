"""Metrics: their names, families and directions."""

import re
from collections.abc import Sequence
from enum import auto
from functools import cache, lru_cache
from typing import NamedTuple

from sigaudit.corpus.registry.lexicon import Found, Lexicon, data_file, slug
from sigaudit.corpus.terms import MetricFamily, Term

_CUTOFF = re.compile(r"\d{0,3}\s*@\s*(?:0?\.\d+|\d+|[kKN]\b)")
# Initials that are a metric only with a cut-off: H@10, pass@1.
_NEED_CUTOFF = {"Hits", "Pass"}


# A "fitting error" or an "angular error" is no share of items.
_OTHER_ERROR = re.compile(
    r"(?i)\b(?!(?:test|train|val|dev|top|class|predict|av|mean|overall|total|clean|robust)\w* $)[a-z]{4,} $"
)


class MetricKind(Term):
    """How a metric is computed. Metrics of one kind vary alike from one test set to another."""

    ACCURACY = auto()  # each item is right or wrong
    F_SCORE = auto()
    POSITIVES = auto()  # a share of the positive items only, such as recall
    NEGATIVES = auto()  # a share of the negative items only, such as specificity
    AUROC = auto()
    BLEU = auto()
    CHRF = auto()
    ROUGE = auto()
    ATTACHMENT = auto()
    CORRELATION = auto()
    RANKING = auto()  # a mean over queries, such as MRR


class Metric(NamedTuple):
    """A metric that a paper names. One that the registry does not list has only its name."""

    name: str
    family: MetricFamily | None = None
    higher_is_better: bool | None = None
    kind: MetricKind | None = None
    id: str | None = None

    @property
    def range(self) -> tuple[float, float] | None:
        """Its least and greatest value, with a full score as 1."""
        if self.kind == MetricKind.CORRELATION:
            return -1.0, 1.0
        return (0.0, 1.0) if self.family in (MetricFamily.PROPORTION, MetricFamily.BOUNDED) else None


@cache
def metric_named(name: str) -> Metric:
    """The metric with this heading in metrics.toml."""
    entry = data_file("metrics")["metrics"][name]
    kind = MetricKind(entry["kind"]) if "kind" in entry else None
    return Metric(name, MetricFamily(entry["family"]), not entry.get("lower", False), kind, slug(name))


@lru_cache(maxsize=4096)
def look_up_metric(name: str) -> Metric:
    """The metric that a person means by a name, such as "acc." or "test_f1".

    A name in which metrics disagree, such as "accuracy loss", is unknown.
    """
    if name in data_file("metrics")["metrics"]:
        return metric_named(name)
    spellings = (name, name.upper(), name.replace("_", " "), name.upper().replace("_", " "))
    found = next(filter(None, (find_metrics(spelling, in_label=True) for spelling in spellings)), [])
    metrics = {each.meaning for each in found}
    if len(metrics) == 1:
        return metrics.pop()
    traits = {(metric.family, metric.higher_is_better) for metric in metrics}
    return Metric(name, *traits.pop()) if len(traits) == 1 else Metric(name)


def metric_key(name: str) -> str:
    """The same for every spelling of a metric, whether or not the registry lists it."""
    metric = look_up_metric(name)
    is_whole_name = any(each.end - each.start == len(name) for each in find_metrics(name, in_label=True))
    return metric.id if metric.id and (is_whole_name or name == metric.name) else slug(name)


@lru_cache(maxsize=2048)
def find_metrics(text: str, *, in_label: bool = False) -> list[Found[Metric]]:
    """The metrics that a text names. Short forms, such as P and R, count only in a table's labels."""
    metrics = []
    for metric, start, end in _lexicon(in_label).find(text):
        if cutoff := _CUTOFF.match(text, end):
            metrics.append(Found(_at_cutoff(metric, cutoff[0].replace(" ", "")), start, cutoff.end()))
        elif metric.name in _NEED_CUTOFF and end - start < 5:
            continue
        elif text[start:end].lower() == "error" and (kind := _OTHER_ERROR.search(text, 0, start)):
            metrics.append(
                Found(Metric(text[kind.start() : end], MetricFamily.OTHER, False), kind.start(), end)
            )
        elif not _is_abbreviation(text, start, end) or _stands_apart(text, start, end):
            metrics.append(Found(metric, start, end))
    return metrics


def completed_by(metric: Metric, inner: str) -> Metric | None:
    """The 2 under "ROUGE" and the 10 under "Hits@N" are part of the metric's name."""
    if not (ending := re.fullmatch(r"@? ?(\d+|L|SU4)", inner)):
        return None
    stem = re.sub(r"@[kKN]$", "", metric.name)
    spelt = (
        f"{stem}@{ending[1]}"
        if stem != metric.name or stem in _NEED_CUTOFF or "@" in inner
        else f"{stem}-{ending[1]}"
    )
    return next(
        (found.meaning for found in find_metrics(spelt, in_label=True) if found.end == len(spelt)), None
    )


def _at_cutoff(metric: Metric, cutoff: str) -> Metric:
    short = {"Precision": "P", "Recall": "R"}.get(metric.name, metric.name)
    if short.startswith("ROUGE-"):
        short = "R" + short[-1]  # recall among so many candidates: R2@1
    family = MetricFamily.PROPORTION if short + cutoff == "P@1" else MetricFamily.BOUNDED
    is_hit = family == MetricFamily.PROPORTION or metric.kind == MetricKind.ACCURACY
    kind = MetricKind.ACCURACY if is_hit else MetricKind.RANKING
    return Metric(short + cutoff, family, True, kind, slug(short + cutoff))


def _is_abbreviation(text: str, start: int, end: int) -> bool:
    name = text[start:end]
    if len(name) == 3 and re.match(r"-[a-z]{4}", text[end:]):
        return True  # Pre-trained
    return (
        name.isalpha()
        and name != "EM"
        and (len(name) <= 2 or (len(name) == 3 and text[end : end + 1] == "."))
    )


def _stands_apart(text: str, start: int, end: int) -> bool:
    """The R of "R-net" and the RL of "Lark-RL" are not metrics."""
    return not re.search(r"\w[-.]?$", text[max(start - 2, 0) : start]) and not re.match(
        r"[-.]?\w", text[end:]
    )


@cache
def _lexicon(in_label: bool) -> Lexicon[Metric]:
    lexicon: Lexicon[Metric] = Lexicon()
    for name, entry in data_file("metrics")["metrics"].items():
        metric = metric_named(name)
        for phrase in entry.get("names", ()):
            lexicon.add(phrase, metric)
        for phrase in entry.get("exact", ()):
            lexicon.add(phrase, metric, exact=not in_label or len(phrase) > 3)
        for phrase in entry.get("headers", ()) if in_label else ():
            lexicon.add(phrase, metric, exact=len(phrase) <= 3 and (len(phrase) == 1 or not phrase.islower()))
    return lexicon


def scale_of(values: Sequence[float], metric: Metric | None, *, percent: bool) -> float | None:
    """The value of a full score. An error rate of 0.4 could be on either scale."""
    if not values or min(values) < 0 or max(values) > 100:
        return None
    if metric is None or metric.family == MetricFamily.OTHER:
        return 100.0 if percent and max(values) > 1 else None
    if max(values) > 1:
        return 100.0
    if metric.higher_is_better is False:
        return 100.0 if percent else None
    return None if percent and max(values) < 0.3 else 1.0
