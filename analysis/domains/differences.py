"""One system's lead over another across data sets or splits: its distribution, not only its sign."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.domains.options import DomainOptions, named, spelling_key
from sigaudit.analysis.domains.results import FEWEST_DATASETS, Differences, Equivalence
from sigaudit.analysis.domains.scales import FULL_SCORE
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats.intervals import RESAMPLES, bootstrap_mean, t_interval
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.terms import Role, ScoreKind, Split

_SUMMARY_COLUMN = r"(?i)\b(?:avg|average|mean|overall|total|all)\b"
_SCORE_COLUMNS = [
    *("paper_id", "kind", "system", "dataset", "metric", "split", "setting", "column_label"),
    *("value", "scale", "higher_is_better"),
]
_PERCENTILES = (5, 25, 50, 75, 95)
_ASSUMPTION = (
    "The data sets are taken as independent draws. Splits of one data set overlap, so for them the "
    "interval is too narrow."
)


def dataset_differences(dataset: Dataset, options: DomainOptions) -> tuple[Differences, ...]:
    """Compare the named systems, by one score for each data set: no mean, dev score or conflicting pair."""
    if options.systems is None:
        options.refuse_margin()
        return ()
    scores = dataset.table("scores", _SCORE_COLUMNS).dropna(
        subset=["system", "dataset", "metric", "higher_is_better"]
    )
    scores = scores[
        scores["kind"].isin([ScoreKind.RESULT])
        & ~scores["split"].isin([Split.TRAIN, Split.DEV])
        & ~scores["column_label"].str.contains(_SUMMARY_COLUMN)
    ]
    scores["dataset"] = (scores["dataset"] + " " + scores["setting"].fillna("")).str.strip()
    identity = ["paper_id", "metric", "dataset", "key"]
    scores = _keyed(scores).drop_duplicates([*identity, "value"]).drop_duplicates(identity, keep=False)
    return _compare(scores, options.systems, options)


def table_differences(rows: pd.DataFrame, options: DomainOptions) -> tuple[Differences, ...]:
    """Compare the named systems of a user's table. One of just two systems needs no names."""
    in_both = rows.groupby(["paper_id", "dataset"])["domain"].transform("nunique") > 1
    scores = rows.assign(dataset=rows["dataset"].mask(in_both, rows["dataset"] + " (" + rows["domain"] + ")"))
    if options.systems is not None:
        return _compare(_keyed(scores), options.systems, options)
    systems = rows.sort_values("role", key=lambda role: role != Role.PROPOSED, kind="stable")["system"]
    is_one_study = rows["paper_id"].nunique() == 1 and scores["dataset"].nunique() >= FEWEST_DATASETS
    if systems.nunique() == 2 and (options.margin or is_one_study):
        return _compare(_keyed(scores), systems.unique(), options)
    options.refuse_margin()
    return ()


def _keyed(scores: pd.DataFrame) -> pd.DataFrame:
    keys = {name: spelling_key(name) for name in scores["system"].unique()}
    return scores.assign(key=scores["system"].map(keys))


def _compare(scores: pd.DataFrame, systems: Sequence[str], options: DomainOptions) -> tuple[Differences, ...]:
    """One result for each paper and metric in which the two systems meet."""
    spelt = scores.groupby("key")["system"].first()
    if unknown := [system for system in systems if spelling_key(system) not in spelt]:
        raise InputError(f"No system is named {unknown[0]!r}. There are: {named(scores['system'])}.")
    names = spelt[[spelling_key(system) for system in systems]]
    scores = scores.assign(system=scores["key"].map(names)).dropna(subset="system")
    results = []
    for _, rows in scores.groupby(["paper_id", "metric"], sort=False):
        # Scores keep their own unit, which is the margin's, unless they come in two.
        if rows["scale"].nunique() > 1:
            rows = rows.assign(value=rows["value"] * (FULL_SCORE / rows["scale"]).fillna(1))
        table = rows.pivot(index="dataset", columns="system", values="value").reindex(columns=names.tolist())
        if len(met := table.dropna()):
            results.append(_summary(rows.iloc[0], met, len(table) - len(met), options))
    if not results:
        raise InputError(f"{' and '.join(map(repr, names))} share no data set and metric. Name two that do.")
    return tuple(sorted(results, key=lambda result: -result.datasets))


def _summary(about: pd.Series, met: pd.DataFrame, missing: int, options: DomainOptions) -> Differences:
    from statsmodels.stats.weightstats import DescrStatsW  # slow to import

    margin, seed = options.margin, options.seed
    first, second = met.to_numpy(float).T
    lower_is_better = not about["higher_is_better"]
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
        result = replace(result, spearman=float(scipy.stats.spearmanr(first, second).statistic))
    if np.ptp(leads):
        t, p, _ = DescrStatsW(leads).ttest_mean()
        result = replace(result, t=float(t), t_p=float(p), t_interval=t_interval(leads))
    if margin is None:
        return result
    p = float(DescrStatsW(leads).ttost_mean(-margin, margin)[0] if np.ptp(leads) else abs(leads[0]) >= margin)
    found = Equivalence(margin=margin, p=p, interval_90=t_interval(leads, 0.9), equivalent=p < ALPHA)
    return replace(result, equivalence=found)
