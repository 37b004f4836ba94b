"""Paired tests and the null CDF from per-item outputs."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from sigaudit.analysis.paired import metrics
from sigaudit.analysis.paired.compare import compare
from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.paired.options import Options
from sigaudit.analysis.paired.results import SystemComparison
from sigaudit.analysis.results import DEFAULT_SEED
from sigaudit.analysis.stats.multiplicity import correction_named
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import as_sheet
from sigaudit.inputs.outputs.lines import check_filled, groups_in, read_clusters, read_lines
from sigaudit.inputs.outputs.runs import Run, aligned, check_length, gather_runs, line_up, names_of
from sigaudit.inputs.outputs.score_tables import ITEM, SCORE, SYSTEM, predictions_in, runs_in_sheets

File = str | PathLike[str]
Table: TypeAlias = File | pd.DataFrame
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

    `source` is one or more tables of per-item scores, wide or long; or, with `reference` and `metric`
    (bleu, chrf, accuracy or f1), one text file for each system. `test` is bootstrap, randomization, mcnemar,
    mid-p or z; by default, an exact one where there is one. With `sides=1`, each system is tested for a gain
    over those named before it, or over `baseline`. `correction` is holm, bh or bonferroni. `cluster` is a
    column, or a file with a label for each item. `groups` gives each system's group.
    """
    method = correction_named(correction) if correction else None
    options = Options(
        test=test, sides=sides, baseline=baseline, correction=method, resamples=resamples, seed=seed
    )
    references = [] if reference is None else _several(reference)
    metric = _checked_metric(metric, references, tokenize, positive)
    cluster_file = Path(cluster) if cluster is not None and Path(cluster).is_file() else None
    column = str(cluster) if cluster is not None and cluster_file is None else None
    runs, gold, notes = _read(_opened(_several(source), references), references, column)
    test_sets = line_up(gather_runs(runs))
    systems = list(dict.fromkeys(run.system for run in test_sets[0]))
    group_of = _groups(groups, systems)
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
            _clusters(runs[0], cluster_file),
            lower_is_better=lower_is_better,
        )
        for runs, each in zip(test_sets, measured, strict=True)
    }
    return compare(designs, systems, group_of, options, notes)


def _several(given: Table | Iterable[Table]) -> list[Table]:
    if isinstance(given, Mapping):
        raise InputError("A dict cannot be read as a table. Give a path or a DataFrame.")
    tables = [given] if isinstance(given, str | PathLike | pd.DataFrame) else given
    return [each if isinstance(each, pd.DataFrame) else Path(each).expanduser() for each in tables]


def _opened(sources: Sequence[Table], references: Sequence[Table]) -> list[Table]:
    """A folder stands for its files, apart from hidden ones and the references."""
    passed_over = {Path(each).resolve() for each in references}
    opened: list[Table] = []
    for each in sources:
        if isinstance(each, pd.DataFrame) or not Path(each).is_dir():
            opened.append(each)
            continue
        files = (path for path in sorted(Path(each).iterdir()) if path.is_file())
        opened += [
            path for path in files if not path.name.startswith(".") and path.resolve() not in passed_over
        ]
    return opened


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


def _read(
    sources: Sequence[Table], references: Sequence[Table], cluster: str | None
) -> tuple[list[Run], list[Run], list[str]]:
    """The systems' runs, the references, and notes for the user."""
    paths = [
        Path(f"table {i + 1}" if isinstance(each, pd.DataFrame) else each) for i, each in enumerate(sources)
    ]
    if not references:
        return _read_scores(sources, paths, cluster)
    if len(sources) == len(references) == 1 and not _are_text(paths) and not Path(references[0]).exists():
        sheet = as_sheet(sources[0], [str(references[0])])
        runs, answers = predictions_in(sheet, str(references[0]), cluster)
        return runs, [answers], list(sheet.notes)
    if cluster:
        raise InputError(
            f"{cluster} does not exist. For outputs, --cluster is a file with a label for each item."
        )
    gold = [read_lines(Path(each), "the reference") for each in references]
    size = len(gold[0].values)
    return [read_lines(path, name, size) for path, name in zip(paths, names_of(paths), strict=True)], gold, []


def _read_scores(
    sources: Sequence[Table], paths: Sequence[Path], cluster: str | None
) -> tuple[list[Run], list[Run], list[str]]:
    try:
        sheets = [as_sheet(each, (*ITEM, *SYSTEM, *SCORE)) for each in sources]
        runs, notes = runs_in_sheets(sheets, names_of(paths), cluster)
    except InputError as error:
        if _are_text(paths) and "--reference" not in str(error):
            raise InputError(f"{error} If these are outputs, add --reference FILE and --metric.") from None
        raise
    return runs, [], notes


def _are_text(paths: Sequence[Path]) -> bool:
    return all(path.is_file() and path.suffix.lower() not in (".csv", ".tsv") for path in paths)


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


def _clusters(first: Run, file: Path | None) -> np.ndarray | None:
    labels = first.clusters
    if file is not None:
        labels = aligned(read_clusters(file), first).values
    if labels is not None and len(set(labels)) < 2:
        raise InputError(f"All items of {first.source} are in one cluster. A test needs at least two.")
    return labels


def _groups(groups: Table | Mapping[str, str] | None, systems: Sequence[str]) -> Mapping[str, str]:
    if groups is None or isinstance(groups, Mapping):
        return groups or {}
    return groups_in(as_sheet(groups, ("system", "group")), systems)
