"""Checks of accuracies against the size of their test set."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.findings import (
    Finding,
    FindingKind,
    ask_about_comparison,
    claim_text,
    p_text,
    place_of,
    scores_text,
    size_text,
)
from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.counts import compared_counts, counts_between, last_place
from sigaudit.analysis.gains.methods.mcnemar import is_count
from sigaudit.analysis.gains.results import ConsistencyCheck, tally_check
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.mcnemar import at_least
from sigaudit.corpus.terms import Comparator, ScoreKind, SizeSource
from sigaudit.corpus.text import count

SCORE_COLUMNS = [
    *("score_id", "paper_id", "table_id", "contest", "page", "locator"),
    *("value", "decimals", "spread", "kind"),
    *("metric_family", "scale", "n", "n_source", "runs", "averaged", "comparator", "repair", "copied"),
]
_LISTED = 3  # values quoted in one question
_OTHER_TEST_SET = "The scores come from another number of items than the one used here."


def granularity(scores: pd.DataFrame) -> pd.DataFrame:
    """The accuracies that are printed finely enough to test, and whether some count of n items gives each."""
    plain = (scores["kind"] == ScoreKind.RESULT) & (scores["comparator"] == Comparator.EQUAL)
    rows = scores[is_count(scores) & plain & scores["repair"].isna() & ~is_true(scores["copied"])]
    value, step = numbers(rows["value"]), last_place(rows)
    # Authors cut digits off as well as round them, and some round twice.
    first, last = counts_between(value - 0.55 * step, value + step * (1 - 1e-4), rows)
    chance = 1.55 * step * numbers(rows["n"]) / numbers(rows["scale"])
    return rows.assign(fits=first <= last, chance=chance)[chance < 1]


def doubtful_sizes(tested: pd.DataFrame) -> set[str]:
    """Contests in which so many accuracies miss that n is more likely wrong than they are."""
    fitting = tested.groupby("contest")["fits"].mean()
    return set(fitting.index[fitting < 0.5])


def check_granularity(tested: pd.DataFrame) -> ConsistencyCheck:
    """Run GRIM (Brown and Heathers 2017), asking only where the table's other accuracies bear n out."""
    table = tested.groupby(["table_id", "n"])
    fitting, size = numbers(table["fits"].transform("sum")), numbers(table["fits"].transform("size"))
    by_luck = at_least(fitting, size, numbers(table["chance"].transform("mean")))
    confirmed = (tested["n_source"] == SizeSource.CORRECTION).to_numpy()
    borne_out = tested[((by_luck <= ALPHA) | confirmed) & (fitting >= 2 * size / 3)]
    # A column that misses throughout has its own denominator.
    borne_out = borne_out[~borne_out["contest"].isin(doubtful_sizes(borne_out))]
    misses = borne_out[~borne_out["fits"]]
    findings = [_impossible_accuracy(rows) for rows in _grouped(misses, ["table_id", "n"])]
    return tally_check(FindingKind.IMPOSSIBLE_ACCURACY, len(borne_out), len(misses), findings)


def _impossible_accuracy(rows: list[Any]) -> Finding:
    first, listed = rows[0], rows[:_LISTED]
    below = np.floor(first.value / first.scale * first.n)
    places = max(first.decimals, 0)
    nearest = " and ".join(f"{items / first.n * first.scale:.{places}f}" for items in (below, below + 1))
    values = " or ".join(f"{row.value:.{max(row.decimals, 0)}f}" for row in listed)
    return Finding(
        finding_id=f"{first.score_id}:{FindingKind.IMPOSSIBLE_ACCURACY}",
        paper_id=first.paper_id,
        kind=FindingKind.IMPOSSIBLE_ACCURACY,
        question=f"{place_of(first)}: no whole number of {size_text(first)} gives {values}"
        f"{_more(rows, 'score')}; the nearest{' to the first' if len(rows) > 1 else ''} are {nearest}. "
        "Most other scores in the table do fit. How was this one computed?",
        explanations=(
            "Some items were left out for this system, or the score was copied from another paper.",
            "The score is a mean over runs, folds or classes.",
            "A typing slip.",
        ),
        score_ids=tuple(row.score_id for row in listed),
    )


