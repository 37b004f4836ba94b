"""Bold scores that another score in their group beats, in tables that bold the best."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sigaudit.corpus.terms import SlipForm
from sigaudit.corpus.text import any_of, name_key
from sigaudit.extract.slips.formulas import CHANGE
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Entry, Grid, Line

_LEAST_KEPT = 4
_LEAST_UNTOLD = 10  # where no caption says what bold means
_LEAST_SHARE = 0.8
_LEAST_FILLED = 0.7
_SAYS_BEST = re.compile(r"(?i)\b(?:best|highest|lowest|top|better|optimal)\b")
_SAYS_BOLD = re.compile(r"(?i)bold")
_OTHER_RULE = re.compile(
    r"(?i)signific|statistical|within (?:one|two|a |an |the (?:standard|margin|conf)|\d)|overlap|comparable"
    r"|t-test|indistinguishable|top[- ](?:two|three|[23])\b|(?:two|three) best|best (?:two|three)|\btie[sd]\b"
)
_OTHER_CONTEST = re.compile(r"(?i)closest|closer|excluding|except|gr[ae]y")
_NO_SCORE = re.compile(r"(?i)\bp[- ]?val|\bclose(?:r|st)\b")  # or none that is best at an end
_CLAUSE_END = re.compile(r"[.;] |,? (?:while|and) (?=[“\"]?[*∗†‡])")
_UNDERLINED_TOO = re.compile(r"(?i)bold\w* and underlin")
COST = any_of(["time|latency|speed|params?|parameters|size(?! =)|memory|[gt]?flops?|cost|length|tokens"])
_TRUTH = r"ground[- ]truth|gt|real|true|actual|experimental|observed|retrain\w*"
_TARGET = any_of([_TRUTH])
OUT_OF_CONTEST = any_of(
    [
        _TRUTH,
        "oracle|humans?|upper|bound|gold|teacher|reference|ceiling|skyline|topline",
        "supervised|full|fp16|fp32|bf16|dense|original|joint|w/o|without|centrali[sz]ed",
    ]
)
# The ways in which the lines of a table fall into groups, each with a best of its own.
_GROUPINGS: tuple[Callable[[Line], Hashable], ...] = (
    lambda line: None,
    lambda line: line.section,
    lambda line: line.block,
    lambda line: line.labels[:1],
    lambda line: line.labels[:-1],
    lambda line: name_key(line.last),
    lambda line: (line.labels[:1], name_key(line.last)),
)
# Groups that no rule or label shows can excuse a bold score, but not accuse one.
_UNMARKED_GROUPINGS: tuple[Callable[[Line], Hashable], ...] = (
    lambda line: line.index // 2,
    lambda line: line.index % 2,
    lambda line: line.index // 3,
)


@dataclass(frozen=True, slots=True)
class Contest:
    """Scores along one line that compete, at least one of them bold."""

    line: Line
    entries: Sequence[Entry]

    @property
    def bold(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.number.bold]

    def beaters(self, way: int) -> list[Entry]:
        """The plain scores that beat every bold one, best first. `way` is 1 if more is better, else -1."""
        top = max(self.bold, key=lambda entry: way * entry.value)
        better = (e for e in self.entries if way * (e.value - top.value) > 0.51 * max(e.step, top.step))
        return sorted(better, key=lambda entry: -way * entry.value)

    def side(self, entry: Entry) -> Line:
        """The system that a score belongs to."""
        return entry.column if self.line.is_row else entry.row


@dataclass(frozen=True)
class Reading:
    """One way to divide a table into contests, with the direction that is better along each line."""

    contests: Sequence[Contest]
    ways: dict[Line, int]

    @cached_property
    def kept(self) -> list[Contest]:
        return [
            one for one in self.contests if one.line in self.ways and not one.beaters(self.ways[one.line])
        ]

    @cached_property
    def broken(self) -> list[tuple[Contest, list[Entry]]]:
        judged = ((one, one.beaters(self.ways[one.line])) for one in self.contests if one.line in self.ways)
        return [(contest, beaters) for contest, beaters in judged if beaters]


def bold_not_best(grid: Grid) -> Iterator[Found]:
    if _has_other_rule(grid.legend) or not (reading := reading_of_bold(grid)) or not reading.broken:
        return
    # A bold score is in order if any reading that the table bears out makes it a best one.
    others = (*_readings(grid, _GROUPINGS), *_readings(grid, _UNMARKED_GROUPINGS))
    in_order = {entry for other in others for contest in other.kept for entry in contest.bold}
    for contest, (beater, *more) in reading.broken:
        bold, *tied = contest.bold
        if tied or bold in in_order or len(more) > 1 or not _is_sure_of_way(contest, reading):
            continue
        if _stands_for_best(beater, contest, reading, grid) and _competes(beater, contest, reading):
            yield Found(SlipForm.BEST, bold.printed, beater.printed, (bold, beater), len(reading.kept))


def reading_of_bold(grid: Grid) -> Reading | None:
    """The contests whose best scores a table bolds, if it bolds any."""
    return max(_readings(grid, _GROUPINGS), key=lambda one: len(one.kept), default=None)


def _has_other_rule(legend: str) -> bool:
    """Whether a legend bolds more than the best, or keeps some scores out of the contest."""
    about_bold = " ".join(filter(_SAYS_BOLD.search, _CLAUSE_END.split(legend)))
    rules = _OTHER_RULE.findall(about_bold or legend)
    is_ranked = _UNDERLINED_TOO.search(about_bold) and all("two" in rule for rule in rules)
    return bool(_OTHER_CONTEST.search(legend) or (rules and not is_ranked))


def _readings(grid: Grid, groupings: Sequence[Callable[[Line], Hashable]]) -> Iterator[Reading]:
    """The divisions in which most groups have a bold score, and that is mostly their best."""
    bolds = [entry for entry in grid.entries() if entry.number.bold]
    for lines, across in grid.both_ways() if len(bolds) >= _LEAST_KEPT else ():
        keys = ([(key(line), line.part) for line in across] for key in groupings)
        for groups in dict.fromkeys(tuple(map(one.index, one)) for one in keys):
            contests = _contests(lines, groups)
            # A marked group that is nowhere bold may stand there for reference.
            used = {groups[one.side(one.bold[0]).index] for one in contests}
            expected = used if groupings is _GROUPINGS else set(groups)
            places = sum(
                len(expected & {groups[at] for at in line.entries}) for line in {one.line for one in contests}
            )
            if len(contests) >= _LEAST_FILLED * places:
                reading = Reading(contests, _ways(contests, len(bolds)))
                if len(reading.kept) >= max(_LEAST_KEPT, _LEAST_SHARE * len(contests)):
                    yield reading


def _contests(lines: Sequence[Line], groups: Sequence[int]) -> list[Contest]:
    contests = []
    for line in lines:
        grouped: dict[int, list[Entry]] = defaultdict(list)
        for at, entry in line.entries.items():
            grouped[groups[at]].append(entry)
        contests += [
            Contest(line, entries)
            for entries in grouped.values()
            if 0 < sum(entry.number.bold for entry in entries) < len(entries)
        ]
    return contests


def _ways(contests: Sequence[Contest], bolds: int) -> dict[Line, int]:
    """Which way is better along each line where that is plain. Empty unless the bold is mostly on a best."""
    clean = [one for one in contests if len({entry.value for entry in one.bold}) == 1]
    if sum(len(one.bold) for one in clean) < _LEAST_SHARE * bolds:
        return {}
    votes = [(one.line, bool(one.beaters(-1)) - bool(one.beaters(1))) for one in clean]
    everywhere = {vote for _, vote in votes if vote}
    ways = {}
    for line in {one.line for one in contests}:
        own = sum(vote for other, vote in votes if other is line)
        alike = [vote for other, vote in votes if other.last == line.last]
        if way := _arrow(line) or (
            sum(alike) if len(alike) > 2 and abs(sum(alike)) > len(alike) / 2 else own
        ):
            ways[line] = 1 if way > 0 else -1
        elif len(everywhere) == 1:
            ways[line] = max(everywhere)
    return ways


def _arrow(line: Line) -> int:
    return ("↑" in line.text) - ("↓" in line.text)


def _is_sure_of_way(contest: Contest, reading: Reading) -> bool:
    """A bold score that is the worst may be the best of a measure that runs the other way."""
    way = reading.ways[contest.line]
    if contest.line.is_row and len(contest.entries) == 2 and len(reading.kept) < _LEAST_UNTOLD:
        return False  # they may be two measures, and not two systems
    if _arrow(contest.line) or COST.search(contest.line.text):
        return bool(_arrow(contest.line))
    if contest.beaters(-way):
        return True
    return len(reading.broken) == 1 and set(reading.ways.values()) == {way} and len(contest.entries) == 2


def _stands_for_best(beater: Entry, contest: Contest, reading: Reading, grid: Grid) -> bool:
    """Whether bold marks the best score, by the caption or because it moves.

    Else it may mark the authors' system, all within noise of the best, or the nearest to a true value.
    """
    if _SAYS_BOLD.search(grid.legend):
        return bool(_SAYS_BEST.search(grid.legend))
    if len(reading.kept) < max(_LEAST_UNTOLD, 0.9 * len(reading.contests)):
        return False
    bold = contest.bold[0]
    if bold.number.spread and abs(bold.value - beater.value) <= bold.number.spread + bold.step / 2:
        return False
    targets = (one.value for one in contest.entries if _TARGET.search(contest.side(one).text))
    if any(abs(bold.value - target) < abs(beater.value - target) for target in targets):
        return False
    system = contest.side(bold)
    return any(not e.number.bold for one in reading.kept for e in one.entries if one.side(e) is system)


def _competes(beater: Entry, contest: Contest, reading: Reading) -> bool:
    """Whether a score is in the contest at all, and not there for reference."""
    rival, system, number = contest.side(beater), contest.side(contest.bold[0]), beater.number
    labels = f"{rival.text} {contest.line.text}"
    if number.bracketed or CHANGE.search(labels) or _NO_SCORE.search(labels):
        return False
    if _has_second_part(beater) != _has_second_part(contest.bold[0]):  # it may stand for both parts
        return False
    wins = [entry.number for one in reading.kept for entry in one.bold if one.side(entry) is rival]
    # A mark or italics may take a score out of the contest, unless its system wins with the same.
    if number.marks or number.italic:
        return any((one.marks, one.italic) == (number.marks, number.italic) for one in wins)
    if wins:
        return True
    if sum(one.side(entry) is rival for one, beaters in reading.broken for entry in beaters) > 1:
        return False
    if OUT_OF_CONTEST.search(f"{rival.section} {rival.text}"):
        return False
    is_inside = rival.block == system.block and rival.labels[:-1] == system.labels[:-1]
    is_ranked = any(entry.number.underline for entry in rival.entries.values())
    return is_ranked or (is_inside and beater is not contest.entries[0])


def _has_second_part(entry: Entry) -> bool:
    after = entry.row.entries.get(entry.column.index + 1)
    return after is not None and after.column.part > 0
