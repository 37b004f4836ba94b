"""`sigaudit.analyse_pvalues`."""

from os import PathLike
from pathlib import Path

import pandas as pd

from sigaudit.analysis.results import DEFAULT_SEED
from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.groups import analyse_groups
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.api.loading import load
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import as_sheet
from sigaudit.inputs.pvalues import EXPECTED, read_reported


def analyse_pvalues(
    source: str | PathLike[str] | pd.DataFrame | pd.Series | Dataset,
    *,
    by: str | None = None,
    column: str | None = None,
    seed: int = DEFAULT_SEED,
) -> SelectionResult:
    """Test many papers' results for selective reporting.

    `source` is an audit's folder or dataset, or a CSV file or DataFrame with one of: `p` (numbers, or
    text such as "<.05"), `z`, `estimate` and `se`, or `statistic` (such as "t(28)=2.1"). `paper_id` and
    `operator` are optional. `column` names the p-values if they have another heading, and `by` gives
    each value of a column its own verdict in `groups`. An audit also has `gain_patterns`. A Series is
    taken as the column `p`.
    """
    if seed < 0:
        raise InputError(f"The seed is {seed}. Choose 0 or more.")
    if isinstance(source, str | PathLike):
        source = Path(source).expanduser()
        if source.is_dir():
            source = load(source)
    if isinstance(source, Dataset):
        if column is not None:
            raise InputError("--column chooses a column of a CSV file. Leave it out for an audit's folder.")
        return audit_selection(source, seed, by=by)
    if isinstance(source, pd.Series):
        source = source.to_frame(column or "p")
    sheet = as_sheet(source, (*EXPECTED, *filter(None, [column, by])))
    return SelectionResult(groups=analyse_groups(read_reported(sheet, column=column, by=by), seed), by=by)
