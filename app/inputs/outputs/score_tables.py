"""Per-item scores in tables: wide (a column for each system) or long (a row for each system and item)."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.metrics import look_up_metric
from sigaudit.corpus.text import name_key, some_of
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.numbers import parse_number
from sigaudit.corpus.user_csv.table import TRANSPOSED
from sigaudit.inputs.outputs.ids import (
    CLUSTER,
    GOLD,
    OUTPUT,
    TEST_SET,
    describes_items,
    id_columns,
    is_counter,
    items_in,
    labels_in,
    shared_ids,
)
from sigaudit.inputs.outputs.joining import with_item_column
from sigaudit.inputs.outputs.runs import Run, check_limits
from sigaudit.inputs.totals import without_totals

SYSTEM = ("system", "model", "system_name", "model_name", "system_id", "method")
SCORE = ("score", "correct", "value", "is_correct", "accuracy", "acc", "exact_match", "result", "outcome")
_RUN = ("run", "seed", "run_id")
_WORDS = {1.0: "true yes correct right pass passed", 0.0: "false no incorrect wrong fail failed"}
_RIGHT_OR_WRONG = " ".join(_WORDS.values()).split()
_LARGEST = 1e100  # squares of anything larger overflow
_MOST_NAMED = 8
_FEWEST_IDS = 12  # on fewer rows, one system's whole scores may all differ by chance


class MaybeOutputs(InputError):
    """A table looks like systems' outputs, not scores. The message says how to give those."""


class _Layout(NamedTuple):
    table: UserTable
    keys: tuple[str | None, str | None, str | None]  # the columns of the system, the run and the test set
    scored: list[str]
    ids: list[str]  # the columns that could identify an item, best first
    cluster: str | None


def runs_in_tables(
    tables: Sequence[UserTable], names: Sequence[str], cluster: str | None, metric: str | None
) -> tuple[list[Run], list[str]]:
    """All runs, and notes for the user. `names` has one name for each table, taken from its file."""
    tables = with_item_column(
        tables, [*SYSTEM, *_RUN, *TEST_SET, *OUTPUT, *([metric] if metric else SCORE), cluster or ""]
    )
    layouts = [_layout(table, cluster, metric, alone=len(tables) == 1) for table in tables]
    notes = [note for layout in layouts for note in layout.table.notes]
    items = shared_ids([layout.ids for layout in layouts])
    found = [_runs_in(layout, item, notes) for layout, item in zip(layouts, items, strict=True)]
    systems = [frozenset(run.system for run in runs) for runs in found]
    named = zip(found, names, strict=True)
    if len(tables) > 1 and all(len(each) == 1 for each in systems):
        if any(table.find(*SYSTEM) for table in tables):
            return [run for runs in found for run in runs], notes
        return [replace(run, system=name) for runs, name in named for run in runs], notes
    if len(tables) > 1 and len(set(systems)) == 1 and not any(table.find(*_RUN) for table in tables):
        if all(look_up_metric(column).id for column in layouts[0].scored) and not layouts[0].keys[0]:
            raise InputError(
                f"{tables[0].source} has several metrics: {some_of(layouts[0].scored, _MOST_NAMED)}. "
                "Choose one with --metric."
            )
        notes.append(
            "The files score the same systems, so each is taken as a test set of its own. "
            "If each file is one system, choose its column of scores with --metric."
        )
        return [replace(run, test_set=run.test_set or name) for runs, name in named for run in runs], notes
    return [run for runs in found for run in runs], notes


def _layout(table: UserTable, cluster: str | None, metric: str | None, *, alone: bool) -> _Layout:
    if not len(table):
        raise InputError(f"{table.source} has no rows under its header. Give one row for each test item.")
    _check_no_gaps(table)
    if metric and not table.find(metric):
        cure = "Name the column of scores; or, to score outputs, add --reference FILE."
        raise table.lacks(f"column {metric!r} for --metric", cure)
    system, score = table.find(*SYSTEM), table.find(*([metric] if metric else SCORE))
    if system and not score and _holds_scores(table, system):
        system = None  # a wide table, one of whose systems is called "model"
    keys = system, table.find(*_RUN), table.find(*TEST_SET)
    cluster = table.require(cluster) if cluster else None
    free = [name for name in table.columns if name not in (*keys, cluster) and not describes_items(name)]
    if score and (system or metric or not alone):
        scored, others = (
            [score],
            [name for name in free if name != score and (system or not _has_scores(table, name))],
        )
    else:
        scored = _score_columns(table, free, system, has_score=bool(score))
        others = [name for name in free if name not in scored and (system or not _has_scores(table, name))]
    if system:
        others = [name for name in others if _repeats_for_each_system(table, name)]
    label = system or next((name for name in table.columns if name not in scored), None)
    table = without_totals(table, scored, label)
    if not system:  # distinct words further right are more often outputs than ids
        others = [name for name in others if table.columns.index(name) < table.columns.index(scored[0])]
    return _Layout(table, keys, scored, id_columns(table, list(filter(None, keys)), others, cluster), cluster)


