"""The share of a gain that is retained out of domain, across papers.

It is a ratio of mean gains, since a mean of ratios explodes when a gain is near zero. A system that was
picked for winning in domain has luck in its in-domain gain only, so the ratio as printed is too low.
"""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.domains.results import Retention, Verdict
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, ratio_of_means

MOST_HIDDEN_RUNS = 10
_RAMP = 2.0  # standard errors over which a contest's weight rises from 0 to 1
_HIGHEST_BAR = 2.0  # no paper is taken to need more than significance


def retention(contests: pd.DataFrame) -> Retention | None:
    papers = contests["paper_id"].nunique()
    if papers < FEWEST_PAPERS:
        return None
    as_printed = _ratio(contests, contests["out_gain"], contests["in_gain"])
    known = contests.dropna(subset=["margin"])
    known_papers = known["paper_id"].nunique()
    adjusted = _adjusted(known) if known_papers >= FEWEST_PAPERS else None
    runs = _runs_to_explain(known) if _below_one(adjusted) else None
    return Retention(
        papers=papers,
        as_printed=as_printed,
        adjusted=adjusted,
        adjusted_papers=known_papers,
        runs_to_explain=runs,
        verdict=_verdict(as_printed, adjusted, runs),
    )


def _ratio(contests: pd.DataFrame, top: pd.Series, bottom: pd.Series) -> Estimate | None:
    """Each paper counts once, however many contests it has."""
    parts = contests[["out_shared", "in_shared"]].fillna(0).assign(top=top, bottom=bottom)
    papers = parts.groupby(contests["paper_id"]).mean()
    shared = papers["out_shared"].mean() / len(papers), papers["in_shared"].mean() / len(papers)
    return ratio_of_means(papers["top"].to_numpy(), papers["bottom"].to_numpy(), shared)


def _adjusted(contests: pd.DataFrame, luck: float = 0.0) -> Estimate | None:
    """Unbiased when papers appear only if they win in domain, or only if they win significantly.

    Take a weight w(margin) that is zero up to the bar that papers had to clear. By Stein's lemma,
    w * gain - w' * cov(gain, margin) has the mean of w * true gain, whether or not losers are seen.
    """
    bar = np.clip(contests["margin"].min(), 0, _HIGHEST_BAR)
    height = ((contests["margin"] - bar) / _RAMP).round(9)
    weight = height.clip(0, 1)
    slope = ((height > 0) & (height < 1)) / _RAMP
    true_gain = weight * (contests["in_gain"] - luck * contests["own_se"])
    return _ratio(contests, weight * contests["out_gain"], true_gain - slope * contests["margin_covariance"])


def _runs_to_explain(contests: pd.DataFrame) -> int | None:
    for runs in range(2, MOST_HIDDEN_RUNS + 1):
        luck = special.ndtri((runs - 0.375) / (runs + 0.25))  # Blom's expected maximum of normal draws
        if not _below_one(_adjusted(contests, luck)):
            return runs
    return None


def _below_one(share: Estimate | None) -> bool:
    return share is not None and share.high is not None and share.high < 1 - 1e-9


def _verdict(as_printed: Estimate | None, adjusted: Estimate | None, runs: int | None) -> Verdict:
    if _below_one(adjusted):
        return "shrinks" if runs is None else "shrinks_or_picked"
    if as_printed is None or as_printed.low is None:
        return "undetermined"
    if as_printed.low > 1 + 1e-9:
        return "grows"
    unchecked = adjusted is None or adjusted.low is None
    return "shrinks_or_picked" if unchecked and _below_one(as_printed) else "no_shrinkage_shown"
