"""DIR/sample.csv: comparisons and p-values drawn at random, which a person marks right or wrong."""

from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path

from sigaudit.corpus.corrections.csv_file import rewriting
from sigaudit.corpus.corrections.model import MARKS, RECORDS, Drawn
from sigaudit.corpus.user_csv import read_user_table, write_csv

FILE_NAME = "sample.csv"
_COLUMNS = [column.name for column in fields(Drawn)]


def read_sample(folder: Path) -> list[Drawn]:
    """The folder's sample in the order drawn; none if there is no file."""
    if not (folder / FILE_NAME).exists():
        return []
    table = read_user_table(folder / FILE_NAME, _COLUMNS)
    paper, record, record_id, shown, mark = map(table.require, _COLUMNS)
    records = table.choice(record, {name: name for name in RECORDS}, "is neither comparison nor pvalue")
    table.refuse(record, [name is None for name in records], "is neither comparison nor pvalue")
    marks = table.choice(mark, {name: name for name in MARKS}, "is no mark. Write right or wrong, or nothing")
    columns = table.texts(paper), map(str, records), table.texts(record_id), table.texts(shown), marks
    return list(map(Drawn, *columns))


def change_sample(folder: Path, change: Callable[[list[Drawn]], list[Drawn]]) -> None:
    import pandas as pd

    with rewriting(folder / FILE_NAME):
        write_csv(
            pd.DataFrame(map(asdict, change(read_sample(folder))), columns=_COLUMNS), folder / FILE_NAME
        )
