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
    fits = ((_fit(record, correction), record) for record in records)
    best = max(((fit, record) for fit, record in fits if fit), key=lambda pair: pair[0], default=None)
    return best[1] if best else None


def _fit(record: Score | PValue, correction: Correction) -> tuple[float, bool] | None:
    """How well a record's place matches, and whether its text does. None if it stands elsewhere."""
    alike, box = _reads_alike(record, correction), record.box
    if correction.box is None or box is None:
        return (1, alike) if record.locator and record.locator == correction.locator else None
    if record.page != correction.page or covers(box, correction.box) < LEAST_OVERLAP:
        return None
    shape = likeness(box, correction.box)
    return (round(shape, 2), alike) if shape >= LEAST_LIKENESS or alike else None


def _reads_alike(record: Score | PValue, correction: Correction) -> bool:
    return record.text == correction.was or record.value == correction.changes.get("value", "")
