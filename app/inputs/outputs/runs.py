"""One run of one system on one test set, and the lining up of several."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv.reader import unpacked_name
from sigaudit.corpus.user_csv.table import TRANSPOSED

MOST_SYSTEMS = 500
MOST_TEST_SETS = 1000
MOST_PAIRS = 200_000  # over all test sets
MOST_RUNS = 20_000
_FEW_SYSTEMS = 20
_RUN_SUFFIX = re.compile(r"(?i)(?<=.)(?:[\s._-]+(?:run|seed)[\s._=-]?|\s*#)\d+$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """One run of a system on a test set. The arrays hold one entry for each item."""

    system: str
    values: np.ndarray  # scores, or outputs as text
    source: str
    place: Callable[[int], str]  # the file and line of an item
    test_set: str | None = None
    run: str | None = None
    metric: str | None = None  # its name in a log, or the heading of the scores' column
    higher_is_better: bool | None = None  # where a log says
    groups: tuple[str, ...] = ()  # of test sets, that this one is part of
    items: np.ndarray | None = None  # without ids, items are matched by their order
    clusters: np.ndarray | None = None
    landmarks: np.ndarray | None = None  # labels that must agree between runs matched by their order

    @property
    def label(self) -> str:
        return repr(self.system) + (f" (run {self.run})" if self.run else "")

    def take(self, rows: np.ndarray) -> "Run":
        """These of its items, in this order."""
        arrays = {name: getattr(self, name) for name in ("values", "items", "clusters", "landmarks")}
        taken = {name: array[rows] for name, array in arrays.items() if array is not None}
        return replace(self, **taken, place=lambda row: self.place(int(rows[row])))


def check_limits(source: str, *, runs: int = 0, systems: int = 0, test_sets: int = 1) -> None:
    """Refuse a comparison whose pairs would not fit in memory."""
    for amount, most, what, cure in (
        (systems, MOST_SYSTEMS, "systems", f"{TRANSPOSED} If not, compare fewer at a time."),
        (test_sets, MOST_TEST_SETS, "test sets", "Pool some, or compare fewer at a time."),
        (
            test_sets * math.comb(systems, 2),
            MOST_PAIRS,
            "pairs",
            "Compare fewer systems or test sets at a time.",
        ),
        (runs, MOST_RUNS, "runs", "Check that the columns system, run and test_set do not name items."),
    ):
        if amount > most:
            raise InputError(f"{source} has {amount:,} {what}, over the limit of {most:,}. {cure}")


def names_of(paths: Sequence[Path]) -> list[str]:
    """Each file's stem; where stems clash, its folder or its whole name tells them apart."""
    ways: list[Callable[[Path], str]] = [
        lambda path: unpacked_name(path).stem,
        lambda path: path.name,
        lambda path: path.resolve().parent.name,
        lambda path: f"{path.resolve().parent.name}/{path.stem}",
        str,
    ]
    for way in ways:
        if len(set(names := [way(path) for path in paths])) == len(paths):
            return names
    seen: Counter[str] = Counter()
    names = []
    for path in paths:
        seen[path.stem] += 1
        names.append(path.stem if seen[path.stem] == 1 else f"{path.stem} ({seen[path.stem]})")
    return names


def gather_runs(runs: Sequence[Run]) -> list[Run]:
    """Make bert_seed1 and bert_seed2 runs of bert, unless that leaves only one system."""
    bases = {run.system: _RUN_SUFFIX.sub("", run.system) for run in runs if run.run is None}
    shared = Counter(bases.values())
    if len(shared) < 2:
        return list(runs)
    return [
        replace(run, system=bases[run.system], run=run.system)
        if shared[bases.get(run.system, "")] > 1
        else run
        for run in runs
    ]


def line_up(runs: Sequence[Run], notes: list[str]) -> list[list[Run]]:
    """For each test set, its runs with their items in one order. Adds to the notes for the user."""
    test_sets: dict[str | None, list[Run]] = defaultdict(list)
    for run in without_copies(runs, notes):
        test_sets[run.test_set].append(run)
    systems = list(dict.fromkeys(run.system for run in runs))
    if len(systems) < 2:
        found = f"only {systems[0]!r}" if systems else "none"
        raise InputError(f"A comparison needs at least two systems, but the input has {found}. Add another.")
    check_limits("The input", runs=len(runs), systems=len(systems), test_sets=len(test_sets))
    for name, members in test_sets.items():
        _check_members(name, members, systems)
    if len(systems) > max(_FEW_SYSTEMS, *(len(run.values) for run in runs)):
        notes.append(f"The input has more systems than items. {TRANSPOSED}")
    return [in_one_order(members, notes) for members in test_sets.values()]


