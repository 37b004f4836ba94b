"""How a user's columns are described, and the kinds of column that several analyses read."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd

from sigaudit.analysis.domains.options import spelling_key
from sigaudit.analysis.stats.tails import parse_p_column
from sigaudit.corpus.printed_p import ACCEPTED_FORMS
from sigaudit.corpus.user_csv import UserTable

P_VALUES = ("p", "p_value", "pval", "p_values")
STARS = re.compile(r"\s*[*∗†‡]+(?=$|\s*[±+])")  # the marks of significance after a number
_MOSTLY_OTHER = 0.25  # with this share of impossible values, a column is unlikely to be p-values


class Column(NamedTuple):
    names: tuple[str, ...]  # the headings that it may have
    parse: Callable[[UserTable, str | None], object]  # is given None for a column that is absent
    required: bool = False


def read_columns(table: UserTable, columns: Mapping[str, Column]) -> pd.DataFrame:
    """A frame with these columns, and a row for each of the table's."""
    parsed = {
        name: column.parse(
            table, table.require(*column.names) if column.required else table.find(*column.names)
        )
        for name, column in columns.items()
    }
    return pd.DataFrame(parsed)


def headings(columns: Mapping[str, Column]) -> list[str]:
    return [name for column in columns.values() for name in column.names]


def labels(table: UserTable, heading: str | None) -> pd.Series:
    """A column of names, with NA blank and each name in its commonest spelling.

    Spellings may differ in case, spacing or a final stop.
    """
    cells = table.names(heading)
    commonest: dict[str, str] = {}
    spelt = {
        cell: commonest.setdefault(spelling_key(cell), " ".join(cell.split()))
        for cell, _ in Counter(cells).most_common()
    }
    return pd.Series([spelt[cell] for cell in cells], dtype="str")


def printed_p(table: UserTable, heading: str | None, forms: str = ACCEPTED_FORMS) -> pd.DataFrame:
    """Each p-value's comparator, value and decimals, which are null for a blank."""
    printed = parse_p_column(pd.Series(table.texts(heading), dtype=object))
    table.refuse(heading, printed["unreadable"], f"is not a p-value. Write {forms}, or leave it blank")
    outside = (printed["value"] < 0) | (printed["value"] > 1)
    cure = "Correct it, or leave it blank"
    if outside.mean() > _MOSTLY_OTHER:
        cure = "If the column holds z-values or percentages, head it 'z' or divide it by 100"
    table.refuse(heading, outside, f"is not between 0 and 1. {cure}")
    return printed
