"""`sigaudit.analyse_domains`."""

from collections.abc import Sequence
from os import PathLike

import pandas as pd

from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.options import DomainOptions
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs import dataset_if_folder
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
    """Measure how much of a score, and of a gain, survives out of domain.

    Args:
        source: An audit's folder or dataset, or a table (a file or DataFrame) with the columns system,
            dataset, domain (in or out), metric and score, and optionally n, paper_id and role.
        pairs: The data sets to set side by side, each as "IN:OUT" or a tuple.
        systems: Two systems to compare across data sets.
        margin: Test the two for equivalence within this, in the unit of their scores.
        lower_is_better: Metrics that sigaudit does not already know as such.
        seed: For the bootstrap.

    >>> import sigaudit
    >>> sigaudit.analyse_domains("sigaudit-demo").basis.papers
    9
    """
    request = DomainOptions(
        pairs=[pairs] if isinstance(pairs, str) else pairs,
        systems=systems,
        margin=margin,
        lower_is_better=[lower_is_better] if isinstance(lower_is_better, str) else lower_is_better,
        seed=seed,
    )
    source = dataset_if_folder(source)
    if isinstance(source, Dataset):
        return audit_domains(source, request)
    return study_table(read_user_table(source, EXPECTED), request)
