"""Records for numbers that the extractor missed, labelled like their neighbours."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.interpretation.merge import column_contest
from sigaudit.corpus.location import Box, gaps
from sigaudit.corpus.records.papers import TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.terms import Comparator, PValueKind, PValuePlace, ScoreKind, TableKind, TableStatus

_OF_METRIC = ("metric_id", "metric_family", "higher_is_better", "scale", "unit")
_OF_CONTEST = (
    *(*_OF_METRIC, "contest", "dataset", "benchmark_id", "metric", "split", "setting", "domain"),
    *("n", "n_source", "n_unit", "confidence", "mean_of"),
)
_OF_SYSTEM = ("system", "system_key", "cited", "role", "runs", "table_runs", "averaged")


def supplied_pvalue(correction: Correction, paper_id: str) -> PValue:
    """A blank p-value at the correction's place, for its changes to fill in."""
    return PValue(
        pvalue_id=_id_of(correction, paper_id),
        **_place(correction, paper_id),
        text="",
        context=correction.note,
        comparator=Comparator.EQUAL,
        value=None,
        decimals=None,
        kind=PValueKind.RESULT,
        where=PValuePlace.TEXT,
    )


def host_table(correction: Correction, paper_id: str, tables: Sequence[TableRecord]) -> TableRecord:
    """The page's nearest table, or a new one where the extractor saw none."""
    on_page = [table for table in tables if table.page == correction.page]
    if on_page:
        return min(on_page, key=lambda table: _distance(table.box, correction.box))
    return TableRecord(
        table_id=f"{paper_id}:added-p{correction.page}",
        **_place(correction, paper_id),
        number="?",
        caption="Scores supplied in corrections.csv",
        status=TableStatus.READ,
        kind=TableKind.RESULTS,
    )


def supplied_score(correction: Correction, table: TableRecord, scores: Sequence[Score]) -> Score:
    """A blank score with the labels of its row and column, for the correction's changes to fill in."""
    in_table = [score for score in scores if score.table_id == table.table_id]
    on_page = [score for score in in_table if score.page == correction.page]
    row = _in_line(correction.box, on_page, axis=1)
    column = _in_line(correction.box, on_page, axis=0)
    blank = Score(
        score_id=_id_of(correction, table.paper_id),
        table_id=table.table_id,
        **_place(correction, table.paper_id),
        row=row[0].row if row else max((score.row for score in in_table), default=-1) + 1,
        column=column[0].column if column else max((score.column for score in in_table), default=0) + 1,
        row_label=row[0].row_label if row else "",
        column_label=column[0].column_label if column else "",
        text="",
        value=0.0,
        decimals=0,
        kind=ScoreKind.RESULT,
    )
    taken = {score.part for score in in_table if (score.row, score.column) == (blank.row, blank.column)}
    blank = replace(blank, part=max(taken, default=-1) + 1 if 0 in taken else 0)
    rivals, same_system = (row, column) if table.transposed else (column, row)
    namesakes = [score for score in scores if score.metric == correction.changes.get("metric", "")]
    score = _inherit(_inherit(blank, namesakes, _OF_METRIC), same_system, _OF_SYSTEM)
    score = _inherit(score, rivals, _OF_CONTEST)
    return score if score.contest else replace(score, contest=_named_contest(correction, score, in_table))


def in_contest_of(host: Score, score: Score) -> Score:
    """The score as a rival of the host, under the same conditions."""
    return _inherit(score, [host], _OF_CONTEST)


def _named_contest(correction: Correction, score: Score, in_table: Sequence[Score]) -> str:
    names = (correction.changes.get("dataset"), correction.changes.get("metric"))
    rivals = (other.contest for other in in_table if any(names) and (other.dataset, other.metric) == names)
    return next(filter(None, rivals), column_contest(score))


def _in_line(box: Box | None, scores: Sequence[Score], *, axis: int) -> list[Score]:
    """The scores of the box's column (axis 0) or row (axis 1), nearest first."""

    def holds_middle(one: Box | None, other: Box | None) -> bool:
        return bool(one and other and one[axis] <= (other[axis] + other[axis + 2]) / 2 <= one[axis + 2])

    found = [score for score in scores if holds_middle(score.box, box) or holds_middle(box, score.box)]
    return sorted(found, key=lambda score: _distance(score.box, box))


def _inherit(score: Score, donors: Sequence[Score], names: Sequence[str]) -> Score:
    return replace(score, **{name: getattr(donors[0], name) for name in names}) if donors else score


def _distance(one: Box | None, other: Box | None) -> float:
    return sum(max(gap, 0) for gap in gaps(one, other)) if one and other else math.inf


def _place(correction: Correction, paper_id: str) -> dict[str, Any]:
    return {"paper_id": paper_id, **correction.location.columns()}


def _id_of(correction: Correction, paper_id: str) -> str:
    box = correction.box
    place = f"p{correction.page}-{box.x0:.0f}-{box.top:.0f}" if box else correction.locator
    return f"{paper_id}:added-{correction.record}-{place}"
