"""The files that a comparison is given: scores or outputs, references, clusters and groups."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from sigaudit.analysis.progress import Track
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.dialect import is_number
from sigaudit.corpus.user_csv.reader import is_table, read_user_table, unpacked_name
from sigaudit.corpus.user_csv.table import NO_NAME
from sigaudit.inputs.outputs.ids import CLUSTER, ITEM, items_in
from sigaudit.inputs.outputs.log_formats import read_log
from sigaudit.inputs.outputs.logs import runs_in_logs
from sigaudit.inputs.outputs.predictions import EXPECTED, open_outputs, outputs_and_references, read_lines
from sigaudit.inputs.outputs.runs import Run, aligned, check_counts, names_of, without_copies
from sigaudit.inputs.outputs.score_tables import SCORE, SYSTEM, MaybeOutputs, runs_in_tables

_LOG_PATTERNS = ("samples_*.jsonl", "samples_*.jsonl.gz", "*.eval", "*.json")
File = str | PathLike[str]
Table: TypeAlias = File | pd.DataFrame


def several(given: Table | Iterable[Table]) -> list[Table]:
    if isinstance(given, Mapping):
        raise InputError("A dict cannot be read as a table. Give a path or a DataFrame.")
    tables = [given] if isinstance(given, str | PathLike | pd.DataFrame) else given
    return [each if isinstance(each, pd.DataFrame) else Path(each).expanduser() for each in tables]


def read_scores(
    given: Sequence[Table], cluster: str | None, metric: str | None, track: Track
) -> tuple[list[Run], list[str]]:
    """The runs in tables or logs, and notes for the user. `cluster` is a column, and `metric` may be one."""
    sources = _files_in(given, [])
    logs, others = [], []
    for source in track(sources, "Reading"):
        if isinstance(source, Path) and (log := read_log(source)):
            logs.append(log)
        else:
            others.append(source)
    # Both programs write summaries and manifests beside their logs.
    summaries = [each for each in others if isinstance(each, Path) and unpacked_name(each).suffix == ".json"]
    if logs:
        if strays := [each for each in others if not isinstance(each, Path) or each not in summaries]:
            raise InputError(
                f"{_paths(strays)[0]} is no log, or is empty or damaged, unlike {logs[0].path}. "
                f"Give only logs as they were written, or only tables."
            )
        if cluster:
            raise InputError(f"{cluster} does not exist. For logs, --cluster is a table of item and cluster.")
        return runs_in_logs(logs, metric)
    if summaries:
        raise InputError(
            f"{summaries[0]} has no per-item log. Give Inspect's log, or the samples_*.jsonl that "
            "lm_eval writes with --log_samples; or save the scores as CSV or JSON Lines."
        )
    paths = _paths(sources)
    try:
        tables = [read_user_table(each, (*ITEM, *SYSTEM, *SCORE)) for each in track(sources, "Reading")]
        return runs_in_tables(tables, names_of(paths), cluster, metric)
    except InputError as error:
        if all(path.is_file() and not is_table(path) for path in paths) and not isinstance(
            error, MaybeOutputs
        ):
            raise MaybeOutputs(f"{error} If these are outputs, add --reference FILE and --metric.") from None
        raise


def read_outputs(
    given: Sequence[Table], references: Sequence[Path], cluster: str | None
) -> tuple[list[Run], list[Run], list[str]]:
    """The systems' runs, the references, and notes for the user. A reference may be a column."""
    sources = _files_in(given, references)
    paths = _paths(sources)
    if log := next((path for path in paths[:1] if read_log(path)), None):
        raise InputError(f"{log} is a log, which has its own scores. Leave out --reference.")
    names, are_text = names_of(paths), all(path.is_file() and not is_table(path) for path in paths)
    if (
        len(references) == 1
        and not are_text
        and not references[0].exists()
        and not _is_file_name(references[0])
    ):
        column = str(references[0])
        tables = [read_user_table(each, [column, *ITEM]) for each in sources]
        return outputs_and_references(tables, names, column, cluster)
    gold = [open_outputs(each, "the reference") for each in references]
    size = len(gold[0].values if isinstance(gold[0], Run) else gold[0])
    systems = [
        open_outputs(each, name, size) if isinstance(each, Path) else read_user_table(each, EXPECTED)
        for each, name in zip(sources, names, strict=True)
    ]
    return outputs_and_references(systems, names, gold, cluster)


