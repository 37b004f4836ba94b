"""The one reader and writer of users' CSV files. Reading does not import pandas."""

from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv.numbers import parse_number
from sigaudit.corpus.user_csv.reader import as_sheet, read_sheet, sheet_from_frame
from sigaudit.corpus.user_csv.table import UserTable
from sigaudit.corpus.user_csv.writer import write_sheet

__all__ = [
    "UserTable",
    "as_sheet",
    "name_key",
    "parse_number",
    "read_sheet",
    "sheet_from_frame",
    "write_sheet",
]
