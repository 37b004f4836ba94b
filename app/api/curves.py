"""Null CDFs from reported gains and p-values."""

from os import PathLike
from pathlib import Path

import pandas as pd

from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.curves.fit import fit_claims
from sigaudit.analysis.curves.results import CurvesAudit
from sigaudit.api.loading import load
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import as_sheet
from sigaudit.inputs.curves import EXPECTED, from_sheet


def fit_curves(
    source: Dataset | pd.DataFrame | str | PathLike[str], *, sides: int | None = None
) -> CurvesAudit:
    """Fit a null CDF for each test set and metric, and list the claims that lie far off theirs.

    `source` is an audit's folder or dataset, or a CSV file or DataFrame with `gain` and `p`, and optionally
    `dataset`, `metric`, `unit`, `paper_id`, `sides` and `same_group`. `sides` (1 or 2) applies to the claims
    that do not state their own; without it, both readings are fitted.
    """
    if sides not in (None, 1, 2):
        raise InputError(f"sides is {sides!r}. Give 1 or 2, or leave it out to see both.")
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        source = load(path) if path.is_dir() else path
    if isinstance(source, Dataset):
        return audit_curves(source, sides=sides)
    sheet = as_sheet(source, EXPECTED)
    return fit_claims(*from_sheet(sheet, sides), notes=sheet.notes)
