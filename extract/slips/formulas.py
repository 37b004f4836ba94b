"""The formulas that a line's label suggests. Whether it follows one is for its numbers to show."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from sigaudit.corpus.terms import SlipForm
from sigaudit.corpus.text import any_of, name_key
from sigaudit.extract.slips.grid import Entry, Line

_MEANS, _TOTALS = ("avg", "ave", "aver", "averaged?", "mean", r"macro(?!\W*F)", "μ"), ("r?sum",)
_EITHER = ("overall", "all", "total")
_SUMMARIES = {SlipForm.MEAN: any_of((*_MEANS, *_EITHER)), SlipForm.TOTAL: any_of((*_TOTALS, *_EITHER))}
SUMMARY = any_of((*_MEANS, *_TOTALS, *_EITHER))
CHANGE = re.compile(
    r"(?i)[∆Δ△▲]|\b(?:delta|diff|differences?|gains?|imp|impr|improv\w*|imprv|drop|gap|increase|decrease"
    r"|reduction|change|boost|degradation)\b"
)
_F1 = re.compile(r"(?i)(?<![a-z])(?:f[-_ ]?1|f|f-?score|f-?measure|h|hm)(?![a-z\d.])")
_PRECISION = re.compile(r"(?i)(?<![a-z])(?:p|pr|pre|prec|precision|base|seen|s|u)(?![a-z])")
_RECALL = re.compile(r"(?i)(?<![a-z])(?:r|re|rec|recall|novel|new|unseen|s|u)(?![a-z])")
GAINS = (SlipForm.DIFFERENCE, SlipForm.RELATIVE_GAIN)
_LEAST_UNNAMED = 7  # signed numbers, to be taken for differences with no label that says so
_REACH = 12  # how many lines away the two sides of a difference are sought


@dataclass(frozen=True, slots=True)
class Formula:
    form: SlipForm
    lines: Sequence[Line]
    # Given, the last line stands for the best of these: a gain over the strongest rival.
    pick: Callable[..., Entry] | None = None
    fixed: Sequence[Entry] = ()  # parts that are the same in every case

    @property
    def is_by_row(self) -> bool:
        """Whether each row gives one case of it."""
        return not self.lines[0].is_row

    def parts(self, at: int) -> list[Entry]:
        """The numbers that it takes where a line crosses, or none if one is missing."""
        present = [line.entries[at] for line in self.lines if at in line.entries]
        if self.pick and at in self.lines[0].entries and len(present) > 1:
            return [present[0], self.pick(present[1:], key=lambda entry: entry.value)]
        if len(present) < len(self.lines):
            return []
        return [*present, *self.fixed]

    def compute(self, parts: Sequence[Entry]) -> tuple[float, float] | None:
        return compute(self.form, [part.value for part in parts], [part.step for part in parts])


def compute(form: SlipForm, values: Sequence[float], steps: Sequence[float]) -> tuple[float, float] | None:
    """A formula's value, and how far the rounding of its parts can move it. None if it has no value."""
    if form in (SlipForm.MEAN, SlipForm.TOTAL):
        divisor = len(values) if form == SlipForm.MEAN else 1
        return sum(values) / divisor, sum(steps) / 2 / divisor
    (one, other), (step, other_step) = values, steps
    if form == SlipForm.DIFFERENCE:
        return one - other, (step + other_step) / 2
    if form == SlipForm.F1:
        if min(values) <= 0:
            return None
        return 2 * one * other / (one + other), (other**2 * step + one**2 * other_step) / (one + other) ** 2
    if abs(other) <= other_step:
        return None
    room = 50 * (step + abs(one / other) * other_step) / (abs(other) - other_step / 2)
    return 100 * (one - other) / abs(other), room


