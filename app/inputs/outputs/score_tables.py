"""Per-item scores in tables: wide (a column for each system) or long (a row for each system and item)."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.numbers import parse_number
from sigaudit.inputs.outputs.runs import Run

ITEM = (
    *("item", "item_id", "id", "example", "example_id", "instance", "instance_id", "question_id", "qid"),
    *("sample", "sample_id", "segment", "segment_id", "seg_id", "sentence_id", "sent_id", "task_id", "uid"),
    *("index", "idx", "line", "row", "question", "sentence", "Unnamed: 0"),
)
SYSTEM = ("system", "model", "system_name", "model_name", "system_id", "method")
SCORE = ("score", "correct", "value", "is_correct", "accuracy", "acc", "result", "outcome")
CLUSTER = ("cluster", "cluster_id", "doc_id", "doc", "document", "document_id", "speaker", "speaker_id")
_RUN = ("run", "seed", "run_id")
_TEST_SET = ("test_set", "dataset", "split")
_GOLD = ("gold", "label", "gold_label", "true_label", "reference", "target", "truth", "y_true")
_ABOUT_ITEMS = {name_key(name) for name in (*ITEM, *CLUSTER, *_TEST_SET, *_GOLD, "fold", "group", "domain")}
_WORDS = {1.0: "true yes correct right pass passed", 0.0: "false no incorrect wrong fail failed"}
_RIGHT_OR_WRONG = " ".join(_WORDS.values()).split()
_LARGEST = 1e100  # squares of anything larger overflow


class MaybeOutputs(InputError):
    """A table looks like systems' outputs, not scores. The message says how to give those."""


def runs_in_tables(
    tables: Sequence[UserTable], names: Sequence[str], cluster: str | None
) -> tuple[list[Run], list[str]]:
    """All runs, and notes for the user. `names` has one name for each table, taken from its file."""
    notes = [note for table in tables for note in table.notes]
    found = [_runs_in(table, cluster, notes) for table in tables]
    systems = [frozenset(run.system for run in runs) for runs in found]
    named = zip(found, names, strict=True)
    if len(tables) > 1 and all(len(each) == 1 for each in systems):
        if any(table.find(*SYSTEM) for table in tables):
            return [run for runs in found for run in runs], notes
        return [replace(run, system=name) for runs, name in named for run in runs], notes
    if len(tables) > 1 and len(set(systems)) == 1 and not any(table.find(*_RUN) for table in tables):
        notes.append("The files score the same systems, so each is taken as a test set of its own.")
        return [replace(run, test_set=run.test_set or name) for runs, name in named for run in runs], notes
    return [run for runs in found for run in runs], notes


def _runs_in(table: UserTable, cluster: str | None, notes: list[str]) -> list[Run]:
    if not len(table):
        raise InputError(f"{table.source} has no rows under its header. Give one row for each test item.")
    _check_no_gaps(table)
    system, run, test_set = table.find(*SYSTEM), table.find(*_RUN), table.find(*_TEST_SET)
    if system and not table.find(*SCORE) and _holds_scores(table, system):
        system = None  # a wide table, one of whose systems is called "model"
    cluster = table.require(cluster) if cluster else None
    item = _item_column(table, {system, run, test_set, cluster}, bool(system))
    keys = {system, run, test_set, cluster, item}
    scored = _score_columns(table, [column for column in table.columns if column not in keys], bool(system))
    if unused := [column for column in table.columns if column not in keys and column not in scored]:
        notes.append(f"{table.source}: not read as scores: {', '.join(unused)}.")
    if not cluster and (document := table.find(*CLUSTER)) and document != item:
        notes.append(
            f"Items are taken to be independent. To resample by {document}, use --cluster {document}."
        )
    items, clusters = labels_in(table, item), labels_in(table, cluster)
    values = {column: _scores(table, column) for column in scored}
    runs = []
    for (system_name, run_name, set_name), rows in _row_groups(table, [system, run, test_set]):
        ids, documents = (None if labels is None else labels[rows] for labels in (items, clusters))
        runs += [
            Run(
                system=system_name or column,
                run=run_name,
                test_set=set_name,
                values=values[column][rows],
                items=ids,
                clusters=documents,
                source=table.source,
                place=lambda row, rows=rows: table.place(int(rows[row])),  # type: ignore[misc]
            )
            for column in scored
        ]
    return runs


