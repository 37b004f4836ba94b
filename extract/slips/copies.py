"""Two systems of one table with the same long row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import inf, log10

from sigaudit.corpus.terms import SlipForm
from sigaudit.corpus.text import label_words
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Grid, Line

_LONG_ROW = 5  # scores
_FARTHEST = 8  # rows. A long list may cite one system twice
# The digits that two rows must share. The nearer their names, the likelier that a change had no effect.
_DIGITS_OF_STRANGERS, _DIGITS_OF_KIN, _DIGITS_OF_VARIANTS = 15, 18, 24
_SETTING = re.compile(r"=|%|\b0\.\d|\de-\d")
_RECALL = re.compile(r"(?i)r|rec(?:all|\.)?(?: ?\(%\))?")
# The recall of a classifier that always gives one answer, with up to five classes.
_CONSTANT_RECALLS = (0, 20, 25, 33, 50, 100)
_SAYS_SAME = re.compile(r"(?i)identical|equivalent|\bsame (?:as|results?|scores?|performance)|\bdefault")


def copied_rows(grid: Grid) -> Iterator[Found]:
    twins: dict[tuple[tuple[int, float], ...], list[Line]] = defaultdict(list)
    for row in (one for one in grid.rows if len(one.entries) >= _LONG_ROW):
        twins[tuple((at, entry.value) for at, entry in row.entries.items())].append(row)
    pairs = [rows for rows in twins.values() if len(rows) > 1 and len(_scores(rows[0])) >= _LONG_ROW]
    if len(pairs) != 1 or len(pairs[0]) != 2:  # where it happens often, it has a reason
        return
    first, second = pairs[0]
    # An ablation repeats its default in each of its blocks, under that block's name for it.
    is_near = second.index - first.index <= (_FARTHEST if first.block == second.block else 1)
    if (
        not is_near
        or first.keys == second.keys
        or _SAYS_SAME.search(f"{grid.legend} {first.text} {second.text}")
    ):
        return
    if sum(_scores(first).values()) >= _digits_needed(first, second) and not _is_constant_classifier(first):
        entries = (*second.entries.values(), *first.entries.values())
        yield Found(SlipForm.COPIED_ROW, entries[0].printed, "", entries, len(first.entries))


def _scores(row: Line) -> dict[float, int]:
    """A row's distinct scores, each with its digits.

    Left out are what two systems often share for a reason: short figures, sizes, scores that no run changes,
    and negative ones, which are mostly likelihoods and correlations.
    """
    return {
        one.value: one.digits
        for one in row.entries.values()
        if one.step < 1
        and one.digits > 2
        and one.value > 0
        and not log10(one.value).is_integer()
        and one.number.unit in (None, "%")
        and one.number.spread != 0
    }


def _digits_needed(row: Line, other: Line) -> float:
    one, two = ("".join(line.keys) for line in (row, other))
    letters = {re.sub(r"[\d.]", "", key) for key in (one, two)}
    if len(letters) == 1 and _SETTING.search(f"{row.name} {other.name}"):
        return inf  # one system, with a setting that may have no effect
    if one in two or two in one or letters == {""} or "=" in f"{row.name} {other.name}":
        return _DIGITS_OF_VARIANTS
    is_kin = len(letters) == 1 or not label_words(row.last).isdisjoint(label_words(other.last))
    return _DIGITS_OF_KIN if is_kin else _DIGITS_OF_STRANGERS


def _is_constant_classifier(row: Line) -> bool:
    recalls = (one.value for one in row.entries.values() if _RECALL.fullmatch(one.column.last))
    return any(round(value * 100 if value <= 1 else value) in _CONSTANT_RECALLS for value in recalls)
