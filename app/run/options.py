"""The choices that a run takes, with their defaults. Light enough for `--help` to import."""

import math
from dataclasses import dataclass, field
from typing import get_args

from sigaudit.corpus.errors import InputError
from sigaudit.extract.settings import ExtractSettings, Reader

SEED = 12345
TIMEOUT = 120.0  # seconds
MAX_MEMORY = 2000  # MB
MAX_SIZE = 200  # MB
MAX_PAGES = ExtractSettings().max_pages

_LONGEST_TIMEOUT = 7 * 24 * 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class RunOptions:
    settings: ExtractSettings = field(default_factory=ExtractSettings)
    jobs: int | None = None
    cache: bool = True
    csv: bool = False
    limit: int | None = None
    sample: int | None = None
    seed: int = SEED
    refresh: bool = False
    timeout: float = TIMEOUT
    max_memory: int = MAX_MEMORY
    max_size: int = MAX_SIZE
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.settings.reader not in get_args(Reader):
            raise InputError(f"There is no reader {self.settings.reader!r}. Choose pdfium or pdfplumber.")
        check_counts(jobs=self.jobs, limit=self.limit, sample=self.sample, max_pages=self.settings.max_pages)
        check_counts(max_memory=self.max_memory, max_size=self.max_size)
        if math.isnan(self.timeout) or not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise InputError(f"timeout is {self.timeout:g}. Give seconds, above 0 and up to a week.")


def check_counts(**counts: int | None) -> None:
    for name, value in counts.items():
        if value is not None and (value < 1 or not hasattr(value, "__index__")):
            raise InputError(f"{name} is {value}. Give a whole number, 1 or more.")
