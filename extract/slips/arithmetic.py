"""Averages, totals, F1 scores and differences that their parts do not give.

A table proves its own formula: a number is questioned only where most of its line fits one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.formulas import CHANGE, GAINS, SUMMARY, Formula, change_formulas, formulas_for
from sigaudit.extract.slips.found import Found, is_typo
from sigaudit.extract.slips.grid import Entry, Grid, Line

LEAST_FITS = 3
_LEAST_SHARE = 0.75
# A miss must be this many times the room that rounding leaves. Cutting digits off takes twice the room.
CLEAR = 2.5
_PLAIN_MEAN = re.compile(r"(?i)\b(?:av[eg]|mean|macro)")
_OTHER_MEAN = re.compile(r"(?i)weighted|micro|harmonic|geometric|median|normali[sz]ed")
_SPREAD = re.compile(r"(?i)\b(?:std|sd|stdev|deviation|variance)\b")
_EXTREME = re.compile(r"(?i)\b(?:m(?:ax|in)(?:imum)?|best|worst)\b")
_LEFT_OUT = re.compile(r"(?i)(?:exclu|omit|not (?:includ|count))[^.;]*\b(?:averag|avg|mean\b|total)")
_AVERAGED = re.compile(r"(?i)macro|weighted|averag|\bmean\b|\bavg|\bruns\b|seeds|folds?\b|BERTScore")


@dataclass(frozen=True, slots=True)
class Trial:
    """One printed number, set against a formula."""

    target: Entry
    parts: Sequence[Entry]
    printed: float
    decimals: int
    expected: float
    room: float  # how far apart rounding alone can put the two
    form: SlipForm

    @property
    def shown(self) -> tuple[str, str]:
        """The printed and the expected value, to the printed places."""
        places = max(self.decimals, 0)
        return f"{self.printed:.{places}f}", f"{self.expected:.{places}f}"

    @property
    def is_swap(self) -> bool:
        """Whether it is the expected value with two digits swapped, which no other formula would explain."""
        printed, expected = self.shown
        return is_typo(printed, expected) and sorted(printed) == sorted(expected)

    @property
    def miss(self) -> float:
        return abs(self.printed - self.expected) / self.room

    @property
    def fits(self) -> bool:
        return self.miss <= 1 + 1e-6

    @property
    def proves(self) -> bool:
        """Whether its fit is unlikely to be luck."""
        values = [part.value for part in self.parts]
        # Parts that are alike fit any mean of them, but for an F1 its name says which.
        spread = max(values) - (min(values) if self.form != SlipForm.F1 else 0)
        return self.fits and min(abs(self.printed), spread) > 3 * self.room


def wrong_arithmetic(grid: Grid) -> Iterator[Found]:
    asked: dict[Entry, Found] = {}
    for lines, across in grid.both_ways():
        for line in (one for one in lines if len(one.entries) > LEAST_FITS):
            in_cells = _misfits(list(change_formulas(line, lines, across)), line, _try_change, grid)
            for found in (*_misfits(list(formulas_for(line, lines)), line, _try, grid), *in_cells):
                asked.setdefault(found.entries[0], found)
    # A wrong F1 also spoils the average that it is a part of, and one question is enough.
    return (found for entry, found in asked.items() if asked.keys() & found.entries == {entry})


Attempt = Callable[[Formula, Entry, int], Trial | None]


def _misfits(formulas: Sequence[Formula], line: Line, attempt: Attempt, grid: Grid) -> Iterator[Found]:
    proven = [(one, trials) for one in formulas if (trials := _proof(one, line, attempt))]
    if not proven:
        return
    formula, trials = max(proven, key=lambda pair: sum(trial.fits for trial in pair[1]))
    fits = sum(trial.fits for trial in trials)
    as_good = (others for _, others in proven if sum(trial.fits for trial in others) >= fits)
    explained = {trial.target for others in as_good for trial in others if trial.miss <= CLEAR}
    explained |= {trial.target for _, others in proven for trial in others if trial.fits}
    for trial in trials:
        if trial.target in explained or _is_excused(formula, trial, trials, grid):
            continue
        at = (trial.target.column if line.is_row else trial.target.row).index
        rivals = (attempt(other, trial.target, at) for other in _variants(formula, formulas, trial))
        if not any(other and other.fits for other in rivals):
            yield Found(formula.form, *trial.shown, (trial.target, *trial.parts), fits)


def _variants(formula: Formula, formulas: Sequence[Formula], trial: Trial) -> Iterator[Formula]:
    """The formulas that one case may well follow: a mean of more parts, or a gain with one side changed."""
    if formula.form not in GAINS:
        yield from (one for one in formulas if one.form == formula.form and {*one.lines} > {*formula.lines})
        return
    one, other = trial.parts
    crossing = list((one.row if one.row is other.row else one.column).entries.values())
    if (
        one.row is other.row
        and len(heading := one.column.labels[:-1])
        and heading == other.column.labels[:-1]
    ):
        crossing = [entry for entry in crossing if entry.column.labels[:-1] == heading]
    for rival in (entry for entry in crossing if entry is not trial.target):
        yield from (Formula(formula.form, (), fixed=pair) for pair in ((one, rival), (rival, other)))


def _proof(formula: Formula, line: Line, attempt: Attempt) -> list[Trial]:
    """The line's trials if they prove the formula, else none."""
    trials, misses = [], 0
    for at, entry in line.entries.items():
        if trial := attempt(formula, entry, at):
            trials.append(trial)
            misses += not trial.fits
            if misses > (1 - _LEAST_SHARE) * len(line.entries):
                return []
    is_proven = sum(trial.proves for trial in trials) >= max(LEAST_FITS, len(line.entries) / 4)
    return _with_exact_parts(trials) if is_proven and misses <= (1 - _LEAST_SHARE) * len(trials) else []


