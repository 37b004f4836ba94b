"""p-values from test statistics, z from p, and the intervals that printed p-values stand for."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from sigaudit.analysis.stats import Floats
from sigaudit.corpus.printed_p import p_interval, parse_p
from sigaudit.corpus.terms import Comparator

Z_CEILING = 10.0  # stands for every p-value too small to tell from zero


def z_from_p(p: ArrayLike) -> Floats:
    return np.asarray(np.minimum(-special.ndtri(np.asarray(p, float) / 2), Z_CEILING))


def p_from_z(z: ArrayLike) -> Floats:
    return np.asarray(2 * special.ndtr(-np.abs(z)))


def p_from_statistic(names: ArrayLike, size: Floats, df1: Floats, df2: Floats) -> Floats:
    """The p of each t, z, r (all two-sided), F or chi2. NaN for others, or without degrees of freedom."""
    df, r = np.where(np.isnan(df1), df2, df1), np.minimum(size, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        tails = {
            "t": 2 * special.stdtr(df, -size),
            "z": p_from_z(size),
            "r": 2 * special.stdtr(df, -r * np.sqrt(df / (1 - r**2))),
            "F": special.fdtrc(df1, df2, size),
            "chi2": special.chdtrc(df, size),
        }
    return np.select([np.asarray(names) == name for name in tails], list(tails.values()), np.nan)


def share_beyond(z: ArrayLike, effect: ArrayLike) -> Floats:
    """The chance that a unit normal around `effect` is larger than z in size."""
    return np.asarray(special.ndtr(np.subtract(effect, z)) + special.ndtr(-np.add(effect, z)))


def parse_p_column(cells: pd.Series) -> pd.DataFrame:
    """`comparator`, `value`, `decimals` and `unreadable` for text or numbers, on the same index.

    Empty and unreadable cells have a null comparator. A number counts as its shortest spelling.
    """
    codes, distinct = pd.factorize(cells)
    rows = [*(_parsed_row(str(cell)) for cell in distinct), _parsed_row("")]  # nulls have code -1
    parsed = pd.DataFrame(rows, columns=["comparator", "value", "decimals", "unreadable"])
    return parsed.astype({"value": float, "decimals": "Int64"}).iloc[codes].set_axis(cells.index)


def p_intervals(printed: pd.DataFrame) -> tuple[Floats, Floats]:
    """The lowest and highest p that each row of `comparator`, `value` and `decimals` allows.

    "n.s." is above .05, and null decimals mean an unrounded value. Empty rows give NaN.
    """
    columns = ["comparator", "value", "decimals"]
    codes = printed.groupby(columns, dropna=False, sort=False).ngroup().to_numpy()
    distinct = printed[columns].iloc[np.unique(codes, return_index=True)[1]].astype(object)
    rows = distinct.where(distinct.notna(), None).itertuples(index=False, name=None)
    ends = np.array([_interval(*row) for row in rows], float).reshape(-1, 2)
    return ends[codes, 0], ends[codes, 1]


def _interval(comparator: str | None, value: float | None, decimals: float | None) -> tuple[float, float]:
    if comparator is None or (value is None and comparator != Comparator.GREATER):
        return np.nan, np.nan
    places = None if decimals is None else int(decimals)
    if value in (0, 1) and places in (0, 1):
        places = 3  # a bare 0 or 1 is what a spreadsheet leaves of 0.000 or 1.000
    return p_interval(comparator, value, places)


def _parsed_row(text: str) -> tuple[str | None, float | None, int | None, bool]:
    try:
        printed = parse_p(text)
    except ValueError:
        return None, None, None, True
    if printed is None:
        return None, None, None, False
    return printed.comparator, printed.value, printed.decimals, False
