"""Finding the record that stands where a correction points."""

from collections.abc import Iterable
from typing import TypeVar

from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.location import Box
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue

Number = TypeVar("Number", bound=Score | PValue)

# Two readers, or two releases, draw one number's box a little differently; neighbours barely touch.
LEAST_OVERLAP = 0.6
# A p-value that breaks across lines has a box that holds others, so lying inside a box is not enough.
LEAST_LIKENESS = 0.5


def record_at(correction: Correction, records: Iterable[Number]) -> Number | None:
    candidates = [
        record
        for record in records
        if record.page == correction.page
        and _covers(record.box, correction.box) >= LEAST_OVERLAP
        and (_likeness(record.box, correction.box) >= LEAST_LIKENESS or _reads_alike(record, correction))
    ]
    return max(
        candidates,
        key=lambda record: (
            round(_likeness(record.box, correction.box), 2),
            _reads_alike(record, correction),
        ),
        default=None,
    )


def gaps(one: Box, other: Box) -> tuple[float, float]:
    """The distance between two boxes across and down; negative where they overlap."""
    return (
        max(one.x0, other.x0) - min(one.x1, other.x1),
        max(one.top, other.top) - min(one.bottom, other.bottom),
    )


def _reads_alike(record: Score | PValue, correction: Correction) -> bool:
    return record.text == correction.was or record.value == correction.changes.get("value", "")


def _covers(one: Box, other: Box) -> float:
    """How much of the smaller box lies in the larger."""
    return _shared_area(one, other) / min(_area(one), _area(other))


def _likeness(one: Box, other: Box) -> float:
    shared = _shared_area(one, other)
    return shared / (_area(one) + _area(other) - shared)


def _shared_area(one: Box, other: Box) -> float:
    across, down = gaps(one, other)
    return max(-across, 0) * max(-down, 0)


def _area(box: Box) -> float:
    return max((box.x1 - box.x0) * (box.bottom - box.top), 1e-6)
