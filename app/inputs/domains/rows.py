"""The rows of a user's table: names made consistent, keywords checked, repeats counted once."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from sigaudit.analysis.domains.options import spelling_key
from sigaudit.analysis.stats.tails import p_intervals, parse_p_column
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.printed_p import ACCEPTED_FORMS
from sigaudit.corpus.user_csv import UserTable, name_key

EXPECTED = ("system", "dataset", "domain", "metric", "score", "n", "paper_id", "role")

_ALIASES = {
    "system": ("system", "model"),
    "dataset": ("dataset", "test_set"),
    "score": ("score", "value"),
    "paper_id": ("paper_id", "paper"),
    "sd": ("sd", "std", "spread"),
    "p": ("p", "p_value"),
}
_KEYWORDS: dict[str, dict[str, tuple[str, ...]]] = {
    "domain": {
        "in": ("in", "id", "ind", "iid", "indomain", "indistribution", "source"),
        "out": ("out", "od", "ood", "outofdomain", "outdomain", "outofdistribution", "target"),
    },
    "role": {
        "proposed": ("proposed", "own", "ours"),
        "baseline": ("baseline", "base"),
        "other": ("other", "human", "oracle"),
    },
    "higher_is_better": {"true": ("true", "yes", "1"), "false": ("false", "no", "0")},
}
_STARS = re.compile(r"\s*[*∗†‡]+(?=$|\s*[±+])")
_PLUS_MINUS = r"\s*(?:±|\+/?-)\s*"
_SPREAD, _ALL_BUT_SPREAD = (
    re.compile(rf"(?<=[\d%]){_PLUS_MINUS}[\d.,]+\s*%?$"),
    re.compile(rf"^.*?(?:{_PLUS_MINUS}|$)"),
)
_IDENTITY = ["paper_id", "metric", "dataset", "domain", "system"]


def read_rows(sheet: UserTable, *, pairs_named: bool = False) -> tuple[pd.DataFrame, Counter[str]]:
    """One row for each score, indexed by its row in the sheet, and the counts of those left out.

    Where the pairs are named, the domain column may hold other words, such as "news".
    """
    if (score := _heading(sheet, "score")) is None:
        raise sheet.lacks("column 'score'", "Give each score a row, with system, dataset, metric and score.")
    sheet = sheet.without(score, _STARS)
    spreads = sheet.without(score, _ALL_BUT_SPREAD).numbers(score)
    if not len(sheet):
        raise InputError(f"{sheet.source} has no rows under its header. Add one for each score.")
    rows = pd.DataFrame(
        {
            **{column: _names(sheet, column, required=True) for column in ("system", "dataset", "metric")},
            **{column: _names(sheet, column, required=False) for column in ("paper_id", "split")},
            **{column: _keywords(sheet, column, pairs_named) for column in _KEYWORDS},
            **{column: _positive(sheet, column, whole=True) for column in ("n", "runs", "scale")},
            **{column: _positive(sheet, column, whole=False) for column in ("sd", "se")},
            "value": sheet.without(score, _SPREAD).numbers(score),
            "percent": ["%" in cell for cell in sheet.texts(score)],
        }
    )
    rows["sd"] = rows["sd"].fillna(pd.Series(spreads))
    rows["p_low"], rows["p_high"] = _p_values(sheet)
    rows["dataset"] += (" " + rows["split"]).where(rows["split"] != "", "")
    scored = rows.dropna(subset=["value"])
    if scored.empty:
        raise InputError(f"{sheet.source} has no numbers in its column {score!r}. Fill in the scores.")
    distinct = _without_repeats(sheet, scored)
    dropped = Counter({"no score": len(rows) - len(scored), "repeated rows": len(scored) - len(distinct)})
    return _with_one_role(sheet, distinct), +dropped


def _heading(sheet: UserTable, column: str) -> str | None:
    return sheet.find(*_ALIASES.get(column, (column,)))


def _names(sheet: UserTable, column: str, *, required: bool) -> list[str]:
    """Each name in its commonest spelling."""
    if not required and _heading(sheet, column) is None:
        return [""] * len(sheet)
    heading = sheet.require(*_ALIASES.get(column, (column,)))
    cells = sheet.texts(heading)
    if required and "" in cells:
        raise sheet.error(cells.index(""), heading, f"names no {column}. Fill it in on every row")
    commonest: dict[str, str] = {}
    spelt = {
        cell: commonest.setdefault(spelling_key(cell), " ".join(cell.split()))
        for cell, _ in Counter(cells).most_common()
    }
    return [spelt[cell] for cell in cells]


def _keywords(sheet: UserTable, column: str, pairs_named: bool) -> list[str]:
    if column not in sheet:
        return [""] * len(sheet)
    meanings: Mapping[str, str] = {
        **dict.fromkeys(("", "na", "nan", "none"), ""),
        **{word: meaning for meaning, words in _KEYWORDS[column].items() for word in words},
    }
    cells = sheet.texts(column)
    keys = {cell: name_key(cell) for cell in dict.fromkeys(cells)}
    for cell, key in keys.items():
        if key not in meanings and not (pairs_named and column == "domain"):
            cure = " or ".join(_KEYWORDS[column]) + ", or name the pairs with --pair" * (column == "domain")
            raise sheet.error(cells.index(cell), column, f"is not known. Write {cure}")
    return [meanings.get(keys[cell], "") for cell in cells]


def _positive(sheet: UserTable, column: str, *, whole: bool) -> np.ndarray:
    if (heading := _heading(sheet, column)) is None:
        return np.full(len(sheet), np.nan)
    values = sheet.numbers(heading, whole=whole)
    least = 1 if whole else 0
    if len(wrong := np.flatnonzero(values < least)):
        raise sheet.error(wrong[0], heading, f"is below {least}. Correct it, or leave the cell empty")
    return values


def _p_values(sheet: UserTable) -> tuple[np.ndarray, np.ndarray]:
    if (heading := _heading(sheet, "p")) is None:
        return np.full(len(sheet), np.nan), np.full(len(sheet), np.nan)
    printed = parse_p_column(pd.Series(sheet.texts(heading)))
    if len(wrong := np.flatnonzero(printed["unreadable"] | (printed["value"] < 0) | (printed["value"] > 1))):
        raise sheet.error(wrong[0], heading, f"is not a p-value. Write {ACCEPTED_FORMS}")
    return p_intervals(printed)


def _without_repeats(sheet: UserTable, rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.drop_duplicates([*_IDENTITY, "value"])
    if clash := _first_clash(rows, _IDENTITY):
        first, second = rows.loc[clash[0]], rows.loc[clash[1]]
        raise InputError(
            f"{sheet.place(clash[1])}: {second['system']!r} has the {second['metric']} {second['value']:g} "
            f"on {second['dataset']!r}, but also {first['value']:g} ({sheet.place(clash[0])}). Keep one, "
            "give their mean, or tell them apart by system, split or paper_id."
        )
    return rows


def _with_one_role(sheet: UserTable, rows: pd.DataFrame) -> pd.DataFrame:
    """A role need be written on only one of a system's rows."""
    system = ["paper_id", "system"]
    roles = rows[rows["role"] != ""].drop_duplicates([*system, "role"])
    if clash := _first_clash(roles, system):
        fault = f"differs from this system's role at {sheet.place(clash[0])}. Give it one role in each paper"
        raise sheet.error(clash[1], "role", fault)
    return rows.drop(columns="role").join(roles.set_index(system)["role"], on=system)


def _first_clash(rows: pd.DataFrame, columns: list[str]) -> tuple[int, int] | None:
    later = rows.index[rows.duplicated(columns)]
    if later.empty:
        return None
    return (rows[columns] == rows.loc[later[0], columns]).all(axis=1).idxmax(), later[0]
