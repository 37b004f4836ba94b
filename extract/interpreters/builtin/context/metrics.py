"""Which listed metric a caption, a label or a task means."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from sigaudit.corpus.registry.lexicon import data_file
from sigaudit.corpus.registry.metrics import Metric, find_metrics, look_up_metric, metric_named
from sigaudit.extract.language.patterns import has, words

_FILLER = (
    r"(?:of|on|for|with|and|in|the|different|various|our|vs|using|by|to|is|are|we|an?|report|shows?|"
    r"comparison)"
)
_WORD = rf"(?!(?i:{_FILLER})\b)[\w’'@-]+"
_MEASURED = re.compile(
    rf"(?<![\w-])((?:{_WORD} ){{0,2}}{_WORD})(?= ?[(\[]? ?[%↑↓]|[.,:]|$| \(| {_FILLER}\b| across| results)"
)


@lru_cache(maxsize=1024)
def metrics_meant(text: str) -> list[Metric]:
    """The metrics of a caption. In "accuracy (in mIoU)" and "IoU and mIoU" there is only one."""
    found = [each for each in find_metrics(text) if not _is_an_ordinary_word(text, each.start, each.end)]
    glossed = [
        each
        for each, then in pairwise(found)
        if re.fullmatch(r" ?\((?:in|%,)? ?", text[each.end : then.start])
    ]
    metrics = list(dict.fromkeys(each.meaning for each in found if each not in glossed))
    return [each for each in metrics if of_one_class(each) == each or of_one_class(each) not in metrics]


def measure_phrases(caption: str) -> list[str]:
    """The phrases that may name a metric which the registry lacks, such as "angular distance"."""
    last_words = ((phrase, phrase.split()[-1]) for phrase in _MEASURED.findall(caption[:300]))
    return [
        phrase
        for phrase, last in last_words
        if not find_metrics(last)
        and ("@" in last or has("measure_noun", last) or (phrase == last and sum(map(str.isupper, last)) > 1))
    ]


def _is_an_ordinary_word(text: str, start: int, end: int) -> bool:
    near = words("no_metric").finditer(text, max(start - 12, 0), end + 16)
    return any(each.start() <= start < each.end() for each in near)


def of_one_class(metric: Metric) -> Metric:
    """IoU for mIoU."""
    name = data_file("metrics")["metrics"].get(metric.name, {}).get("mean_of")
    return metric_named(name) if name else metric


def is_part_of(inner: Metric, outer: Metric) -> bool:
    """ROUGE has a precision, a recall and an F1, and goes by its own name."""
    return outer.name.startswith(("ROUGE", "BERTScore")) and inner.name in ("F1", "Precision", "Recall")


def initial_as_meant(metric: Metric, label: str, mentioned: Iterable[str], prose: str) -> Metric:
    """A lone "R" is ROUGE-L in a paper that has no recall, and "R-1" is a rank in one that has no ROUGE."""
    if label == "R" and "ROUGE-L" in mentioned and "Recall" not in mentioned:
        return metric_named("ROUGE-L")
    if re.fullmatch(r"R-?\d+", label) and "rouge" not in prose.lower():
        return look_up_metric(f"R@{label.lstrip('R-')}")
    return metric


def top_k_as_meant(metric: Metric, labels: str, caption: str) -> Metric:
    """A bare "Top-1" is an accuracy, unless the labels around it or the caption speak of errors."""
    if metric.name.startswith("Top-"):
        for text in (labels.lower(), caption.lower()):
            if "acc" in text or re.search(r"\berr", text):
                return metric if "acc" in text else metric_named(metric.name.replace("accuracy", "error"))
    return metric
