"""One baseline on one benchmark, as each paper prints it. Equal scores are copies, and count once."""

from dataclasses import dataclass

import pandas as pd

from sigaudit.analysis.frames import codes, median_of
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import share_by_paper
from sigaudit.corpus.terms import Role

FEWEST_PRINTS = 3  # papers that must agree on a baseline's usual score


@dataclass(frozen=True, slots=True)
class PaperShare:
    papers: int
    cases: int
    share: Estimate | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Baselines:
    """A score that differs is taken for a re-run, though it may be another variant of the same name."""

    systems: int  # baselines that several papers print on one benchmark
    printed: int  # their scores
    distinct: int  # those that are no copy
    median_spread: float | None  # between the lowest and highest score of one baseline, where they differ
    median_gain: float | None  # on the same benchmarks; both are in points
    below_original: PaperShare  # of the re-runs of a system whose own paper is in the corpus
    gain_survives: PaperShare  # of the wins over a baseline that was printed below its usual score
    printed_below_usual: PaperShare  # of the best baselines that differ from their usual score
    one_digit_off: PaperShare  # of the scores of a baseline that has a usual score


def audit_baselines(contests: pd.DataFrame, scores: pd.DataFrame, gains: pd.DataFrame) -> Baselines:
    about = contests.set_index("contest")
    gains = gains[["contest", "baseline_score_id", "gain", "points"]].merge(
        contests[["contest", "paper_id", "series", "factor"]], on="contest"
    )
    rows = scores[(scores["system_key"].str.len() > 2) & scores["contest"].map(about["scale"]).notna()]
    sign = 2 * rows["contest"].map(about["higher_is_better"]).astype(float) - 1
    rows = rows.assign(name=codes(rows["series"], rows["system_key"]), merit=(sign * rows["points"]).round(1))
    # A name that one paper gives to several scores stands for several systems.
    rows = rows[rows.groupby(["name", "paper_id"])["merit"].transform("nunique") == 1]
    rivals = rows[rows["role"] == Role.BASELINE]
    printed = rivals.drop_duplicates(["name", "paper_id"])
    printed = printed[printed.groupby("name")["paper_id"].transform("size") > 1]
    distinct = _without_copies(printed)
    spreads = distinct.groupby("name")["merit"].agg(lambda merits: merits.max() - merits.min())

    originals = (
        rows[rows["role"] == Role.PROPOSED]
        .drop_duplicates(["name", "paper_id"])
        .drop_duplicates("name", keep=False)
    )
    reruns = _beside(_without_copies(rivals), originals.set_index("name")["merit"])
    with_usual = rivals.assign(other=rivals["name"].map(_usual(printed))).dropna(subset="other")
    best = _beside(with_usual, _usual(printed)).merge(
        gains[["baseline_score_id", "gain", "factor"]],
        left_on="score_id",
        right_on="baseline_score_id",
        suffixes=("", "_of_gain"),
    )
    flattered = best[(best["gain"] > 0) & (best["merit"] < best["other"])]
    gains = gains[gains["series"].isin(printed["series"])]
    return Baselines(
        systems=printed["name"].nunique(),
        printed=len(printed),
        distinct=len(distinct),
        median_spread=median_of(spreads[spreads > 0]),
        median_gain=median_of(gains["points"].groupby(gains["paper_id"]).median()),
        below_original=_share(reruns, reruns["merit"] < reruns["other"]),
        gain_survives=_share(
            flattered, flattered["merit"] + flattered["gain"] * flattered["factor"] > flattered["other"]
        ),
        printed_below_usual=_share(best, best["merit"] < best["other"]),
        one_digit_off=_share(
            with_usual,
            pd.Series(
                map(_is_one_digit_off, with_usual["merit"], with_usual["other"]), with_usual.index, bool
            ),
        ),
    )


def _without_copies(rows: pd.DataFrame) -> pd.DataFrame:
    """Keep one of a baseline's scores that are equal to a tenth of a point."""
    return rows.sort_values("paper_id", kind="stable").drop_duplicates(["name", "merit"])


def _usual(printed: pd.DataFrame) -> pd.Series:
    """Each baseline's score in most of the papers that print it, if enough do."""
    counts = printed.groupby(["name", "merit"])["paper_id"].transform("size")
    is_usual = (counts >= FEWEST_PRINTS) & (
        2 * counts > printed.groupby("name")["paper_id"].transform("size")
    )
    return printed[is_usual].groupby("name")["merit"].first()


def _beside(rows: pd.DataFrame, others: pd.Series) -> pd.DataFrame:
    """The rows that differ from their name's `other` score by more than rounding."""
    rows = rows.assign(other=rows["name"].map(others))
    return rows[(rows["merit"] - rows["other"]).abs() > rows["step"].clip(lower=0.1) + 1e-9]


def _is_one_digit_off(printed: float, usual: float) -> bool:
    """Whether two scores differ only in the units, in the tens, or by two swapped digits."""
    one, other = (f"{abs(value):05.1f}" for value in (printed, usual))
    if len(one) != len(other):
        return False
    changed = [at for at, digits in enumerate(zip(one, other, strict=True)) if len(set(digits)) > 1]
    return changed in ([1], [2]) or (len(changed) == 2 and sorted(one) == sorted(other))


def _share(rows: pd.DataFrame, hits: pd.Series) -> PaperShare:
    return PaperShare(
        rows["paper_id"].nunique(), len(rows), share_by_paper(hits, rows["paper_id"]) if len(rows) else None
    )
