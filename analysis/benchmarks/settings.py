"""The contests that are on a known benchmark in its standard setting.

A contest's `setting` holds only what tells it from the others of its table. What all of them share, such as
few-shot learning, stands in the title or caption, and an ensemble in its row's label. So those are
searched too.
"""

import re
from collections import Counter

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import is_true, sift
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import Comparator, MetricFamily, Role, ScoreKind, Split

_LEAST_CHANCE = 0.8  # that a role is right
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


def standard_contests(
    dataset: Dataset, paper_ids: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame, Counter[str]]:
    """Select some papers' contests and their scores, and count those left out. A doubted role is null."""
    scores = dataset.table("scores", list(dict.fromkeys(_OF_CONTEST + _OF_SCORE + _TO_SIFT)), paper_ids)
    scores = scores[(scores["kind"] == ScoreKind.RESULT) & (scores["comparator"] == Comparator.EQUAL)]
    is_sure = scores["role"].isin([Role.PROPOSED, Role.BASELINE]) & ~is_true(
        scores["role_probability"] < _LEAST_CHANCE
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
        | _mentions(about)
        | _mentions(captions, r"\bsubset of\b")
        | _mentions(contests["paper_id"].map(papers["title"]), _OTHER_FIELD),
        "on a training set": is_true(contests["split"] == Split.TRAIN),
        "on an unclear scale": contests["scale"].isna() & (contests["metric_family"] != MetricFamily.OTHER),
    }
    contests, dropped = sift(contests, faults)
    scores = scores[scores["contest"].isin(contests["contest"])]
    scores = scores[~_mentions(scores["system"]) & ~_mentions(scores["section"])]
    contests = contests[_OF_CONTEST].assign(year=contests["paper_id"].map(papers["year"]))
    return contests, scores[_OF_SCORE], Counter(dropped)


def _is_a_part(contests: pd.DataFrame) -> pd.Series:
    """Whether the setting picks out a class or the like. One that only names a block of rows does not."""
    setting, section, label = (contests[name].fillna("") for name in ("setting", "section", "row_label"))
    is_block = [
        one == title or row.startswith(one) for one, title, row in zip(setting, section, label, strict=True)
    ]
    return ~(setting.str.fullmatch(_WHOLE_SET) | np.array(is_block, bool)) | _mentions(setting)


def _mentions(words: pd.Series, pattern: str = _OTHER_SETTING) -> pd.Series:
    """Whether each text matches. Each distinct one is searched once."""
    return words.isin(list(filter(re.compile(pattern).search, words.dropna().unique())))
