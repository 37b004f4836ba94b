"""The width of a gain's null distribution: σ = k·u, where u follows from the two scores and n.

Across real pairs of systems, log k varies little within a family of metrics. benchmarks/noise.py fits it.
"""

import json
import re
from collections.abc import Iterable
from enum import auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from sigaudit.analysis.noise.units import (
    BATCHES,
    GROUPS,
    NEGATIVES,
    PARTS_OF_CASES,
    PARTS_OF_WORDS,
    POSITIVES,
    QUERIES,
    UTTERANCES,
    WORDS,
)
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.registry.metrics import Metric, MetricKind
from sigaudit.corpus.terms import Term

QUANTILES = (0.025, 0.15, 0.5, 0.85, 0.975)
_BY_KIND = {
    MetricKind.ACCURACY: ("accuracy",),
    MetricKind.AUROC: ("auroc",),
    MetricKind.BLEU: ("bleu",),
    MetricKind.CHRF: ("chrf",),
    MetricKind.ROUGE: ("rouge",),
    MetricKind.CORRELATION: ("correlation",),
    MetricKind.RANKING: ("ranking", "mrr"),
}
_BY_ID = {
    "mrr": ("mrr",),
    "win-rate": ("win_rate",),
    "wer": ("wer",),
    "auprc": ("auprc",),
    # Dice or IoU of one class varies too much from organ to organ to be predicted.
    "miou": ("mean_overlap",),
    "mdice": ("mean_overlap",),
    "macro-f1": ("macro_f1",),
    "micro-f1": ("accuracy", "span_f1"),
    "weighted-f1": ("accuracy", "macro_f1"),
}
_AT_RANK = re.compile(r"r\d*|p|map|mrr|ndcg|f1")
_BY_POSITIVES = {
    MetricKind.F_SCORE: "binary_f1_positives",
    MetricKind.POSITIVES: "binary_pr_positives",
    MetricKind.NEGATIVES: "binary_pr_positives",  # recall, with the classes swapped
    MetricKind.AUROC: "auroc_positives",
}
_BY_TEXTS = {"bleu", "chrf", "rouge", "span_f1", "token_f1"}  # fitted to counts of sentences or longer texts


class Likelihood(Term):
    """What a paired test on the items would probably find. It is one of the inputs to a gain's answer."""

    LIKELY_REAL = auto()
    OPEN = auto()
    LIKELY_NOISE = auto()  # a paired test would probably fail, which does not show that there is no effect


class Widths(NamedTuple):
    """Quantiles of k, as in QUANTILES."""

    least: float
    narrow: float
    typical: float
    wide: float
    most: float


def readings(metric: Metric, unit: str | None) -> tuple[str, ...]:
    """The families that a metric could belong to. None of them, if its noise cannot be predicted."""
    if metric.kind in _BY_POSITIVES and (counted_class(metric) or unit == POSITIVES):
        return (_BY_POSITIVES[metric.kind],)
    stem, _, cutoff = (metric.id or "").partition("@")
    if stem == "map" and unit not in QUERIES:
        return ()  # in detection it is a mean over classes, not over items
    if cutoff and metric.kind == MetricKind.RANKING and not _AT_RANK.fullmatch(stem):
        return ()  # the 0.5 of AP@0.5 is an overlap, not a rank
    if cutoff and stem == "pass":
        return ("pass_at_k",)
    if cutoff and stem == "r":
        return ("accuracy", "ranking", "mrr")  # with one right answer, each query is a hit or a miss
    if metric.id in _BY_ID:
        return _BY_ID[metric.id]
    if metric.kind == MetricKind.F_SCORE:
        return ("token_f1",) if unit == "questions" else ("macro_f1", "binary_f1", "span_f1", "token_f1")
    if metric.kind == MetricKind.ATTACHMENT:
        by_unit = {"sentences": ("attachment",), **dict.fromkeys(WORDS, ("attachment_tokens",))}
        return by_unit.get(unit or "", ("attachment", "attachment_tokens"))
    return _BY_KIND.get(metric.kind, ()) if metric.kind else ()


