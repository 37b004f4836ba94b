"""`sigaudit.extract_papers`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from sigaudit.api.loading import load
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.sources.resolve import Source
from sigaudit.extract.settings import ExtractSettings, Reader
from sigaudit.run.options import MAX_MEMORY, MAX_PAGES, MAX_SIZE, SEED, TIMEOUT, RunOptions
from sigaudit.run.pipeline import run_extraction
from sigaudit.run.progress import Display


def extract_papers(
    sources: Source | Iterable[Source],
    out: str | PathLike[str],
    *,
    jobs: int | None = None,
    cache: bool = True,
    csv: bool = False,
    reader: Reader = "pdfium",
    catalogue: str | PathLike[str] | None = None,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = SEED,
    refresh: bool = False,
    timeout: float = TIMEOUT,
    max_memory: int = MAX_MEMORY,
    max_size: int = MAX_SIZE,
    max_pages: int = MAX_PAGES,
    scheduler: str | None = None,
    progress: bool = False,
) -> Dataset:
    """Read papers, write their dataset to `out`/dataset, and return it with any corrections applied.

    A source is a PDF or .txt file, a folder, a zip, a CSV or BibTeX list, a URL, or a name such as
    "acl:2023.acl-long". A paper that cannot be read gets a status and a reason in `papers`. The options
    are those of `sigaudit extract`: `timeout` is in seconds, `max_memory` and `max_size` in MB, all for
    one paper. `progress` shows bars and remarks on standard error.
    """
    options = RunOptions(
        settings=ExtractSettings(reader=reader, catalogue=_catalogue_text(catalogue), max_pages=max_pages),
        jobs=jobs,
        cache=cache,
        csv=csv,
        limit=limit,
        sample=sample,
        seed=seed,
        refresh=refresh,
        timeout=timeout,
        max_memory=max_memory,
        max_size=max_size,
        scheduler=scheduler,
    )
    run_extraction(sources, Path(out).expanduser(), options, Display(shown=progress))
    return load(out)


def _catalogue_text(path: str | PathLike[str] | None) -> str:
    if path is None:
        return ""
    from sigaudit.inputs.catalogue import read_catalogue

    return read_catalogue(Path(path))
