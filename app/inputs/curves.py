"""Claims from a user's table of gains and p-values."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from sigaudit.analysis.stats.tails import p_intervals, parse_p_column
from sigaudit.corpus.printed_p import ACCEPTED_FORMS
from sigaudit.corpus.user_csv import UserTable, name_key

EXPECTED = ("gain", "p")
_STARS = {"*": (0.01, 0.05), "**": (0.001, 0.01), "***": (0.0, 0.001), "****": (0.0, 0.0001)}
_SIDES = {
    **dict.fromkeys(["1", "one", "onesided", "1sided", "onetailed", "1tailed"], 1.0),
    **dict.fromkeys(["2", "two", "twosided", "2sided", "twotailed", "2tailed", "both"], 2.0),
}
_FLAGS = {
    **dict.fromkeys(["1", "true", "t", "yes", "y", "same", "x"], 1.0),
    **dict.fromkeys(["0", "false", "f", "no", "n", "different"], 0.0),
}
_UNKNOWN = ("", "na", "nan", "none", "null", "unknown")


def from_sheet(sheet: UserTable, sides: int | None) -> tuple[pd.DataFrame, dict[str, int]]:
    """The claims, and the counts of rows that cannot be used. `sides` fills in where a row gives none."""
    gain = pd.Series(sheet.numbers("gain"))
    claims = pd.DataFrame(
        {
            "claim_id": pd.Series(
                [sheet.place(row).rpartition(", ")[2] for row in range(len(sheet))], dtype="str"
            ),
            "paper_id": _texts(sheet, "paper_id", "paper"),
            "dataset": _texts(sheet, "dataset", "test_set"),
            "metric": _texts(sheet, "metric"),
            "unit": _texts(sheet, "unit"),
            "gain": gain,
            **_p_limits(sheet),
            "sides": _coded(sheet, "sides", _SIDES, "is not 1 or 2").fillna(sides or np.nan),
            "same_group": _coded(sheet, "same_group", _FLAGS, "is not yes or no").astype("boolean"),
        }
    )
    # A row that leaves out a name that other rows give can be pooled only within its own paper.
    named = claims[["dataset", "metric"]].dropna(axis=1, how="all")
    claims["source"] = claims["paper_id"].where(named.isna().any(axis=1))
    keys = [
        claims[name].str.normalize("NFKC").str.casefold().str.rstrip(".")
        for name in ("dataset", "metric", "unit")
    ]
    claims["curve"] = claims.groupby([*keys, claims["source"]], dropna=False).ngroup()
    claims["legend"] = claims["paper_id"]
    claims["step"] = _steps(gain, claims["curve"])
    no_p, no_gain = claims["p_high"].isna(), gain.isna()
    dropped = {"no p-value": int(no_p.sum()), "no gain": int((no_gain & ~no_p).sum())}
    return claims[~no_p & ~no_gain].reset_index(drop=True), dropped


def _texts(sheet: UserTable, *names: str) -> pd.Series:
    column = sheet.find(*names)
    cells = (
        [" ".join(cell.split()) or None for cell in sheet.texts(column)] if column else [None] * len(sheet)
    )
    return pd.Series(cells, dtype="str")


def _coded(sheet: UserTable, column: str, codes: Mapping[str, float], fault: str) -> pd.Series:
    cells = sheet.texts(column) if column in sheet else [""] * len(sheet)
    values = {}
    for cell in dict.fromkeys(cells):
        key = name_key(re.sub(r"[.,]0+$", "", cell))
        if key not in codes and key not in _UNKNOWN:
            raise sheet.error(cells.index(cell), column, f"{fault}. Correct it, or leave it blank if unknown")
        values[cell] = codes.get(key, np.nan)
    return pd.Series([values[cell] for cell in cells], dtype=float)


def _p_limits(sheet: UserTable) -> dict[str, np.ndarray]:
    column = sheet.require("p", "p_value", "pval")
    cells = pd.Series(sheet.texts(column), dtype="str")
    printed = parse_p_column(cells.mask(cells.isin(_STARS), ""))
    faulty = np.flatnonzero(printed["unreadable"] | (printed["value"] < 0) | (printed["value"] > 1))
    if len(faulty):
        raise sheet.error(int(faulty[0]), column, f"is no p-value. Write stars, {ACCEPTED_FORMS}")
    exact = (printed["comparator"] == "=").to_numpy()
    # Spreadsheets drop trailing zeros, so 0.2 among values such as 0.137 is 0.200.
    if exact.any():
        printed.loc[exact, "decimals"] = printed["decimals"][exact].clip(
            lower=_usual(printed["decimals"][exact], 4)
        )
    low, high = p_intervals(printed)
    for stars, limits in _STARS.items():
        low[cells == stars], high[cells == stars] = limits
    return {"p_low": low, "p_high": high, "exact": exact}


def _usual(decimals: pd.Series, most: int) -> int:
    return min(int(decimals.quantile(0.25, interpolation="lower")), most)


def _steps(gain: pd.Series, curve: pd.Series) -> pd.Series:
    """The last printed place, found from the numbers so that lost trailing zeros change nothing."""
    places = sum((gain - gain.round(digits)).abs() > 1e-9 * gain.abs() for digits in range(10))
    usual = pd.Series(places).groupby(curve).transform("median")
    return 10.0 ** -np.maximum(places, np.floor(usual))
