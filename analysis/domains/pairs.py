"""Domain pairs made ready: in points, with standard errors, and with copied rows known as such.

A *contest* is one paper's systems on one pair of data sets and one metric. A *benchmark* is the
contests that one line may be fitted to.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.domains.scales import FULL_SCORE, metric_kinds, standard_errors
from sigaudit.analysis.frames import LIMITED_FAMILIES, codes, shaped, sift
from sigaudit.corpus.terms import MetricFamily, Role

_NAMES = ["in_dataset", "out_dataset", "metric"]
_MEASURED = ["in_value", "out_value", "in_spread", "out_spread"]


@dataclass(frozen=True, slots=True, kw_only=True)
class PreparedPair:
    """One system's scores in and out of domain. On a bounded metric they are out of 100."""

    paper_id: str
    page: int | None
    system: str | None
    role: Role | None
    metric: str | None
    kind: str  # see metric_kinds
    higher_is_better: bool
    sign: float  # 1 unless lower is better
    bounded: bool
    in_score_id: str
    out_score_id: str
    in_dataset: str | None
    out_dataset: str | None
    in_value: float
    out_value: float
    in_se: float | None
    out_se: float | None
    contest: int
    benchmark: int
    row: int  # the same for a row and its copies
    copy: bool
    copies: int  # the papers that print it


def prepare_pairs(domain_pairs: pd.DataFrame, *, trust_names: bool) -> tuple[pd.DataFrame, Counter[str]]:
    """Rows of PreparedPair, and the counts of those left out.

    With `trust_names`, equal names mean the same data sets; papers' own names ("test") do not.
    """
    pairs = domain_pairs.reset_index(drop=True)
    pairs[_MEASURED] = pairs[_MEASURED].mul((FULL_SCORE / pairs["scale"]).fillna(1), axis=0).round(10)
    pairs["bounded"] = pairs["scale"].notna() & (pairs["metric_family"] != MetricFamily.OTHER)
    values = pairs[["in_value", "out_value"]]
    faults = {
        "not known whether higher is better": pairs["higher_is_better"].isna(),
        "scale unclear": pairs["metric_family"].isin(LIMITED_FAMILIES) & pairs["scale"].isna(),
        "outside the metric's range": pairs["bounded"] & ((values < 0) | (values > FULL_SCORE)).any(axis=1),
    }
    pairs, dropped = sift(pairs, faults)
    pairs = pairs.assign(
        sign=np.where(pairs["higher_is_better"].astype(bool), 1.0, -1.0),
        kind=metric_kinds(pairs),
        in_se=standard_errors(pairs, "in"),
        out_se=standard_errors(pairs, "out"),
        contest=codes(pairs["paper_id"], pairs["in_contest"], pairs["out_contest"]),
        names=codes(*(pairs[name].fillna("").str.casefold() for name in _NAMES)),
    )
    pairs = _mark_copies(pairs)
    pairs["benchmark"] = pairs["names"] if trust_names else _linked_contests(pairs)
    return shaped(pairs, PreparedPair).reset_index(drop=True), +Counter(dropped)


def _mark_copies(pairs: pd.DataFrame) -> pd.DataFrame:
    """Mark as a copy each row that has both scores of a row in another contest, whatever its name.

    Two papers' own systems are never copies of each other, nor are systems that tie in one contest.
    """
    tie = pairs.groupby(["contest", "in_value", "out_value"]).cumcount()
    own = pairs["role"] == Role.PROPOSED
    pairs["row"] = codes(pairs["names"], pairs["in_value"], pairs["out_value"], tie)
    original = pairs.loc[own.sort_values(ascending=False, kind="stable").index]
    pairs["copy"] = original.duplicated("row") & (~own | original.duplicated(["row", "paper_id"]))
    pairs["copies"] = pairs.groupby("row")["paper_id"].transform("nunique").where(~own, 1)
    return pairs


def _linked_contests(pairs: pd.DataFrame) -> pd.Series:
    """A number for each set of contests that share rows, under the same names, and so their test sets."""
    if pairs.empty:
        return pairs["contest"]
    first = pairs.groupby("row")["contest"].transform("first")
    size = pairs["contest"].max() + 1
    links = scipy.sparse.coo_array((np.ones(len(pairs)), (pairs["contest"], first)), shape=(size, size))
    groups = scipy.sparse.csgraph.connected_components(links, directed=False)[1]
    return pd.Series(groups[pairs["contest"]], index=pairs.index)