def in_one_order(runs: Sequence[Run], notes: list[str]) -> list[Run]:
    first = next((run for run in runs if run.items is not None), runs[0])
    if first.items is not None and (bare := next((run for run in runs if run.items is None), None)):
        notes.append(f"{bare.source} has no ids, so it is taken to be in the order of {first.source}.")
    return [aligned(run, first) for run in runs]


def without_copies(runs: Sequence[Run], notes: list[str]) -> list[Run]:
    """Drop items that were logged again with the same value. Another value is an error."""
    kept, checked = [], None
    for run in runs:
        if run.items is None or run.items is checked:
            kept.append(run)
        elif (again := pd.Index(run.items).duplicated()).any():
            _check_agreement(run, again)
            notes.append(f"{run.source}: {count(int(again.sum()), 'repeated row')} counted once.")
            kept.append(run.take(np.flatnonzero(~again)))
        else:
            checked = run.items  # the columns of a wide table share theirs
            kept.append(run)
    return kept


def _check_agreement(run: Run, again: np.ndarray) -> None:
    copies = pd.DataFrame({"item": run.items, "value": run.values}).duplicated().to_numpy()
    if len(differing := np.flatnonzero(again & ~copies)):
        row = int(differing[0])
        raise InputError(
            f"{run.place(row)}: item {np.asarray(run.items)[row]!r} appears again for {run.label}. Give each "
            "item its own id, or tell repeats apart with a column named run or test_set, or with --cluster."
        )


def _check_members(name: str | None, members: Sequence[Run], systems: Sequence[str]) -> None:
    first = members[0]
    present = {run.system for run in members}
    if absent := [system for system in systems if system not in present]:
        raise InputError(f"{first.source}: {absent[0]!r} has no scores on test set {name!r}. Add them.")
    label, times = Counter(run.label for run in members).most_common(1)[0]
    if times > 1:
        sources = " and ".join(dict.fromkeys(run.source for run in members if run.label == label))
        raise InputError(f"{label} appears {times} times in {sources}. Give each system its own name.")
    if len(first.values) < 2:
        raise InputError(
            f"{first.source} has fewer than two items for {first.label}. "
            "Give one row for each test item, and spell a system's name alike on all of them."
        )


def aligned(run: Run, first: Run) -> Run:
    """The run with its items in the order of the first's. Neither may have an id twice."""
    if run.items is None or first.items is None:
        _check_length(run, first)
        _check_landmarks(run, first)
        return run
    if run.items is first.items:
        return run
    for has, lacks in ((first, run), (run, first)):
        if len(missing := np.flatnonzero(pd.Index(lacks.items).get_indexer(has.items) < 0)):
            row, items = int(missing[0]), np.asarray(has.items)
            raise InputError(
                f"{has.place(row)}: item {items[row]!r} is scored for {has.label} but missing for "
                f"{lacks.label} in {lacks.source}. Score every system on the same items."
            )
    return replace(run.take(pd.Index(run.items).get_indexer(first.items)), items=first.items)


def _check_landmarks(run: Run, first: Run) -> None:
    if run.landmarks is None or first.landmarks is None or run.landmarks is first.landmarks:
        return
    if len(differing := np.flatnonzero(run.landmarks != first.landmarks)):
        row = int(differing[0])
        raise InputError(
            f"{run.place(row)} is about {run.landmarks[row]!r}, but {first.place(row)} is about "
            f"{first.landmarks[row]!r}. Put the rows in one order, or give each an id under 'item'."
        )


def _check_length(run: Run, other: Run) -> None:
    if len(run.values) == len(other.values):
        return
    short, long = sorted((run, other), key=lambda each: len(each.values))
    raise InputError(
        f"{short.source} has {len(short.values):,} items for {short.label}, but {long.source} has "
        f"{len(long.values):,}: {long.place(len(short.values))} has no partner. "
        "Give one line for each item, in the same order."
    )
