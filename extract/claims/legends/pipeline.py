"""Legends applied to a paper's scores."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.records.scores import MarkClaim, Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.terms import ScoreKind
from sigaudit.extract.claims.language.marks import STYLES, plain_mark
from sigaudit.extract.claims.language.named_tests import Method, method_in
from sigaudit.extract.claims.language.sentences import lowered
from sigaudit.extract.claims.legends.bounds import (
    Bound,
    MarkedTable,
    bound_without_mark,
    bounds_from_caption,
    bounds_from_marks,
    contests_of,
    is_misread,
    tested_but_unmarked,
)
from sigaudit.extract.claims.legends.find import Legends, legends_of
from sigaudit.extract.claims.legends.meanings import Meaning
from sigaudit.extract.claims.legends.pvalue_columns import bounds_from_cells
from sigaudit.extract.claims.pvalues.cells import small_print
from sigaudit.extract.claims.pvalues.methods import paper_method, tests_run
from sigaudit.extract.document import Document, Table

_ON_LABEL = re.compile(r"([*†‡§¶])\1*(?= ?(?:[*†‡§¶(]|$))")
_UNMARKED = Decision(Rule.LEGEND, "tested, and has no mark")
_SENSES = {"not_significant": "not significant", "tied": "best, or not significantly different from it"}


def read_legends(
    document: Document, scores: Sequence[Score], pvalues: Sequence[PValue]
) -> tuple[list[Score], list[MarkClaim]]:
    """The scores with `significant` set where a legend decides it, and the bounds that follow on p-values."""
    by_table: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        by_table[score.table_id.rpartition(":")[2]].append(score)
    legends = legends_of(document, pvalues)
    changed: dict[str, Score] = {}
    bounds: list[tuple[Bound, Method]] = []
    for table in document.tables:
        if own := by_table.get(table.key):
            from_marks = _read_table(table, own, legends, changed)
            bounds += [(bound, _method_of(bound, table)) for bound in from_marks]
            in_cells = bounds_from_cells(table, own, [p for p in pvalues if p.table_id == own[0].table_id])
            bounds += [(bound, Method(p.test, p.sides, p.correction)) for bound, p in in_cells]
    usual = paper_method(tests_run(document)) if bounds else Method()
    return [changed.get(score.score_id, score) for score in scores], _claims(bounds, usual)


def _read_table(
    table: Table, scores: list[Score], legends: Legends, changed: dict[str, Score]
) -> list[Bound]:
    words = small_print(table)
    has_symbols = any(score.marks for score in scores)
    if not (has_symbols or legends.in_prose or "sig" in words or "<" in words or "table" in words[6:]):
        return []
    marks = _marks(table, scores)
    explained = legends.of(table, {mark: None for own in marks.values() for mark in own})
    meanings = {mark: meaning for mark, (meaning, _) in explained.items() if meaning.is_about_a_test}
    marked = MarkedTable(table, scores, marks, meanings, contests_of(scores))
    if is_misread(marked):
        marked = replace(marked, contests={})
    bounds = [*bounds_from_marks(marked), *bounds_from_caption(table, marked.contests)]
    for score, meaning, rivals in tested_but_unmarked(marked):
        if meaning.sense == "significant":
            changed[score.score_id] = score.decided([("significant", _UNMARKED)], significant=False)
        if bound := bound_without_mark(score, meaning, rivals):
            bounds.append(bound)
    for score in scores:
        own = [(mark, *explained[mark]) for mark in marks[score.score_id] if mark in explained]
        if cues := [_cue(*each) for each in own if each[1].is_about_a_test or each[1].sense == "copied"]:
            changed[score.score_id] = score.decided(cues, significant=_verdict(marked.meanings_of(score)))
    return bounds


def _marks(table: Table, scores: Sequence[Score]) -> dict[str, tuple[str, ...]]:
    """A mark on a system's name speaks for its row, unless the table also puts that mark on numbers."""
    on_numbers = {plain_mark(mark) for score in scores for mark in score.marks.split()}
    on_rows = [
        [
            run[0]
            for label in row.labels
            for run in _ON_LABEL.finditer(plain_mark(label))
            if run[0] not in on_numbers
        ]
        for row in table.rows
    ]
    return {
        score.score_id: (
            *plain_mark(score.marks).split(),
            *(on_rows[score.row] if score.kind == ScoreKind.RESULT else ()),
            *(style for style in STYLES if getattr(score, style)),
        )
        for score in scores
    }


def _verdict(meanings: Iterable[Meaning]) -> bool | None:
    senses = {meaning.sense for meaning in meanings}
    return True if "significant" in senses else False if "not_significant" in senses else None


def _cue(mark: str, meaning: Meaning, source: Decision) -> tuple[str, Decision]:
    if meaning.sense == "copied":
        return "marks", Decision(source.rule, f"{mark} means taken from other work, says {source.cue}")
    sense = _SENSES.get(meaning.sense) or f"significantly {meaning.direction or 'different'}"
    return "significant", Decision(source.rule, f"{mark} means {sense}, says {source.cue}")


def _method_of(bound: Bound, table: Table) -> Method:
    return method_in(lowered(bound.legend)).completed_by(method_in(small_print(table)))


def _claims(bounds: Iterable[tuple[Bound, Method]], usual: Method) -> list[MarkClaim]:
    claims: dict[tuple[str, str, float, float], MarkClaim] = {}
    for (score, against, low, high, legend, pvalue_id), own in bounds:
        method = own.completed_by(usual)
        claims.setdefault(
            (score.score_id, against.score_id, low, high),
            MarkClaim(
                claim_id=f"{score.score_id}~r{against.row}c{against.column}.{against.part}~{low:g}-{high:g}",
                paper_id=score.paper_id,
                score_id=score.score_id,
                against_id=against.score_id,
                p_low=low,
                p_high=high,
                test=method.test,
                sides=method.sides,
                correction=method.correction,
                legend=legend,
                pvalue_id=pvalue_id,
            ),
        )
    return list(claims.values())
