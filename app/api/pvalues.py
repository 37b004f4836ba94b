"""`sigaudit.analyse_pvalues`."""

from os import PathLike

import pandas as pd

from sigaudit.analysis.selection.audit import analyse_groups, audit_selection
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import DEFAULT_SEED, check_seed
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs import dataset_if_folder
from sigaudit.inputs.pvalues import EXPECTED, MOST_RESULTS, read_reported
from sigaudit.run.progress import Display


def analyse_pvalues(
    source: str | PathLike[str] | pd.DataFrame | pd.Series | Dataset,
    *,
    by: str | None = None,
    column: str | None = None,
    seed: int = DEFAULT_SEED,
    progress: bool = False,
) -> SelectionResult:
    """Test many papers' results for selective reporting.

    Args:
        source: An audit's folder or dataset, a Series of p-values, or a table (a file or DataFrame) with
            `p` (numbers, or text such as "<.05"), `z`, `estimate` and `se`, or `statistic` (such as
            "t(28)=2.1"), and optionally `paper_id` and `operator`. Only an audit gives `gain_patterns`.
        by: A column, each of whose values gets its own verdict in `groups`.
        column: The heading of the p-values, if it is not p.
        seed: For resampling.
        progress: Show a bar on standard error, if that is a terminal.

    >>> import sigaudit
    >>> print(sigaudit.analyse_pvalues("sigaudit-demo").groups[0].verdict)
    evidence
    """
    check_seed(seed)
    source, display = dataset_if_folder(source), Display(shown=progress)
    if isinstance(source, Dataset):
        if column is not None:
            raise InputError("--column chooses a column of a table. Leave it out for an audit's folder.")
        with display.bars:
            return audit_selection(source, seed, by=by, track=display.track)
    if isinstance(source, pd.Series):
        source = source.to_frame(column or "p")
    table = read_user_table(source, (*EXPECTED, *filter(None, [column, by])), MOST_RESULTS)
    reported = read_reported(table, column=column, by=by)
    with display.bars:
        return SelectionResult(groups=analyse_groups(reported, seed, display.track), by=by)
