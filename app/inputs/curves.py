"""Claims from a user's table of gains and p-values."""

import re

import numpy as np
import pandas as pd

from sigaudit.analysis.stats.tails import p_intervals
from sigaudit.corpus.printed_p import ACCEPTED_FORMS
from sigaudit.corpus.user_csv import UserTable
from sigaudit.inputs.columns import P_VALUES, Column, headings, labels, printed_p, read_columns

_STARS = {"*": (0.01, 0.05), "**": (0.001, 0.01), "***": (0.0, 0.001), "****": (0.0, 0.0001)}
_ONLY_STARS = re.compile(r"^\*{1,4}$")
_SIDES = {1: "1 one onesided 1sided onetailed 1tailed", 2: "2 two twosided 2sided twotailed 2tailed both"}


def _names(table: UserTable, heading: str | None) -> pd.Series:
    return labels(table, heading).replace("", None)


def _sides(table: UserTable, heading: str | None) -> pd.Series:
    fault = "is not 1 or 2. Correct it, or leave it blank if unknown"
    return pd.Series(table.choice(heading, _SIDES, fault), dtype=float)


def _same_group(table: UserTable, heading: str | None) -> pd.Series:
    return pd.Series(table.flag(heading, yes="same", no="different"), dtype="boolean")


_COLUMNS = {
    "paper_id": Column(("paper_id", "paper"), _names),
    "dataset": Column(("dataset", "test_set"), _names),
    "metric": Column(("metric",), _names),
    "unit": Column(("unit",), _names),
    "gain": Column(("gain",), UserTable.numbers, required=True),
    "sides": Column(("sides",), _sides),
    "same_group": Column(("same_group",), _same_group),
}
EXPECTED = (*headings(_COLUMNS), *P_VALUES)


def read_claims(table: UserTable, sides: int | None) -> tuple[pd.DataFrame, dict[str, int]]:
    """The claims, and the counts of rows that cannot be used. `sides` fills in where a row gives none."""
    claims = read_columns(table, _COLUMNS).assign(**_p_limits(table))
    claims["claim_id"] = pd.Series(map(table.position, range(len(table))), dtype="str")
    claims["sides"] = claims["sides"].fillna(sides or np.nan)
    # A row that leaves out a name that other rows give can be pooled only within its own paper.
    named = claims[["dataset", "metric"]].dropna(axis=1, how="all")
    claims["source"] = claims["paper_id"].where(named.isna().any(axis=1))
    keys = [claims[name].str.casefold() for name in ("dataset", "metric", "unit")]
    claims["curve"] = claims.groupby([*keys, claims["source"]], dropna=False).ngroup()
    claims["legend"] = claims["paper_id"]
    claims["step"] = _steps(claims["gain"], claims["curve"])
    no_p, no_gain = claims["p_high"].isna(), claims["gain"].isna()
    dropped = {"no p-value": int(no_p.sum()), "no gain": int((no_gain & ~no_p).sum())}
    return claims[~no_p & ~no_gain].reset_index(drop=True), dropped


def _p_limits(table: UserTable) -> dict[str, np.ndarray]:
    column = table.require(*P_VALUES)
    cells = pd.Series(table.texts(column), dtype="str")
    printed = printed_p(table.without(column, _ONLY_STARS), column, f"stars, {ACCEPTED_FORMS}")
    exact = (printed["comparator"] == "=").to_numpy()
    # Spreadsheets drop trailing zeros, so 0.2 among values such as 0.137 is 0.200.
    if exact.any():
        decimals = printed["decimals"][exact]
        usual = int(decimals.quantile(0.25, interpolation="lower"))
        printed.loc[exact, "decimals"] = decimals.clip(lower=min(usual, 4))
    low, high = p_intervals(printed)
    for stars, limits in _STARS.items():
        low[cells == stars], high[cells == stars] = limits
    return {"p_low": low, "p_high": high, "exact": exact}


def _steps(gain: pd.Series, curve: pd.Series) -> pd.Series:
    """The last printed place, found from the numbers so that lost trailing zeros change nothing."""
    places = sum((gain - gain.round(digits)).abs() > 1e-9 * gain.abs() for digits in range(10))
    usual = pd.Series(places).groupby(curve).transform("median")
    return 10.0 ** -np.maximum(places, np.floor(usual))
