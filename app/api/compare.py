"""Paired tests and the null CDF from per-item outputs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from sigaudit.analysis.paired import metrics
from sigaudit.analysis.paired.compare import Options, compare
from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.paired.results import SystemComparison
from sigaudit.analysis.progress import Track
from sigaudit.analysis.stats.multiplicity import correction_named
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.text import some_of
from sigaudit.inputs.outputs.files import File, Table, read_outputs, read_scores, several
from sigaudit.inputs.outputs.labels import check_answered, check_filled, read_clusters, read_groups
from sigaudit.inputs.outputs.runs import Run, gather_runs, in_one_order, line_up, without_copies
from sigaudit.inputs.outputs.whole_sets import is_lower_better, pooled_groups
from sigaudit.run.progress import Display

_TOKENIZERS = ("13a", "intl", "char", "zh", "none")  # those that need no download or extra package


def compare_systems(
    source: Table | Iterable[Table],
    *,
    reference: File | Iterable[File] | None = None,
    metric: str | None = None,
    test: str | None = None,
    sides: int = 2,
    baseline: str | None = None,
    correction: str | None = None,
    cluster: File | None = None,
    groups: Table | Mapping[str, str] | None = None,
    lower_is_better: bool | None = None,
    tokenize: str | None = None,
    positive: str | None = None,
    resamples: int = 10_000,
    seed: int = DEFAULT_SEED,
    progress: bool = False,
) -> SystemComparison:
    """Test every pair of systems on the same items, and fit the test set's null CDF.

    Args:
        source: Tables of per-item scores, wide or long; logs of lm-evaluation-harness, Inspect or
            lighteval; or, with `reference`, each system's file of outputs.
        reference: Files of right outputs, as lines or tables, or the column that holds them.
        metric: With `reference`: bleu, chrf, accuracy or f1. Without it: which logged score or column to use.
        test: bootstrap, randomization, mcnemar, mid-p or z. By default, an exact test where there is one.
        sides: With 1, each system is tested for a gain over those named before it, or over `baseline`.
        baseline: List only the gains over this system.
        correction: holm, bh or bonferroni.
        cluster: A column, or a file with a label for each item. Whole clusters are then resampled.
        groups: Each system's group, as a mapping or a table with the columns system and group.
        lower_is_better: The scores are losses. By default, the log or the metric's name tells.
        tokenize: For BLEU: 13a, intl, char, zh or none. By default, the one for the reference's script.
        positive: For f1: the class to score, in place of macro-F1.
        resamples, seed: For the bootstrap and randomization.
        progress: Show bars on standard error, if that is a terminal.

    >>> import pandas as pd, sigaudit
    >>> right = pd.DataFrame({"old": [1] * 70 + [0] * 30, "new": [1] * 78 + [0] * 22})
    >>> sigaudit.compare_systems(right).pairs["p"].round(4).tolist()
    [0.0078]
    """
    method = correction_named(correction) if correction else None
    options = Options(
        test=test, sides=sides, baseline=baseline, correction=method, resamples=resamples, seed=seed
    )
    references = [] if reference is None else list(map(Path, several(reference)))
    metric = _checked_metric(metric, references, tokenize, positive)
    cluster_file = Path(cluster) if cluster is not None and Path(cluster).is_file() else None
    column = str(cluster) if cluster is not None and cluster_file is None else None
    display = Display(shown=progress)
    with display.bars:
        if references:
            runs, gold, notes = read_outputs(several(source), references, column)
        else:
            gold, (runs, notes) = [], read_scores(several(source), column, metric, display.track)
        test_sets = line_up(gather_runs(runs), notes)
        systems = {name: code for code, name in enumerate(dict.fromkeys(run.system for run in test_sets[0]))}
        group_of = read_groups(groups, list(systems))
        if groups is not None and (loners := [system for system in systems if not group_of.get(system)]):
            notes.append(
                f"{len(loners)} of the systems have no group, such as {loners[0]!r}; they match no other."
            )
        if references:
            runs, gold = _with_references(test_sets[0], gold, notes, one=not references[0].exists())
            test_sets = [runs]
        test_sets = [_clustered(runs, read_clusters([*runs, *gold], cluster_file)) for runs in test_sets]
        pooled = pooled_groups(test_sets, notes)
        test_sets = [*pooled, *test_sets]
        lower = _directions(test_sets, lower_is_better, notes)
        if references:
            measured = [_measure_outputs(str(metric), runs, gold, tokenize, positive, display.track)]
        else:
            measured = _measure_scores(test_sets, lower)
        designs = {
            runs[0].test_set: Design(
                each,
                [systems[run.system] for run in runs],
                runs[0].clusters,
                lower_is_better=is_lower,
                track=display.track,
            )
            for runs, each, is_lower in zip(test_sets, measured, lower, strict=True)
        }
        pooled_names = [str(runs[0].test_set) for runs in pooled]
        return compare(designs, list(systems), group_of, options, notes, pooled_names)


def _clustered(runs: Sequence[Run], clusters: np.ndarray | None) -> list[Run]:
    return [replace(run, clusters=clusters) for run in runs]


def _directions(test_sets: Sequence[Sequence[Run]], asked: bool | None, notes: list[str]) -> list[bool]:
    """For each test set, whether lower scores are better."""
    lower = [is_lower_better(runs) if asked is None else asked for runs in test_sets]
    if any(lower):
        names = [str(runs[0].test_set) for runs, is_lower in zip(test_sets, lower, strict=True) if is_lower]
        where = "" if all(lower) else f" on {some_of(names)}"
        cure = " If they are not, add --higher-is-better." * (asked is None)
        notes.append(f"Lower scores are better{where}, so a gain is a fall.{cure}")
    return lower


def _checked_metric(
    metric: str | None, references: Sequence[Table], tokenize: str | None, positive: str | None
) -> str | None:
    metric = (metric.lower() if references else metric) if metric else None
    faults = {
        f"There is no metric named {metric!r}. Choose from {', '.join(metrics.METRICS)}.": (
            references and metric not in (None, *metrics.METRICS)
        ),
        f"--reference needs --metric: {', '.join(metrics.METRICS)}.": references and not metric,
        "--tokenize and --positive apply only to outputs. Add --reference FILE, or leave them out.": (
            (tokenize or positive) and not references
        ),
        "F1 takes one reference. Leave the others out.": metric == "f1" and len(references) > 1,
        "--positive applies only to --metric f1. Leave it out.": positive is not None and metric != "f1",
        f"--tokenize applies only to --metric bleu, and is one of {', '.join(_TOKENIZERS)}.": (
            tokenize is not None and (metric != "bleu" or tokenize not in _TOKENIZERS)
        ),
    }
    if fault := next((message for message, holds in faults.items() if holds), None):
        raise InputError(fault)
    return metric


def _measure_scores(test_sets: Sequence[Sequence[Run]], lower: Sequence[bool]) -> list[metrics.Measured]:
    """Measure all test sets in one unit, even if the scores on one happen to be all 0 or 1."""
    binary = all(((run.values == 0) | (run.values == 1)).all() for runs in test_sets for run in runs)
    name = "mean score" if any(lower) else None  # a share of faults is no accuracy
    return [metrics.from_scores([run.values for run in runs], binary=binary, name=name) for runs in test_sets]


def _with_references(
    runs: Sequence[Run], gold: Sequence[Run], notes: list[str], *, one: bool
) -> tuple[list[Run], list[Run]]:
    """Put runs and references in one order. With `one`, the references are copies that must agree."""
    lined = in_one_order([*without_copies(gold, notes), *runs], notes)
    runs, gold = lined[len(gold) :], lined[: len(gold)]
    for copy in gold[1:] if one else ():
        if len(differing := np.flatnonzero(copy.values != gold[0].values)):
            row = int(differing[0])
            raise InputError(
                f"{copy.place(row)} has another right answer than {gold[0].place(row)}. "
                "Give the files the same items, with an id for each."
            )
    return runs, gold[:1] if one else gold


def _measure_outputs(
    metric: str,
    runs: Sequence[Run],
    gold: Sequence[Run],
    tokenize: str | None,
    positive: str | None,
    track: Track,
) -> metrics.Measured:
    if metric in ("accuracy", "f1"):
        for run in (*runs, *gold):
            check_filled(run)
        for run in gold:
            check_answered(run)
    outputs, references = ([run.values for run in each] for each in (runs, gold))
    names = [run.label for run in runs]
    return metrics.from_outputs(
        metric, outputs, references, names=names, tokenize=tokenize, positive=positive, track=track
    )