def lowest_p(lead: Floats, n: Floats) -> Floats:
    """The least one-sided p that any usual paired test gives when one system leads by this many items.

    Every test is at its most generous when the systems differ on those items alone.
    """
    share = lead / n
    with np.errstate(divide="ignore", invalid="ignore"):
        paired_z = special.ndtr(-np.sqrt(lead / (1 - share)))
    mid_p = 0.5 ** (lead + 1)
    bootstrap_sign = (1 - share) ** n
    bootstrap_shift = at_least(2 * lead + 1, n, share)
    return np.where(lead > 0, np.min([mid_p, paired_z, bootstrap_sign, bootstrap_shift], axis=0), 0.5)


def check_floor(comparisons: pd.DataFrame) -> ConsistencyCheck:
    """Claimed p-values that no pairing of the two systems' answers could give."""
    rows = comparisons[is_count(comparisons) & (comparisons["p_high"] > 0) & (comparisons["p_high"] < 0.5)]
    rows = _with_widest_lead(rows)
    floor = lowest_p(numbers(rows["lead"]), numbers(rows["n"]))
    below = rows.assign(floor=floor)[numbers(rows["p_high"]) < floor]
    findings = [_below_floor(group) for group in _grouped(below, ["table_id"])]
    return tally_check(FindingKind.P_BELOW_FLOOR, len(rows), len(below), findings)


def _below_floor(rows: list[Any]) -> Finding:
    first = rows[0]
    return ask_about_comparison(
        first,
        FindingKind.P_BELOW_FLOOR,
        f"{place_of(first)} claims {claim_text(np.nan_to_num(first.p_low), first.p_high)} for "
        f"{scores_text(first)}. On {size_text(first)} these are {first.apart}, for which the usual paired "
        f"tests give no p below {p_text(first.floor)}, even one-sided{_more(rows, 'claim', 1)}. "
        "What was tested?",
        "The test was over several runs, or on a finer measure than right or wrong.",
        "The claim is about another baseline.",
        _OTHER_TEST_SET,
    )


def ask_about_small_gains(comparisons: pd.DataFrame) -> list[Finding]:
    """One question for each table, given the comparisons whose gain is too small for their test set."""
    return [_too_small(rows) for rows in _grouped(_with_widest_lead(comparisons), ["table_id"])]


def _too_small(rows: list[Any]) -> Finding:
    first = rows[0]
    return ask_about_comparison(
        first,
        FindingKind.GAIN_TOO_SMALL,
        f"{place_of(first)} has {scores_text(first)}. On {size_text(first)} these are {first.apart}, too "
        "few for an exact two-sided test to reach p = .05 however the answers are "
        f"paired{_more(rows, 'gain', 1)}. Does any conclusion rest on this gain?",
        "The paper treats the two as level, or argues from other test sets or from cost.",
        "The scores are means over runs, folds or classes.",
        _OTHER_TEST_SET,
    )


def _with_widest_lead(comparisons: pd.DataFrame) -> pd.DataFrame:
    (_, most), (fewest, _) = compared_counts(comparisons)
    leads = (most - fewest).astype(int)
    return comparisons.assign(lead=leads, apart=[f"at most {count(lead, 'item')} apart" for lead in leads])


def _more(rows: list[Any], noun: str, listed: int = _LISTED) -> str:
    rest = len(rows) - listed
    return f" (likewise {count(rest, f'more {noun}')} in the table)" if rest > 0 else ""


def _grouped(rows: pd.DataFrame, keys: list[str]) -> list[list[Any]]:
    """The rows of each group. Iterating over a groupby is far slower when groups are many and small."""
    groups: dict[tuple[object, ...], list[Any]] = {}
    for row in rows.itertuples():
        groups.setdefault(tuple(getattr(row, key) for key in keys), []).append(row)
    return list(groups.values())
