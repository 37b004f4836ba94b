"""Whether a contest's accuracies can be counts of its stated number of items."""

import math
from collections.abc import Sequence

from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.registry.metrics import MetricKind, look_up_metric
from sigaudit.corpus.terms import SizeSource

_MOST_UNSTATED_RUNS = 10
_FEWEST_SCORES = 3


def contradict_size(contest: Sequence[Score]) -> bool:
    """Whether most scores are no count of n items, even as means over any likely number of runs.

    Then n counts something else, such as cascades where each step is scored. A person's n always stands.
    """
    if len(contest) < _FEWEST_SCORES:
        return False
    first = contest[0]
    if not (first.n and first.scale and first.metric) or first.n_source == SizeSource.CORRECTION:
        return False
    if first.mean_of or first.table_runs or any(score.spread is not None for score in contest):
        return False  # a stated mean may be over any number of folds, episodes or parts
    if look_up_metric(first.metric).kind != MetricKind.ACCURACY:
        return False
    return not any(
        2 * sum(_is_count(score, runs * first.n / first.scale) for score in contest) >= len(contest)
        for runs in range(1, _MOST_UNSTATED_RUNS + 1)
    )


def _is_count(score: Score, items_per_unit: float) -> bool:
    step = 10.0**-score.decimals  # authors cut digits off as well as round them
    return math.ceil((score.value - 0.55 * step) * items_per_unit) <= (score.value + step) * items_per_unit