def _runs_in(layout: _Layout, item: str | None, notes: list[str]) -> list[Run]:
    table, keys, scored, _, cluster = layout
    if unused := [column for column in table.columns if column not in (*keys, *scored, cluster, item)]:
        notes.append(f"{table.source}: not read as scores: {some_of(unused, _MOST_NAMED)}.")
    document = cluster or table.find(*CLUSTER)
    if document and not cluster and document not in (item, *layout.ids):
        notes.append(
            f"Items are taken to be independent. To resample by {document}, use --cluster {document}."
        )
    groups = _row_groups(table, keys)
    check_limits(table.source, runs=len(groups) * len(scored))
    items, clusters = items_in(table, item, list(filter(None, keys))), labels_in(table, cluster)
    landmarks = np.array(table.texts(document), dtype=object) if document and not item else None
    values = {column: _scores(table, column) for column in scored}
    metric = table.texts(None if "metric" in map(name_key, scored) else table.find("metric"))
    runs = []
    for (system_name, run_name, set_name), rows in groups:
        ids, documents, marks = (
            None if each is None else each[rows] for each in (items, clusters, landmarks)
        )
        runs += [
            Run(
                system=system_name or column,
                run=run_name,
                metric=metric[rows[0]] or column,
                test_set=set_name,
                values=values[column] if len(groups) == 1 else values[column][rows],
                items=ids,
                clusters=documents,
                landmarks=marks,
                source=table.source,
                place=lambda row, rows=rows: table.place(int(rows[row])),  # type: ignore[misc]
            )
            for column in scored
        ]
    return runs


def _check_no_gaps(table: UserTable) -> None:
    """Refuse an empty line in a lone column: passing over it would shift all later items."""
    if len(table.columns) == 1 and len(gaps := np.flatnonzero(np.diff(table.lines) > 1)):
        line = table.lines[int(gaps[0])] + 1
        raise InputError(f"{table.source}, {table.unit} {line} is empty. Give a score on every line.")


def _repeats_for_each_system(table: UserTable, column: str) -> bool:
    cells, systems = table.texts(column), table.texts(table.require(*SYSTEM))
    return len(set(cells)) < len(set(zip(cells, systems, strict=True)))


def _score_columns(
    table: UserTable, free: Sequence[str], system: str | None, *, has_score: bool
) -> list[str]:
    if (gold := table.find(*GOLD)) and not has_score:
        raise MaybeOutputs(
            f"{table.source} has a column {gold!r}, so its other columns may be predictions, not scores. "
            f"If they are, add --reference {gold} --metric accuracy; if not, remove that column."
        )
    scored = [column for column in free if _has_scores(table, column) and not is_counter(table, column)]
    if not scored:
        raise MaybeOutputs(
            f"{table.place(0)}: no column holds numbers. Give a score, or 0 or 1, for each item; "
            "for systems' outputs, add --reference FILE and --metric."
        )
    if not system and len(scored) > 2 and _numbers_rows(table, scored):
        return scored[1:]
    if system and len(scored) == 2 and _numbers_items(table, system, scored[0]):
        return scored[1:]
    if system and len(scored) > 1:
        one_row_each = len(set(table.texts(system))) == len(table)
        cure = TRANSPOSED if one_row_each else "Name one 'score', or choose it with --metric."
        raise InputError(
            f"{table.source} has several numeric columns: {some_of(scored, _MOST_NAMED)}. {cure}"
        )
    return scored


def _numbers_rows(table: UserTable, columns: Sequence[str]) -> bool:
    """Whether the first column has a whole number of its own in each row, unlike the scores beside it."""
    first, *others = (table.texts(column) for column in columns)
    is_id = len(set(first)) == len(first) >= _FEWEST_IDS and all(map(str.isdecimal, first))
    return is_id and not any(
        all(map(str.isdecimal, cells)) and 2 * len(set(cells)) > len(cells) for cells in others
    )


def _numbers_items(table: UserTable, system: str, column: str) -> bool:
    """Whether every system has the same whole numbers in this column."""
    cells = table.texts(column)
    pairs = set(zip(cells, table.texts(system), strict=True))
    complete = len(pairs) == len(set(cells)) * len(set(table.texts(system)))
    return complete and len(set(cells)) > 1 and all(map(str.isdecimal, set(cells)))


def _is_score(cell: str) -> bool:
    with suppress(ValueError):
        number = re.sub(r"\d", "1", cell).replace(",", ".")
        return cell.lower() in _RIGHT_OR_WRONG or not np.isnan(parse_number(number))
    return False


def _share_of_scores(table: UserTable, column: str) -> float:
    cells = [cell for cell in table.texts(column, first=200) if cell]
    return sum(map(_is_score, cells)) / len(cells) if cells else 1.0


def _holds_scores(table: UserTable, column: str) -> bool:
    return _share_of_scores(table, column) > 0.5 and len(set(table.texts(column))) > 1


def _has_scores(table: UserTable, column: str) -> bool:
    """Whether a column has some numbers. It is then a system's, and its other cells are errors."""
    return _share_of_scores(table, column) > 0.1


def _scores(table: UserTable, column: str) -> np.ndarray:
    if table.texts(column, first=1)[0].lower() in _RIGHT_OR_WRONG:
        words = {score: f"{score:g} {listed}" for score, listed in _WORDS.items()}
        values = np.array(table.choice(column, words, None), dtype=float)
    else:
        values = table.numbers(column)
    fault = "is not a score. Score every system on every item, or drop the item"
    table.refuse(column, ~(np.abs(values) < _LARGEST), fault)
    return values


def _row_groups(table: UserTable, columns: Sequence[str | None]) -> list[tuple[list[str | None], np.ndarray]]:
    """The rows of each combination of the columns' values, in order of first appearance."""
    labels = [labels_in(table, column) for column in columns]
    keys = [np.zeros(len(table)) if cells is None else cells for cells in labels]
    groups = sorted(pd.Series(range(len(table))).groupby(keys).indices.values(), key=lambda rows: rows[0])
    return [([None if cells is None else cells[rows[0]] for cells in labels], rows) for rows in groups]
