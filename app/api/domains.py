"""`sigaudit.analyse_domains`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from sigaudit.analysis.domains.options import DomainOptions, study_dataset
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.analysis.results import DEFAULT_SEED
from sigaudit.api.loading import load
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.registry.metrics import find_metrics
from sigaudit.corpus.user_csv import as_sheet
from sigaudit.inputs.domains.rows import EXPECTED
from sigaudit.inputs.domains.study import study_table


def analyse_domains(
    source: str | PathLike[str] | pd.DataFrame | Dataset,
    *,
    pairs: Sequence[str | tuple[str, str]] = (),
    systems: tuple[str, str] | None = None,
    margin: float | None = None,
    lower_is_better: Sequence[str] = (),
    seed: int = DEFAULT_SEED,
) -> DomainResults:
    """How much of a score, and of a gain, survives out of domain.

    `source` is an audit's folder or dataset, or a CSV file or DataFrame with the columns system, dataset,
    domain (in or out), metric and score, and optionally n, paper_id and role (proposed or baseline).
    `pairs` names the data sets to set side by side, each as "IN:OUT" or a tuple. `systems` names two to
    compare across data sets, and `margin`, in the unit of their scores, tests them for equivalence.
    `lower_is_better` names metrics that sigaudit does not already know as such.
    """
    request = DomainOptions(
        pairs=[pairs] if isinstance(pairs, str) else pairs,
        systems=systems,
        margin=margin,
        lower_is_better=[lower_is_better] if isinstance(lower_is_better, str) else lower_is_better,
        seed=seed,
    )
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        source = load(path) if path.is_dir() else path
    if isinstance(source, Dataset):
        return study_dataset(source, request)
    return study_table(as_sheet(source, EXPECTED), request, _recognise)


def _recognise(name: str) -> tuple[str | None, bool | None]:
    """A name such as "accuracy loss", in which metrics disagree, counts as unknown."""
    spellings = (name, name.upper(), name.replace("_", " "), name.upper().replace("_", " "))
    found = next(filter(None, (find_metrics(spelling, in_label=True) for spelling in spellings)), [])
    traits = {(metric.family, metric.higher_is_better) for metric, _, _ in found}
    return traits.pop() if len(traits) == 1 else (None, None)
