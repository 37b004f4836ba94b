"""`sigaudit.load`."""

from os import PathLike
from pathlib import Path

from sigaudit.corpus.dataset.dataset import Dataset


def load(folder: str | PathLike[str], *more: str | PathLike[str], corrected: bool = True) -> Dataset:
    """Open the dataset that `extract` or `audit` wrote to a folder. Its tables are DataFrames.

    Several folders are pooled, and a file that is in more than one counts once. Each folder's
    corrections.csv is applied, unless `corrected` is false.
    """
    folders = {Path(one).expanduser().resolve(): Path(one).expanduser() for one in (folder, *more)}
    return Dataset.from_folders(list(folders.values()), corrected=corrected)
