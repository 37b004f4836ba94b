"""Files with one line for each item, and the small files that label items or systems."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import UserTable, read_sheet
from sigaudit.corpus.user_csv.encodings import detect_encoding
from sigaudit.inputs.outputs.runs import Run
from sigaudit.inputs.outputs.score_tables import CLUSTER, ITEM, SYSTEM


def read_lines(path: Path, name: str, expected: int = 0) -> Run:
    """Empty lines are outputs too, except at the end of a file that is longer than `expected`."""
    if path.is_dir() or not path.exists():
        fault = "is a folder" if path.is_dir() else "does not exist"
        raise InputError(f"{path} {fault}. Give a text file with one line for each item.")
    data = path.read_bytes()
    text = data.decode(detect_encoding(path) if path.is_file() else "utf-8-sig", errors="replace")
    # Not splitlines(): outputs may hold form feeds and Unicode's own line separators.
    lines = [line.strip() for line in text.split("\n" if "\n" in text else "\r")]
    if not lines[-1]:
        lines.pop()
    while len(lines) > expected and not lines[-1]:
        lines.pop()
    if not lines:
        raise InputError(f"{path} is empty. Give one line for each item.")
    values = np.array(lines, dtype=object)
    return Run(system=name, values=values, source=str(path), place=lambda row: f"{path}, line {row + 1}")


def read_clusters(path: Path) -> Run:
    """A label for each item: one on each line, or a CSV with a column such as doc_id."""
    if path.suffix.lower() != ".csv":
        return check_filled(read_lines(path, "the clusters"))
    sheet = read_sheet(path, CLUSTER)
    column = sheet.columns[0] if len(sheet.columns) == 1 else sheet.require(*CLUSTER)
    values = np.array(sheet.texts(column), dtype=object)
    item = sheet.find(*ITEM)
    items = np.array(sheet.texts(item), dtype=object) if item else None
    return check_filled(
        Run(system="the clusters", values=values, items=items, source=sheet.source, place=sheet.place)
    )


def check_filled(run: Run) -> Run:
    if len(blank := np.flatnonzero(run.values == "")):
        raise InputError(f"{run.place(int(blank[0]))} is empty for {run.label}. Give a label for every item.")
    return run


def groups_in(sheet: UserTable, systems: Sequence[str]) -> dict[str, str]:
    """The group of each system that has one."""
    system, group = sheet.require(*SYSTEM), sheet.require("group", "team", "family", "organisation")
    groups: dict[str, str] = {}
    for row, (name, label) in enumerate(zip(sheet.texts(system), sheet.texts(group), strict=True)):
        if label and groups.setdefault(name, label.casefold()) != label.casefold():
            raise sheet.error(row, system, "is in two groups. Keep one of its rows")
    if not set(sheet.texts(system)) & set(systems):
        raise InputError(
            f"{sheet.source} names none of the systems. Use their names, such as {systems[0]!r}."
        )
    return groups
