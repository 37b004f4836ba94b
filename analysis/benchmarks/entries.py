"""The scores that can stand in one series: one benchmark, split, metric and setting.

Labels seldom give the whole setting. So a contest joins a series only if it shares scores with another
paper of that series: one under a like name, or two neighbouring baselines under any names.
"""

import re
from collections import Counter

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.frames import codes, is_true, sift
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.registry.benchmarks import load_catalogue
from sigaudit.corpus.terms import Comparator, MetricFamily, Role, ScoreKind, Split

LEAST_CHANCE = 0.8  # that a role is right
_PAPERS_AT_ONCE = 5000
_FEWEST_PRINTINGS = 2  # of a score, for it to be its system's usual one
_FAR = 0.05  # of a score: more than re-runs differ by
_OF_CONTEST = [
    *("contest", "paper_id", "table_id", "dataset", "benchmark_id", "metric", "metric_id", "metric_family"),
    *("higher_is_better", "scale", "split", "setting", "n", "n_unit"),
]
_OF_SCORE = ["score_id", "paper_id", "contest", "row", "system", "system_key", "role", "value", "decimals"]
_TO_SIFT = ["kind", "comparator", "role_probability", "section", "row_label"]
# A paper with such a title is all in another setting.
_OTHER_FIELD = (
    r"(?i)semi-?super|unsuperv|self-superv|weakly|few-shot|zero-shot|one-shot|\d-shot|noisy|attack|"
    r"clustering|prun|quantiz|long-?tail|imbalanc|incremental|continual|federated|domain.(?:adapt|generali)|"
    r"cross-domain|generalizable|instance segm|multi-label|out.of.distribution|\bood\b"
)
_OTHER_SETTING = _OTHER_FIELD + (
    r"|ensembl|(?:extra|additional|external) (?:\w+ )?data|21k|22k|jft|linear (?:prob|eval|class)|\blabels\b|"
    r"subset|noise|adversarial|robust|binar[yi]|transfer|back-?transl|corrupt|(?:[2-9]|\d\d|multi)\W?crop|"
    r"re-?rank|ground.truth|\bgt\b|oracle|multi.(?:quer|view)|mask ap|\b(?-i:MS|TTA)\b(?!.?(?:coco|marco))"
    r"|nas-?bench"
)
_WHOLE_SET = r"(?i)(?:block \d+)? ?(?:avg|average|mean|all|overall|total)?\.?"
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
        _sifted(dataset, batch) for batch in np.array_split(papers, 1 + len(papers) // _PAPERS_AT_ONCE)
    ]
    contests, scores = (pd.concat([batch[at] for batch in batches], ignore_index=True) for at in (0, 1))
    dropped = dict(sum((batch[2] for batch in batches), Counter[str]()))
    contests = _on_one_footing(contests)
    scores = _in_points(scores.merge(contests[["contest", "series", "factor", "turned"]], on="contest"))
    is_off = contests["contest"].isin(
        _off_level(scores, _groups(scores, contests).set_axis(contests["contest"]))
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


def _sifted(dataset: Dataset, paper_ids: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame, Counter[str]]:
    """Some papers' contests in a standard setting, and their scores, with a role only where it is sure."""
    scores = dataset.table("scores", list(dict.fromkeys(_OF_CONTEST + _OF_SCORE + _TO_SIFT)), paper_ids)
    scores = scores[(scores["kind"] == ScoreKind.RESULT) & (scores["comparator"] == Comparator.EQUAL)]
    is_sure = scores["role"].isin([Role.PROPOSED, Role.BASELINE]) & ~is_true(
        scores["role_probability"] < LEAST_CHANCE
    )
    scores = scores.assign(role=scores["role"].where(is_sure))
    contests = scores[scores["role"] == Role.PROPOSED].dropna(subset="contest").drop_duplicates("contest")
    papers = dataset.papers.set_index("paper_id")
    tables = dataset.table("tables", ["table_id", "caption"], paper_ids).set_index("table_id")
    captions = contests["table_id"].map(tables["caption"]).astype("str")
    # Later sentences mostly explain single rows, which their own labels keep out.
    about = captions.str.replace(r"(?s)\. .*", "", regex=True)
    faults = {
        "on a data set that the registry lacks": contests["benchmark_id"].isna(),
        "with a metric that the registry lacks": contests["metric_id"].isna()
        | contests["higher_is_better"].isna(),
        "in a setting of their own": _is_a_part(contests)
        | _differs(about)
        | _differs(captions, r"\bsubset of\b")
        | _differs(contests["paper_id"].map(papers["title"]), _OTHER_FIELD),
        "on a training set": is_true(contests["split"] == Split.TRAIN),
        "on an unclear scale": contests["scale"].isna() & (contests["metric_family"] != MetricFamily.OTHER),
    }
    contests, dropped = sift(contests, faults)
    scores = scores[scores["contest"].isin(contests["contest"])]
    scores = scores[~_differs(scores["system"]) & ~_differs(scores["section"])]
    contests = contests[_OF_CONTEST].assign(year=contests["paper_id"].map(papers["year"]))
    return contests, scores[_OF_SCORE], Counter(dropped)


def _is_a_part(contests: pd.DataFrame) -> pd.Series:
    """Whether the setting picks out a class or the like. One that only names a block of rows does not."""
    setting, section, label = (contests[name].fillna("") for name in ("setting", "section", "row_label"))
    is_block = [
        one == title or row.startswith(one) for one, title, row in zip(setting, section, label, strict=True)
    ]
    return ~(setting.str.fullmatch(_WHOLE_SET) | np.array(is_block, bool)) | _differs(setting)


def _differs(words: pd.Series, pattern: str = _OTHER_SETTING) -> pd.Series:
    return words.isin(list(filter(re.compile(pattern).search, words.dropna().unique())))


def _on_one_footing(contests: pd.DataFrame) -> pd.DataFrame:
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
    """A contest that names no split is on that of its group, or else on the benchmark's usual one."""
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
    shared = _fingerprints(scores)
    places = pd.Index(contests["contest"]).get_indexer(shared["contest"])
    size = len(contests) + len(shared)
    graph = scipy.sparse.coo_matrix(
        (np.ones(len(shared)), (places, len(contests) + shared["key"])), (size, size)
    )
    groups = scipy.sparse.csgraph.connected_components(graph, directed=False)[1]
    return pd.Series(groups[: len(contests)], contests.index)


def _off_level(scores: pd.DataFrame, groups: pd.Series) -> pd.Index:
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


def _fingerprints(scores: pd.DataFrame) -> pd.DataFrame:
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
