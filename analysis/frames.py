"""What the analyses do with any frame: take out numbers, sort out rows, and check columns."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.stats import Floats
from sigaudit.corpus.registry.benchmarks import benchmark_key
from sigaudit.corpus.registry.metrics import metric_key
from sigaudit.corpus.terms import MetricFamily

LIMITED_FAMILIES = (MetricFamily.PROPORTION, MetricFamily.BOUNDED)  # those that run from 0 to a full score


def numbers(column: pd.Series) -> Floats:
    """A column of any numeric type as floats, with NaN for null."""
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def is_true(flags: pd.Series) -> pd.Series:
    """Plain booleans, with null as false."""
    return flags.fillna(False).astype(bool)


def each_row(rows: pd.DataFrame) -> Iterator[Any]:
    """As `itertuples`, which takes text out of Arrow one value at a time, and so is slow."""
    texts = [name for name, kind in rows.dtypes.items() if isinstance(kind, pd.StringDtype)]
    yield from rows.astype(dict.fromkeys(texts, object)).itertuples()


def median_of(values: pd.Series) -> float | None:
    return round(float(values.median()), 6) if values.notna().any() else None


def main_comparisons(comparisons: pd.DataFrame) -> pd.DataFrame:
    return comparisons[is_true(comparisons["primary"])]


def first_that_holds(cases: Mapping[Any, pd.Series]) -> pd.Series:
    """For each row, the key of the first case that is true of it, or null."""
    chosen = pd.Series(None, index=next(iter(cases.values())).index, dtype="str")
    for label, holds in reversed(list(cases.items())):
        chosen[holds] = label
    return chosen


def codes(*keys: pd.Series) -> pd.Series:
    """One number for each combination of values; nulls are equal to each other."""
    return keys[0].groupby(list(keys), dropna=False).ngroup()


def benchmark_codes(rows: pd.DataFrame) -> pd.Series:
    """One number for each `dataset` and `metric`, however they are spelt."""
    datasets = rows["dataset"].map(benchmark_key, na_action="ignore")
    return codes(datasets, rows["metric"].map(cache(metric_key), na_action="ignore"))


def sift(rows: pd.DataFrame, faults: Mapping[str, pd.Series]) -> tuple[pd.DataFrame, dict[str, int]]:
    """The rows without a fault, and how many of the others had each one as their first."""
    fault = first_that_holds(faults)
    return rows[fault.isna()], {reason: int((fault == reason).sum()) for reason in faults}


def shaped(rows: pd.DataFrame, record: type[Any]) -> pd.DataFrame:
    """Just the columns that a record class declares. One that is missing needs a default, or raises."""
    defaults = {column.name: column.default for column in fields(record) if column.default is not MISSING}
    filled = rows.assign(**{name: value for name, value in defaults.items() if name not in rows})
    return filled[[column.name for column in fields(record)]]
