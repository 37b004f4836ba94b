"""Paired tests and the null CDF from per-item outputs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sigaudit.analysis.paired import metrics
from sigaudit.analysis.paired.compare import Options, compare
from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.paired.results import SystemComparison
from sigaudit.analysis.results import DEFAULT_SEED
from sigaudit.analysis.stats.multiplicity import correction_named
from sigaudit.corpus.errors import InputError
from sigaudit.inputs.outputs.files import (
    File,
    Table,
    check_filled,
    read_clusters,
    read_groups,
    read_runs,
    several,
)
from sigaudit.inputs.outputs.runs import Run, check_length, gather_runs, line_up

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
    lower_is_better: bool = False,
    tokenize: str | None = None,
    positive: str | None = None,
    resamples: int = 10_000,
    seed: int = DEFAULT_SEED,
) -> SystemComparison:
    """Test every pair of systems on the same items, and fit the test set's null CDF.

    Args:
        source: Tables of per-item scores, wide or long; or, with `reference`, each system's file of outputs.
        reference: Files of right outputs, one on each line, or the table's column that holds them.
        metric: With `reference`: bleu, chrf, accuracy or f1.
        test: bootstrap, randomization, mcnemar, mid-p or z. By default, an exact test where there is one.
        sides: With 1, each system is tested for a gain over those named before it, or over `baseline`.
        baseline: List only the gains over this system.
        correction: holm, bh or bonferroni.
        cluster: A column, or a file with a label for each item. Whole clusters are then resampled.
        groups: Each system's group, as a mapping or a table with the columns system and group.
        lower_is_better: The scores are losses.
        tokenize: For BLEU: 13a (the default), intl, char, zh or none.
        positive: For f1: the class to score, in place of macro-F1.
        resamples, seed: For the bootstrap and randomization.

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
    runs, gold, notes = read_runs(several(source), references, column)
    test_sets = line_up(gather_runs(runs))
    systems = list(dict.fromkeys(run.system for run in test_sets[0]))
    group_of = read_groups(groups, systems)
    if groups is not None and (loners := [system for system in systems if not group_of.get(system)]):
        notes.append(
            f"{len(loners)} of the systems have no group, such as {loners[0]!r}; they match no other."
        )
    if metric is None:
        measured = _measure_scores(test_sets)
    else:
        measured = [_measure_outputs(metric, test_sets[0], gold, tokenize, positive)]
    designs = {
        runs[0].test_set: Design(
            each,
            [systems.index(run.system) for run in runs],
            read_clusters(runs[0], cluster_file),
            lower_is_better=lower_is_better,
        )
        for runs, each in zip(test_sets, measured, strict=True)
    }
    return compare(designs, systems, group_of, options, notes)


def _checked_metric(
    metric: str | None, references: Sequence[Table], tokenize: str | None, positive: str | None
) -> str | None:
    metric = metric.lower() if metric else None
    faults = {
        f"There is no metric named {metric!r}. Choose from {', '.join(metrics.METRICS)}.": (
            metric not in (None, *metrics.METRICS)
        ),
        f"--reference needs --metric: {', '.join(metrics.METRICS)}.": references and not metric,
        "--metric scores outputs against --reference FILE. For per-item scores, leave it out.": (
            metric and not references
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


def _measure_scores(test_sets: Sequence[Sequence[Run]]) -> list[metrics.Measured]:
    """One unit for all test sets, even if the scores on one of them happen to be all 0 or 1."""
    binary = all(((run.values == 0) | (run.values == 1)).all() for runs in test_sets for run in runs)
    return [metrics.from_scores([run.values for run in runs], binary=binary) for runs in test_sets]


def _measure_outputs(
    metric: str, runs: Sequence[Run], gold: Sequence[Run], tokenize: str | None, positive: str | None
) -> metrics.Measured:
    for run in (*runs, *gold):
        check_length(run, gold[0])
        if metric in ("accuracy", "f1"):
            check_filled(run)
    outputs, references = ([run.values for run in each] for each in (runs, gold))
    return metrics.from_outputs(metric, outputs, references, tokenize=tokenize, positive=positive)
