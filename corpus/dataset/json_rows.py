"""One paper's rows as JSON lines: the form in which they leave a worker, rest in the cache and reach Arrow.

JSON is safe to read back from a shared cache, and Arrow parses it without importing pandas.
"""

import json
import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any

import msgspec

from sigaudit.corpus.records.papers import Extraction, Paper
from sigaudit.corpus.records.schema import column_types, from_row

Lines = dict[str, bytes]  # a table's name -> its rows

_TABLE_END = b"\x1e"  # JSON escapes control characters, so this one never occurs in a row


def records_by_table(extraction: Extraction) -> dict[str, Sequence[object]]:
    """The rows that one paper adds to each table."""
    found = {part.name: getattr(extraction, part.name) for part in fields(extraction) if part.name != "paper"}
    return {"papers": [extraction.paper], **found}


def pack(extraction: Extraction) -> bytes:
    tables = records_by_table(extraction)
    sections = (name.encode() + b"\n" + to_lines(records) for name, records in tables.items())
    return zlib.compress(_TABLE_END.join(sections), level=1)


def unpack(packed: bytes) -> Lines:
    """The rows that `pack` made. Raises zlib.error if the bytes are damaged."""
    sections = (section.partition(b"\n") for section in zlib.decompress(packed).split(_TABLE_END))
    return {name.decode(): rows for name, _, rows in sections}


def paper_of(lines: Lines) -> Paper:
    return from_row(Paper, json.loads(lines["papers"]))


def relabel(lines: Lines, paper: Paper) -> Lines:
    """The same rows for another `Paper`. The id that they were made with must occur in ids alone."""
    old, new = (to_json(one.paper_id)[1:-1] for one in (paper_of(lines), paper))
    return {name: rows.replace(old, new) for name, rows in lines.items()} | {"papers": to_lines([paper])}


def to_lines(records: Iterable[object]) -> bytes:
    return b"".join(to_json(_row(record)) + b"\n" for record in records)


def to_json(value: object) -> bytes:
    """Half of a surrogate pair, which a broken font or file name can give, becomes a question mark."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        plain = json.dumps(msgspec.to_builtins(value), ensure_ascii=False, separators=(",", ":"))
        return plain.encode(errors="replace")


def _row(record: object) -> dict[str, object]:
    kind: type = type(record)
    return {name: cast(value) for name, cast in _casts(kind) if (value := getattr(record, name)) is not None}


@cache
def _casts(kind: type[Any]) -> list[tuple[str, Callable[[Any], object]]]:
    """List each column with its cast. Values are cast this early so that a bad one costs only its paper."""
    by_type: dict[object, Callable[[Any], object]] = {int: _int64, float: _finite, tuple[str, ...]: _strings}
    return [
        (name, by_type.get(declared, bool if declared is bool else str))
        for name, declared in column_types(kind).items()
    ]


def _int64(value: int) -> int | None:
    return int(value) if abs(value) < 2**63 else None


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _strings(values: Iterable[object]) -> list[str]:
    return list(map(str, values))
