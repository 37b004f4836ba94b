"""The files that a comparison is given: scores or outputs, references, clusters and groups."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.reader import is_table, read_text, read_user_table
from sigaudit.inputs.outputs.runs import Run, aligned, names_of
from sigaudit.inputs.outputs.score_tables import (
    CLUSTER,
    ITEM,
    SCORE,
    SYSTEM,
    MaybeOutputs,
    labels_in,
    predictions_in,
    runs_in_tables,
)

File = str | PathLike[str]
Table: TypeAlias = File | pd.DataFrame


def several(given: Table | Iterable[Table]) -> list[Table]:
    if isinstance(given, Mapping):
        raise InputError("A dict cannot be read as a table. Give a path or a DataFrame.")
    tables = [given] if isinstance(given, str | PathLike | pd.DataFrame) else given
    return [each if isinstance(each, pd.DataFrame) else Path(each).expanduser() for each in tables]


def read_runs(
    given: Sequence[Table], references: Sequence[Path], cluster: str | None
) -> tuple[list[Run], list[Run], list[str]]:
    """The systems' runs, the references, and notes for the user. `cluster` is a column."""
    sources = [source for each in given for source in _files_in(each, references)]
    paths = [each if isinstance(each, Path) else Path(f"table {i + 1}") for i, each in enumerate(sources)]
    are_text = all(path.is_file() and not is_table(path) for path in paths)
    if not references:
        try:
            tables = [read_user_table(each, (*ITEM, *SYSTEM, *SCORE)) for each in sources]
            runs, notes = runs_in_tables(tables, names_of(paths), cluster)
        except InputError as error:
            if are_text and not isinstance(error, MaybeOutputs):
                raise MaybeOutputs(
                    f"{error} If these are outputs, add --reference FILE and --metric."
                ) from None
            raise
        return runs, [], notes
    if len(sources) == len(references) == 1 and not are_text and not references[0].exists():
        table = read_user_table(sources[0], [str(references[0])])
        runs, answers = predictions_in(table, str(references[0]), cluster)
        return runs, [answers], list(table.notes)
    if cluster:
        raise InputError(
            f"{cluster} does not exist. For outputs, --cluster is a file with a label for each item."
        )
    gold = [_read_lines(each, "the reference") for each in references]
    size = len(gold[0].values)
    return (
        [_read_lines(path, name, size) for path, name in zip(paths, names_of(paths), strict=True)],
        gold,
        [],
    )


def _files_in(source: Table, references: Sequence[Path]) -> list[Table]:
    """A folder stands for its files, apart from hidden ones and the references."""
    if not (isinstance(source, Path) and source.is_dir()):
        return [source]
    passed_over = {each.resolve() for each in references}
    return [
        path for path in sorted(source.glob("[!.]*")) if path.is_file() and path.resolve() not in passed_over
    ]


def _read_lines(path: Path, name: str, expected: int = 0) -> Run:
    """Empty lines are outputs too, except at the end of a file that is longer than `expected`."""
    text = read_text(path)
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


def read_clusters(first: Run, file: Path | None) -> np.ndarray | None:
    """The cluster of each of a run's items: from its own column, or from a file."""
    labels = first.clusters if file is None else aligned(check_filled(_clusters_in(file)), first).values
    if labels is not None and len(set(labels)) < 2:
        raise InputError(f"All items of {first.source} are in one cluster. A test needs at least two.")
    return labels


def _clusters_in(path: Path) -> Run:
    """A label on each line, or a table with a column such as doc_id."""
    if not is_table(path) or path.suffix.lower() == ".tsv":  # a .tsv of labels has no header
        return _read_lines(path, "the clusters")
    table = read_user_table(path, CLUSTER)
    column = table.columns[0] if len(table.columns) == 1 else table.require(*CLUSTER)
    values, items = np.array(table.texts(column), dtype=object), labels_in(table, table.find(*ITEM))
    return Run(system="the clusters", values=values, items=items, source=table.source, place=table.place)


def check_filled(run: Run) -> Run:
    if len(blank := np.flatnonzero(run.values == "")):
        raise InputError(f"{run.place(int(blank[0]))} is empty for {run.label}. Give a label for every item.")
    return run


def read_groups(source: Table | Mapping[str, str] | None, systems: Sequence[str]) -> Mapping[str, str]:
    """The group of each system that has one."""
    if source is None or isinstance(source, Mapping):
        return source or {}
    table = read_user_table(source, ("system", "group"))
    system, group = table.require(*SYSTEM), table.require("group", "team", "family", "organisation")
    groups: dict[str, str] = {}
    for row, (name, label) in enumerate(zip(table.texts(system), table.texts(group), strict=True)):
        if label and groups.setdefault(name, label.casefold()) != label.casefold():
            raise table.error(row, system, "is in two groups. Keep one of its rows")
    if not set(table.texts(system)) & set(systems):
        raise InputError(
            f"{table.source} names none of the systems. Use their names, such as {systems[0]!r}."
        )
    return groups
