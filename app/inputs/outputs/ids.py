"""Which columns of a per-item table describe its items, and which of them identifies each."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from sigaudit.corpus.text import name_key
from sigaudit.corpus.user_csv import UserTable

_IDS = (
    *("item", "item_id", "id", "example", "example_id", "instance", "instance_id", "question_id", "qid"),
    *("sample", "sample_id", "segment", "segment_id", "seg_id", "sentence_id", "sent_id", "task_id", "uid"),
)
# These identify an item only when nothing better does: a saved row number may follow the file's own order.
_STAND_INS = ("index", "idx", "line", "row", "question", "sentence")
ITEM = (*_IDS, *_STAND_INS)
CLUSTER = ("cluster", "cluster_id", "doc_id", "doc", "document", "document_id", "speaker", "speaker_id")
TEST_SET = ("test_set", "dataset", "split")
GOLD = ("gold", "gold_label", "true_label", "reference", "target", "truth", "y_true", "label")
OUTPUT = (
    *("prediction", "predictions", "pred", "predicted", "predicted_label", "pred_label", "y_pred", "output"),
    *("hypothesis", "hyp", "translation", "response", "completion"),
)
_ABOUT_ITEMS = {name_key(name) for name in (*ITEM, *CLUSTER, *TEST_SET, *GOLD, "fold", "group", "domain")}
_SAVED_INDEX = re.compile(r"column 1|Unnamed: 0(\.\d+)?|level_0|X(\.\d+)?|\.\.\.\d+|V1|#|N[or]\.?", re.I)
_POINT_ZERO = re.compile(r"(?<=\d)[.,]0$")
_MOSTLY = 0.9


def is_id(heading: str) -> bool:
    return bool(re.search(r"(?i:[\s_-]id)$|[a-z]I[dD]$", heading))


def is_saved_index(heading: str) -> bool:
    """Whether a heading is one under which R, pandas or a spreadsheet saves row numbers."""
    return bool(_SAVED_INDEX.fullmatch(heading)) or name_key(heading) in _STAND_INS[:4]


def has_named_id(table: UserTable) -> bool:
    named = {*map(name_key, _IDS)}
    return any(
        name_key(name) in named or (is_id(name) and _identifies(table, name, [], strictly=False))
        for name in table.columns
    )


def describes_items(heading: str) -> bool:
    return name_key(heading) in _ABOUT_ITEMS or is_id(heading)


def is_counter(table: UserTable, column: str) -> bool:
    """Whether a column numbers the rows, as R and pandas do. Sorting or filtering may have left gaps."""
    saved = table.has_header and _SAVED_INDEX.fullmatch(column)
    if saved and column.startswith(("column", "Unnamed")):
        return True
    opening = table.texts(column, first=200)
    if min(len(opening), len(table.columns)) < 2 or len({*filter(str.isdecimal, opening)}) < len(opening):
        return False
    numbers = np.array([float(cell) for cell in table.texts(column) if cell.isdecimal()])
    if len(np.unique(numbers)) < len(numbers):
        return False
    if saved:
        return len(numbers) > 2
    in_order = (np.diff(numbers) == 1).all()
    return bool(np.ptp(numbers) == len(numbers) - 1 and len(numbers) > (5 if in_order else 20))


def id_columns(
    table: UserTable, keys: Sequence[str], others: Sequence[str], cluster: str | None
) -> list[str]:
    """The columns that could identify the items, best first.

    `keys` tell runs apart. `others` have no telling name, but are known not to be scores.
    """
    free = [column for column in table.columns if column not in keys]
    named = [found for name in (*_IDS, *CLUSTER) if (found := table.find(name))]
    usual = [column for column in named if name_key(column) in map(name_key, _IDS) and column != cluster]
    likely = [
        column
        for column in dict.fromkeys([*named, *filter(is_id, free)])
        if column not in (*usual, *keys) and _identifies(table, column, keys, strictly=column == cluster)
    ]
    stand_ins = [found for name in _STAND_INS if (found := table.find(name)) and found != cluster]
    counters = [column for column in free if column not in named and is_counter(table, column)]
    words = [
        column
        for column in others
        if column not in counters and _distinct(table, [*keys, column]) == len(table)
    ]
    # A long table's row numbers differ between its systems.
    return list(dict.fromkeys([*usual, *likely, *stand_ins, *words, *([] if keys else counters)]))


def _identifies(table: UserTable, column: str, keys: Sequence[str], *, strictly: bool) -> bool:
    """Whether a column names items, not clusters: it seldom repeats, or only in copies of whole rows."""
    distinct = _distinct(table, [*keys, column])
    if strictly or distinct > _MOSTLY * len(table):
        return distinct == len(table) or not strictly
    rest = [name for name in table.columns if name != column and not is_counter(table, name)]
    return _distinct(table, [column, *rest]) == distinct and _distinct(table, rest) > _distinct(table, keys)


def _distinct(table: UserTable, columns: Collection[str]) -> int:
    codes = np.zeros(len(table), dtype=np.int64)
    for column in columns:
        own, names = pd.factorize(np.array(table.texts(column), dtype=object))
        codes, _ = pd.factorize(codes * len(names) + own)
    return int(codes.max(initial=0)) + 1


def shared_ids(candidates: Sequence[Sequence[str]]) -> list[str | None]:
    """For each table, the best of its candidates that all the others have too, or else its own best."""
    keyed = [{name_key(column): column for column in columns} for columns in candidates]
    shared = next((key for first in keyed[:1] for key in first if all(key in each for each in keyed)), None)
    if shared is None or all(_SAVED_INDEX.fullmatch(each[shared]) for each in keyed):
        return [next(iter(columns), None) for columns in candidates]
    return [each[shared] for each in keyed]


def labels_in(table: UserTable, column: str | None) -> np.ndarray | None:
    """The ids or names in a column, if there is one."""
    if column is None:
        return None
    codes, names = pd.factorize(np.array(table.names(column), dtype=object))
    cells: np.ndarray = names[codes]  # so that a name which repeats is stored once
    table.refuse(column, cells == "", "leaves the row unidentified. Fill it in")
    return cells


def items_in(table: UserTable, item: str | None, keys: Sequence[str]) -> np.ndarray | None:
    """Each row's id. Segments that are numbered anew in each document take its name too."""
    if item is None:
        return None
    if any(map(_POINT_ZERO.search, table.texts(item, first=20))):  # one gap makes floats of a column of ids
        table = table.without(item, _POINT_ZERO)
    items, document = labels_in(table, item), table.find(*CLUSTER)
    if document in (None, item):
        return items
    if _distinct(table, [*keys, item]) == _distinct(table, [*keys, item, str(document)]):
        return items
    return np.asarray(np.array(table.texts(document), dtype=object) + "/" + items)
