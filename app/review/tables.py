"""A corrected paper's tables as they are understood, and what a decision changed in them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.sample import describe_comparison
from sigaudit.analysis.table_views import view_of
from sigaudit.corpus.corrections.additions import line_of, runs_across
from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.derived.comparisons import contests_of
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.text import count

Json = dict[str, Any]
_SHARED = {
    "role": "role",
    "system": "system",
    "dataset": "data set",
    "metric": "metric",
    "higher_is_better": "direction",
    "n": "test size",
    "domain": "domain",
    "kind": "kind",
}
_MOST_NAMED = 3


def paper_tables(paper: CorrectedPaper) -> list[Json]:
    """A system or contest is named by one of its scores, on which decisions about it are recorded."""
    kept, by_table = paper.extraction(), defaultdict(list)
    for score in paper.scores.values():
        by_table[score.table_id].append(score)
    gains = _gains(kept)
    tables = []
    for table in paper.tables.values():
        view = view_of(table.caption, by_table[table.table_id])
        contests = contests_of(score for score in kept.scores if score.table_id == table.table_id)
        entries = [score for contest in contests.values() for score in contest]
        across = runs_across(entries)
        lines = {line_of(score, across): score for score in reversed(entries)}
        tables.append(
            {
                "id": table.table_id,
                "number": table.number,
                "caption": table.caption,
                "page": table.page,
                "box": table.box,
                "design": table.design or "",
                "anchor": entries[0].score_id if entries else None,
                "header": view.header,
                "rows": _cells(view.rows, view.ids),
                "systems": [
                    {"id": one.score_id, "label": _label(one, not across)} for _, one in sorted(lines.items())
                ],
                "contests": [
                    {"id": one.score_id, "label": _contest_label(one, across)}
                    for one, *_ in contests.values()
                ],
                "comparisons": [gain for gain in gains if gain["table"] == table.table_id],
            }
        )
    return tables


def _cells(rows: Sequence[Sequence[str]], ids: dict[tuple[int, int], list[str]]) -> list[Json]:
    return [
        {"label": row[0], "cells": [ids.get((down, across), []) for across in range(1, len(row))]}
        for down, row in enumerate(rows)
    ]


def _label(score: Score, by_row: bool) -> str:
    return ": ".join(filter(None, [score.section, score.row_label])) if by_row else score.column_label


def _contest_label(score: Score, across: bool) -> str:
    label = _label(score, across)
    return f"{label} ({score.setting})" if score.setting and score.setting not in label else label


def _gains(paper: Extraction) -> list[Json]:
    return [
        {
            "id": row.comparison_id,
            "table": row.table_id,
            "cells": [row.system_score_id, row.baseline_score_id],
            "text": describe_comparison(row),
            "about": ", ".join(
                name for name in (row.dataset, row.setting, row.metric) if isinstance(name, str)
            ),
            "answer": row.reason,
        }
        for row in main_gains(Dataset.from_extractions([paper])).itertuples()
    ]


def effects(before: CorrectedPaper, after: CorrectedPaper, record_id: str | None = None) -> list[str]:
    """Sentences on what differs, beyond the number that was decided on."""
    changed = [
        (before.scores[key], score)
        for key, score in after.scores.items()
        if key in before.scores and key != record_id
    ]
    counts = {
        words: sum(getattr(old, name) != getattr(new, name) for old, new in changed)
        for name, words in _SHARED.items()
    }
    said = [
        f"The {words} of {count(number, 'other score')} changed with it."
        for words, number in counts.items()
        if number
    ]
    return [*said, *_changed_gains(_gains(before.extraction()), _gains(after.extraction()))]


def _changed_gains(before: list[Json], after: list[Json]) -> Iterator[str]:
    old, new = ({gain["text"]: gain["answer"] for gain in gains} for gains in (before, after))
    kinds = {
        "No longer compared": [text for text in old if text not in new],
        "Now compared": [text for text in new if text not in old],
        "A new answer": [text for text in new if old.get(text, new[text]) != new[text]],
    }
    for lead, texts in kinds.items():
        if texts:
            more = f"; and {len(texts) - _MOST_NAMED} more" * (len(texts) > _MOST_NAMED)
            yield f"{lead}: {'; '.join(texts[:_MOST_NAMED])}{more}."


def key_of(*corrections: Correction) -> str:
    """The same for as long as they say the same, wherever their rows move."""
    said = [asdict(one) | {"line": None, "changes": sorted(one.changes.items())} for one in corrections]
    return hashlib.sha256(repr(said).encode(errors="replace")).hexdigest()[:16]


def describe_decision(decision: Correction) -> str:
    fields = [
        f"{name} {'unknown' if value is None else value}"
        for name, value in decision.changes.items()
        if name != "decimals"
    ]
    what = {"confirm": "Confirmed", "reject": "Rejected", "edit": "Set", "add": "Added"}[decision.action]
    if decision.action in ("confirm", "reject"):
        return f"{what} {decision.was}"
    return f"{what} {', '.join(fields)}" + f" at {decision.was}" * bool(decision.was)