def _with_exact_parts(trials: list[Trial]) -> list[Trial]:
    """Leave no room for the rounding of whole parts, where all other results show that they are exact."""
    if not all(one.decimals > 0 and all(part.step == 1 for part in one.parts) for one in trials):
        return trials
    exact = [replace(one, room=10.0**-one.decimals / 2) for one in trials]
    return exact if sum(one.fits for one in exact) >= max(len(exact) - 1, LEAST_FITS + 1) else trials


def _try(formula: Formula, target: Entry, at: int) -> Trial | None:
    return _trial(formula, target, at, target.value, target.number.decimals)


def _try_change(formula: Formula, target: Entry, at: int) -> Trial | None:
    """Try the +1.2 of "71.4 (+1.2)"."""
    if (change := target.number.change) is None:
        return None
    figures = reversed(re.findall(r"\d*\.?\d+", target.number.text))
    written = (one for one in figures if float(one) == abs(change))
    return _trial(formula, target, at, change, len(next(written, "").partition(".")[2]))


def _trial(formula: Formula, target: Entry, at: int, printed: float, decimals: int) -> Trial | None:
    if not (parts := formula.parts(at)) or not (outcome := formula.compute(parts)):
        return None
    expected, room = outcome
    if formula.form in GAINS:  # signs and arrows follow no one rule
        printed, expected = abs(printed), abs(expected)
    is_count = formula.form == SlipForm.TOTAL and all(_is_count(one) for one in (target, *parts))
    room = 0.1 if is_count else room + 10.0**-decimals / 2
    return Trial(target, parts, printed, decimals, expected, room, formula.form)


def _is_count(entry: Entry) -> bool:
    return entry.number.decimals == 0 and not entry.number.unit and entry.value % 100 != 0