def _is_file_name(path: Path) -> bool:
    return is_table(path) or path.suffix == ".txt"


def _paths(sources: Sequence[Table]) -> list[Path]:
    return [each if isinstance(each, Path) else Path(f"table {i + 1}") for i, each in enumerate(sources)]


def _files_in(given: Sequence[Table], references: Sequence[Path]) -> list[Table]:
    """A folder stands for its logs, or its other files but the references, or the logs in its folders."""
    passed_over = {each.resolve() for each in references}
    files: list[Table] = []
    for source in given:
        if not (isinstance(source, Path) and source.is_dir()):
            files.append(source)
            continue
        own = [path for path in source.glob("[!.]*") if path.is_file() and path.resolve() not in passed_over]
        here, *below = (
            [path for pattern in _LOG_PATTERNS for path in source.glob("[!.]*/" * depth + pattern)]
            for depth in range(3)
        )
        tables = [path for path in own if path not in here]
        has_logs = any(path.suffix != ".json" for path in here) or not any(map(_is_file_name, tables))
        found = (has_logs and not references and (here or [*chain(*below)])) or tables
        if not found:
            raise InputError(f"{source} holds no scores, outputs or logs. Check the path.")
        files += sorted(path for path in found if not path.name.startswith("."))
    check_counts("The input", runs=len(files))
    return files


def read_clusters(runs: Sequence[Run], file: Path | None) -> np.ndarray | None:
    """The cluster of each item of runs that are lined up: from a column of theirs, or from a file."""
    first = next((run for run in runs if run.items is not None), runs[0])
    if file is None:
        labels = next((run.clusters for run in runs if run.clusters is not None), None)
    else:
        [given] = without_copies([check_filled(_clusters_in(file))], [])
        labels = aligned(given, first).values
    if labels is not None and len(set(labels)) < 2:
        raise InputError(f"All items of {first.source} are in one cluster. A test needs at least two.")
    return labels


def _clusters_in(path: Path) -> Run:
    """A label on each line, or a table with a column such as doc_id."""
    if not is_table(path) or path.suffix.lower() == ".tsv":  # a .tsv of labels has no header
        return read_lines(path, "the clusters")
    table = read_user_table(path, CLUSTER)
    lone = len(table.columns) == 1 and not table.find(*ITEM)
    column = table.columns[0] if lone else table.require(*CLUSTER)
    item = table.find(*ITEM, *(name for name in CLUSTER if table.find(name) != column))
    values, items = np.array(table.names(column), dtype=object), items_in(table, item, [])
    return Run(system="the clusters", values=values, items=items, source=table.source, place=table.place)


def check_filled(run: Run) -> Run:
    if len(blank := np.flatnonzero(run.values == "")):
        raise InputError(f"{run.place(int(blank[0]))} is empty for {run.label}. Give a label for every item.")
    return run


def check_answered(gold: Run) -> None:
    """Among words NA may be a class, but among numbers it is a gap, as is a spreadsheet's #DIV/0!."""
    labels = set(gold.values)
    gaps = {label for label in labels if label in NO_NAME or re.fullmatch(r"#[A-Z/0]+[!?]", label)} - {"-"}
    if gaps and all(map(is_number, labels - gaps)):
        row = next(row for row, label in enumerate(gold.values) if label in gaps)
        raise InputError(
            f"{gold.place(row)}: {gold.values[row]!r} is no right answer. Fill it in, or drop the item."
        )


def read_groups(source: Table | Mapping[str, str] | None, systems: Sequence[str]) -> Mapping[str, str]:
    """The group of each system that has one."""
    if source is None or isinstance(source, Mapping):
        return source or {}
    table = read_user_table(source, ("system", "group"))
    system, group = table.require(*SYSTEM), table.require("group", "team", "family", "organisation")
    groups: dict[str, str] = {}
    for row, (name, label) in enumerate(zip(table.texts(system), table.names(group), strict=True)):
        if label and groups.setdefault(name, label.casefold()) != label.casefold():
            raise table.error(row, system, "is in two groups. Keep one of its rows")
    if not set(table.texts(system)) & set(systems):
        raise InputError(
            f"{table.source} names none of the systems. Use their names, such as {systems[0]!r}."
        )
    return groups
