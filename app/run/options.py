"""The choices that a run takes, with their defaults. Light enough for `--help` to import."""

from contextvars import ContextVar
from dataclasses import dataclass, replace
from os import PathLike
from typing import get_args

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.extract.settings import ExtractSettings, Reader

TIMEOUT = 120.0  # seconds
MAX_MEMORY = 2000  # MB
MAX_SIZE = 200  # MB
MAX_PAGES = ExtractSettings().max_pages
# For gc.set_threshold. Imports and papers make many small objects and few cycles, so looking often is wasted.
RARE_COLLECTION = (500_000, 2, 2)
IS_COMMAND = ContextVar("is_command", default=False)  # the process is ours, and not a user's program

_LONGEST_TIMEOUT = 7 * 24 * 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class RunOptions:
    """The keyword arguments of `extract_papers`, checked."""

    jobs: int | None = None
    cache: bool = True
    csv: bool = False
    reader: Reader = "pdfium"
    catalogue: str | PathLike[str] | None = None
    limit: int | None = None
    sample: int | None = None
    seed: int = DEFAULT_SEED
    refresh: bool = False
    timeout: float = TIMEOUT
    max_memory: int = MAX_MEMORY
    max_size: int = MAX_SIZE
    max_pages: int = MAX_PAGES
    scheduler: str | None = None
    progress: bool = False

    def __post_init__(self) -> None:
        if self.reader not in get_args(Reader):
            raise InputError(f"There is no reader {self.reader!r}. Choose pdfium or pdfplumber.")
        check_counts(jobs=self.jobs, limit=self.limit, sample=self.sample, max_pages=self.max_pages)
        check_counts(max_memory=self.max_memory, max_size=self.max_size)
        if not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise InputError(f"timeout is {self.timeout:g}. Give seconds, above 0 and up to a week.")

    def settings(self) -> ExtractSettings:
        """The part that decides a paper's records. This reads the catalogue's file."""
        settings = ExtractSettings(reader=self.reader, max_pages=self.max_pages)
        if self.catalogue is None:
            return settings
        from sigaudit.inputs.catalogue import read_catalogue

        return replace(settings, catalogue=read_catalogue(self.catalogue))


def check_counts(**counts: int | None) -> None:
    for name, value in counts.items():
        if value is not None and (value < 1 or not hasattr(value, "__index__")):
            raise InputError(f"{name} is {value}. Give a whole number, 1 or more.")
