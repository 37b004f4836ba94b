"""Where the table stands in a file: its delimiter, its header, and the rows that are not data."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv.cells import tidy
from sigaudit.corpus.user_csv.table import MAX_BYTES

_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)
_FENCE = re.compile(r"```\w*")
_NUMBER = re.compile(r"[<>=≤≥]? ?[+−-]?[\d.,]*\d([eE][+-]?\d+)? ?%?")
_UNIT = re.compile(r"[-–%]|\[\D*\]|\(\D*\)|percent|points|pts|count|items", re.IGNORECASE)
_SUMMARY = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\s*[<>]?\s*-?0,\d{2,}\s*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_OPENING_LINES = 200


class Dialect(NamedTuple):
    merit: tuple[float, ...]  # how well the table reads in it, to compare with another
    delimiter: str
    start: int  # how many records stand above the table
    has_header: bool


def lines_of(text: str) -> Iterator[str]:
    """Yield the lines with their ends. Unlike str.splitlines, this leaves a form feed in its cell."""
    return (line[0] for line in _LINE.finditer(text))


def opening_width(text: str) -> int:
    """How many cells the first line may have. Quick, whatever its length."""
    return 1 + max(map(next(lines_of(text), "").count, _DELIMITERS))


def find_dialect(text: str, expected: Iterable[str]) -> Dialect | None:
    """The best reading of a file's first lines, or None if they hold no table."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    opening, keys = list(islice(lines_of(text), _OPENING_LINES)), set(map(name_key, expected))
    declared = _DECLARED_DELIMITER.fullmatch(opening[0]) if opening else None
    delimiters = declared[1] if declared else _DELIMITERS
    if all(_DECIMAL_COMMA.fullmatch(line) for line in opening if "," in line):
        delimiters = delimiters.replace(",", "") or delimiters
    readings = filter(None, (_read_with(delimiter, opening, keys) for delimiter in delimiters))
    return max(readings, key=lambda dialect: dialect.merit, default=None)


def _read_with(delimiter: str, opening: Sequence[str], keys: set[str]) -> Dialect | None:
    records = enumerate(csv.reader(opening, delimiter=delimiter, skipinitialspace=True))
    rows = {index: tidy(row) for index, row in records if not is_filler(row, alone=False)}
    if rows and _DECLARED_DELIMITER.fullmatch(opening[0]):
        rows.pop(0, None)
    if not rows:
        return None
    matches = {index: len(keys & set(map(name_key, row))) for index, row in rows.items()}
    start = _first_full_row(rows)
    best = max(matches, key=matches.__getitem__)
    # One stray cell that happens to be a column's name must not turn a row of data into the header.
    if matches[best] > matches[start] and (matches[best] > 1 or not any(map(is_number, rows[best]))):
        start = best
    header = rows[start]
    below = [row for index, row in rows.items() if index > start]
    fitting = sum(len(row) == len(header) for row in below) / len(below) if below else 1.0
    has_header = not all(is_number(cell) for cell in header if cell)
    merit = (matches[start], len(header) > 1 and fitting >= 0.5, len(header) > 1, fitting)
    return Dialect(merit, delimiter, start, has_header)


def _first_full_row(rows: dict[int, list[str]]) -> int:
    """Find where the table starts. Titles and rows of group names above it fill fewer cells."""
    filled = {index: sum(map(bool, row)) for index, row in rows.items()}
    usual = sorted(filled.values())[len(filled) // 2]
    table = list(rows.values())
    for place, (index, row) in enumerate(rows.items()):
        # A header may leave cells blank: pandas and R do, above the index.
        named = filled[index] > 1 or (not row[0] and all(row[1:]))
        if filled[index] >= usual or (named and _starts_with_data(table[place + 1 :])):
            return index
    return next(iter(rows))


def _starts_with_data(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is data: it holds a number, or a cell that comes again in its column."""
    first = rows[0] if rows else ()
    again = (cell == other for row in rows[1:] for cell, other in zip(first, row, strict=False) if cell)
    return any(map(is_number, first)) or any(again)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_filler(row: Sequence[str], *, alone: bool) -> bool:
    """A blank row, a code fence, or a comment. Among data, a comment must stand `alone` in its row."""
    first = row[0].strip() if row else ""
    if first.startswith("# ") and not alone:
        return True
    if first and not (first.startswith("# ") or _FENCE.fullmatch(first)):
        return False
    return not any(map(str.strip, row[1:]))


def is_units_row(row: Sequence[str]) -> bool:
    cells = [cell for cell in tidy(row) if cell]
    only_dashes = len(cells) == len(row) and set(cells) <= {"-", "–"}  # a row of missing values
    return len(row) > 1 and not only_dashes and all(map(_UNIT.fullmatch, cells))


def is_summary_row(row: Sequence[str]) -> bool:
    if not _SUMMARY.fullmatch(row[0].strip()):
        return False
    figures = [cell for cell in tidy(row[1:]) if cell]
    return bool(figures) and all(map(is_number, figures))
