"""One run of one system on one test set, and the lining up of several."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv.reader import unpacked_name

_RUN_SUFFIX = re.compile(r"(?i)(?<=.)(?:[\s._-]+(?:run|seed)[\s._=-]?|\s*#)\d+$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    """The arrays hold one entry for each item."""

    system: str
    values: np.ndarray  # scores, or outputs as text
    source: str
    place: Callable[[int], str]  # the file and line of an item
    test_set: str | None = None
    run: str | None = None
    items: np.ndarray | None = None  # without ids, items are matched by their order
    clusters: np.ndarray | None = None

    @property
    def label(self) -> str:
        return repr(self.system) + (f" (run {self.run})" if self.run else "")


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
    """Names such as bert_seed1 and bert_seed2 become runs of bert, unless that leaves only one system."""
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


def line_up(runs: Sequence[Run]) -> list[list[Run]]:
    """For each test set, its runs with their items in one order."""
    test_sets: dict[str | None, list[Run]] = defaultdict(list)
    for run in runs:
        test_sets[run.test_set].append(run)
    systems = list(dict.fromkeys(run.system for run in runs))
    if len(systems) < 2:
        found = f"only {systems[0]!r}" if systems else "none"
        raise InputError(f"A comparison needs at least two systems, but the input has {found}. Add another.")
    for name, members in test_sets.items():
        _check_members(name, members, systems)
    return [[aligned(run, members[0]) for run in members] for members in test_sets.values()]


def _check_members(name: str | None, members: Sequence[Run], systems: Sequence[str]) -> None:
    first = members[0]
    if absent := [system for system in systems if all(run.system != system for run in members)]:
        raise InputError(f"{first.source}: {absent[0]!r} has no scores on test set {name!r}. Add them.")
    label, times = Counter(run.label for run in members).most_common(1)[0]
    if times > 1:
        sources = " and ".join(dict.fromkeys(run.source for run in members if run.label == label))
        raise InputError(f"{label} appears {times} times in {sources}. Give each system its own name.")
    if len(first.values) < 2:
        raise InputError(f"{first.source} has fewer than two items. Give one row for each test item.")
    if first.items is not None:
        _check_distinct(first, first.items)


def _check_distinct(run: Run, items: np.ndarray) -> None:
    if len(repeated := np.flatnonzero(pd.Index(items).duplicated())):
        row = int(repeated[0])
        raise InputError(
            f"{run.place(row)}: item {items[row]!r} appears again for {run.label}. "
            "Give each item its own id, or tell repeats apart with a column named run or test_set."
        )


def aligned(run: Run, first: Run) -> Run:
    if run.items is None or first.items is None:
        check_length(run, first)
        return run
    if run.items is first.items:
        return run
    _check_distinct(run, run.items)
    for has, lacks in ((first, run), (run, first)):
        if len(missing := np.flatnonzero(pd.Index(lacks.items).get_indexer(has.items) < 0)):
            row, items = int(missing[0]), np.asarray(has.items)
            raise InputError(
                f"{has.place(row)}: item {items[row]!r} is scored for {has.label} but missing for "
                f"{lacks.label} in {lacks.source}. Score every system on the same items."
            )
    order = pd.Index(run.items).get_indexer(first.items)
    clusters = None if run.clusters is None else run.clusters[order]
    return replace(run, values=run.values[order], items=first.items, clusters=clusters)


def check_length(run: Run, other: Run) -> None:
    if len(run.values) == len(other.values):
        return
    short, long = sorted((run, other), key=lambda each: len(each.values))
    raise InputError(
        f"{short.source} has {len(short.values):,} items for {short.label}, but {long.source} has "
        f"{len(long.values):,}: {long.place(len(short.values))} has no partner. "
        "Give one line for each item, in the same order."
    )
