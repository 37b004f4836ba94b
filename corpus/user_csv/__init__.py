"""The one reader of users' tables, and the writer of CSV files. Reading a CSV file needs no pandas."""

from sigaudit.corpus.user_csv.reader import read_user_table
from sigaudit.corpus.user_csv.table import UserTable
from sigaudit.corpus.user_csv.writer import write_csv

__all__ = ["UserTable", "read_user_table", "write_csv"]
