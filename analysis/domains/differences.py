"""One system's lead over another across data sets or splits: its distribution, not only its sign."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.weightstats import DescrStatsW

from sigaudit.analysis.domains.results import FEWEST_DATASETS, Differences, Equivalence
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import RESAMPLES, bootstrap_mean, t_interval
from sigaudit.analysis.stats.levels import ALPHA

_PERCENTILES = (5, 25, 50, 75, 95)
_ASSUMPTION = (
    "The data sets are taken as independent draws. Splits of one data set overlap, so for them the "
    "interval is too narrow."
)


def compare_across(
    scores: pd.DataFrame, system: str, other: str, *, margin: float | None, seed: int
) -> tuple[Differences, ...]:
    """One result for each paper and metric in which the two systems meet.

    `scores` has one row for each paper_id, metric, dataset and system, with its value and higher_is_better.
    """
    results = []
    for _, rows in scores[scores["system"].isin([system, other])].groupby(["paper_id", "metric"], sort=False):
        table = rows.pivot(index="dataset", columns="system", values="value").reindex(columns=[system, other])
        if len(met := table.dropna()):
            results.append(_summary(rows.iloc[0], met, len(table) - len(met), margin, seed))
    return tuple(sorted(results, key=lambda result: -result.datasets))


def _summary(
    about: pd.Series, met: pd.DataFrame, missing: int, margin: float | None, seed: int
) -> Differences:
    first, second = met.to_numpy(float).T
    lower_is_better = pd.notna(about["higher_is_better"]) and not about["higher_is_better"]
    leads = np.round(second - first if lower_is_better else first - second, 10) + 0.0
    enough = len(leads) >= FEWEST_DATASETS
    result = Differences(
        system=met.columns[0],
        other=met.columns[1],
        metric=about["metric"] or None,
        paper_id=about["paper_id"] or None,
        datasets=len(leads),
        wins=int((leads > 0).sum()),
        losses=int((leads < 0).sum()),
        system_mean=float(first.mean()),
        other_mean=float(second.mean()),
        minimum=float(leads.min()),
        maximum=float(leads.max()),
        percentiles={level: float(np.percentile(leads, level)) for level in _PERCENTILES},
        mean=bootstrap_mean(leads, seed) if enough else Estimate(float(leads.mean()), None, None),
        values=pd.DataFrame({"dataset": met.index, "system": first, "other": second, "difference": leads}),
        basis=Basis(
            used=len(leads),
            dropped={"only one of the two systems is scored": missing} if missing else {},
            assumptions=(_ASSUMPTION,),
            settings={"resamples": RESAMPLES, "margin": margin},
            seed=seed,
            shortfall=None if enough else f"An interval needs {FEWEST_DATASETS} data sets.",
        ),
    )
    if not enough:
        return result
    if np.ptp(first) and np.ptp(second):
        result = replace(result, spearman=float(stats.spearmanr(first, second).statistic))
    if np.ptp(leads):
        t, p, _ = DescrStatsW(leads).ttest_mean()
        result = replace(result, t=float(t), t_p=float(p), t_interval=t_interval(leads))
    return result if margin is None else replace(result, equivalence=_equivalence(leads, margin))


def _equivalence(leads: Floats, margin: float) -> Equivalence:
    constant = np.ptp(leads) == 0
    p = float(abs(leads[0]) >= margin if constant else DescrStatsW(leads).ttost_mean(-margin, margin)[0])
    return Equivalence(margin=margin, p=p, interval_90=t_interval(leads, 0.9), equivalent=p < ALPHA)
