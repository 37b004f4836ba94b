"""A paper's decisions as the page lists them, and what each one changed."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from sigaudit.corpus.corrections.apply import CorrectedPaper
from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.text import count
from sigaudit.review.tables import Json

_SHARED = {
    "role": "role",
    "system": "system",
    "dataset": "data set",
    "metric": "metric",
    "higher_is_better": "direction",
    "n": "test size",
    "table_runs": "number of runs",
    "contest": "block",
    "domain": "domain",
    "kind": "kind",
}
_MOST_NAMED = 3


class Reviewed(NamedTuple):
    """A paper as some decisions leave it."""

    corrected: CorrectedPaper
    kept: Extraction  # without the rejected numbers
    gains: list[Json]


def effects(before: Reviewed, after: Reviewed, record_id: str | None = None) -> list[str]:
    """Sentences on what differs, beyond the number that was decided on."""
    changed = [
        (before.corrected.scores[key], score)
        for key, score in after.corrected.scores.items()
        if key in before.corrected.scores and key != record_id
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
    return [*said, *_changed_gains(before.gains, after.gains)]


def _changed_gains(before: list[Json], after: list[Json]) -> Iterator[str]:
    old, new = (dict.fromkeys(gain["text"] for gain in gains) for gains in (before, after))
    kinds = {
        "No longer compared": [text for text in old if text not in new],
        "Now compared": [text for text in new if text not in old],
    }
    for lead, texts in kinds.items():
        if texts:
            more = f"; and {len(texts) - _MOST_NAMED} more" * (len(texts) > _MOST_NAMED)
            yield f"{lead}: {'; '.join(texts[:_MOST_NAMED])}{more}."


def key_of(*corrections: Correction) -> str:
    """A hash of what the corrections say, wherever their rows stand in the file."""
    said = [asdict(one) | {"line": None, "changes": sorted(one.changes.items())} for one in corrections]
    return hashlib.sha256(repr(said).encode(errors="replace")).hexdigest()[:16]


def _described(decision: Correction) -> str:
    fields = [
        f"{name} {'unknown' if value is None else value}"
        for name, value in decision.changes.items()
        if name != "decimals"
    ]
    if "headline" in decision.changes:
        return f"Accepted the headline at {decision.was}" if decision.was else "Said that it has no headline"
    what = {"confirm": "Confirmed", "reject": "Rejected", "edit": "Set", "add": "Added"}[decision.action]
    if decision.action in ("confirm", "reject"):
        return f"{what} {decision.was}"
    return f"{what} {', '.join(fields)}" + f" at {decision.was}" * bool(decision.was)


def paper_decisions(paper: CorrectedPaper) -> list[Json]:
    """The paper's decisions, the oldest first."""
    made = []
    for record_id, decisions in paper.decisions.items():
        made += [decision_item(one) | {"paper": paper.paper_id, "id": record_id} for one in decisions]
    return sorted(made, key=lambda one: one["line"])


def decision_item(one: Correction) -> Json:
    return {"key": key_of(one), "line": one.line, "text": _described(one), "source": one.paper_id}
