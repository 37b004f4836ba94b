"""Which of a paper's comparisons stand for its claims."""

from collections import defaultdict
from collections.abc import Sequence

from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import label_words

Pair = tuple[Score, Score]  # the best own system and the best baseline of a contest

# Judgements that only mirror the share of wins beside them.
_NOT_WINS = frozenset(("lose", "loses", "losses", "lost", "tie", "ties", "tied", "draw", "draws", "worse"))
# Other summaries of the same runs, and the ends of an interval.
_EXTREMES = frozenset(("min", "minimum", "max", "maximum", "median", "mode", "lower", "upper", "worst"))


def main_pairs(pairs: Sequence[Pair]) -> list[Pair]:
    """All but those on training data, and those that only restate another."""
    by_measure = defaultdict(list)
    for pair in pairs:
        if _is_a_claim(pair[0]):
            by_measure[_measure(pair[0])].append(pair)
    return [pair for lines in by_measure.values() for pair in _without_extremes(lines)]


def headline_pair(main: Sequence[Pair]) -> Pair | None:
    """The main comparison on which the abstract's claim most likely rests; of equals, the first."""
    prominent = (pair for pair in main if pair[0].prominence is not None)
    return max(prominent, key=lambda pair: pair[0].prominence or 0, default=None)


def _is_a_claim(own: Score) -> bool:
    return own.split != Split.TRAIN and label_words(own.setting).isdisjoint(_NOT_WINS)


def _measure(own: Score) -> tuple[str | None, ...]:
    return own.table_id, own.dataset, own.metric, own.split


def _without_extremes(lines: list[Pair]) -> list[Pair]:
    return [pair for pair in lines if (pair[0].setting or "").casefold() not in _EXTREMES] or lines
