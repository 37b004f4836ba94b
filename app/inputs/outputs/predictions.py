"""Systems' outputs and the references: a line for each item, or tables that are joined on their ids."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.reader import is_table, is_text, read_text, read_user_table
from sigaudit.inputs.outputs.ids import (
    CLUSTER,
    GOLD,
    ITEM,
    OUTPUT,
    describes_items,
    id_columns,
    is_counter,
    is_id,
    items_in,
    labels_in,
    shared_ids,
)
from sigaudit.inputs.outputs.joining import with_item_column
from sigaudit.inputs.outputs.runs import Run, check_limits

_EITHER = ("answer", "class", "category", "text")
EXPECTED = (*ITEM, *CLUSTER, *OUTPUT, *GOLD, *_EITHER)
_REMARKS = set("text input source src prompt note notes remark remarks comment comments".split())
_KEYED_LINE = re.compile(r"([\w.:/-]*\d[\w.:/-]*)[\t,;](.*)", re.DOTALL)
_TWO_CELLS = re.compile(r'("[^"]*"|[^\t]+(?=\t)|[^,;]+)[\t,;](.*)', re.DOTALL)
_HEADER_WITHIN = 6  # lines, to allow for a title

Outputs = Run | UserTable  # a file of lines, or a table whose columns are yet to be chosen


def open_outputs(path: Path, name: str, expected: int = 0, headings: Sequence[str] = ()) -> Outputs:
    """A table if the file has the usual headings or the reference's, and otherwise its lines."""
    if is_text(path):
        run = read_lines(path, name, expected)
        if not _has_headings(run.values, is_table(path), headings):
            return run
    return read_user_table(path, [*EXPECTED, *headings])


def read_lines(path: Path, name: str, expected: int = 0) -> Run:
    """A run with an item for each line. Empty lines count, except at the end and beyond `expected`."""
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


def _has_headings(lines: np.ndarray, named_as_table: bool, headings: Sequence[str]) -> bool:
    ids = {*map(name_key, (*ITEM, *CLUSTER, *headings))}
    outputs = {*map(name_key, (*OUTPUT, *GOLD, *_EITHER))}
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        cells = [cell.strip('" ') for cell in re.split(r"[\t,;|]", line)]
        has_id = any(name_key(cell) in ids or (is_id(cell) and len(cell.split()) < 3) for cell in cells)
        has_output = any(name_key(cell) in outputs for cell in cells)
        if len(cells) > 1:
            headed = (has_id or has_output) if named_as_table else (has_id and has_output)
        else:
            headed = named_as_table and has_output and number == 0
        if headed and (lines == line).sum() == 1:  # one that comes again is a label, such as "answer"
            return True
    return False


def outputs_and_references(
    systems: Sequence[Outputs], names: Sequence[str], references: Sequence[Outputs] | str, cluster: str | None
) -> tuple[list[Run], list[Run], list[str]]:
    """The systems' runs, the references and notes. `references` may name a column of the systems' tables."""
    column = references if isinstance(references, str) else None
    files = [*systems, *([] if isinstance(references, str) else references)]
    results = [*OUTPUT, *GOLD, *_EITHER[:-1], column or "", cluster or ""]
    tables = with_item_column([each for each in files if isinstance(each, UserTable)], results)
    headed = iter(tables)
    files = [next(headed) if isinstance(each, UserTable) else each for each in files]
    notes = [note for table in tables for note in table.notes]
    if not tables:
        files = _split_keys([each for each in files if isinstance(each, Run)], notes)
    if cluster and not any(table.find(cluster) for table in tables):
        raise InputError(
            f"--cluster {cluster} is no file and no column. Give a file with a label for each item."
        )
    items = iter(
        shared_ids(
            [
                id_columns(table, [], _leading_ids(table, results), cluster and table.find(cluster))
                for table in tables
            ]
        )
    )
    runs, gold = list[Run](), list[Run]()
    for place, each in enumerate(files):
        is_system = place < len(systems)
        if isinstance(each, Run):
            (runs if is_system else gold).append(each)
            continue
        item = next(items)
        answers = [each.require(column)] if column else []
        free = _free_columns(each, [item, each.find(cluster) if cluster else None, *answers])
        if is_system:
            chosen = _output_columns(each, free, alone=len(systems) == 1, but=answers)
            found = _runs_of(each, [*chosen, *answers], item, cluster)
            own, answered = found[: len(chosen)], found[len(chosen) :]
            runs += [replace(own[0], system=names[place])] if len(own) == 1 < len(systems) else own
            gold += answered
        else:
            gold += _runs_of(each, [_reference_column(each, free)], item, cluster)
    return runs, [replace(run, system="the reference") for run in gold], notes


