"""What holds for a test set as a whole: which way is better, and the groups in which it is pooled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv.reader import unpacked_name
from sigaudit.inputs.direction import higher_is_better, names_a_fault, words_in
from sigaudit.inputs.outputs.runs import Run

_SAY_WHICH = "Say which with --lower-is-better or --higher-is-better."


def is_lower_better(runs: Sequence[Run]) -> bool:
    """Whether lower scores are better: as the logs state, or else by the metric's or column's name."""
    first = runs[0]
    stated = {run.higher_is_better for run in runs} - {None}
    if len(stated) > 1:
        raise InputError(
            f"The logs of {first.test_set} disagree on which way {first.metric} is better. {_SAY_WHICH}"
        )
    if stated:
        return not stated.pop()
    headings = list(dict.fromkeys(run.metric or "" for run in runs))
    directions = [higher_is_better(heading) for heading in headings]
    if len(headings) == 1 and directions[0] is not None:
        return not directions[0]
    if len(headings) == 1 and names_a_fault(headings[0]):
        raise InputError(f"{first.source}: {headings[0]!r} may be better high or low. {_SAY_WHICH}")
    # Other headings name systems, and perhaps the metric too: old_wer and new_wer, or old and new in wer.csv.
    hints = [word for word in words_in(headings[0]) if all(word in words_in(each) for each in headings)]
    if len({run.source for run in runs}) == 1 and not any(map(higher_is_better, hints)):
        hints = words_in(unpacked_name(Path(first.source)).stem)[-1:] + hints
    is_lower = higher_is_better(" ".join(hints)) is False
    # Yet focal_loss and dice_loss may be systems, with any score; and so may MAE and Cost.
    if (is_lower and {"loss", "losses"} & set(hints)) or (not is_lower and set(directions) == {False}):
        raise InputError(
            f"{first.source}: the scores may be losses, or named after what was trained. {_SAY_WHICH}"
        )
    return is_lower


def pooled_groups(test_sets: Sequence[Sequence[Run]], notes: list[str]) -> list[list[Run]]:
    """For each group of test sets, such as MMLU's subjects, runs over the items of them all."""
    groups: dict[str, list[Sequence[Run]]] = defaultdict(list)
    for runs in test_sets:
        for group in runs[0].groups:
            groups[group].append(runs)
    taken = {runs[0].test_set for runs in test_sets}
    pooled = []
    for group, members in groups.items():
        if len(members) < 2:
            continue
        name = f"{group} (pooled)" if group in taken else group
        kinds = {
            (runs[0].metric, runs[0].higher_is_better, *sorted(run.label for run in runs)) for runs in members
        }
        if len(kinds) > 1:
            notes.append(f"{group} is not pooled, as its tasks differ in their metrics or seeds.")
            continue
        by_label = [{run.label: run for run in runs} for runs in members]
        pooled.append([_pooled(name, [each[label] for each in by_label]) for label in by_label[0]])
        notes.append(
            f"{name} pools the items of {count(len(members), 'task')}, and each item weighs the same."
        )
    return pooled


def _pooled(name: str, parts: Sequence[Run]) -> Run:
    """Join one system's runs on several tasks. Clusters keep their labels, as they may span tasks."""
    clusters = [part.clusters for part in parts if part.clusters is not None]
    return replace(
        parts[0],
        test_set=name,
        items=None,
        values=np.concatenate([part.values for part in parts]),
        clusters=np.concatenate(clusters) if clusters else None,
    )
