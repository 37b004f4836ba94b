"""A user's own tables, read into the frames that the analyses take."""

from os import PathLike
from pathlib import Path
from typing import TypeVar

from sigaudit.corpus.dataset.dataset import Dataset

T = TypeVar("T")


def dataset_if_folder(source: T) -> T | Dataset:
    """An audit's folder as its corrected dataset, and a file, a DataFrame or a dataset as it is."""
    if isinstance(source, str | PathLike) and (folder := Path(source).expanduser()).is_dir():
        return Dataset.from_folders([folder])
    return source