def formulas_for(line: Line, lines: Sequence[Line]) -> Iterator[Formula]:
    # Scores may all be negative, so only a printed plus or arrow shows that they are differences.
    entries = line.entries.values()
    is_signed = all(one.number.signed or one.value < 0 for one in entries) and any(
        one.number.signed and one.value > 0 for one in entries
    )
    if CHANGE.search(line.text) or (is_signed and len(line.entries) >= _LEAST_UNNAMED):
        yield from _differences(line, lines)
    if SUMMARY.search(line.text):
        for parts in dict.fromkeys(_runs(line, lines)):
            if len(parts) > 1 and not _is_one_of(line, parts):
                yield from (
                    Formula(form, parts) for form, name in _SUMMARIES.items() if name.search(line.text)
                )
    if _F1.search(line.last):
        for start in (line.index - 2, line.index + 1, line.index - 3):
            pair = lines[max(start, 0) : start + 2]
            is_named = (
                _PRECISION.search(one.last) and _RECALL.search(other.last)
                for one, other in permutations(pair, 2)
            )
            if (
                len(pair) == 2
                and line not in pair
                and (any(is_named) or (start == line.index - 2 and "1" in line.last))
            ):
                yield Formula(SlipForm.F1, pair)


def _is_one_of(line: Line, parts: Sequence[Line]) -> bool:
    """Whether only a heading that it shares with the parts speaks of a summary."""
    said = {label for label in line.labels if SUMMARY.search(label)}
    return not SUMMARY.search(line.last) and all(said <= set(one.labels) for one in parts)


def change_formulas(line: Line, lines: Sequence[Line], across: Sequence[Line]) -> Iterator[Formula]:
    """For the changes that a line prints beside its scores: from another line, or from one of its own."""
    if sum(entry.number.change is not None for entry in line.entries.values()) < 3:
        return
    others = [one for one in lines if one is not line and one.part == line.part]
    for form in GAINS:
        yield from (Formula(form, (line, other)) for other in others)
        yield from _against_the_best(form, line, others)
        plain = (entry for entry in line.entries.values() if entry.number.change is None)
        yield from (Formula(form, (line,), fixed=[entry]) for entry in plain if across[0].is_row)


def _differences(line: Line, lines: Sequence[Line]) -> Iterator[Formula]:
    near = [one for one in lines[max(line.index - _REACH, 0) : line.index + 3] if one is not line]
    near = sorted(near, key=lambda one: abs(one.index - line.index + 0.1))
    for form in GAINS:
        for one in near[:3]:
            others = [other for other in lines if other not in (line, one) and not CHANGE.search(other.text)]
            for other in others:
                yield Formula(form, (one, other))
                if form == SlipForm.RELATIVE_GAIN:
                    yield Formula(form, (other, one))
            yield from _against_the_best(form, one, others)


def _against_the_best(form: SlipForm, line: Line, others: Sequence[Line]) -> Iterator[Formula]:
    before = [one for one in others if one.index < line.index]
    starts = {0, *(at for at in range(1, len(before)) if before[at].block != before[at - 1].block)}
    for rivals in (before[start:] for start in sorted(starts)):
        if len(rivals) > 1:
            yield from (Formula(form, (line, *rivals), pick) for pick in (max, min))


def _runs(line: Line, lines: Sequence[Line]) -> Iterator[tuple[Line, ...]]:
    """The sets of lines that an average or total may be over."""
    others = [one for one in lines if one is not line and one.part == line.part]
    alike = [one for one in others if set(map(name_key, one.labels)) & set(map(name_key, line.labels))]
    same_last = [one for one in others if name_key(one.last) == name_key(line.last)]
    depth = sum(bool(SUMMARY.search(label)) for label in line.labels)
    for pool in (others, alike, same_last):
        plain = [one for one in pool if sum(bool(SUMMARY.search(label)) for label in one.labels) < depth]
        yield tuple(one for one in pool if one not in plain)
        plain = [one for one in plain if not CHANGE.search(one.text)]
        yield tuple(plain)
        before = [one for one in reversed(pool) if one.index < line.index]
        after = [one for one in pool if one.index > line.index]
        for side in (before, after):
            for run in (side, [one for one in side if one in plain]):
                for length in range(2, len(run) + 1):
                    yield tuple(sorted(run[:length], key=lambda one: one.index))
