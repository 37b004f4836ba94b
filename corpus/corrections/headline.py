"""An accepted headline: its two scores stay the paper's pair, however the table is interpreted later."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sigaudit.corpus.corrections.additions import in_contest_of
from sigaudit.corpus.corrections.edits import CORRECTED
from sigaudit.corpus.corrections.layout import along
from sigaudit.corpus.corrections.match import record_at
from sigaudit.corpus.corrections.model import Correction, whole_points
from sigaudit.corpus.derived.comparisons import comparisons, contests_of
from sigaudit.corpus.derived.primary import main_pairs
from sigaudit.corpus.derived.scores import Layer, interpreted
from sigaudit.corpus.location import Box
from sigaudit.corpus.records.papers import TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Role, ScoreKind

_PLACE = re.compile(r"page (\d+)" + r" +(\d+)" * 4, re.IGNORECASE)
# The conditions that are accepted with a pair, and the field of a score that holds each.
CONDITIONS = {
    "dataset": "dataset",
    "metric": "metric",
    "better": "higher_is_better",
    "n": "n",
    "runs": "table_runs",
}


def acceptance(own: Score, rival: Score) -> dict[str, Any]:
    """The changes that accept a pair at its own score. What was corrected before has a row already."""
    shown = {
        name: value
        for name, value in conditions_of(own).items()
        if value is not None and own.decision_on(CONDITIONS[name]) != CORRECTED
    }
    place = "page {} {} {} {} {}".format(rival.page, *whole_points(rival.box)) if rival.box else rival.locator
    return {"headline": "yes", "against": place, **shown}


def conditions_of(score: Score) -> dict[str, Any]:
    """As a correction would state them."""
    better = {True: "higher", False: "lower", None: None}[score.higher_is_better]
    return {name: getattr(score, field) for name, field in CONDITIONS.items()} | {"better": better}


def rival_of(accepted: Correction, scores: Sequence[Score]) -> Score | None:
    """The score that the correction names under `against`."""
    named = accepted.changes["against"]
    place: dict[str, Any] = {"page": None, "box": None, "locator": named}
    if found := _PLACE.fullmatch(named):
        page, *edges = map(int, found.groups())
        place = {"page": max(page, 1), "box": whole_points(Box(*edges)), "locator": None}
    return record_at(replace(accepted, action="confirm", was="", changes={}, **place), scores)


def with_shared_contest(
    own: Score, rival: Score, table: TableRecord, scores: Sequence[Score]
) -> tuple[TableRecord, list[Score]]:
    """The table and its scores, rearranged only if the two do not compete yet."""
    if shared_contest(own, rival, scores):
        return table, list(scores)
    if (own.row == rival.row) != (own.column == rival.column):
        turned = along("columns" if own.row == rival.row else "rows", table, scores)
        [table], scores = interpreted([table], scores, [Layer(turned, CORRECTED)])
    pair = [score for score in scores if score.score_id in (own.score_id, rival.score_id)]
    host = next((one for one in pair if one.contest), replace(own, contest=f"{own.table_id}:headline"))
    joined = {one.score_id: in_contest_of(host, replace(one, kind=ScoreKind.RESULT)) for one in pair}
    return table, [joined.get(score.score_id, score) for score in scores]


def shared_contest(own: Score, rival: Score, scores: Sequence[Score]) -> list[Score]:
    """The scores of the contest that holds both, if any does."""
    pair = {own.score_id, rival.score_id}
    contests = contests_of(scores).values()
    return next((entries for entries in contests if pair <= {one.score_id for one in entries}), [])


def with_pair_foremost(own: Score, rival: Score, scores: Sequence[Score]) -> list[Score]:
    """The scores, with roles that make these two their contest's main comparison. Few change, or none."""
    entries = shared_contest(own, rival, scores)
    made = {(one.system_score_id, one.baseline_score_id) for one in comparisons(entries) if one.primary}
    if (own.score_id, rival.score_id) in made:
        return list(scores)
    roles = {own.score_id: Role.PROPOSED, rival.score_id: Role.BASELINE}
    best = {roles[one.score_id]: one for one in entries if one.score_id in roles}
    for one in entries:
        top = best.get(one.role) if one.role and one.score_id not in roles else None
        if top and (top.higher_is_better is None or one.merit >= top.merit):
            roles[one.score_id] = Role.OTHER
    changed = {
        one.score_id: one.decided([("role", CORRECTED)], role=roles[one.score_id])
        for one in scores
        if roles.get(one.score_id, one.role) != one.role
    }
    if not main_pairs([(own, rival)]):  # now taken for training data, or for a share of ties
        changed[own.score_id] = replace(changed.get(own.score_id, own), split=None, setting=None)
    return [changed.get(score.score_id, score) for score in scores]
