"""The one answer on a gain: whether it clears all the noise that can be measured."""

from enum import auto
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import first_that_holds, is_true, numbers
from sigaudit.analysis.gains.counts import gain_limits
from sigaudit.analysis.gains.methods import mcnemar, runs
from sigaudit.analysis.gains.sources import noise_range, with_noise
from sigaudit.analysis.stats.levels import Verdict, verdict_between
from sigaudit.corpus.terms import Term

# What a caller need not know of a comparison.
_UNSAID: dict[str, Any] = {
    **dict.fromkeys(("n", "runs", "system_spread", "baseline_spread"), np.nan),
    **dict.fromkeys(("system_error", "baseline_error"), np.nan),
    **dict.fromkeys(("dataset", "metric_family", "n_unit", "n_source", "averaged", "spread_kind"), None),
    **dict.fromkeys(("folds", "states_a_size"), False),
}
_WORKING = [
    "items_low",
    "items_high",
    "runs_low",
    "runs_high",
    "percentile_low",
    "has_model",
    "parts_modelled",
    "items_ceiling",
    "subsets_ceiling",
    "has_ceiling",
    "states_a_size",
]


class Answer(Term):
    REAL = auto()
    UNCLEAR = auto()
    NOISE = auto()  # a test would probably fail, which does not show that there is no effect
    UNKNOWN = auto()


DECIDED = (Answer.REAL, Answer.UNCLEAR, Answer.NOISE)


class Missing(Term):
    """Why an answer is unknown."""

    TEST_SIZE = auto()
    RUN_COUNT = auto()
    NOISE_MODEL = auto()
    METRIC = auto()
    SCALE = auto()
    DIRECTION = auto()


def answer_gains(comparisons: pd.DataFrame, parts: pd.DataFrame | None = None) -> pd.DataFrame:
    """Return the comparisons with the `answer` on each, its `basis`, and the working.

    A gain is noise up to `noise_low` and real from `noise_high`, both in its printed unit.
    Where no noise can be measured, a `ceiling` on it may be known. Then a gain is real or unclear.
    `states_a_size` marks a paper that gives some test size, and so is not said to lack this one.
    `folds` marks runs that each have other test items, so that their spread already holds the items' noise.
    `parts` are those of the averages, from `parts_of_averages`.
    """
    rows = comparisons.assign(**{name: value for name, value in _UNSAID.items() if name not in comparisons})
    rows = with_noise(rows, parts)
    is_win = is_true(rows["gain"] > 0) & rows["higher_is_better"].notna()
    low, high, basis, has_ceiling = noise_range(rows)
    least, most = gain_limits(rows)
    proved = _proved(rows[is_win & ~has_ceiling]).reindex(rows.index)
    answer = first_that_holds(
        {
            Answer.UNKNOWN: ~is_win | np.isnan(low),
            Answer.NOISE: (proved == Verdict.TOO_SMALL) | ((most <= low) & (proved != Verdict.SUPPORTED)),
            Answer.REAL: (proved == Verdict.SUPPORTED) | ((least >= high) & (least > 0)),
            Answer.UNCLEAR: is_win,
        }
    )
    may_be_win = rows["higher_is_better"].isna() & (rows["system_value"] != rows["baseline_value"])
    answer = answer.where(is_win | may_be_win)
    is_decided = answer.isin(DECIDED)
    missing = _missing(rows).where(answer == Answer.UNKNOWN)
    is_unstated = (missing == Missing.TEST_SIZE) & ~is_true(rows["states_a_size"])
    is_unstated |= missing == Missing.RUN_COUNT
    return rows.drop(columns=_WORKING).assign(
        answer=answer,
        basis=basis.where(is_decided),
        noise_low=np.where(is_decided, low, np.nan),
        noise_high=np.where(is_decided, high, np.nan),
        ceiling=is_decided & has_ceiling,
        range_assumed=is_decided & has_ceiling & (basis == "items") & is_true(rows["range_assumed"]),
        missing=missing,
        lacked_by=pd.Series(np.where(is_unstated, "paper", "tool"), rows.index, "str").where(missing.notna()),
    )


def _proved(wins: pd.DataFrame) -> pd.Series:
    """What the exact test gives however the answers are paired. It overrules the model of typical pairs."""
    bounds = mcnemar.bounds(wins[mcnemar.is_count(wins)])
    return pd.Series(verdict_between(numbers(bounds["p_min"]), numbers(bounds["p_max"])), bounds.index, "str")


def _missing(rows: pd.DataFrame) -> pd.Series:
    has_spread = pd.Series(np.isfinite(runs.spreads_of(rows)).any(axis=0), rows.index)
    has_model = rows["has_model"] | rows["has_ceiling"]
    lacks_size = rows["needed_unit"].notna() | (rows["has_ceiling"] & rows["scale"].notna())
    return first_that_holds(
        {
            Missing.DIRECTION: rows["higher_is_better"].isna(),
            Missing.TEST_SIZE: lacks_size | (rows["parts_modelled"] == 1),
            Missing.RUN_COUNT: has_spread,
            Missing.METRIC: rows["metric"].isna(),
            Missing.NOISE_MODEL: ~has_model,
            Missing.SCALE: has_model,
        }
    )
