"""The scores that can stand in one series: one benchmark, split, metric and setting.

Labels seldom give the whole setting. So a contest joins a series only if it shares scores with another
paper of that series: one under a like name, or two neighbouring baselines under any names.
"""

from collections import Counter

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.benchmarks.settings import standard_contests
from sigaudit.analysis.frames import codes, is_true, sift
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.registry.benchmarks import load_catalogue
from sigaudit.corpus.terms import Role, Split

_PAPERS_AT_ONCE = 5000
_FEWEST_PRINTINGS = 2  # of a score, for it to be its system's usual one
_FAR = 0.05  # of a score: more than re-runs differ by
# An error rate is an accuracy turned round. The others are two names for one metric, where scores are shared.
_SAME_METRIC = {
    "error": "accuracy",
    "top-1-error": "accuracy",
    "top-1-accuracy": "accuracy",
    "top-5-error": "top-5-accuracy",
    "bleu-4": "bleu",
    "ap": "map",
    "iou": "miou",
    "auc": "auroc",
    "rank-1-accuracy": "r@1",
}
_NAMES = {"accuracy": "Accuracy", "top-5-accuracy": "Top-5 accuracy", "bleu": "BLEU"}


def series_entries(dataset: Dataset) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, int]]:
    """The contests of each series, their scores in points, and the others' count by reason."""
    papers = dataset.papers["paper_id"].to_numpy()
    batches = [
        standard_contests(dataset, batch)
        for batch in np.array_split(papers, 1 + len(papers) // _PAPERS_AT_ONCE)
    ]
    contests, scores = (pd.concat([batch[at] for batch in batches], ignore_index=True) for at in (0, 1))
    dropped = dict(sum((batch[2] for batch in batches), Counter[str]()))
    contests = _with_series(contests)
    scores = _in_points(scores.merge(contests[["contest", "series", "factor", "turned"]], on="contest"))
    is_off = contests["contest"].isin(
        _in_other_protocol(scores, _groups(scores, contests).set_axis(contests["contest"]))
    )
    dropped["with baselines at another level"] = int(is_off.sum())
    contests = contests[~is_off]
    scores = scores[scores["contest"].isin(contests["contest"])]
    groups = _groups(scores, contests)
    contests = _with_splits(contests, groups)
    sizes = contests["paper_id"].groupby([groups, contests["series"]]).transform("nunique")
    largest = groups[sizes.groupby(contests["series"]).transform("idxmax")].to_numpy()
    scores = scores.drop(columns="series").merge(contests[["contest", "series"]], on="contest")
    linked = (groups == largest) & (sizes > 1)
    faults = {
        "sharing no score with the series": ~linked,
        "one of several columns with the same name": contests["contest"].isin(
            _repeated(scores.merge(contests.loc[linked, ["contest", "table_id"]]))
        ),
    }
    contests, apart = sift(contests, faults)
    return (
        contests,
        scores[scores["contest"].isin(contests["contest"]) & scores["role"].notna()],
        dropped | apart,
    )


def _with_series(contests: pd.DataFrame) -> pd.DataFrame:
    """Number each benchmark and metric as a series. Two names for one metric share a number."""
    turned = contests["metric_id"].isin(_SAME_METRIC) & ~is_true(contests["higher_is_better"])
    metric_id = contests["metric_id"].replace(_SAME_METRIC)
    rows = contests.assign(
        factor=(100 / contests["scale"]).fillna(1.0),
        turned=turned,
        higher_is_better=is_true(contests["higher_is_better"]) | turned,
        metric_id=metric_id,
        metric=metric_id.map(_NAMES).astype("str").fillna(contests["metric"]),
    )
    return rows.assign(series=codes(rows["benchmark_id"], metric_id))


def _with_splits(contests: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Give a contest that names no split that of its group, or else the benchmark's usual one."""
    catalogue = load_catalogue()
    usual = {
        name: entry.split if (entry := catalogue.look_up(name, None)) else None
        for name in contests["dataset"].unique()
    }
    votes = contests["split"].groupby(groups).value_counts().sort_values(kind="stable")
    split = contests["split"].fillna(groups.map(dict(list(votes[votes > 1].index))).astype("str"))
    split = split.fillna(contests["dataset"].map(usual).astype("str")).fillna(Split.TEST)
    return contests.assign(split=split, series=codes(contests["series"], split))


def _in_points(scores: pd.DataFrame) -> pd.DataFrame:
    points = scores["value"] * scores["factor"]
    return scores.assign(
        points=points.mask(scores["turned"], 100 - points).round(6),
        step=10.0 ** -scores["decimals"].astype(float) * scores["factor"],
        system_key=scores["system_key"].str.replace(r"^ours?|ours?$", "", regex=True),
    )


def _repeated(scores: pd.DataFrame) -> pd.Series:
    """The contests of a row that has several in one series. They differ in something that was not read."""
    rows = scores.groupby(["table_id", "series", "row", "system_key"], dropna=False)
    return scores.loc[rows["contest"].transform("nunique") > 1, "contest"]


def _groups(scores: pd.DataFrame, contests: pd.DataFrame) -> pd.Series:
    """A number for each contest, the same for those that shared scores tie together."""
    if scores.empty:
        return pd.Series(range(len(contests)), contests.index, dtype=int)
    shared = _shared_keys(scores)
    places = pd.Index(contests["contest"]).get_indexer(shared["contest"])
    size = len(contests) + len(shared)
    graph = scipy.sparse.coo_matrix(
        (np.ones(len(shared)), (places, len(contests) + shared["key"])), (size, size)
    )
    groups = scipy.sparse.csgraph.connected_components(graph, directed=False)[1]
    return pd.Series(groups[: len(contests)], contests.index)


def _in_other_protocol(scores: pd.DataFrame, groups: pd.Series) -> pd.Index:
    """The contests in which many systems score far from what their group gives them.

    A column that stacks two protocols shares scores with the papers of both, and would make them one series.
    """
    rows = scores[scores["system_key"].str.len() > 1]
    system = codes(rows["contest"].map(groups), rows["system_key"])
    printings = rows["contest"].groupby([system, rows["points"].round(1)]).transform("nunique")
    commonest = printings.groupby(system).transform("idxmax")
    usual = rows["points"][commonest].to_numpy()
    is_far = (rows["points"] - usual).abs() > _FAR * abs(usual)
    is_far = is_far[printings[commonest].to_numpy() >= _FEWEST_PRINTINGS].groupby(rows["contest"])
    return is_far.sum().index[(is_far.sum() > 1) & (is_far.mean() > 1 / 3)]


def _shared_keys(scores: pd.DataFrame) -> pd.DataFrame:
    """Each `contest` with each `key` that another would hardly have by chance."""
    # Papers spell a name differently after its first letters.
    rows = scores[["contest", "role"]].assign(
        score=codes(scores["series"], scores["points"].round(1)), name=scores["system_key"].str[:3]
    )
    rivals = rows.loc[~is_true(rows["role"] == Role.PROPOSED), ["contest", "score"]].drop_duplicates()
    # Any two of a long table's scores would meet in another by chance, but seldom as neighbours.
    pairs = rivals.assign(other=rivals.groupby("contest")["score"].shift()).dropna()
    both = pd.concat([rows[rows["name"].str.len() > 1], pairs], ignore_index=True)
    return both[["contest"]].assign(key=codes(both["score"], both["name"], both["other"]))
