"""What printed accuracies say about the number of items behind them."""

import math
from collections.abc import Sequence
from functools import lru_cache

from sigaudit.corpus.registry.metrics import scale_of
from sigaudit.corpus.terms import MetricFamily
from sigaudit.extract.interpreters.builtin.measures.contests import Contest

_FITS = 0.85  # the chance that a score fits its true size; a quoted one may not
_MOST_CONTESTS = 8


def fit_of(n: int, contests: Sequence[Contest]) -> tuple[float, float, float]:
    """How the scores fit as shares of n items: the log odds for it, and the most and least of any contest."""
    odds = [
        _log_odds(n * (one.runs or 1), *scores)
        for one in contests[:_MOST_CONTESTS]
        if (scores := _shares(one))
    ]
    return sum(odds), max(odds, default=0), min(odds, default=0)


@lru_cache(maxsize=4096)
def _log_odds(n: int, scale: float, scores: frozenset[tuple[float, int]]) -> float:
    odds = 0.0
    for value, decimals in scores:
        if (by_chance := n / scale / 10**decimals) < 1:
            odds += math.log(
                _FITS / by_chance + 1 - _FITS if _is_possible(n, value, decimals, scale) else 1 - _FITS
            )
    return odds


@lru_cache(maxsize=1024)
def _shares(contest: Contest) -> tuple[float, frozenset[tuple[float, int]]] | None:
    """The scale and the distinct scores of a contest that may count items."""
    metric, numbers = contest.metric, contest.numbers.values()
    if metric and metric.id and metric.family != MetricFamily.PROPORTION:
        return None
    scale = 1 if all(one.value <= 1 for one in numbers) else 100
    return scale, frozenset((one.value, one.decimals) for one in numbers if 0 < one.value < scale)


def is_ruled_out(n: int, contest: Contest) -> bool:
    """Whether two scores of single runs are no shares of n. A wrong size is likelier than two misprints."""
    scale = _scale(contest) if contest.averaged is False else None
    return (
        scale is not None
        and sum(not _is_possible(n, one.value, one.decimals, scale) for one in contest.numbers.values()) > 1
    )


def _scale(contest: Contest) -> float | None:
    if not contest.metric or contest.metric.family != MetricFamily.PROPORTION or contest.averaged:
        return None
    return scale_of([one.value for one in contest.numbers.values()], contest.metric, percent=False)


def _is_possible(n: int, value: float, decimals: int, scale: float) -> bool:
    half = 0.5 * 10.0**-decimals + 1e-9
    return math.ceil((value - half) * n / scale) <= (value + half) * n / scale
