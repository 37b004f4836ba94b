"""A corrected paper's tables as they are understood, with their main comparisons."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.sample import describe_comparison
from sigaudit.analysis.table_views import view_of
from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.layout import line_of
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.derived.comparisons import is_result
from sigaudit.corpus.records.papers import Extraction, TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.text import label_words

Json = dict[str, Any]


def paper_tables(paper: CorrectedPaper, gains: Sequence[Json]) -> list[Json]:
    """The tables for the page. A table or system is named by one score, which takes its decisions."""
    by_table = defaultdict(list)
    for score in paper.scores.values():
        by_table[score.table_id].append(score)
    tables = []
    for table in sorted(paper.tables.values(), key=_by_number):
        view = view_of(table.caption, by_table[table.table_id])
        kept = [score for score in by_table[table.table_id] if not paper.is_rejected(score.score_id)]
        results, across = list(filter(is_result, kept)), bool(table.transposed)
        tables.append(
            {
                "id": table.table_id,
                "number": table.number,
                "caption": table.caption,
                "page": table.page,
                "box": table.box,
                "design": table.design or "",
                "axis": ("columns" if across else "rows") if results else "",
                "anchor": next((score.score_id for score in (*results, *kept)), None),
                "header": view.header,
                "rows": _cells(view.rows, view.ids),
                "systems": _systems(results, across),
                "comparisons": [gain for gain in gains if gain["table"] == table.table_id],
            }
        )
    return tables


def _by_number(table: TableRecord) -> tuple[bool, int]:
    """Columns can set tables out of order. Those of an appendix, such as A1, stay last."""
    return (False, int(table.number)) if table.number.isdecimal() else (True, 0)


def _systems(results: Sequence[Score], across: bool) -> list[Json]:
    """Each system of each line. One whose role differs between contests has the role `varies`."""
    systems = defaultdict(list)
    for score in sorted(results, key=lambda one: line_of(one, across)):
        systems[line_of(score, across), score.system].append(score)
    in_line = Counter(line for line, _ in systems)
    return [
        {
            "id": first.score_id,
            "label": name if name and in_line[line] > 1 else _label(first, not across),
            "role": "varies" if any(one.role != first.role for one in rest) else first.role or "",
        }
        for (line, name), (first, *rest) in systems.items()
    ]


def _cells(rows: Sequence[Sequence[str]], ids: dict[tuple[int, int], list[str]]) -> list[Json]:
    return [
        {"label": row[0], "cells": [ids.get((down, across), []) for across in range(1, len(row))]}
        for down, row in enumerate(rows)
    ]


def _label(score: Score, by_row: bool) -> str:
    return ": ".join(filter(None, [score.section, score.row_label])) if by_row else score.column_label


def contest_label(score: Score, across: bool) -> str:
    label = _label(score, across)
    return label if label_words(score.setting) <= label_words(label) else f"{label} ({score.setting})"


def paper_gains(paper: Extraction) -> list[Json]:
    return [
        {
            "id": pair.comparison_id,
            "table": pair.table_id,
            "text": describe_comparison(pair),
            "about": ", ".join(filter(None, (pair.dataset, pair.setting, pair.metric))),
        }
        for pair in paper.comparisons
        if pair.primary
    ]


def paper_answers(paper: Extraction) -> dict[str, str]:
    """Whether each gain is real, and why. This takes longer than all else, so the page asks for it apart."""
    gains = main_gains(Dataset.from_extractions([paper]))
    return dict(zip(gains["comparison_id"], gains["reason"], strict=True))
