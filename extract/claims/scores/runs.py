"""Whether a score is a mean over runs or folds, and what its spread is."""

import re
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.terms import SpreadKind
from sigaudit.extract.claims.language.sentences import sentences_with
from sigaudit.extract.claims.scores.context import CAPTION, REFERENCE, PaperContext, TableContext

_COUNTS = dict(
    zip(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twenty", "thirty", "fifty"),
        (2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 30, 50),
        strict=True,
    )
)
_COUNT = rf"(?<![\d.,-])(?<!between )(?<!between the )\b(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})"
_REPEATS = r"(?:runs|seeds|trials|restarts|repetitions|repeats|replicates|initiali[sz]ations|folds|splits)"
_ADJECTIVES = (
    r"(?:(?:different|independent|random|separate|distinct|repeated|training|experimental|cv) ){0,3}"
)
_COUNTED = re.compile(
    rf"{_COUNT}(?:[- ]?fold(?= \(?(?:cross|cv|valid|strat|nest))| {_ADJECTIVES}{_REPEATS}\b)"
)
_TIMES = re.compile(
    rf"\b(?:r[au]n|repeat\w*|train\w*|conduct\w*|perform\w*)\b[^.;]{{0,50}}?"
    rf"{_COUNT} times\b(?! \w+er\b)"
)
_SEVERAL = re.compile(
    rf"cross[- ]?validat|leave-one-\w+-out"
    rf"|\b(?:multiple|several|different|across|over|all) {_ADJECTIVES}{_REPEATS}\b"
    r"|random seeds|\b(?:averaged? |mean )(?:\w+ ){0,3}(?:over|across) "
)
_MEAN = re.compile(r"\b(?:averag\w+|avg|means?|median)\b|cross[- ]?validat|fold")
_SPREADS = (
    (SpreadKind.SE, re.compile(r"standard errors?|\bs\.e\.|\bsem\b|\bstderr|std\.? err|± ?se\b")),
    (SpreadKind.CI95, re.compile(r"95 ?% (?:\w+ )?(?:confidence|cis?\b)|confidence intervals? \(95")),
    (SpreadKind.SD, re.compile(r"standard deviations?|\bstd|\bs\.d\.|\bsds?\b")),
)


class Averaging(NamedTuple):
    averaged: bool | None  # None if the paper speaks of runs or folds, but not for this table
    runs: int | None
    spread_kind: SpreadKind | None
    cue: Decision | None


class RunReader:
    def __init__(self, context: PaperContext) -> None:
        fragments = (
            "runs",
            "seeds",
            "trials",
            "restarts",
            "repe",
            "replicates",
            "initiali",
            "fold",
            "splits",
            "times",
            "validat",
        )
        said = [each.lower for each in sentences_with(context.body, *fragments)]
        self._repeated = [text for text in said if _run_counts(text) or _SEVERAL.search(text)]
        self._counts = {count for text in self._repeated for count in _run_counts(text)}
        reporting = (
            text for text in self._repeated if _MEAN.search(text) and re.search("report|all |each ", text)
        )
        self._reported = {count for text in reporting for count in _run_counts(text)}
        spread = sentences_with(context.passages, "standard dev", "standard err", "confidence int", "std")
        self._spread_kind = _spread_kind(" ".join(each.lower for each in spread))

    def of_table(self, around: TableContext, labels: str, *, has_spread: bool) -> Averaging:
        caption = f"{around.caption} {labels}".lower()
        nearby = " ".join(sentence.lower for sentence in around.references)
        spread_kind = _spread_kind(caption) or _spread_kind(nearby) or self._spread_kind
        for cue, text in ((CAPTION, caption), (REFERENCE, nearby)):
            counts = _run_counts(text)
            if counts or _SEVERAL.search(text):
                is_mean = has_spread or _MEAN.search(text) is not None
                runs = _only(counts or self._counts) if is_mean else None
                return Averaging(True if is_mean else None, runs, spread_kind, cue)
        if "bootstrap" in caption + nearby and has_spread:
            kind = SpreadKind.CI95 if spread_kind == SpreadKind.CI95 else SpreadKind.BOOTSTRAP
            return Averaging(False, None, kind, Decision(Rule.NOTATION, "a spread from resampling"))
        if has_spread:
            return Averaging(
                True,
                _only(self._counts) or _only(self._reported),
                spread_kind,
                Decision(Rule.NOTATION, "printed with a spread"),
            )
        if re.search(
            r"\b(?:averaged?|mean|median|macro)\b(?! (?:average )?(?:precision|recip|squared|absolute))",
            around.opening.lower(),
        ):
            return Averaging(True, None, spread_kind, CAPTION)
        if (runs := _only(self._reported)) and len(self._counts) == 1:
            return Averaging(
                True, runs, spread_kind, Decision(Rule.PROSE, "the paper reports means over runs")
            )
        if self._repeated:
            return Averaging(
                None, None, spread_kind, Decision(Rule.PROSE, "the paper speaks of several runs or folds")
            )
        return Averaging(False, None, spread_kind, Decision(Rule.PROSE, "no word of runs or folds"))


def _run_counts(text: str) -> set[int]:
    found = (each["count"] for pattern in (_COUNTED, _TIMES) for each in pattern.finditer(text))
    return {_COUNTS.get(count) or int(count) for count in found} - {0, 1}


def _spread_kind(text: str) -> SpreadKind | None:
    kinds = [kind for kind, pattern in _SPREADS if pattern.search(text)]
    if kinds == [SpreadKind.SE, SpreadKind.SD] and "standard dev" not in text:
        return SpreadKind.SE  # "std. err."
    return kinds[0] if len(kinds) == 1 else None


def _only(counts: set[int]) -> int | None:
    return next(iter(counts)) if len(counts) == 1 else None
