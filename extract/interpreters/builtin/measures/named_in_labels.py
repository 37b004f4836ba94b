"""Which of a table's labels name a metric, and which a data set."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from sigaudit.corpus.citations import bare, is_cited
from sigaudit.corpus.registry.benchmarks import benchmark_id
from sigaudit.corpus.registry.metrics import Metric, MetricKind, completed_by, find_metrics, look_up_metric
from sigaudit.corpus.text import name_key
from sigaudit.extract.interpreters.builtin.context.labels import TRAINED_ON, Facets
from sigaudit.extract.interpreters.builtin.context.metrics import (
    initial_as_meant,
    measure_phrases,
    top_k_as_meant,
)
from sigaudit.extract.interpreters.builtin.context.paper import LABEL, PaperContext
from sigaudit.extract.interpreters.builtin.context.words import bag, shape
from sigaudit.extract.interpreters.builtin.layout.sheets import Sheet, Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet, contests_in
from sigaudit.extract.interpreters.builtin.models import Case, Chances, vector
from sigaudit.extract.language.patterns import words

NEITHER, METRIC, DATASET, BOTH = range(4)
_DECORATION = re.compile(r"(?i)[(\[][\W\s]*(?:%|[cm]?m|m?s|dB|\w+er is better)?[\W\s]*[)\]]|[↑↓⇑⇓]|\s%")
_PREFIXED = re.compile(r"[A-Z]{1,3}-[A-Za-z]{3,4}")  # FB-IoU is not IoU
_PHYSICAL_UNIT = re.compile(r"[(\[](?:[cm]?m|m?s|N|°|deg)[)\]]")  # "Acc. (cm)" is no share of items
_LONGEST_NAME = 60
_LEAST_CHANCE = 0.4


def cases(study: Study) -> list[Case]:
    context, found = study.context, []
    for sheet, contests in by_sheet(study).items():
        # A tier is the labels at one place in the contests' lists of them, counted from the inside.
        tiers: dict[int, dict[str, Contest]] = defaultdict(dict)
        for contest in contests:
            for depth, label in enumerate(reversed(contest.labels)):
                tiers[depth].setdefault(label, contest)
        around, seen = sheet.around, set()
        in_caption = [
            len(find_metrics(around.opening)),
            len(find_metrics(around.caption)),
            len(measure_phrases(around.opening)),
            len(context.datasets.names_in(around.caption)),
        ]
        for depth, tier in sorted(tiers.items()):
            flags = [_flags(context.labels.read(label)) for label in tier]
            shares = [sum(column) / len(tier) for column in zip(*flags, strict=True)]
            of_tier = [
                *shares,
                *in_caption,
                depth,
                len(tier),
                len(tiers),
                len(tier) / len(contests),
                sheet.transposed,
            ]
            siblings = bag(" ".join(tier)[:200], "beside ")
            for label, contest in ((one, its) for one, its in tier.items() if one not in seen):
                seen.add(label)
                found.append(_case(label, contest, context, of_tier, siblings))
    return found


def settle(study: Study, about: Sequence[tuple[Sheet, str]], chances: Chances) -> None:
    known = dict(zip(about, chances.tolist(), strict=True))
    for contest in contests_in(study):
        for kind, field in ((METRIC, "metric"), (DATASET, "dataset")):
            options = [
                (known[contest.sheet, one][kind] + known[contest.sheet, one][BOTH], one)
                for one in contest.labels
                if _could_name(kind, one, study.context)
            ]
            chance, label = max(reversed(options), key=lambda option: option[0], default=(0, ""))
            contest.chances[field] = chance
            if chance < _LEAST_CHANCE:
                continue
            contest.named_by.add(label)
            if kind == METRIC:
                contest.metric, contest.why["metric"] = metric_in(label, contest, study.context), LABEL
            else:
                contest.dataset, contest.why["dataset"] = dataset_in(label, study.context), LABEL


def _could_name(kind: int, label: str, context: PaperContext) -> bool:
    """A label that only gives a split, a size, a mean or the training data names nothing."""
    facets = context.labels.read(label)
    if len(plain(label)) > _LONGEST_NAME:  # the caption of a part of the table
        return bool(facets.metric if kind == METRIC else facets.dataset)
    if kind == METRIC:
        is_a_mean = words("mean_label").fullmatch(facets.rest)
        return bool(facets.metric or (facets.rest and not is_a_mean) or facets.dataset)
    is_training = label.lower().startswith(TRAINED_ON)
    return not is_training and bool(facets.dataset or facets.language_pair or facets.rest or facets.domain)


def metric_in(label: str, contest: Contest, context: PaperContext) -> Metric:
    """The metric that a label would name. A listed one has the registry's name, or its abbreviation."""
    facets, printed = context.labels.read(label), plain(label)
    if printed.rstrip("kKN").endswith("@") and contest.labels[-1].isdigit():
        return look_up_metric(printed.rstrip("kKN") + contest.labels[-1])
    if facets.metric is None:
        return Metric(printed)
    if _PHYSICAL_UNIT.search(label) and facets.metric.kind in (MetricKind.ACCURACY, MetricKind.F_SCORE):
        return Metric(bare(label).strip("↑↓ "))
    if _PREFIXED.fullmatch(printed) and facets.rest and not facets.mean:
        return Metric(printed, higher_is_better=facets.metric.higher_is_better)
    # The labels may name it together: "Top-5" under "Error", or "F1" under "ROUGE-L".
    joint = contest.facets.metric
    metric = joint if joint and joint.name.startswith(("Top-", "ROUGE-")) else facets.metric
    metric = completed_by(metric, contest.labels[-1]) or metric
    metric = top_k_as_meant(metric, " ".join(contest.labels), contest.sheet.around.opening)
    metric = initial_as_meant(metric, printed, context.metric_mentions, context.text)
    spellings = (printed[start:end] for _, start, end in find_metrics(printed, in_label=True))
    return as_printed(metric, next(spellings, metric.name)) if metric == facets.metric else metric


