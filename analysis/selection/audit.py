"""Selective reporting in an audited corpus."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sigaudit.analysis.results import DEFAULT_SEED
from sigaudit.analysis.selection.gain_patterns import COMPARISON_COLUMNS, find_gain_patterns
from sigaudit.analysis.selection.groups import UNKNOWN_GROUP, Reported, analyse_groups
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.analysis.selection.values import from_printed
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError

_PVALUE_COLUMNS = (
    *("paper_id", "comparator", "value", "decimals", "kind", "flag"),
    *("test", "sides", "correction", "statistic", "df1", "df2"),
)
_SPLITS = {
    "papers": ("venue", "year", "retracted"),
    "pvalues": ("where", "test", "sides", "correction", "statistic"),
}


def audit_selection(dataset: Dataset, seed: int = DEFAULT_SEED, *, by: str | None = None) -> SelectionResult:
    """The p-values, whole or split by a column of papers or pvalues, and the gain patterns of the whole."""
    printed = dataset.table("pvalues", _PVALUE_COLUMNS)
    reported = Reported(_rows(printed))
    if by is not None:
        by = by.strip().lower()
        reported = _split(reported, dataset, by)
    scores = dataset.table("scores", ["contest", "value", "role", "kind", "comparator"])
    competing = scores["contest"].notna() & scores["kind"].isin(["result"]) & scores["comparator"].isin(["="])
    patterns = find_gain_patterns(
        dataset.table("comparisons", COMPARISON_COLUMNS),
        scores.loc[competing & scores["role"].isin(["baseline"]), ["contest", "value"]],
        dataset.table("papers", ["paper_id", "uses_test"]),
        seed,
    )
    return SelectionResult(groups=analyse_groups(reported, seed), by=by, gain_patterns=patterns)


def _rows(printed: pd.DataFrame) -> pd.DataFrame:
    rows = from_printed(printed)
    reasons = {
        "thresholds and legends": ~printed["kind"].isin(["result"]),
        "quoted from other work": printed["flag"].isin(["quoted"]),
        "impossible or doubtfully read": printed["flag"].notna()
        | ~(rows["high"] > rows["low"] - 1e-15)
        | (rows["p"] < 0)
        | (rows["p"] > 1),
    }
    like_t, is_f, is_chi2 = (printed["statistic"].isin(names) for names in (["t", "r"], ["F"], ["chi2"]))
    first, second = (printed[name].astype(float).where(printed[name] > 0) for name in ("df1", "df2"))
    return rows.assign(
        paper=printed["paper_id"],
        dropped=np.select(list(reasons.values()), list(reasons), ""),
        df1=np.select([like_t & first.notna(), (is_f & second.notna()) | is_chi2], [1, first], np.nan),
        df2=np.select([like_t, is_f & first.notna()], [first, second], np.nan),
        test=printed["test"],
        one_sided=printed["sides"].isin([1]).astype(bool),
        corrected=printed["correction"].notna(),
    )


def _split(reported: Reported, dataset: Dataset, by: str) -> Reported:
    table = next((name for name, columns in _SPLITS.items() if by in columns), None)
    if table is None:
        choices = ", ".join(column for columns in _SPLITS.values() for column in columns)
        raise InputError(f"An audit's p-values cannot be split by {by!r}. Choose from {choices}.")
    source = dataset.table(table, ["paper_id", by])
    labels = source[by].astype("string").fillna(UNKNOWN_GROUP).astype(str)
    if table == "pvalues":
        return replace(reported, rows=reported.rows.assign(group=labels))
    group = reported.rows["paper"].map(dict(zip(source["paper_id"], labels, strict=True)))
    return replace(reported, rows=reported.rows.assign(group=group), groups=tuple(labels.unique()))
