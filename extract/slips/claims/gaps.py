"""The ways in which two scores give a gain."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.claims.figures import Figure
from sigaudit.extract.slips.formulas import compute
from sigaudit.extract.slips.grid import Entry

Pair = tuple[Entry, Entry]

_ROUGHLY = 0.2  # how far "nearly 6.5" may be off, as a share
_POINTS = re.compile(r"(?i) ?%? ?(?:absolute|(?:percentage )?points?\b|pp\b)")
_PER_CENT = re.compile(r" ?(?:%|per ?cent)")
_OF_ERRORS = re.compile(r"(?i)error|\bgap\b")
_RELATIVE = re.compile(r"(?i)\brelative(?! to)")


class Printed(Protocol):
    """A score, in a sentence or in a cell."""

    @property
    def value(self) -> float: ...
    @property
    def step(self) -> float: ...


def gap(form: SlipForm, one: Printed, other: Printed) -> tuple[float, float] | None:
    """The size of a difference or a relative gain, and how far rounding can move it."""
    found = compute(form, (one.value, other.value), (one.step, other.step))
    return found and (abs(found[0]), found[1])


def gaps_of(pairs: Sequence[Pair], form: SlipForm, gain: Figure) -> dict[Pair, tuple[float, float]]:
    """Each pair's gap, on the scale of the gain: 0.412 and 0.388 are 2.4 points apart."""
    if form == SlipForm.RELATIVE_GAIN:
        return {one: size for pair in pairs for one in (pair, pair[::-1]) if (size := gap(form, *one))}
    scale = 100 if all(one.value <= 1 and one.step < gain.step for pair in pairs for one in pair) else 1
    return {pair: (size[0] * scale, size[1] * scale) for pair in pairs if (size := gap(form, *pair))}


def gives(text: str, gain: Figure, one: Printed, other: Printed) -> bool:
    """Whether any way to state their gap that the sentence allows gives the figure."""
    readings = list(_readings(one, other))
    allowed = 5 if _OF_ERRORS.search(text) else 3 if _PER_CENT.match(text, gain.end) else 1
    slack = 0 if gain.is_exact else _ROUGHLY
    return any(gain.may_be(value, room + slack * abs(value)) for value, room in readings[:allowed])


def is_share_called_points(text: str, gain: Figure, one: Printed, other: Printed) -> bool:
    """Whether a gain is said to be in points, and is right only as a share."""
    difference, *shares = _readings(one, other)
    is_share = not gain.may_be(*difference) and any(gain.fits(*share) for share in shares[:2])
    return is_share and gain.digits > 2 and _POINTS.match(text, gain.end) is not None


def form_said(text: str, gain: Figure) -> SlipForm:
    is_relative = _RELATIVE.search(text, max(gain.start - 30, 0), gain.end + 15)
    return SlipForm.RELATIVE_GAIN if is_relative else SlipForm.DIFFERENCE


def _readings(one: Printed, other: Printed) -> Iterator[tuple[float, float]]:
    """A gap as a difference, as a share of either score, and as a share of the errors left."""
    values, steps = (one.value, other.value), (one.step, other.step)
    yield abs(values[0] - values[1]), sum(steps) / 2
    full = 1 if max(values) <= 1 else 100
    for pair in (values, (full - values[0], full - values[1])):
        for way in (1, -1):
            if share := compute(SlipForm.RELATIVE_GAIN, pair[::way], steps[::way]):
                yield share
