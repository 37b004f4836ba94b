"""Metrics: their names, families and directions."""

import re
from functools import cache
from typing import NamedTuple

from sigaudit.corpus.registry.lexicon import Found, Lexicon, data_file

_CUTOFF = re.compile(r"\d{0,3}\s*@\s*(?:\d+|[kKN]\b)")
# Initials that are a metric only with a cut-off: H@10, pass@1.
_NEED_CUTOFF = {"Hits", "Pass"}


class Metric(NamedTuple):
    name: str
    family: str | None
    higher_is_better: bool | None


@cache
def metric_named(name: str) -> Metric:
    entry = data_file("metrics")["metrics"][name]
    return Metric(name, entry["family"], not entry.get("lower", False))


def find_metrics(text: str, *, in_label: bool = False) -> list[Found[Metric]]:
    """A table's labels may use short forms, such as P and R, that mean nothing in prose."""
    metrics = []
    for metric, start, end in _lexicon(in_label).find(text):
        if cutoff := _CUTOFF.match(text, end):
            metrics.append(Found(_at_cutoff(metric, cutoff[0].replace(" ", "")), start, cutoff.end()))
        elif metric.name in _NEED_CUTOFF and end - start < 5:
            continue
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
    return Metric(short + cutoff, "proportion" if (short, cutoff) == ("P", "@1") else "bounded", True)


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
