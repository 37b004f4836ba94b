"""Scores that two tables print differently, in a row or a column that they otherwise share."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.formulas import CHANGE, SUMMARY
from sigaudit.extract.slips.found import Found, is_typo
from sigaudit.extract.slips.grid import Entry, Grid, Line

_LEAST_AGREEING = 3  # numbers, for each one that differs
_LONG_LINE = 5
_COMMON = 20  # a value in so many lines says nothing of them

Places = Sequence[tuple[int, int]]  # where lines of one name cross two grids


class _Side(NamedTuple):
    """A grid, seen as its rows or as its columns."""

    grid: Grid
    is_rows: bool

    @property
    def lines(self) -> Sequence[Line]:
        return self.grid.rows if self.is_rows else self.grid.columns

    @property
    def across(self) -> Sequence[Line]:
        return self.grid.columns if self.is_rows else self.grid.rows


@dataclass(frozen=True)
class _Repeat:
    """A line, and one of the same name in a later table."""

    side: _Side
    line: Line
    other_side: _Side
    other: Line
    places: Places

    @cached_property
    def pairs(self) -> list[tuple[Entry, Entry]]:
        return _pairs(self.line, self.other, self.places)

    @cached_property
    def apart(self) -> list[tuple[Entry, Entry]]:
        return [pair for pair in self.pairs if _differ(*pair)]

    @cached_property
    def agreeing(self) -> int:
        """How many distinct scores agree. One of two digits counts for half."""
        same = {one.value: one for one, two in self.pairs if one.value == two.value and _is_score(one)}
        return sum(1 + (one.digits > 2) for one in same.values()) // 2


def repeated_scores(grids: Sequence[Grid]) -> Iterator[Found]:
    found = (one for is_rows in (True, False) for one in _repeats([_Side(grid, is_rows) for grid in grids]))
    repeats = [one for one in found if 0 < len(one.apart) <= len(one.pairs) / 2]
    # Where several scores of one column or one row differ, it is that line which differs.
    differences = {pair for one in repeats for pair in one.apart}
    columns = Counter(one[:2] for one in {(a.column, b.column, a.value, b.value) for a, b in differences})
    rows = Counter((a.row, b.row) for a, b in differences)
    asked: set[Entry] = set()
    for repeat in repeats:
        for first, second in _odd_ones(repeat):
            crossing = (
                columns[first.column, second.column] if repeat.line.is_row else rows[first.row, second.row]
            )
            if crossing == 1 and asked.isdisjoint((first, second)):
                asked.update((first, second))
                entries = (second, first)
                yield Found(SlipForm.REPEATED_SCORE, second.printed, first.printed, entries, repeat.agreeing)


def _repeats(sides: Sequence[_Side]) -> Iterator[_Repeat]:
    holders: dict[float, dict[Line, _Side]] = defaultdict(dict)
    for side in sides:
        for line in side.lines:
            for entry in filter(_is_score, line.entries.values()):
                holders[entry.value][line] = side
    shared = Counter(
        (one, other)
        for lines in holders.values()
        if 1 < len(lines) < _COMMON
        for one, other in combinations(lines.items(), 2)
        if one[1].grid.table is not other[1].grid.table
    )
    same_places = cache(_same_places)
    for ((line, side), (other, other_side)), values in shared.items():
        if values > 1 and _is_namesake(line, other):
            yield _Repeat(side, line, other_side, other, same_places(side, other_side))


def _odd_ones(repeat: _Repeat) -> Iterator[tuple[Entry, Entry]]:
    pairs, apart, agreeing = repeat.pairs, repeat.apart, repeat.agreeing
    # Down a column, a table often copies its baselines and runs a variant of its own system.
    least = _LEAST_AGREEING if repeat.line.is_row else _LONG_LINE
    is_rerun = sum(one.step == two.step and one.value != two.value for one, two in pairs) > len(pairs) / 3
    if agreeing < least * len(apart) or len(apart) > len(pairs) / 4 or is_rerun:
        return
    is_mistyped = len(apart) == 1 and is_typo(apart[0][1].printed, apart[0][0].printed, 2)
    if not (is_mistyped and agreeing > least) and _are_other_experiments(repeat):
        return
    namesakes = [one for one in repeat.other_side.lines if _is_namesake(repeat.line, one)]
    if repeat.line.keys != repeat.other.keys and len(namesakes) > 1:
        elsewhere = {
            entry.value for one in namesakes if one is not repeat.other for entry in one.entries.values()
        }
        if agreeing <= _LONG_LINE or any(first.value in elsewhere for first, _ in apart):
            return
    # A mean of runs is not one run, unless that holds for the whole line.
    spreads = {_spreads(*pair) for pair in pairs if pair not in apart}
    for first, second in apart:
        is_near = first.digits > 2 and _is_score(first) and 0.5 < second.value / first.value < 2
        if _spreads(first, second) in spreads and (is_near or (is_mistyped and first.step < 1)):
            yield first, second


def _spreads(one: Entry, other: Entry) -> tuple[bool, bool]:
    return one.number.spread is None, other.number.spread is None


def _pairs(line: Line, other: Line, places: Places) -> list[tuple[Entry, Entry]]:
    return [
        (line.entries[a], other.entries[b]) for a, b in places if a in line.entries and b in other.entries
    ]


def _differ(one: Entry, other: Entry) -> bool:
    """By more than rounding one and cutting off the other would explain."""
    return abs(one.value - other.value) > 1.01 * max(one.step, other.step)


def _are_other_experiments(repeat: _Repeat) -> bool:
    """Whether many of the lines that two tables both name have other scores, as in another setting."""
    is_alike: dict[tuple[str, ...], bool] = defaultdict(bool)
    for line, namesake in product(repeat.side.lines, repeat.other_side.lines):
        if line.keys == namesake.keys and (pairs := _pairs(line, namesake, repeat.places)):
            is_alike[line.keys] |= sum(_differ(*pair) for pair in pairs) <= len(pairs) / 2
    return sum(is_alike.values()) < 0.75 * len(is_alike)


def _is_score(entry: Entry) -> bool:
    return entry.number.decimals > 0 and abs(entry.value) > 9.5 * entry.step and entry.value not in (1, 100)


def _is_namesake(line: Line, other: Line) -> bool:
    if line.is_ours and other.is_ours and not (line.keys and other.keys):
        return True
    fewer, more = sorted((set(line.keys), set(other.keys)), key=len)
    return bool(fewer) and fewer <= more


def _same_places(side: _Side, other: _Side) -> Places:
    """The crossing lines of two grids that have one name, which no other has."""
    named: dict[tuple[str, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at, lines in enumerate((side.across, other.across)):
        for line in (one for one in lines if one.name):
            named["".join(line.keys), line.part][at].append(line.index)
    places = [(here[0], there[0]) for here, there in named.values() if len(here) == len(there) == 1]
    # A gain may be over another rival, and where the tables' parts differ, an average is of other parts.
    left_out = (CHANGE,) if len(places) == len(side.across) == len(other.across) else (CHANGE, SUMMARY)
    return [one for one in places if not any(words.search(side.across[one[0]].text) for words in left_out)]
