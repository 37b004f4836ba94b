"""What a report shows of each paper, so that any of its numbers can be checked."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from sigaudit.analysis.findings import location_of
from sigaudit.analysis.practice.rates import PROMISED
from sigaudit.analysis.table_views import SCORE_COLUMNS, TableView, view_of
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.location import Location
from sigaudit.corpus.terms import PValueKind

_PLACE = ["paper_id", "page", "locator"]


class ShownTable(NamedTuple):
    table_id: str
    number: str
    location: Location
    view: TableView


class Statement(NamedTuple):
    record_id: str
    what: str  # a p-value as printed, or the name of a practice
    words: str
    location: Location


@dataclass(slots=True)
class PaperDetails:
    source: str | None  # the address that it came from, or else its file
    tables: list[ShownTable] = field(default_factory=list)  # those with a comparison or a domain pair
    pvalues: list[Statement] = field(default_factory=list)  # the results among them
    practices: list[Statement] = field(default_factory=list)  # the first sign of each


def paper_details(dataset: Dataset, paper_ids: Collection[str]) -> dict[str, PaperDetails]:
    papers = dataset.table("papers", ["paper_id", "source_url", "source_path"], paper_ids)
    sources = papers["source_url"].fillna(papers["source_path"])
    details = {
        paper_id: PaperDetails(source if pd.notna(source) else None)
        for paper_id, source in zip(papers["paper_id"], sources, strict=True)
    }
    for paper_id, table in _tables(dataset, paper_ids):
        details[paper_id].tables.append(table)
    pvalues = dataset.table("pvalues", [*_PLACE, "pvalue_id", "text", "context", "kind"], paper_ids)
    for row in pvalues[pvalues["kind"] == PValueKind.RESULT].itertuples():
        details[row.paper_id].pvalues.append(
            Statement(row.pvalue_id, row.text, row.context, location_of(row))
        )
    said = dataset.table("practices", [*_PLACE, "practice_id", "practice", "detail", "quotation"], paper_ids)
    for row in said[said["detail"] != PROMISED].drop_duplicates(["paper_id", "practice"]).itertuples():
        details[row.paper_id].practices.append(
            Statement(row.practice_id, row.practice, row.quotation, location_of(row))
        )
    return details


def _tables(dataset: Dataset, paper_ids: Collection[str]) -> list[tuple[str, ShownTable]]:
    used = pd.concat(
        [dataset.table(name, ["table_id"], paper_ids) for name in ("comparisons", "domain_pairs")]
    )
    tables = dataset.table("tables", [*_PLACE, "table_id", "number", "caption"], paper_ids)
    tables = tables[tables["table_id"].isin(used["table_id"])]
    scores = dataset.table("scores", SCORE_COLUMNS, set(tables["paper_id"]))
    by_table: dict[str, list[Any]] = defaultdict(list)
    for score in scores[scores["table_id"].isin(used["table_id"])].astype(object).itertuples():
        by_table[score.table_id].append(score)
    return [
        (
            row.paper_id,
            ShownTable(
                row.table_id, row.number, location_of(row), view_of(row.caption, by_table[row.table_id])
            ),
        )
        for row in tables.itertuples()
        if row.table_id in by_table
    ]
