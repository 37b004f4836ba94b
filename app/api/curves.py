"""Null CDFs from reported gains and p-values."""

from os import PathLike

import pandas as pd

from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.curves.fit import fit_claims
from sigaudit.analysis.curves.results import CurvesAudit
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs import dataset_if_folder
from sigaudit.inputs.curves import EXPECTED, read_claims
from sigaudit.inputs.totals import without_totals


def fit_curves(
    source: Dataset | pd.DataFrame | str | PathLike[str], *, sides: int | None = None
) -> CurvesAudit:
    """Fit a null CDF for each test set and metric, and list the claims that lie far off theirs.

    Args:
        source: An audit's folder or dataset, or a table (a file or DataFrame) with `gain` and `p`, and
            optionally `dataset`, `metric`, `unit`, `paper_id`, `sides` and `same_group`.
        sides: 1 or 2, for the claims that do not state their own. Without it, both readings are fitted.

    >>> import sigaudit
    >>> [finding.paper_id for finding in sigaudit.fit_curves("sigaudit-demo").findings]
    ['plover']
    """
    if sides not in (None, 1, 2):
        raise InputError(f"sides is {sides!r}. Give 1 or 2, or leave it out to see both.")
    source = dataset_if_folder(source)
    if isinstance(source, Dataset):
        return audit_curves(source, sides=sides)
    table = read_user_table(source, EXPECTED)
    table = without_totals(table, [table.require("gain")], table.find("paper_id", "paper"))
    return fit_claims(*read_claims(table, sides), notes=table.notes)