def counted_class(metric: Metric) -> str | None:
    """The unit that n must have, for a metric that rests on the items of one class."""
    if metric.kind == MetricKind.NEGATIVES:
        return NEGATIVES
    return POSITIVES if metric.kind == MetricKind.POSITIVES else None


def counts_items(metric: Metric, unit: str | None) -> bool:
    """Whether a size in this unit counts what the metric is averaged over."""
    if counted := counted_class(metric):
        return unit == counted
    if unit in (POSITIVES, NEGATIVES):
        return unit == POSITIVES and metric.kind in _BY_POSITIVES
    if metric.id == "wer":
        return not unit or unit in UTTERANCES
    if readings(metric, unit) == ("mean_overlap",):
        return unit not in PARTS_OF_CASES
    if unit in PARTS_OF_WORDS and metric.kind == MetricKind.ATTACHMENT:
        return False
    if unit in (*WORDS, *PARTS_OF_WORDS):
        return _BY_TEXTS.isdisjoint(readings(metric, unit))
    return not counts_groups(metric, unit)


def counts_groups(metric: Metric, unit: str | None) -> bool:
    """Whether each thing that n counts holds many scored items, as a dialogue or a few-shot episode does."""
    is_batched = metric.id in ("accuracy", "top-1-accuracy") or metric.kind == MetricKind.ROUGE
    return unit in GROUPS or (unit in BATCHES and is_batched)


def widths_of(families: Iterable[str]) -> Widths:
    """Widths that hold for every one of the readings."""
    table = np.array([_constants()[family]["k"] for family in families])
    low, high = table.min(axis=0), table.max(axis=0)
    return Widths(low[0], low[1], float(np.median(table[:, 2])), high[3], high[4])


def item_deviation(system: Floats, baseline: Floats, is_correlation: np.ndarray | bool) -> Floats:
    """u for one item, from scores out of 1: the deviation of their difference, were they independent."""
    shares = system * (1 - system) + baseline * (1 - baseline)
    variance = np.where(is_correlation, (1 - system**2) ** 2 + (1 - baseline**2) ** 2, shares)
    return np.asarray(np.sqrt(np.maximum(variance, 0)))


def greatest_deviation(system: Floats, baseline: Floats) -> Floats:
    """The most that the difference of two scores from 0 to 1 can vary by item, given their means.

    Its square is at most its size, which is at most the scores' sum, and the sum of their shortfalls.
    """
    total = system + baseline
    return np.asarray(np.sqrt(np.maximum(np.minimum(total, 2 - total) - (system - baseline) ** 2, 0)))


def duel_width(system: Floats, baseline: Floats) -> Floats:
    """k for two shares of the same contests, in which one system's win is the other's loss."""
    variance = system + baseline - (system - baseline) ** 2
    return np.asarray(
        np.sqrt(np.maximum(variance, 0)) / np.maximum(item_deviation(system, baseline, False), 1e-9)
    )


def likelihood(least_gain: Floats, most_gain: Floats, u: Floats, narrow: Floats, wide: Floats) -> np.ndarray:
    """Each answer takes the rounding that is least kind to it."""
    cases = [(least_gain >= Z_95 * wide * u) & (least_gain > 0), most_gain <= Z_95 * narrow * u]
    return np.select(cases, [Likelihood.LIKELY_REAL, Likelihood.LIKELY_NOISE], Likelihood.OPEN)


def size_needed(least_gain: Floats, deviation: Floats, wide: Floats, is_count: np.ndarray) -> Floats:
    """The least n at which `likelihood` answers likely real. NaN where the gain may be all rounding."""
    gain, reach = np.where(least_gain > 0, least_gain, np.nan), Z_95 * wide
    # The root in √n of gain − is_count / n = reach · deviation / √n.
    root = (reach * deviation + np.sqrt((reach * deviation) ** 2 + 4 * gain * is_count)) / (2 * gain)
    return np.asarray(np.floor(np.maximum(root**2, (reach + is_count) / gain)) + 1)  # as u is at least 1 / n


@cache
def _constants() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads((files(__package__) / "constants.json").read_text("utf-8"))["families"])
