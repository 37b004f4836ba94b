"""Plain reasons why a size cannot be a contest's. Such a size is never offered to the model."""

import re
from collections.abc import Sequence

from sigaudit.corpus.registry.benchmarks import Benchmark, usual_metric
from sigaudit.corpus.registry.metrics import MetricKind
from sigaudit.corpus.terms import MetricFamily, Split
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext
from sigaudit.extract.interpreters.builtin.measures.contests import Contest
from sigaudit.extract.interpreters.builtin.sizes.counts import SPLITS, Count, unit_rank
from sigaudit.extract.interpreters.builtin.sizes.ties import is_beside
from sigaudit.extract.language.patterns import has

_SIDE_STUDY = re.compile(r"error analysis|analy[sz]e the errors|judges|annotators|raters|human eval|manual")
_BY_PEOPLE = re.compile(r"(?i)human|manual|judges|annotat|rat(?:ers|ing)|user study|error analysis")
_BY_TOKEN = re.compile(r"(?i)tagg(?:er|ing)|part.of.speech")
_WITHIN_TEXTS = re.compile(r"(?i)\b(?:relation|entity|triple|mention|span)\b")
_NOT_OF_CLASSES = (MetricKind.RANKING, MetricKind.BLEU, MetricKind.ROUGE)


def is_on_a_part(contest: Contest, beside: Sequence[Contest]) -> bool:
    """Whether it is scored on some of a test set's items. `beside` are the table's others on that set."""
    subset = contest.subset
    if not subset or _is_whole(contest) or has("common_system", subset):
        return False
    is_named = has("part_label", subset) or re.search("[<>≤≥]", subset.replace("->", ""))
    is_one_of_many = len({one.subset for one in beside}) > 4 and re.fullmatch("[a-z ]+", subset)
    return bool(is_named or is_one_of_many) or any(map(_is_whole, beside))


def is_other_count(count: Count, contest: Contest, context: PaperContext) -> bool:
    """Whether it counts another split, a side study's sample, or what holds several scored items each."""
    metric, opening = contest.metric, contest.sheet.around.opening
    if count.split >= 0 and {SPLITS[count.split], contest.split} == {Split.DEV, Split.TEST}:
        return True
    if is_of_a_side_study(count) and not is_judged_by_people(contest):
        return not is_beside(count, contest)
    if count.unit == "pairs" and metric and metric.kind == MetricKind.RANKING:
        return True
    if count.unit in ("documents", "docs"):
        return bool(_WITHIN_TEXTS.search(f"{opening} {contest.subset}"))
    if not metric or metric.family != MetricFamily.PROPORTION:
        return False
    if count.unit == "sentences":
        return bool(_BY_TOKEN.search(context.document.title or ""))
    return unit_rank(count.unit) == 2 and count.unit not in ("videos", "tokens")


def is_of_a_side_study(count: Count) -> bool:
    return bool(count.sentence and _SIDE_STUDY.search(count.sentence.lower))


def is_judged_by_people(contest: Contest) -> bool:
    return bool(_BY_PEOPLE.search(" ".join((contest.sheet.around.opening, *contest.labels))))


def is_other_entry(entry: Benchmark, contest: Contest, context: PaperContext) -> bool:
    """Whether the paper means other items by a listed benchmark's name."""
    usual, metric = usual_metric(entry.dataset), contest.metric
    is_other_task = usual and metric and usual.kind == MetricKind.ACCURACY and metric.kind in _NOT_OF_CLASSES
    # A development set stands in for a hidden test set only if it is small, and no server scored the paper.
    stands_in = entry.split == Split.DEV and contest.split != Split.DEV and not entry.usual
    return bool(
        (is_other_task and entry.unit != "images")
        or (stands_in and (entry.n > 50_000 or context.mentions.count("leaderboard", "test server")))
        or re.search(r"(?i)sub-?sets?\b|sampled", contest.sheet.around.opening)
        or context.mentions.count("unseen classes", "novel classes") >= 5
        or context.mentions.count(*(f"randomly {verb} {entry.dataset}" for verb in ("split", "divide")))
        or (entry.unit == "nodes" and context.tested_shares)
    )


def _is_whole(contest: Contest) -> bool:
    return contest.facets.mean or has("whole_set", contest.subset)
