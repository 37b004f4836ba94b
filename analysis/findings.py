"""A question about one paper, and where its evidence stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.location import Box

# For each kind of id that a finding holds: its table, and the columns needed beside its place.
_SOURCES = {
    "score_id": ("scores", ("table_id", "value")),
    "pvalue_id": ("pvalues", ("table_id", "value", "context")),
    "practice_id": ("practices", ("quotation",)),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """Never a verdict: it shows its evidence, and the innocent ways in which it could arise."""

    finding_id: str
    paper_id: str
    kind: str
    question: str
    explanations: tuple[str, ...]
    # The dataset rows that it rests on. The second reader confirms them, and the report crops them.
    score_ids: tuple[str, ...] = ()
    pvalue_ids: tuple[str, ...] = ()
    practice_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    page: int
    box: Box
    value: float | None  # the number that is printed there, if any
    quotation: str | None
    table: Box | None  # the table that it stands in, if that starts on the same page


def locate_findings(dataset: Dataset, findings: Sequence[Finding]) -> dict[str, tuple[Place, ...]]:
    """By finding_id."""
    if not findings:
        return {}
    papers = {finding.paper_id for finding in findings}
    tables = dataset.table("tables", ["table_id", "page", *Box._fields], papers).to_dict("records")
    boxes = {(table["table_id"], table["page"]): _box(table) for table in tables}
    places: dict[tuple[str, str], Place] = {}
    for key, (name, columns) in _SOURCES.items():
        if wanted := {one for finding in findings for one in getattr(finding, f"{key}s")}:
            rows = dataset.table(name, [key, "page", *Box._fields, *columns], papers)
            for row in rows[rows[key].isin(wanted)].to_dict("records"):
                places[key, row[key]] = _place(row, boxes.get((row.get("table_id"), row["page"])))
    return {
        finding.finding_id: tuple(places[key, one] for key in _SOURCES for one in getattr(finding, f"{key}s"))
        for finding in findings
    }


def _box(row: dict[str, Any]) -> Box:
    return Box(*(row[edge] for edge in Box._fields))


def _place(row: dict[str, Any], table: Box | None) -> Place:
    value = row.get("value")
    words = row.get("context") or row.get("quotation") or None
    return Place(int(row["page"]), _box(row), None if pd.isna(value) else value, words, table)
