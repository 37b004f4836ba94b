"""`sigaudit.extract_papers` and `sigaudit.load`."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.sources.entries import Source
from sigaudit.extract.settings import Reader
from sigaudit.run.options import RunOptions

if TYPE_CHECKING:
    import pandas as pd


class ExtractionOptions(TypedDict, total=False):
    """The options that `extract_papers` and `audit` share. RunOptions has their defaults and checks."""

    jobs: int | None
    cache: bool
    csv: bool
    reader: Reader
    catalogue: str | PathLike[str] | None
    limit: int | None
    sample: int | None
    refresh: bool
    timeout: float
    max_memory: int
    max_size: int
    max_pages: int
    scheduler: str | None
    progress: bool


class JudgedDataset(Dataset):
    """A dataset that also gives the answers on its gains."""

    @cached_property
    def gains(self) -> "pd.DataFrame":
        """The rows of gains.csv: one for each main comparison. No file is written."""
        from sigaudit.analysis.gains.table import main_gains  # late, because it is slow to import

        return main_gains(self)

    @cached_property
    def rankings(self) -> "pd.DataFrame":
        """The rows of rankings.csv: the first two of each contest in a table that proposes no system."""
        from sigaudit.analysis.gains.rankings import ranking_table

        return ranking_table(self)


def extract_papers(
    sources: Source | Iterable[Source],
    out: str | PathLike[str],
    *,
    seed: int = DEFAULT_SEED,
    **options: Unpack[ExtractionOptions],
) -> Dataset:
    """Read papers, write their dataset to `out`/dataset, and return it with any corrections applied.

    A paper that cannot be read raises nothing: its row in `papers` has a status and a reason. Only if
    none can be read, and `out` has a dataset with papers that were, is that kept and an error raised.

    Args:
        sources: PDF, LaTeX, JATS or .txt files, folders, zips, lists, URLs, or names such as "acl:P17-1".
        out: The folder to write to.
        seed: For `sample`.

    The `options` are:
        jobs: Papers to read at once. By default, one for each core.
        cache: Reuse the records of papers that were read before. On by default.
        csv: Also write each table as CSV.
        reader: The PDF library: pdfium (the default), or pdfplumber, which is much slower.
        catalogue: A table of your field's benchmarks and their sizes.
        limit, sample: Take the first so many papers, or so many at random.
        refresh: Ask again for listings, and for papers that were missing.
        timeout, max_memory, max_size, max_pages: The limits for one paper. By default 120 seconds,
            2,000 MB of memory, a file of 200 MB, and 1,000 pages.
        scheduler: The address of a Dask cluster to read on.
        progress: Show bars and remarks on standard error.

    >>> import sigaudit
    >>> len(sigaudit.extract_papers("sigaudit-demo/papers", "three-papers", limit=3).papers)
    3
    """
    from sigaudit.run.pipeline import extraction  # late, because `load` needs no workers

    with extraction(sources, Path(out).expanduser(), RunOptions(seed=seed, **options)) as dataset:
        return dataset


def load(folder: str | PathLike[str], *more: str | PathLike[str], corrected: bool = True) -> JudgedDataset:
    """Open the dataset that `extract` or `audit` wrote to a folder. Its tables, and `gains`, are DataFrames.

    Args:
        folder, more: Several folders are pooled, and a paper that is in more than one counts once.
        corrected: Apply each folder's corrections.csv.

    >>> import sigaudit
    >>> len(sigaudit.load("sigaudit-demo").papers)
    20
    """
    folders = {Path(one).expanduser().resolve(): Path(one).expanduser() for one in (folder, *more)}
    return JudgedDataset.from_folders(list(folders.values()), corrected=corrected)
