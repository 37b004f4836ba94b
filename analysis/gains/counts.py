"""From a printed accuracy to the counts of items that it can stand for."""

import numpy as np
import pandas as pd

from sigaudit.analysis.stats import Floats

_SLACK = 1e-7  # so that a count exactly on a rounding boundary belongs to both sides


def numbers(column: pd.Series) -> Floats:
    """A column of any numeric type as floats, with NaN for null."""
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def last_place(rows: pd.DataFrame) -> Floats:
    """The worth of one unit in the last printed place."""
    return np.asarray(10.0 ** -numbers(rows["decimals"]))


def counts_between(low: Floats, high: Floats, rows: pd.DataFrame) -> tuple[Floats, Floats]:
    """The first and last count of the rows' n items with a score in [low, high]. If none, first > last."""
    n = numbers(rows["n"])
    per_unit = n / numbers(rows["scale"])
    return np.clip(np.ceil(low * per_unit - _SLACK), 0, n), np.clip(np.floor(high * per_unit + _SLACK), 0, n)


def possible_counts(value: Floats, rows: pd.DataFrame) -> tuple[Floats, Floats]:
    """The fewest and most items behind each value. Where no count rounds to it, its two neighbours."""
    half = last_place(rows) / 2
    first, last = counts_between(value - half, value + half, rows)
    return np.minimum(first, last), np.maximum(first, last)


def compared_counts(comparisons: pd.DataFrame) -> tuple[tuple[Floats, Floats], tuple[Floats, Floats]]:
    """The possible counts of the larger and of the smaller score. Error rates work like accuracies."""
    values = numbers(comparisons["system_value"]), numbers(comparisons["baseline_value"])
    larger, smaller = np.maximum(*values), np.minimum(*values)
    return possible_counts(larger, comparisons), possible_counts(smaller, comparisons)


def is_mean(rows: pd.DataFrame) -> pd.Series:
    """Whether a score, or either score of a comparison, is an average and so no count of items."""
    return (rows["averaged"] | (rows["runs"] > 1)).fillna(False).astype(bool)


def has_spread(rows: pd.DataFrame) -> pd.Series:
    return rows.filter(items=["spread", "system_spread", "baseline_spread"]).notna().any(axis=1)


def within_scale(rows: pd.DataFrame) -> pd.Series:
    values = rows.filter(items=["value", "system_value", "baseline_value"])
    return (values.min(axis=1) >= 0) & (values.max(axis=1) <= rows["scale"])


def is_count(rows: pd.DataFrame) -> pd.Series:
    """Whether the scores are single runs' shares of a known number of items."""
    sized = (rows["n"] > 0).fillna(False).astype(bool)
    single = rows["averaged"].notna() & ~is_mean(rows) & ~has_spread(rows)
    return (rows["metric_family"] == "proportion") & sized & single & within_scale(rows)
