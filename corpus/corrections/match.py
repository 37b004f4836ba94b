"""Finding the record that stands where a correction points."""

from collections.abc import Iterable
from typing import TypeVar

from sigaudit.corpus.corrections.model import Correction
from sigaudit.corpus.location import covers, likeness
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue

Number = TypeVar("Number", Score, PValue)

# Two readers, or two releases, draw one number's box a little differently; neighbours barely touch.
LEAST_OVERLAP = 0.6
# A p-value that breaks across lines has a box that holds others, so lying inside a box is not enough.
LEAST_LIKENESS = 0.5


def record_at(correction: Correction, records: Iterable[Number]) -> Number | None:
    candidates = [
        record
        for record in records
        if record.page == correction.page
        and covers(record.box, correction.box) >= LEAST_OVERLAP
        and (likeness(record.box, correction.box) >= LEAST_LIKENESS or _reads_alike(record, correction))
    ]
    return max(
        candidates,
        key=lambda record: (
            round(likeness(record.box, correction.box), 2),
            _reads_alike(record, correction),
        ),
        default=None,
    )


def _reads_alike(record: Score | PValue, correction: Correction) -> bool:
    return record.text == correction.was or record.value == correction.changes.get("value", "")