def _leading_ids(table: UserTable, results: Sequence[str]) -> list[str]:
    """A table's first column, if it is too varied for the labels beside it and holds none of them."""
    first, *rest = [name for name in table.columns if not is_counter(table, name)] or [""]
    labels = set(table.texts(table.find(*results) or (rest[-1] if rest else None)))
    is_id = rest and len(labels) < len(table) and labels.isdisjoint(table.texts(first))
    return [first] if is_id and name_key(first) not in map(name_key, results) else []


def _split_keys(runs: list[Run], notes: list[str]) -> list[Outputs]:
    """Files without known headings in which every line starts with an id of its own, as "17,cat" does."""
    numbered = [_keyed(run, _KEYED_LINE, skip=not _KEYED_LINE.fullmatch(run.values[0])) for run in runs]
    keyed = [run for run in numbered if run]
    if len(keyed) < len(runs):
        # An id without a digit could be a sentence's first words, so the files must be tables.
        skip = _has_unknown_headings(runs)
        keyed = [each for run in runs if (each := _keyed(run, _TWO_CELLS, skip=skip))]
        ids = [frozenset(np.asarray(run.items)) for run in keyed]
        are_tables = all(is_table(Path(run.source)) for run in runs)
        overlap = len(frozenset.intersection(*ids)) / max(map(len, ids)) if ids else 0
        if (
            len(keyed) < len(runs)
            or overlap < 0.5
            or not (are_tables or all("\t" in run.values[0] for run in runs))
        ):
            return [*runs]
    notes.append("Each line starts with an id, so the files are joined on it.")
    return [*keyed]


def _keyed(run: Run, pattern: re.Pattern[str], *, skip: bool) -> Run | None:
    """The run with each line split into an id and an output, if all ids differ. `skip` drops a header."""
    rows = np.arange(int(skip), len(run.values))
    found = [match for line in run.values[rows] if (match := pattern.fullmatch(line))]
    if len({match[1] for match in found}) < max(len(rows), 3):
        return None
    items, values = np.array([(match[1].strip('" '), match[2].strip()) for match in found], dtype=object).T
    return replace(run.take(rows), items=items, values=values)


def _has_unknown_headings(runs: Sequence[Run]) -> bool:
    """Whether all files open with the same first cell, beside a word that is none of their labels."""
    rows = [[match for line in run.values if (match := _TWO_CELLS.fullmatch(line))] for run in runs]
    if not all(rows) or len({each[0][1] for each in rows}) > 1:
        return False
    labels = [match[2] for each in rows for match in each[1:]]
    are_classes = 2 * len({match[2] for match in rows[-1]}) <= len(rows[-1]) + 2
    is_one_line = len({each[0][0] for each in rows}) == 1
    return (are_classes or is_one_line) and not any(each[0][2] in labels for each in rows)


def _free_columns(table: UserTable, taken: Sequence[str | None]) -> list[str]:
    others = (name for name in table.columns if name not in taken and name_key(name) not in _REMARKS)
    return [name for name in others if not describes_items(name) and not is_counter(table, name)]


def _output_columns(table: UserTable, free: list[str], *, alone: bool, but: Sequence[str]) -> list[str]:
    """Choose the columns of outputs: each system's in a lone table, else the one with a usual name."""
    if alone:
        return free
    named = table.find(*OUTPUT, "label", *_EITHER[:-1])
    chosen = [named] if named and named not in but else free or [table.find("text", *GOLD) or ""]
    if not chosen[0] or chosen[0] in but:
        raise table.lacks("column of outputs", "Name one 'prediction'.")
    return chosen


def _reference_column(table: UserTable, free: Sequence[str]) -> str:
    named = table.find(*GOLD, *_EITHER[:-1], *OUTPUT) or (free[0] if len(free) == 1 else None)
    if found := named or (None if free else table.find("text")):
        return found
    raise table.lacks("column of right answers", "Name one 'reference'.")


def _runs_of(table: UserTable, columns: Sequence[str], item: str | None, cluster: str | None) -> list[Run]:
    if not len(table):
        raise InputError(f"{table.source} has no rows under its header. Give one row for each test item.")
    check_limits(table.source, systems=len(columns) - 1)
    items, clusters = items_in(table, item, []), labels_in(table, table.find(cluster) if cluster else None)
    document = None if item else table.find(*CLUSTER)
    landmarks = np.array(table.texts(document), dtype=object) if document else None
    return [
        Run(
            system=column,
            values=np.array(table.texts(column), dtype=object),
            items=items,
            clusters=clusters,
            landmarks=landmarks,
            source=table.source,
            place=table.place,
        )
        for column in columns
    ]
