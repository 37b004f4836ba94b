"""Which of a paper's comparisons stand for its claims, so that one large table does not outvote the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import label_words

Pair = tuple[Score, Score]  # the best own system and the best baseline of a contest

_CROWDED = 10  # a table with more comparisons than this is thinned
_MANY_DATASETS = 16
_TOTALS = frozenset(("all", "overall", "total", "avg", "ave", "average", "mean", "macro", "micro"))
# Judgements that only mirror the share of wins beside them.
_NOT_WINS = frozenset(("lose", "loses", "losses", "lost", "tie", "ties", "tied", "draw", "draws", "worse"))
# Other summaries of the same runs, and the ends of an interval.
_EXTREMES = frozenset(("min", "minimum", "max", "maximum", "median", "mode", "lower", "upper", "worst"))
_AMOUNT = re.compile(r"(?<![^\W_])\d[\d.,]*")


def main_pairs(pairs: Sequence[Pair]) -> list[Pair]:
    """All the pairs of a small table; of a crowded one, those that stand for the others."""
    claims = _grouped((pair for pair in pairs if _is_a_claim(pair[0])), _measure)
    pairs = [pair for lines in claims for pair in _without_extremes(lines)]
    sizes = Counter(own.table_id for own, _ in pairs)
    whole_sets = {own.dataset for own, _ in pairs if own.dataset and not own.setting}
    kept = []
    for table in _grouped(pairs, lambda own: own.table_id):
        if sizes[table[0][0].table_id] <= _CROWDED:
            kept += table
            continue
        elsewhere = whole_sets - {own.dataset for own, _ in table if not own.setting}
        for measure in _grouped(table, lambda own: (own.metric, own.split)):
            for lines in _grouped(_mean_of_datasets(measure), lambda own: own.dataset):
                kept += _standing_for(lines, is_scored_elsewhere=lines[0][0].dataset in elsewhere)
    return kept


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


def _is_total(own: Score) -> bool:
    return not label_words(own.setting).isdisjoint(_TOTALS)


def _grouped(pairs: Iterable[Pair], key: Callable[[Score], Hashable]) -> list[list[Pair]]:
    groups: dict[Hashable, list[Pair]] = defaultdict(list)
    for pair in pairs:
        groups[key(pair[0])].append(pair)
    return list(groups.values())


def _mean_of_datasets(pairs: list[Pair]) -> list[Pair]:
    means = [pair for pair in pairs if pair[0].dataset is None and _is_total(pair[0])]
    return means if means and len({own.dataset for own, _ in pairs}) > _MANY_DATASETS else pairs


def _standing_for(lines: list[Pair], *, is_scored_elsewhere: bool) -> list[Pair]:
    """`lines` share a data set, metric and split, and differ in class, subset or setting."""
    # With no metric to go by, a short list may as well be one of metrics.
    is_breakdown = lines[0][0].metric is not None or len(lines) > _CROWDED
    totals = [pair for pair in lines if _is_total(pair[0])] or [pair for pair in lines if not pair[0].setting]
    if is_breakdown and 0 < len(totals) < len(lines):
        return _one_of_each_series(totals)
    return [] if is_scored_elsewhere and len(lines) > 4 else _one_of_each_series(lines)


def _one_of_each_series(lines: list[Pair]) -> list[Pair]:
    """Of blocks down one column, and of a sweep such as 1, 5 and 10 shots, the line with the best score.

    Whose score that is plays no part, so the choice favours neither side.
    """
    stacked = [pair for pair in lines if pair[0].column == pair[1].column]
    columns = _grouped(stacked, lambda own: (own.column, own.part, own.column_label))
    lines = [*map(_highest, columns), *(pair for pair in lines if pair[0].column != pair[1].column)]
    return [_highest(sweep) for sweep in _grouped(lines, _sweep)]


def _sweep(own: Score) -> str:
    return _AMOUNT.sub("#", own.setting) if own.setting and _AMOUNT.search(own.setting) else own.score_id


def _highest(lines: list[Pair]) -> Pair:
    return max(lines, key=lambda pair: max(score.merit for score in pair))
