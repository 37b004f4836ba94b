"""Reported results from a user's table: p-values, z-values, estimates with errors, or test statistics."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from sigaudit.analysis.selection.audit import UNKNOWN_GROUP, Reported
from sigaudit.analysis.selection.values import from_printed, from_z
from sigaudit.analysis.stats.tails import p_from_statistic
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.printed_p import parse_comparator
from sigaudit.corpus.terms import PValueKind
from sigaudit.corpus.text import MISSING
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.numbers import decimals_in
from sigaudit.corpus.user_csv.table import NO_NAME
from sigaudit.inputs.columns import P_VALUES, STARS, labels, printed_p
from sigaudit.inputs.totals import without_totals

_Z = ("z", "z_value", "z_score", "z_stat")
_ESTIMATE = ("estimate", "coef", "coefficient", "effect", "effect_size", "beta", "yi")
_ERROR = ("se", "std_error", "standard_error", "std_err", "sei")
_VARIANCE = ("vi", "variance")
_STATISTIC = ("statistic", "test")
_PAPER = ("paper_id", "paper", "article_id", "article", "doi", "pmid", "study_id", "study")
_OPERATOR = ("operator", "comparator", "op", "p_operator", "p_comp", "reported_comparison", "relation")
_STATCHECK_P = ("reported_p", "reported_p_value")  # in its files, `source` is the paper
EXPECTED = (*P_VALUES, *_STATCHECK_P, *_Z, *_ESTIMATE, *_ERROR, *_STATISTIC, *_PAPER, *_OPERATOR)

MOST_RESULTS = 2_000_000
_RECOMPUTED = re.compile("computed|calc|derived|exact", re.IGNORECASE)
_OF_STATISTIC = re.compile("test|stat", re.IGNORECASE)
_SIGNS = {"", "=", "<", ">", "<=", ">=", "≤", "≥", "ns"}
_FEWEST_TO_DOUBT = 15  # so many true z-values all lie within 1 of zero three times in 1,000
_EMPTY = "empty cells"
_FEWEST_ERROR_UNITS = 5  # a standard error printed as 0.004 or less leaves z uncertain by over an eighth
_BRACKETS = re.compile(r"^[(\[](?=.*[)\]]$)|(?<=\d)[)\]]$")
_NUMBER = r"\d*\.?\d+"
_TEST = re.compile(
    rf"(?P<name>[tfrz]|chi2|χ2)(?:\((?P<first>{_NUMBER})(?:[,;](?P<second>{_NUMBER}|n=\d+))?\))?"
    rf"=(?P<value>-?{_NUMBER})\**(?:[,;]p[<=>≤≥]{_NUMBER}\**)?"
)


def read_reported(table: UserTable, *, column: str | None = None, by: str | None = None) -> Reported:
    if summed := column or table.find(*P_VALUES, *_Z, *_ESTIMATE):
        table = without_totals(table, [table.require(summed)], _paper_column(table))
    rows, source = _read_values(table, column)
    rows["paper"], notes = _read_papers(table)
    if by is not None:
        rows["group"] = labels(table, by).replace("", UNKNOWN_GROUP)
    if table.find("kind"):
        rows.loc[_folded(table, "kind") == PValueKind.THRESHOLD, "dropped"] = "thresholds and legends"
    if table.find("sides"):
        rows["one_sided"] = _folded(table, "sides").str.match(r"1|one")
    if table.find("test"):
        rows["test"] = _folded(table, "test")
    settings = {"read_as": source, "paper_column": _paper_column(table)}
    doubt = _doubt_about_z(table) if source == "z" else None
    return Reported(rows, notes=(*notes, *table.notes), settings=settings, doubt=doubt)


def _doubt_about_z(table: UserTable) -> str | None:
    column = table.require(*_Z)
    values = pd.Series(table.without(column, STARS).numbers(column)).dropna()
    if len(values) < _FEWEST_TO_DOUBT or not values.between(0, 1).all():
        return None
    return (
        f"All {len(values):,} values under {column!r} lie between 0 and 1, so they look like p-values, not "
        f"z-values. If they are, add --column {column}."
    )


def _paper_column(table: UserTable) -> str | None:
    return table.find(*_PAPER, *(["source"] if table.find(*_STATCHECK_P) else []))


def _read_values(table: UserTable, column: str | None) -> tuple[pd.DataFrame, str]:
    if column is not None:
        return _read_p(table, table.require(column)), "p"
    if found := table.find(*P_VALUES, *_STATCHECK_P):
        return _read_p(table, found), "p"
    if found := table.find(*_Z):
        return _read_z(table, found), "z"
    if (found := table.find(*_ESTIMATE)) and table.find(*_ERROR, *_VARIANCE):
        return _read_estimates(table, found), "estimate"
    found = table.find(*_STATISTIC)
    if found and any("=" in cell for cell in table.texts(found)):
        return _read_statistics(table, found), "statistic"
    if not table.has_header and len(table.columns) == 1:
        return _read_p(table, table.columns[0]), "p"
    raise table.lacks(
        "column of results",
        "Name one 'p' (or choose it with --column), 'z' or 'statistic', or give 'estimate' and 'se'.",
    )


def _read_p(table: UserTable, column: str) -> pd.DataFrame:
    printed = printed_p(table, column)
    if operator := _operator_column(table, column):
        printed["comparator"] = _with_operators(table, operator, printed["comparator"])
    return from_printed(printed).assign(dropped=np.where(printed["comparator"].isna(), _EMPTY, ""))


def _operator_column(table: UserTable, column: str) -> str | None:
    """The column of signs, under any heading. They belong to the p as reported, not to a recomputed one."""
    if _RECOMPUTED.search(column) and table.find(*P_VALUES, *_STATCHECK_P) not in (None, column):
        return None
    if named := table.find(*_OPERATOR):
        return named
    signs = [
        name
        for name in table.columns
        if not _OF_STATISTIC.search(name)
        and set(table.texts(name, first=200)) <= _SIGNS | NO_NAME
        and (cells := set(table.names(name))) <= _SIGNS
        and cells & {"<", "<=", "≤"}
    ]
    if len(signs) > 1:
        raise InputError(
            f"{table.source} has signs under {signs[0]!r} and {signs[1]!r}. Name the p-value's 'operator'."
        )
    return next(iter(signs), None)


def _with_operators(table: UserTable, column: str, own: pd.Series) -> pd.Series:
    cells = _folded(table, column)
    signs = {"ns": ">", "n.s.": ">", **dict.fromkeys(MISSING, "=")}
    for cell in set(cells) - set(signs):
        try:
            signs[cell] = parse_comparator(cell)
        except ValueError:
            signs[cell] = ""
    given, own = cells.map(signs).astype(object), own.astype(object)
    table.refuse(column, given == "", "is not an operator. Write =, < or >")
    clash = own.isin(["<", ">"]) & given.isin(["<", ">"]) & (own != given)
    table.refuse(column, clash, "contradicts the sign in the p-value's own cell. Keep one of them")
    return given.where((own == "=") | cells.isin(["ns", "n.s."]), own)


def _read_z(table: UserTable, column: str) -> pd.DataFrame:
    table = table.without(column, STARS)
    z = np.abs(table.numbers(column))
    half = 0.5 * 10.0 ** -np.maximum(_decimals(table, column), 2)
    return from_z(z, z - half, z + half).assign(dropped=np.where(np.isnan(z), _EMPTY, ""))


def _read_estimates(table: UserTable, column: str) -> pd.DataFrame:
    spread = table.require(*_ERROR, *_VARIANCE)
    table = table.without(column, STARS).without(spread, STARS).without(spread, _BRACKETS)
    size, error = np.abs(table.numbers(column)), table.numbers(spread)
    table.refuse(spread, error < 0, "is negative. A standard error or variance must be positive")
    if table.find(*_ERROR):
        # Papers print both to the same place, so the longer shows any zeros that the other has lost.
        half = 0.5 * 10.0 ** -np.maximum(_decimals(table, column), _decimals(table, spread))
    else:
        error, half = np.sqrt(error), np.zeros(len(error))
    coarse = (error == 0) | (error < 2 * half * (_FEWEST_ERROR_UNITS - 0.5))
    error = np.where(coarse, np.nan, error)
    rows = from_z(size / error, (size - half) / (error + half), (size + half) / (error - half))
    reasons = [coarse, np.isnan(size / error)]
    return rows.assign(dropped=np.select(reasons, ["standard error rounded too coarsely", _EMPTY], ""))


def _read_statistics(table: UserTable, column: str) -> pd.DataFrame:
    cells = _folded(table, column).str.replace(r"\s", "", regex=True).str.replace("−", "-")
    f, df1, df2 = np.array([_as_f(cell) for cell in cells], float).reshape(-1, 3).T
    fault = "is not a test statistic. Write it like t(28)=2.1, F(1,40)=5.3, chi2(2)=8.7, r(77)=.3 or z=2.4"
    table.refuse(column, ~cells.isin(MISSING) & ~(f >= 0), fault)
    p = p_from_statistic(np.where(np.isnan(df2), "chi2", "F"), np.where(np.isnan(df2), f * df1, f), df1, df2)
    rows = pd.DataFrame({"p": p, "low": p, "high": p, "exact": True, "df1": df1, "df2": df2})
    return rows.assign(dropped=np.where(cells.isin(MISSING), _EMPTY, ""))


def _as_f(cell: str) -> tuple[float, float, float]:
    """The statistic as an F with its degrees of freedom; a chi-square has no second. NaN if it is none."""
    found = _TEST.fullmatch(cell)
    if found:
        name, value, first = found["name"], float(found["value"]), float(found["first"] or 0)
        second = float((found["second"] or "0").removeprefix("n="))
        if name == "z":
            return value**2, 1, np.nan
        if first and name == "t":
            return value**2, 1, first
        if first and name == "r" and abs(value) < 1:
            return first * value**2 / (1 - value**2), 1, first
        if first and second and name == "f":
            return value, first, second
        if first and len(name) > 1:
            return value / first, first, np.nan
    return np.nan, np.nan, np.nan


def _read_papers(table: UserTable) -> tuple[pd.Series, tuple[str, ...]]:
    column = _paper_column(table)
    ids = labels(table, column).astype(object)
    blank = ids == ""
    ids[blank] = [f"row {row + 1}" for row in np.flatnonzero(blank)]
    if not blank.any():
        return ids, ()
    which = (
        f"{blank.sum():,} rows have no {column}, so each" if column else "With no paper_id column, each row"
    )
    return ids, (f"{which} counts as a paper of its own; if papers share rows, the tests are too eager.",)


def _decimals(table: UserTable, column: str) -> list[int]:
    return list(map(decimals_in, table.texts(column), table.numbers(column)))


def _folded(table: UserTable, column: str) -> pd.Series:
    return pd.Series([normalize("NFKC", cell).casefold() for cell in table.texts(column)], dtype=object)
