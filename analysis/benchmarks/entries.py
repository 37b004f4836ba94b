"""The scores that can stand in one series: one benchmark, split, metric and setting.

Labels seldom give the whole setting. So a contest joins a series only if it prints some baseline's score
just as another paper of that series does.
"""

import re

import numpy as np
import pandas as pd
from scipy import sparse

from sigaudit.analysis.frames import codes, is_true, sift
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.registry.benchmarks import load_catalogue
from sigaudit.corpus.terms import MetricFamily, Role, Split

SERIES = ["benchmark_id", "metric_id", "split"]
_PAPERS_AT_ONCE = 10_000
_SCORE_COLUMNS = [
    "score_id",
    "paper_id",
    "contest",
    "system",
    "system_key",
    "section",
    "role",
    "value",
    "decimals",
]
_OTHER_SETTING = re.compile(
    r"(?i)ensembl|(?:extra|additional|external) (?:\w+ )?data|21k|22k|jft|semi-?super|unsuperv|self-superv|few-shot|"
    r"zero-shot|\d-shot|linear (?:prob|eval|class)|\blabels\b|subset|nois[ey]|adversarial|attack|robust|clustering|"
    r"prun|quantiz|binar[yi]|long-?tail|imbalanc|incremental|federated|transfer|back-?transl|corrupt"
)
# An error rate is an accuracy turned round, and a top-1 accuracy is an accuracy.
_SAME_METRIC = {
    "error": "accuracy",
    "top-1-error": "accuracy",
    "top-1-accuracy": "accuracy",
    "top-5-error": "top-5-accuracy",
    "bleu-4": "bleu",
}
_NAMES = {"accuracy": "Accuracy", "top-5-accuracy": "Top-5 accuracy", "bleu": "BLEU"}


def series_entries(
    dataset: Dataset, gains: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, int]]:
    """The contests of each series; their scores, in points where there is a scale; and why others are left out."""
    captions = dataset.table("tables", ["table_id", "caption"]).set_index("table_id")["caption"]
    titles = dataset.papers.set_index("paper_id")["title"].fillna("")
    about = gains["table_id"].map(captions).astype(str).str.split(r"\. ", n=1, regex=True).str[0].astype(str)
    faults = {
        "on a data set that the registry lacks": gains["benchmark_id"].isna(),
        "with a metric that the registry lacks": gains["metric_id"].isna() | gains["higher_is_better"].isna(),
        "in a setting of their own": gains["setting"].notna()
        | _differs(about)
        | _differs(gains["paper_id"].map(titles)),
        "on an unclear scale": gains["scale"].isna() & (gains["metric_family"] != MetricFamily.OTHER),
    }
    contests, dropped = sift(gains, faults)
    contests = _on_one_footing(contests)
    scores = _scores_of(dataset, contests)
    linked = _linked(scores, contests)
    dropped["sharing no baseline score with the series"] = int((~linked).sum())
    contests = contests[linked]
    return contests, scores[scores["contest"].isin(contests["contest"])], dropped


def _differs(words: pd.Series) -> pd.Series:
    return is_true(words.astype("str").str.contains(_OTHER_SETTING))


def _on_one_footing(contests: pd.DataFrame) -> pd.DataFrame:
    turned = contests["metric_id"].isin(_SAME_METRIC) & ~is_true(contests["higher_is_better"])
    metric_id = contests["metric_id"].replace(_SAME_METRIC)
    catalogue = load_catalogue()
    usual = {
        name: entry.split if (entry := catalogue.look_up(name, None)) else None
        for name in contests["dataset"].unique()
    }
    split = contests["split"].fillna(contests["dataset"].map(usual).astype("str")).fillna(Split.TEST)
    rows = contests.assign(
        factor=(100 / contests["scale"]).fillna(1.0),
        turned=turned,
        higher_is_better=is_true(contests["higher_is_better"]) | turned,
        metric_id=metric_id,
        metric=metric_id.map(_NAMES).astype("str").fillna(contests["metric"]),
        split=split,
    )
    return rows.assign(series=codes(*(rows[name] for name in SERIES)))


def _scores_of(dataset: Dataset, contests: pd.DataFrame) -> pd.DataFrame:
    papers = contests["paper_id"].unique()
    batches = (
        dataset.table("scores", _SCORE_COLUMNS, batch)
        for batch in np.array_split(papers, 1 + len(papers) // _PAPERS_AT_ONCE)
    )
    about = contests[["contest", "series", "factor", "turned"]]
    scores = pd.concat([batch.merge(about, on="contest") for batch in batches], ignore_index=True)
    points = scores["value"] * scores["factor"]
    scores = scores.assign(
        points=points.mask(scores["turned"], 100 - points).round(6),
        step=10.0 ** -scores["decimals"].astype(float) * scores["factor"],
        system_key=scores["system_key"].str.replace(r"^ours?|ours?$", "", regex=True),
    )
    is_standard = ~_differs(scores["system"]) & ~_differs(scores["section"])
    return scores[scores["role"].isin([Role.PROPOSED, Role.BASELINE]) & is_standard]


def _linked(scores: pd.DataFrame, contests: pd.DataFrame) -> pd.Series:
    """Whether each contest is in its series' largest group that shared scores tie together."""
    named = scores[scores["system_key"].str.len() > 1]
    if named.empty:
        return pd.Series(False, contests.index)
    prints = codes(named["series"], named["system_key"], named["points"].round(1)).to_numpy()
    places = pd.Index(contests["contest"]).get_indexer(named["contest"])
    size = len(contests) + prints.max() + 1
    graph = sparse.coo_matrix((np.ones(len(named)), (places, len(contests) + prints)), (size, size))
    groups = pd.Series(
        sparse.csgraph.connected_components(graph, directed=False)[1][: len(contests)], contests.index
    )
    papers = contests["paper_id"].groupby(groups).transform("nunique")
    largest = groups[papers.groupby(contests["series"]).transform("idxmax")].to_numpy()
    return (groups == largest) & (papers > 1)
