"""Venue against venue on what their papers find: the size of gains, their answers, and p-values."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.gains.answers import DECIDED, Answer
from sigaudit.analysis.practice.rates import is_exact
from sigaudit.analysis.practice.results import MIN_PAPERS, Difference, Extremes
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.dataset.dataset import Dataset


def paper_measures(dataset: Dataset, gains: pd.DataFrame) -> Mapping[str, pd.Series]:
    """For each measure, one value for each paper that has it, by paper_id."""
    pvalues = dataset.table("pvalues", ["paper_id", "kind", "comparator", "value", "flag"])
    exact, judged = pvalues[is_exact(pvalues)], gains[gains["answer"].isin(DECIDED)]
    return {
        "gain": gains.groupby("paper_id")["points"].median().dropna(),
        "real": (judged["answer"] == Answer.REAL).groupby(judged["paper_id"]).mean(),
        "significant": (exact["value"] < ALPHA).groupby(exact["paper_id"]).mean(),
    }


def measure_difference(values: pd.Series, venues: pd.Series) -> Difference:
    """Kruskal and Wallis's test, and Welch's interval between the highest and the lowest mean."""
    groups = {
        str(venue): rows.to_numpy(float)
        for venue, rows in values.groupby(venues.reindex(values.index))
        if len(rows) >= MIN_PAPERS
    }
    if len(groups) < 2 or np.ptp(np.concatenate(list(groups.values()))) == 0:
        return Difference(venues=len(groups), p=None, adjusted_p=None)
    lowest, *_, highest = sorted(groups, key=lambda venue: groups[venue].mean())
    top, bottom = groups[highest], groups[lowest]
    has_spread = np.ptp(top) > 0 and np.ptp(bottom) > 0
    ends = (
        scipy.stats.ttest_ind(top, bottom, equal_var=False).confidence_interval()
        if has_spread
        else (None, None)
    )
    gap = Estimate(float(top.mean() - bottom.mean()), *ends)
    return Difference(
        venues=len(groups),
        p=float(scipy.stats.kruskal(*groups.values()).pvalue),
        adjusted_p=None,
        extremes=Extremes(highest, float(top.mean()), lowest, float(bottom.mean()), gap),
    )