def _check_no_gaps(table: UserTable) -> None:
    """In a lone column an empty line is a missing score, and passing over it would shift all later items."""
    if len(table.columns) == 1 and len(gaps := np.flatnonzero(np.diff(table.lines) > 1)):
        line = table.lines[int(gaps[0])] + 1
        raise InputError(f"{table.source}, {table.unit} {line} is empty. Give a score on every line.")


def _item_column(table: UserTable, taken: set[str | None], long: bool) -> str | None:
    """A column with one of the usual names, or else the first one if it looks like ids."""
    if (named := table.find(*ITEM)) and named not in taken:
        return named
    free = [
        column for column in table.columns if column not in taken and name_key(column) not in _ABOUT_ITEMS
    ]
    if len(free) < 2:
        return None
    if long:  # the ids repeat for each system, so a saved row index is not them
        score = table.find(*SCORE) or next((name for name in free[::-1] if _has_scores(table, name)), None)
        keys = (column for column in free if column != score)
        return next((column for column in keys if _repeats_for_each_system(table, column)), None)
    first, cells = free[0], table.texts(free[0])
    unnamed = table.has_header and first == "column 1"
    counts_up = len(cells) > 5 and any(
        cells == [str(i + start) for i in range(len(cells))] for start in (0, 1)
    )
    distinct_words = not _has_scores(table, first) and len(set(cells)) == len(cells)
    return first if unnamed or counts_up or distinct_words or _is_id(first) else None


def _repeats_for_each_system(table: UserTable, column: str) -> bool:
    cells, systems = table.texts(column), table.texts(table.require(*SYSTEM))
    return len(set(cells)) < len(set(zip(cells, systems, strict=True)))


def _is_id(column: str) -> bool:
    return bool(re.search(r"(?i:[\s_-]id)$|[a-z]I[dD]$", column)) and name_key(column) not in _ABOUT_ITEMS


def _score_columns(table: UserTable, columns: Sequence[str], long: bool) -> list[str]:
    if (gold := table.find(*_GOLD)) and not table.find(*SCORE):
        raise MaybeOutputs(
            f"{table.source} has a column {gold!r}, so its other columns may be predictions, not scores. "
            f"If they are, add --reference {gold} --metric accuracy; if not, remove that column."
        )
    if long and (score := table.find(*SCORE)):
        return [score]
    described = [column for column in columns if name_key(column) in _ABOUT_ITEMS or _is_id(column)]
    scored = [column for column in columns if column not in described and _has_scores(table, column)]
    if not scored:
        raise MaybeOutputs(
            f"{table.place(0)}: no column holds numbers. Give a score, or 0 or 1, for each item; "
            "for systems' outputs, add --reference FILE and --metric."
        )
    if long and len(scored) > 1:
        raise InputError(
            f"{table.source} has several numeric columns: {', '.join(scored)}. Name one 'score'."
        )
    return scored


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
    """A column with some numbers is a system with bad cells, which is an error, rather than a remark."""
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


def labels_in(table: UserTable, column: str | None) -> np.ndarray | None:
    """The ids or names in a column, if there is one."""
    if column is None:
        return None
    cells = np.array(table.texts(column), dtype=object)
    table.refuse(column, cells == "", "leaves the row unidentified. Fill it in")
    return cells


def _row_groups(table: UserTable, columns: Sequence[str | None]) -> list[tuple[list[str | None], np.ndarray]]:
    """The rows of each combination of the columns' values, in order of first appearance."""
    labels = [labels_in(table, column) for column in columns]
    keys = [np.zeros(len(table)) if cells is None else cells for cells in labels]
    groups = sorted(pd.Series(range(len(table))).groupby(keys).indices.values(), key=lambda rows: rows[0])
    return [([None if cells is None else cells[rows[0]] for cells in labels], rows) for rows in groups]


def predictions_in(table: UserTable, reference: str, cluster: str | None) -> tuple[list[Run], Run]:
    """A wide table of outputs, and its column of right answers."""
    gold, cluster = table.require(reference), table.require(cluster) if cluster else None
    clusters = labels_in(table, cluster)

    def run_of(column: str) -> Run:
        values = np.array(table.texts(column), dtype=object)
        return Run(system=column, values=values, clusters=clusters, source=table.source, place=table.place)

    others = [column for column in table.columns if column not in (gold, cluster, "column 1")]
    described = _ABOUT_ITEMS | {"text", "input", "source"}
    systems = [name for name in others if name_key(name) not in described and not _is_id(name)]
    return [run_of(name) for name in systems], run_of(gold)