def _is_excused(formula: Formula, trial: Trial, trials: Sequence[Trial], grid: Grid) -> bool:
    """Whether the number may well follow another rule than the rest of its line."""
    numbers = [one.number for one in (trial.target, *trial.parts)]
    words = f"{trial.target.row.text} {trial.target.column.text}"
    # A relative gain in the mean is not the mean of the relative gains.
    if formula.form == SlipForm.RELATIVE_GAIN and SUMMARY.search(words):
        return True
    if _is_other_quantity(formula, trial, grid):
        return True
    if formula.form in GAINS:
        is_like = sum(one.target.number.unit == numbers[0].unit for one in trials) > len(trials) / 2
        return not is_like or trial.expected == 0 or any(number.signed for number in numbers[1:])
    if len({number.unit for number in numbers}) > 1 or _is_padded(trial):
        return True
    values = [part.value for part in trial.parts]
    if CHANGE.search(words) or (formula.form == SlipForm.TOTAL and any(one.signed for one in numbers)):
        return True
    if formula.form == SlipForm.F1:
        return _may_be_averaged(trial, trials, grid)
    is_between = min(values) - trial.room <= trial.printed <= max(values) + trial.room
    if formula.form == SlipForm.TOTAL:
        # Beside counts that add up may stand a rate, or a count of distinct things.
        is_less = is_between or trial.printed < 0.9 * trial.expected
        return is_less and not is_typo(*trial.shown, 2)
    if abs(trial.printed - trial.expected) < 2 * trial.target.step:
        return True
    # "Overall" may pool the items, and so weigh its parts. So may a near miss in a short table.
    is_near = len(trials) <= 2 * LEAST_FITS and trial.miss <= 2 * CLEAR and not trial.is_swap
    if is_between and (is_near or _OTHER_MEAN.search(words) or not _PLAIN_MEAN.search(words)):
        return True
    is_total = abs(sum(values) - trial.printed) <= trial.room * len(values)
    return not formula.is_by_row and (is_total or trial.decimals == 0 < median(t.decimals for t in trials))


def _is_other_quantity(formula: Formula, trial: Trial, grid: Grid) -> bool:
    """Whether the labels or the legend say that it is not made of just these parts."""
    target = trial.target
    if formula.form in GAINS:  # the spread of differences is not the difference of spreads
        return bool(_SPREAD.search(f"{target.row.text} {target.column.text}"))
    own = target.column if formula.is_by_row else target.row
    are_extremes = all(_EXTREME.search(line.text) for line in formula.lines)
    are_peers = all(line.name == own.name for line in formula.lines)
    return are_extremes or (are_peers and bool(own.name)) or bool(_LEFT_OUT.search(grid.legend))


def _is_padded(trial: Trial) -> bool:
    """Whether the miss is within the rounding of numbers that were filled up with zeros: 0.6700."""

    def step(entry: Entry) -> float:
        return 10.0 ** -len(entry.printed.partition(".")[2].rstrip("0")) if entry.step < 1 else 0

    steps = step(trial.target), min(map(step, trial.parts))
    return abs(trial.printed - trial.expected) <= min(sum(steps) / 2, 10 * trial.target.step)


def _may_be_averaged(trial: Trial, trials: Sequence[Trial], grid: Grid) -> bool:
    """A mean of F1 scores, over runs or classes, lies below the F1 of the means, and never above it."""
    points = (trial.printed - trial.expected) * (100 if trial.expected <= 1 else 1)
    is_lone = sum(not one.fits for one in trials) == 1
    if points > 0 and "BERTScore" not in grid.legend:  # which may be rescaled
        return points < 0.2 and not (is_lone and is_typo(*trial.shown) and trial.miss > 1.5 * CLEAR)
    if _AVERAGED.search(f"{trial.target.row.text} {trial.target.column.text}"):
        return True
    if is_lone and trial.is_swap:
        return False
    is_lone = is_lone and len(trials) > 2 * LEAST_FITS
    is_mean = bool(_AVERAGED.search(grid.legend) or trial.target.number.spread)
    return points > (-0.4 if is_lone and not is_mean else -4)
