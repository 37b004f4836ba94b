"""Corpus-wide figures. Gains from one paper are not independent, so the intervals count papers."""

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.gains.results import ASSESSED, NOISE_COVERED, GainSizes, Verdicts
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import share_by_paper, wilson
from sigaudit.analysis.stats.levels import t_95

_FEWEST_FOR_MEDIAN = 6  # with fewer, even the extremes are no 95% interval


def gain_sizes(verdicts: pd.DataFrame) -> GainSizes | None:
    rows = verdicts[verdicts["points"].notna()]
    if rows.empty:
        return None
    points = rows["points"]
    by_paper = points.groupby(rows["paper_id"]).median().to_numpy()
    median = Estimate(float(np.median(by_paper)), None, None)
    if len(by_paper) >= _FEWEST_FOR_MEDIAN:
        low, high = scipy.stats.quantile_test(by_paper).confidence_interval()
        median = Estimate(median.value, float(low), float(high))
    return GainSizes(
        gains=len(rows),
        papers=len(by_paper),
        median=median,
        quartiles=(float(points.quantile(0.25)), float(points.quantile(0.75))),
        wins=int((points > 0).sum()),
        wins_under_one_point=int(points.between(0, 1, inclusive="neither").sum()),
    )


def verdict_shares(assessed: pd.DataFrame) -> dict[str, Estimate]:
    if assessed.empty:
        return {}
    return {verdict: _share(assessed["verdict"] == verdict, assessed["paper_id"]) for verdict in ASSESSED}


def verdicts_by_noise(assessed: pd.DataFrame) -> dict[str, Verdicts]:
    return {
        NOISE_COVERED[method]: Verdicts(
            rows["paper_id"].nunique(),
            {verdict: int((rows["verdict"] == verdict).sum()) for verdict in ASSESSED},
            {verdict: share_by_paper(rows["verdict"] == verdict, rows["paper_id"]) for verdict in ASSESSED},
        )
        for method, rows in assessed.groupby("method")
    }


def _share(hits: pd.Series, papers: pd.Series) -> Estimate:
    """Wilson's interval at the effective sample size (Korn and Graubard 1998)."""
    share, sizes = float(hits.mean()), papers.value_counts()
    if len(sizes) < 2:
        return Estimate(share, None, None)
    residuals = (hits - share).groupby(papers).sum()
    variance = len(sizes) / (len(sizes) - 1) * (residuals**2).sum() / len(hits) ** 2
    # With no variation to learn from, assume the worst: each paper's gains all go one way.
    effective = share * (1 - share) / variance if variance > 1e-12 else len(hits) ** 2 / (sizes**2).sum()
    effective = min(effective, len(hits))
    if variance > 1e-12:
        effective *= (t_95(len(hits) - 1) / t_95(len(sizes) - 1)) ** 2
    return wilson(share, effective)
