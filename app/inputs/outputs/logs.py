"""Evaluation logs as runs: a model is a system, a task is a test set, and items are joined on their ids."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import count, name_key
from sigaudit.inputs.outputs.log_formats import Log
from sigaudit.inputs.outputs.runs import Run, names_of


def runs_in_logs(logs: Sequence[Log], metric: str | None) -> tuple[list[Run], list[str]]:
    """The runs on the tasks and items that all models have, and notes on whatever was left out or chosen."""
    notes = [f"{log.path} is left out, as its run did not finish." for log in logs if not log.finished]
    tasks = _by_task([log for log in logs if log.finished], notes)
    models = list(dict.fromkeys(model for logs_of in tasks.values() for model in logs_of))
    if len(models) < 2:
        found = f"only {models[0]!r}" if models else "none"
        raise InputError(
            " ".join(
                [f"A comparison needs the logs of two models, but there is {found}. Add another.", *notes]
            )
        )
    runs, chosen, lacking = list[Run](), defaultdict[str, list[str]](list), list[str]()
    for task, logs_of in tasks.items():
        shown = task or "the task"
        if absent := [model for model in models if model not in logs_of]:
            lacking.append(f"{absent[0]!r} has no log of {shown}.")
        elif name := _choose(offered := _shared_metrics(list(logs_of.values())), metric):
            others = "; ".join(other for other in offered if other != name)
            chosen[name + (f" (--metric can choose {others})" if others else "")].append(shown)
            runs += _joined({model: logs_of[model] for model in models}, task, name, notes)
        else:
            has = f"only {'; '.join(offered)}. Choose with --metric" if offered else "no number for each item"
            lacking.append(f"The logs of {shown} share {has}.")
    if not runs:
        raise InputError(f"The logs have no task and metric in common. {' '.join(lacking[:3])}")
    if lacking:
        notes.append(f"Left out {count(len(lacking), 'task')}. {' '.join(lacking[:3])}")
    for name, names in chosen.items():
        notes.append(
            f"The score is {name} for {', '.join(names) if len(names) < 4 else count(len(names), 'task')}."
        )
    return runs, notes


def _by_task(logs: Sequence[Log], notes: list[str]) -> dict[str | None, dict[str, Log]]:
    """Each model's latest log of each task. If there is no other model, each log is a system."""
    known = {log.task for log in logs if log.task}
    only_task = known.pop() if len(known) == 1 else None  # a renamed log no longer tells its own
    names = names_of([log.path for log in logs])
    logs = [
        replace(log, model=log.model or name, task=log.task or only_task)
        for log, name in zip(logs, names, strict=True)
    ]
    repeats: dict[tuple[str | None, str], list[Log]] = defaultdict(list)
    for log in logs:
        repeats[log.task, str(log.model)].append(log)
    one_model = len({log.model for log in logs}) == 1
    tasks: dict[str | None, dict[str, Log]] = defaultdict(dict)
    for (task, model), found in repeats.items():
        found.sort(key=lambda log: (log.date, log.path.name))
        if one_model and len(found) > 1:
            tasks[task] |= {f"{model} ({number})": log for number, log in enumerate(found, start=1)}
            notes.append(f"Each log of {model} is a system, numbered from the earliest.")
        else:
            tasks[task][model] = found[-1]
            notes += [f"{log.path} is left out for the later {found[-1].path.name}." for log in found[:-1]]
    return tasks


def _shared_metrics(logs: Sequence[Log]) -> list[str]:
    """In the order logged, but right-or-wrong ones first: some tasks list a log-likelihood before them."""
    shared = [name for name in logs[0].scores if all(name in log.scores for log in logs)]

    def is_graded(name: str) -> bool:
        return any(
            value not in (0, 1) for log in logs for each in log.scores[name].values() for value in each
        )

    return sorted(shared, key=is_graded)


def _choose(offered: Sequence[str], metric: str | None) -> str | None:
    """A metric by its whole name, or by either side of the comma."""
    if metric is None:
        return next(iter(offered), None)
    key = name_key(metric.removesuffix(",none"))
    whole = (name for name in offered if name_key(name) == key)
    return next(whole, None) or next(
        (name for name in offered if key in map(name_key, name.split(","))), None
    )


def _joined(logs: dict[str, Log], task: str | None, metric: str, notes: list[str]) -> list[Run]:
    first, *others = each = list(logs.values())
    # Sorted, as samples are logged in the order in which they finish.
    items = sorted(set(first.scores[metric]).intersection(*(log.scores[metric] for log in others)))
    where = f" of {task}" if task else ""
    if len(items) < 2:
        raise InputError(
            f"The logs{where} share fewer than two scored ids. Run all models on the same samples."
        )
    if lost := len(set().union(*(log.contents for log in each))) - len(items):
        fewest = min(each, key=lambda log: len(log.scores[metric]))
        notes.append(
            f"Left out {count(lost, 'item')}{where} that not every model has a score for; {fewest.path} "
            "has the fewest. If errors caused that, the items that remain may be the easier ones."
        )
    if changed := sum(len({log.contents[item] for log in each} - {""}) > 1 for item in items):
        notes.append(
            f"For {count(changed, 'id')}{where}, the question or its answer differs between the logs. "
            "Check that all models ran on the same data, in the same order."
        )
    if any(len(epochs) > 1 for log in each for epochs in log.scores[metric].values()):
        notes.append("An item's score is its mean over the epochs.")
    ids = np.array(items, dtype=object)
    return [
        Run(
            system=model,
            test_set=task,
            items=ids,
            values=np.array([fmean(log.scores[metric][item]) for item in items]),
            source=str(log.path),
            place=lambda row, log=log: f"{log.path}, id {items[row]}",  # type: ignore[misc]
        )
        for model, log in logs.items()
    ]
