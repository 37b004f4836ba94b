"""A user's own list of benchmarks. Extraction never imports this: workers get the checked text."""

import csv
import io
import math
import re
import unicodedata
from os import PathLike
from pathlib import Path

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.benchmarks import ALIAS_SEPARATOR, COLUMNS
from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.user_csv import UserTable, read_sheet
from sigaudit.extract.claims.language.patterns import words


def read_catalogue(path: str | PathLike[str]) -> str:
    """The file as `ExtractSettings.catalogue` holds it: the same text however the file was saved."""
    sheet = read_sheet(Path(path), expected=("dataset", "n"))
    name_column = sheet.require("dataset", "benchmark", "name")
    size_column = sheet.require("n", "size", "test size")
    if not len(sheet):
        raise InputError(f"{sheet.source} lists no benchmarks. Add a row with a data set's name and its n.")
    sizes = sheet.numbers(size_column, whole=True)
    rows: dict[tuple[str, str], tuple[object, ...]] = {}
    for row, cells in enumerate(sheet.records(name_column, "split", "usual", "aliases", "source")):
        name = " ".join(cells[name_column].split())
        if len(key_of(name)) < 2:
            raise sheet.error(row, name_column, "is no name. Write the data set's name as papers print it")
        if math.isnan(sizes[row]) or sizes[row] < 1:
            raise sheet.error(row, size_column, "is no size. Write the number of scored items, such as 1200")
        split = _split(sheet, row, cells["split"])
        entry = (name, split, int(sizes[row]), _usual(sheet, row, cells["usual"], split))
        if (earlier := rows.get((key_of(name), split))) and earlier[2] != entry[2]:
            fault = f"differs from the {earlier[2]} given earlier for the {split} set of {name}. Keep one row"
            raise sheet.error(row, size_column, fault)
        aliases = filter(key_of, (alias.strip() for alias in re.split(r"[|;,]", cells["aliases"])))
        source = " ".join(cells["source"].split()) or "the user’s catalogue"
        rows[key_of(name), split] = (*entry, ALIAS_SEPARATOR.join(aliases), source)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *(rows[key] for key in sorted(rows))])
    return text.getvalue()


def _split(sheet: UserTable, row: int, cell: str) -> str:
    word = key_of(unicodedata.normalize("NFKC", cell)).removesuffix("set")
    for split in ("test", "dev"):
        if not cell or words(split).fullmatch(word):
            return split
    raise sheet.error(row, "split", "is not a split that systems are scored on. Write test or dev")


def _usual(sheet: UserTable, row: int, cell: str, split: str) -> str:
    if not cell:
        return "yes" if split == "test" else "no"
    for answer, spellings in (("yes", ("yes", "y", "true", "1")), ("no", ("no", "n", "false", "0"))):
        if cell.lower() in spellings:
            return answer
    raise sheet.error(row, "usual", "is neither yes nor no. Write one of them, or leave the cell empty")