def as_printed(metric: Metric, spelling: str) -> Metric:
    """Keep an abbreviation such as PPL or EM, by which readers will look for the column."""
    is_abbreviation = spelling.isupper() and spelling.isalpha() and len(spelling) > 1
    return (
        metric._replace(name=spelling)
        if is_abbreviation and name_key(spelling) not in name_key(metric.name)
        else metric
    )


def dataset_in(label: str, context: PaperContext) -> str:
    """The data set that a label would name: the label without its metric and split."""
    facets, printed = context.labels.read(label), plain(label)
    is_beside_a_side = facets.domain and facets.domain.alone and " " in printed
    if not (facets.metric or facets.split or facets.n or is_beside_a_side or len(printed) > _LONGEST_NAME):
        return printed
    found = context.datasets.find_in_label(printed)
    return (
        printed[found[0].start : found[-1].end] if found else facets.language_pair or facets.rest or printed
    )


@lru_cache(maxsize=1024)
def plain(label: str) -> str:
    return " ".join(_DECORATION.sub(" ", bare(label)).split()) or label


def _flags(facets: Facets) -> list[float]:
    return [
        *(
            facets.metric is not None,
            bool(facets.dataset),
            bool(facets.language_pair),
            facets.split is not None,
        ),
        *(facets.higher_is_better is not None, facets.mean, facets.percent, bool(facets.rest)),
    ]


def _case(
    label: str, contest: Contest, context: PaperContext, of_tier: Sequence[float], siblings: Sequence[str]
) -> Case:
    name, sheet = dataset_in(label, context), contest.sheet
    others = context.labels.read_all(one for one in contest.labels if one != label)
    usage = context.mentions.of(name)
    signs = [
        *(*_flags(context.labels.read(label)), *_flags(others), *of_tier),
        *(
            label in contest.group.labels,
            label.startswith(TRAINED_ON),
            is_cited(label),
            len(name),
            len(name.split()),
        ),
        *(name in sheet.around.caption, benchmark_id(name) is not None, context.datasets.is_plain_word(name)),
    ]
    level = contest.line.labels.index(label) if label in contest.line.labels else None
    title = "" if level is None else sheet.measures.titles[level]
    around = " ".join(one for one in contest.labels if one != label)
    bags = (
        (*bag(label, pairs=True), shape(name), f"ends {name.lower()[-3:]}", *bag(title, "title ")),
        usage.words,
        (*siblings, *bag(around, "with "), *bag(sheet.around.opening)),
    )
    return Case((sheet, label), vector(signs, usage.signs), bags)
