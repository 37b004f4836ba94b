"""A paper's contests as candidates for its headline comparison."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sigaudit.corpus.derived.comparisons import comparisons, contests_of, is_result
from sigaudit.corpus.records.derived import Comparison
from sigaudit.corpus.records.papers import Extraction, TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Design, Role, SizeSource
from sigaudit.review.tables import Json, contest_label

_SENTENCE_END = re.compile(r"(?<=[\w)%”][.!?])(?<!e\.g\.)(?<!i\.e\.)(?<! al\.)(?<!vs\.)\s+(?=[A-Z])")
_CLAIM = re.compile(
    r"(?i)outperform|surpass|superior|state.of.the.art|\bsota\b|\bbeats?\b|baseline|competitive|comparable"
    r"|\b(?:better|higher|lower|faster)\b.* than|\bimprove|\bgains?\b|\d ?[%x×]|\d\.\d"
)
_ADDRESS = re.compile(r"https?:|github\.")
_MOST_CLAIMS = 2


def claim_in(abstract: str) -> str:
    """The last sentences that seem to set the work against others, or else the last two."""
    sentences = [one for one in _SENTENCE_END.split(abstract) if not _ADDRESS.search(one)]
    return " ".join(([one for one in sentences if _CLAIM.search(one)] or sentences)[-_MOST_CLAIMS:])


def paper_contests(paper: Extraction) -> list[Json]:
    """Every contest, the likeliest headline first. A doubted one has the pair that it would give."""
    tables = {table.table_id: table for table in paper.tables}
    made = {pair.contest: pair for pair in paper.comparisons if pair.primary}
    ranked = []
    for name, entries in contests_of(filter(is_result, paper.scores)).items():
        first, table = entries[0], tables[entries[0].table_id]
        pair = made.get(name) or _proposal(entries)
        is_headline = bool(name in made and pair and pair.headline)
        shown = _contest(entries, pair, table) | {"is_doubted": name not in made, "is_headline": is_headline}
        rank = is_headline, shown["is_proposal"], first.prominence or 0, name in made, first.confidence or 0
        ranked.append((rank, shown))
    return [shown for _, shown in sorted(ranked, key=lambda one: one[0], reverse=True)]


def _proposal(entries: Sequence[Score]) -> Comparison | None:
    if not _has_both_sides(entries):
        return None
    undoubted = [replace(score, confidence=None, also_in=()) for score in entries]
    return next((pair for pair in comparisons(undoubted) if pair.primary), None)


def _has_both_sides(entries: Sequence[Score]) -> bool:
    return {Role.PROPOSED, Role.BASELINE} <= {score.role for score in entries}


def _contest(entries: Sequence[Score], pair: Comparison | None, table: TableRecord) -> Json:
    first, by_id = entries[0], {score.score_id: score for score in entries}
    sides = [by_id[pair.system_score_id], by_id[pair.baseline_score_id]] if pair else []
    return {
        "id": first.score_id,  # it takes the contest's decisions
        "name": first.contest,
        "table": table.table_id,
        "label": contest_label(first, bool(table.transposed)),
        "members": list(by_id),
        "cells": [score.score_id for score in sides],
        "sides": [{"system": _name(score, table), "score": score.text} for score in sides],
        "lack": None if pair else _lack(entries),
        "is_proposal": _has_both_sides(entries) and table.design in (None, Design.CONTEST),
        "size": _size_source(sides[0] if sides else first),
    }


def _name(score: Score, table: TableRecord) -> str:
    """As printed, so that it can be found on the page."""
    return (score.column_label if table.transposed else score.row_label) or score.system or "?"


def _size_source(score: Score) -> str:
    decision = score.decision_on("n")
    if not score.n:
        return "No test size was found. Type it in if the paper gives it."
    if score.n_source == SizeSource.CORRECTION:
        return "You gave the test size."
    if score.n_source == SizeSource.CATALOGUE:
        return "The test size is this benchmark’s usual one, not one read from the paper."
    return f"Source of the test size: {decision.cue}" if decision else ""


def _lack(entries: Sequence[Score]) -> str:
    """Why a contest has no pair, and the cure."""
    roles = {score.role for score in entries}
    if Role.PROPOSED not in roles:
        return "No system here is marked as the authors’ own. Click its number, then “Own”."
    if Role.BASELINE not in roles:
        return "No system here is marked as a rival. Click a rival’s number, then “Rival”."
    if entries[0].higher_is_better is None:
        return "It is not known which way is better. Choose it under “Better”."
    return "Scores on training data, and shares of ties or losses, make no comparison."
