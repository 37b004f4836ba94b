"""A corpus's answers on its wins, with each paper weighing the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from sigaudit.analysis.frames import is_true, median_of
from sigaudit.analysis.gains.answers import DECIDED, Answer, Missing
from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.analysis.stats.intervals import share_by_paper
from sigaudit.corpus.terms import Split

_ASSUMPTIONS = (
    "Tests are two-sided at .05, and every printed number stands for its rounding interval.",
    "Test items are taken to be independent. Noise that a paper gives no means to measure is not counted.",
    "“Noise” means that a test would probably fail, not that there is no effect.",
)


@dataclass(frozen=True, slots=True)
class Shares:
    """The answers on some wins. `papers`, `gains` and `shares` leave out the unknown ones."""

    papers: int
    gains: int
    counts: Mapping[str, int]  # of wins, for each of the four answers
    shares: Mapping[str, Estimate]  # real, unclear and noise; empty with no gains


@dataclass(frozen=True, slots=True)
class Group:
    """Papers with a win, for comparing those that can be judged with the rest."""

    papers: int
    median_gain: float | None  # in points, of each paper's median
    median_year: float | None
    share_on_known_benchmarks: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class WinsAudit:
    basis: Basis  # used: the wins with an answer other than unknown
    headline: Shares
    all_gains: Shares
    development: Shares  # the others leave these out
    by_basis: Mapping[str, Shares]  # of all_gains
    by_ceiling: Shares  # those of all_gains whose noise has only a ceiling, so that none is noise
    missing: Mapping[str, int]  # the unknown answers, by what they lack
    median_needed: float | None  # the test size that would make a win real, where it is missing
    judged: Group
    unjudged: Group
    points: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False)  # every answer, with its noise in points


def audit_wins(gains: pd.DataFrame) -> WinsAudit:
    """Summarise the table of main comparisons."""
    is_undirected = is_true(gains["missing"] == Missing.DIRECTION)  # so it may be a loss
    wins = gains[gains["answer"].notna() & ~is_undirected]
    judged = wins[wins["answer"].isin(DECIDED)]
    on_dev = is_true(wins["split"] == Split.DEV)
    unsized = wins[(wins["missing"] == Missing.TEST_SIZE) & wins["parts"].isna()]
    unsized = unsized[unsized["needed_unit"].notna()]
    # A gain that no size would do for stays in, or the median would be too small.
    needed = unsized["n_needed"].astype(float).fillna(math.inf).groupby(unsized["paper_id"]).median().median()
    is_judged = wins["paper_id"].isin(judged["paper_id"])
    dropped = {
        "ties and losses": int(gains["answer"].isna().sum()),
        "no known direction": int(is_undirected.sum()),
        "unknown answers": len(wins) - len(judged),
    }
    return WinsAudit(
        basis=Basis(
            used=len(judged), dropped=dropped, papers=judged["paper_id"].nunique(), assumptions=_ASSUMPTIONS
        ),
        headline=answer_shares(wins[is_true(wins["headline"]) & ~on_dev]),
        all_gains=answer_shares(wins[~on_dev]),
        development=answer_shares(wins[on_dev]),
        by_basis={str(basis): answer_shares(rows) for basis, rows in wins[~on_dev].groupby("basis")},
        by_ceiling=answer_shares(wins[is_true(wins["ceiling"]) & ~on_dev]),
        missing={str(lack): int(number) for lack, number in wins["missing"].value_counts().items()},
        median_needed=float(needed) if math.isfinite(needed) else None,
        judged=_group(wins[is_judged]),
        unjudged=_group(wins[~is_judged]),
        points=wins[["comparison_id", "points", "answer", "basis", "ceiling", "missing", "lacked_by"]].assign(
            noise=noise_in_points(wins),
            headline=is_true(wins["headline"]),
            development=on_dev,
        ),
    )


def noise_in_points(wins: pd.DataFrame) -> pd.Series:
    """The middle of each win's range of noise. A ceiling has none."""
    middle = (wins["noise_low"] + wins["noise_high"]) / 2
    return (middle * wins["points"] / wins["gain"]).mask(is_true(wins["ceiling"]))


def answer_shares(rows: pd.DataFrame) -> Shares:
    judged = rows[rows["answer"].isin(DECIDED)]
    shares = {
        str(kind): share_by_paper(judged["answer"] == kind, judged["paper_id"])
        for kind in DECIDED
        if len(judged)
    }
    counts = {str(kind): int((rows["answer"] == kind).sum()) for kind in Answer}
    return Shares(judged["paper_id"].nunique(), len(judged), counts, shares)


def _group(wins: pd.DataFrame) -> Group:
    by_paper = wins.groupby("paper_id")
    is_known = by_paper["benchmark_id"].count() > 0
    return Group(
        len(is_known),
        median_of(by_paper["points"].median()),
        median_of(by_paper["year"].first()),
        float(is_known.mean()) if len(is_known) else None,
    )
