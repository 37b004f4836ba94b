"""The rows of a user's table: names made consistent, keywords checked, repeats counted once."""

import re
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd

from sigaudit.analysis.stats.tails import p_intervals
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.terms import Domain, Role
from sigaudit.corpus.user_csv import UserTable
from sigaudit.inputs.columns import P_VALUES, STARS, Column, headings, labels, printed_p, read_columns

SCORE = ("score", "value")
_DOMAINS = {
    Domain.IN: "in id ind iid indomain indistribution source",
    Domain.OUT: "out od ood outofdomain outdomain outofdistribution target",
}
_ROLES = {
    Role.PROPOSED: "proposed own ours",
    Role.BASELINE: "baseline base",
    Role.OTHER: "other human oracle",
}
_PLUS_MINUS = r"\s*(?:±|\+/?-)\s*"
_SPREAD = re.compile(rf"(?<=[\d%]){_PLUS_MINUS}[\d.,]+\s*%?$")
_ALL_BUT_SPREAD = re.compile(rf"^.*?(?:{_PLUS_MINUS}|$)")
_IDENTITY = ["paper_id", "metric", "dataset", "domain", "system"]


def _names(table: UserTable, heading: str | None) -> pd.Series:
    names = labels(table, heading)
    table.refuse(heading, names == "", "names nothing. Fill it in on every row")
    return names


def _roles(table: UserTable, heading: str | None) -> list[str]:
    return [
        role or ""
        for role in table.choice(heading, _ROLES, "is not known. Write proposed, baseline or other")
    ]


def _amounts(table: UserTable, heading: str | None, *, whole: bool = False) -> np.ndarray:
    values, least = table.numbers(heading, whole=whole), 1 if whole else 0
    table.refuse(heading, values < least, f"is below {least}. Correct it, or leave the cell empty")
    return values


_COLUMNS = {
    "system": Column(("system", "model"), _names, required=True),
    "dataset": Column(("dataset", "test_set"), _names, required=True),
    "metric": Column(("metric",), _names, required=True),
    "paper_id": Column(("paper_id", "paper"), labels),
    "split": Column(("split",), labels),
    "role": Column(("role",), _roles),
    "higher_is_better": Column(("higher_is_better",), UserTable.flag),
    **{name: Column((name,), partial(_amounts, whole=True)) for name in ("n", "runs", "scale")},
    "sd": Column(("sd", "std", "spread"), _amounts),
    "se": Column(("se",), _amounts),
}
EXPECTED = (*headings(_COLUMNS), *SCORE, "domain")


def read_rows(table: UserTable, *, pairs_named: bool = False) -> tuple[pd.DataFrame, Counter[str]]:
    """One row for each score, indexed by its row in the table, and the counts of those left out.

    Where the pairs are named, the domain column may hold other words, such as "news".
    """
    if (score := table.find(*SCORE)) is None:
        raise table.lacks("column 'score'", "Give each score a row, with system, dataset, metric and score.")
    if not len(table):
        raise InputError(f"{table.source} has no rows under its header. Add one for each score.")
    table, rows = table.without(score, STARS), read_columns(table, _COLUMNS)
    fault = None if pairs_named else "is not known. Write in or out, or name the pairs with --pair"
    rows["domain"] = [domain or "" for domain in table.choice(table.find("domain"), _DOMAINS, fault)]
    rows["value"] = table.without(score, _SPREAD).numbers(score)
    rows["percent"] = ["%" in cell for cell in table.texts(score)]
    rows["sd"] = rows["sd"].fillna(pd.Series(table.without(score, _ALL_BUT_SPREAD).numbers(score)))
    rows["p_low"], rows["p_high"] = p_intervals(printed_p(table, table.find(*P_VALUES)))
    rows["dataset"] += (" " + rows["split"]).where(rows["split"] != "", "")
    scored = rows.dropna(subset=["value"])
    if scored.empty:
        raise InputError(f"{table.source} has no numbers in its column {score!r}. Fill in the scores.")
    distinct = _without_repeats(table, scored)
    dropped = Counter({"no score": len(rows) - len(scored), "repeated rows": len(scored) - len(distinct)})
    return _with_one_role(table, distinct), +dropped


def _without_repeats(table: UserTable, rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.drop_duplicates([*_IDENTITY, "value"])
    if clash := _first_clash(rows, _IDENTITY):
        first, second = rows.loc[clash[0]], rows.loc[clash[1]]
        raise InputError(
            f"{table.place(clash[1])}: {second['system']!r} has the {second['metric']} {second['value']:g} "
            f"on {second['dataset']!r}, but also {first['value']:g} ({table.place(clash[0])}). Keep one, "
            "give their mean, or tell them apart by system, split or paper_id."
        )
    return rows


def _with_one_role(table: UserTable, rows: pd.DataFrame) -> pd.DataFrame:
    """Give all of a system's rows the role that any of them states."""
    system = ["paper_id", "system"]
    roles = rows[rows["role"] != ""].drop_duplicates([*system, "role"])
    if clash := _first_clash(roles, system):
        fault = f"differs from this system's role at {table.place(clash[0])}. Give it one role in each paper"
        raise table.error(clash[1], "role", fault)
    return rows.drop(columns="role").join(roles.set_index(system)["role"], on=system)


def _first_clash(rows: pd.DataFrame, columns: list[str]) -> tuple[int, int] | None:
    later = rows.index[rows.duplicated(columns)]
    if later.empty:
        return None
    return (rows[columns] == rows.loc[later[0], columns]).all(axis=1).idxmax(), later[0]
