"""Whether a score is a mean over runs or folds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.extract.interpreters.builtin.context.paper import CAPTION
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.measures.spreads import has_spread, spreads_in
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.language.sentences import Sentence, sentences_with

_COUNTS = dict(
    zip(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twenty", "thirty", "fifty"),
        (2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 30, 50),
        strict=True,
    )
)
_COUNT = (
    r"\b(?=[\dtfsen])(?<![.,-])(?<!between )(?<!between the )(?<!\d to )"
    rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})"
)
_REPEATS = r"(?:runs|seeds|trials|restarts|repetitions|repeats|replicat\w+s|initiali[sz]ations|folds|splits)"
_ADJECTIVES = (
    r"(?:(?:different|independent|random|separate|distinct|repeated|train|experimental|cv|seeded|model|fixed)"
    r"[\w/-]* ){0,3}"
)
_RUNS = (
    re.compile(rf"{_COUNT} {_ADJECTIVES}(?!folds){_REPEATS}\b"),
    re.compile(
        rf"(?:(?:averag|mean)\w* (?:of|over|across)|repeat\w*|we r[au]n) {_COUNT} "
        rf"{_ADJECTIVES}(?:experiments|models)"
    ),
    re.compile(
        rf"{_COUNT} (?:independent|repeated|random|different) (?:experiments|simulations|executions|samples)"
    ),
    re.compile(rf"(?:averag|mean)\w* (?:\w+ ){{0,3}}?(?:of|over|across) {_COUNT} "),
    re.compile(
        rf"\b(?:r[au]n|repeat|train|conduct|perform|do|test|evaluat)\w*\b[^.;]{{0,50}}?"
        rf"{_COUNT} times\b(?! (?:\w+er|more|less|as|the)\b)"
    ),
)
_COUNTED = re.compile(rf"{_REPEATS}|times|fold|experiments|models|simulations|executions|averag|mean")
_NO_MEAN = re.compile(
    rf"\b(?:best|highest|sweep|latency|time) (?:\w+ ){{0,2}}(?:of|over|among|from) {_COUNT} "
)
_FOLDS = re.compile(rf"{_COUNT}(?:[- ]?fold(?= \(?(?:cross|cv|valid|strat|nest))| {_ADJECTIVES}folds\b)")
_SEEDS = re.compile(r"seeds\b[^.;\d]{0,12}(\d+(?:(?:, |,? and )\d+)+)")
_SEVERAL = re.compile(
    rf"cross[- ]?validat|leave-one-\w+-out"
    rf"|\b(?:multiple|several|different|across|over|all) {_ADJECTIVES}{_REPEATS}\b"
    r"|random seeds|\b(?:averaged? |mean )(?:\w+ ){0,3}(?:over|across) "
)
_MEAN = re.compile(r"\b(?:averag\w+|avg|means?|median)\b|cross[- ]?validat|fold")
_REPORTS_A_MEAN = re.compile(r"^we report the (?:mean|average)|^all results are (?:averag|the mean)")
_GATE = (
    *("runs", "seeds", "trials", "restarts", "repe", "replicat", "initiali", "fold", "splits", "times"),
    *("validat", "independent", "averaged", "average of", " experiments and"),
)
_MOST_SAID = 25
_LEAST_CHANCE = 0.35
_LEAST_CHANCE_TO_KEEP = 0.7  # below it, half of the counts are another experiment's


class _Said(NamedTuple):
    """A sentence that counts runs or folds."""

    runs: int
    sentence: Sentence


def cases(study: Study) -> list[Case]:
    """For each table, a case for each number of runs that the paper states anywhere."""
    context, found = study.context, []
    said = _counts_in(sentences_with(context.passages, *_GATE))
    votes = Counter(one.runs for one in said)
    speaks_of_runs = bool(said) or any(
        _SEVERAL.search(one.lower) for one in sentences_with(context.body, *_GATE)
    )
    for sheet, contests in by_sheet(study).items():
        around, is_spread = sheet.around, has_spread(contests)
        near = {one.text for one in around.references}
        sections = {one.passage.section for one in around.references}
        names = {one.dataset.lower() for one in contests if one.dataset}
        for contest in contests:
            contest.averaged = True if is_spread or contest.facets.mean else None if speaks_of_runs else False
        for count, sentence in said[:_MOST_SAID]:
            passage, text = sentence.passage, sentence.lower
            named = context.datasets.names_in(sentence.text) if names and len(votes) > 1 else []
            if named and not any(name in text for name in names):
                continue  # it counts the runs on other data
            is_own = (
                passage.kind in ("caption", "note")
                and passage.text in f"{sheet.table.caption.text} {around.caption}"
            )
            signs = [
                *(count, is_spread, is_own, sentence.text in near, passage.section in sections),
                *(
                    passage.kind in ("caption", "note"),
                    passage.kind == "figure_caption",
                    passage.position - sheet.table.position,
                ),
                *(
                    votes[count],
                    votes[count] / len(said),
                    len(votes),
                    count in _run_counts(around.caption.lower()),
                ),
                *(
                    bool(_run_counts(around.caption.lower())),
                    any(name in text for name in names),
                    *sheet.designs,
                ),
                *(
                    bool(_MEAN.search(text)),
                    bool(_MEAN.search(around.caption.lower())),
                    bool(spreads_in(text)),
                ),
            ]
            is_plain = len(votes) == 1 and bool(_REPORTS_A_MEAN.search(text))
            found.append(
                Case(
                    (contests, count, is_own, is_plain),
                    signs,
                    (bag(text[:400], pairs=True), bag(passage.section)),
                )
            )
    return found


def settle(_: Study, about: Sequence[tuple[list[Contest], int, bool, bool]], chances: Chances) -> None:
    for (contests, count, is_own, is_plain), chance in sorted(
        zip(about, chances[:, 1].tolist(), strict=True), key=lambda pair: pair[1]
    ):
        for contest in contests if chance >= _LEAST_CHANCE or is_plain else ():
            contest.runs, contest.averaged = count, True
            contest.chances["runs"] = 1 if is_own or is_plain else chance
            contest.why["table_runs"] = (
                CAPTION if is_own else Decision(Rule.PROSE, "a sentence that counts runs")
            )


def drop_doubtful_runs(study: Study) -> None:
    """Forget the counts that served later steps as signs, but may well be another table's."""
    for contest in study.contests if len(study.scored) > 1 else ():
        if contest.runs and contest.chances["runs"] < _LEAST_CHANCE_TO_KEEP:
            contest.runs = None
            del contest.why["table_runs"]


def _counts_in(sentences: Iterable[Sentence]) -> list[_Said]:
    return [_Said(count, one) for one in sentences for count in sorted(_run_counts(one.lower))]


@lru_cache(maxsize=256)
def _run_counts(text: str) -> set[int]:
    """The numbers of runs or folds that a text may state."""
    if not _COUNTED.search(text) or _NO_MEAN.search(text):
        return set()
    runs = [each["count"] for pattern in _RUNS for each in pattern.finditer(text)]
    found = runs + [each["count"] for each in _FOLDS.finditer(text)]
    listed = {len(re.findall(r"\d+", seeds)) for seeds in _SEEDS.findall(text)}
    return {_COUNTS.get(count) or int(count) for count in found} - {0, 1} | listed
