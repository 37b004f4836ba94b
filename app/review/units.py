"""The papers to review, by kind and by search. Each has units: its tables, and its p-values."""

import re
import unicodedata
from functools import cached_property

import pandas as pd

from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.frames import is_true
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.review_order import rank_numbers
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.derived.comparisons import LEAST_CONFIDENCE
from sigaudit.corpus.terms import Role
from sigaudit.review.tables import Json

PVALUES = "p-values"  # ends the id of the unit that holds a paper's p-values, and any number that it lacks


class Units:
    """Each view is worked out when it is first asked for, so that a large audit opens at once."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    @cached_property
    def compared(self) -> set[str]:
        return self._with_comparison("primary")

    @cached_property
    def doubted(self) -> set[str]:
        """The papers with no headline, and a contest that has both sides but too little confidence."""
        scores = self._dataset.table("scores", ["paper_id", "contest", "role", "confidence"])
        is_side = scores["role"].isin([Role.PROPOSED, Role.BASELINE])
        doubted = scores[is_true(scores["confidence"] < LEAST_CONFIDENCE) & is_side]
        has_both = doubted.groupby("contest")["role"].transform("nunique") == 2
        return set(doubted["paper_id"][has_both]) - self._with_comparison("headline")

    @cached_property
    def influential(self) -> dict[str, Json]:
        """Each paper's weightiest unit and the reason for it, the weightiest paper first."""
        findings = (*audit_gains(self._dataset).findings, *audit_curves(self._dataset).findings)
        first = rank_numbers(self._dataset, findings).drop_duplicates("paper_id")
        scores = self._dataset.table("scores", ["score_id", "table_id"]).set_index("score_id")["table_id"]
        units = first["record_id"].map(scores).fillna(first["paper_id"] + f":{PVALUES}")
        rows = zip(first["paper_id"], units, first["reason"], strict=True)
        return {paper_id: {"id": unit, "reason": reason} for paper_id, unit, reason in rows}

    def matching(self, words: str) -> dict[str, Json]:
        """The papers with every word in one unit's title, caption, labels or numbers, and that unit.

        Those whose title has them all come first, and name no unit.
        """
        units = self._texts
        for word in _folded(words).split():
            units = units[units["text"].str.contains(word, regex=False)]
        first = units.drop_duplicates("paper_id")
        return {key: {"id": unit or None} for key, unit in zip(first["paper_id"], first["id"], strict=True)}

    def _with_comparison(self, flag: str) -> set[str]:
        pairs = self._dataset.table("comparisons", ["paper_id", flag])
        return set(pairs["paper_id"][is_true(pairs[flag])])

    @cached_property
    def _texts(self) -> pd.DataFrame:
        table = self._dataset.table
        papers = table("papers", ["paper_id", "title"])
        titles = (papers["paper_id"] + "\n" + papers["title"].fillna("")).set_axis(papers["paper_id"])
        cells = ["text", "row_label", "column_label", "section", "system"]
        scores = table("scores", ["table_id", *cells])
        held = pd.concat(_joined(scores, "table_id", name) for name in cells).groupby(level=0).agg("\n".join)
        tables = table("tables", ["table_id", "paper_id", "number", "caption"]).set_index("table_id")
        in_tables = ("Table " + tables["number"]).str.cat([tables["caption"], held], "\n", na_rep="")
        printed = _joined(table("pvalues", ["paper_id", "text"]), "paper_id", "text")
        parts = (
            {"paper_id": papers["paper_id"], "id": "", "text": ""},
            {"paper_id": tables["paper_id"], "id": tables.index, "text": in_tables},
            {
                "paper_id": printed.index,
                "id": printed.index + f":{PVALUES}",
                "text": f"{PVALUES}\n" + printed,
            },
        )
        units = pd.concat(map(pd.DataFrame, parts), ignore_index=True)
        return units.assign(text=(units["paper_id"].map(titles) + "\n" + units["text"]).map(_folded))


def _joined(rows: pd.DataFrame, key: str, column: str) -> pd.Series:
    """For each key, the column's distinct texts in one string."""
    distinct = rows[[key, column]].dropna().drop_duplicates().astype(object)
    return distinct.groupby(key)[column].agg("\n".join).astype(str)


def _folded(text: str) -> str:
    """Without accents or capitals."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
