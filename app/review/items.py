"""A corrected paper's numbers as the page shows them."""

from collections.abc import Sequence
from typing import Any

from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.headline import conditions_of
from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.location import enclose
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.terms import ScoreKind

Item = dict[str, Any]
_AS_THEY_ARE = ("spread", "role", "domain", "system", "kind")
_OF_THE_NUMBER = ("value", "spread", "comparator", "kind")


def paper_items(paper: CorrectedPaper) -> list[Item]:
    """Page by page: each table's scores along their rows, then the p-values."""
    # A p-value in a table is a score too, but only its own record reaches the analyses.
    with_pvalues = {pvalue.table_id for pvalue in paper.pvalues.values()}
    scores = [
        s for s in paper.scores.values() if not (s.kind == ScoreKind.PVALUE and s.table_id in with_pvalues)
    ]
    scores.sort(key=lambda score: (score.table_id, score.row, score.column))
    items = [
        *(_place(s, s.score_id, paper) | _score(s) for s in scores),
        *(_place(p, p.pvalue_id, paper) | _pvalue(p) for p in paper.pvalues.values()),
    ]
    return sorted(items, key=lambda item: item["page"] or 0)


def _place(record: Score | PValue, record_id: str, paper: CorrectedPaper) -> Item:
    table = paper.tables.get(record.table_id or "")
    beside = table if table and table.page == record.page else record
    decisions = paper.decisions.get(record_id, [])
    return {
        "id": record_id,
        "paper": record.paper_id,
        "table": record.table_id,
        "place": str(record.location),
        "page": record.page,
        "box": record.box,
        "around": enclose([record.box, beside.box]) if record.box and beside.box else None,
        "text": record.text,
        "was": decisions[0].was if decisions else "",
        "status": _status(decisions),
        "context": table.caption if table else "",
        "cues": [*record.cues, *filter(None, [record.repair])],
    }


def _score(score: Score) -> Item:
    fields = {name: getattr(score, name) for name in _AS_THEY_ARE}
    fields |= {
        "value": f"{score.value:.{max(score.decimals, 0)}f}",
        **conditions_of(score),
    }
    return {
        "record": "score",
        "contest": score.contest,
        "row": score.row,
        "column": score.column,
        "label": " · ".join(filter(None, [score.row_label, score.column_label])) or score.system or "",
        "fields": {name: "" if value is None else str(value) for name, value in fields.items()},
    }


def _pvalue(pvalue: PValue) -> Item:
    sign = pvalue.comparator.strip("=")
    value = "n.s." if pvalue.value is None else f"{sign}{pvalue.value:.{max(pvalue.decimals or 0, 0)}f}"
    return {
        "record": "pvalue",
        "label": " · ".join(filter(None, [f"p-value in the {pvalue.where}", pvalue.test])),
        "context": pvalue.context,
        "fields": {"value": value, "kind": pvalue.kind},
    }


def _status(decisions: Sequence[Correction]) -> str | None:
    """What was decided about the number itself, and not through it about its row, contest or table."""
    actions = [one.action for one in decisions if one.action != "edit" or one.changes.keys() & _OF_THE_NUMBER]
    if not actions:
        return None
    if actions[-1] == "reject":
        return "rejected"
    return "added" if "add" in actions else "edited" if "edit" in actions else "confirmed"
