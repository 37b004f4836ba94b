"""What a source says of its papers before any of them is opened."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.corpus.errors import UnreadablePaper

if TYPE_CHECKING:
    pass


REMOTE = re.compile(r"(acl|pmlr|arxiv):|https?://", re.IGNORECASE)
MEGABYTE = 10**6
MAX_LISTING_BYTES = 100 * MEGABYTE
MAX_MEMBERS = 100_000
MAX_ARCHIVE_BYTES = 50_000 * MEGABYTE
MAX_EXPANSION = 100
_BASE_URLS = {
    "ACL": "https://aclanthology.org",
    "ACL_XML": "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml",
    "PMLR": "https://proceedings.mlr.press",
    "ARXIV": "https://export.arxiv.org",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class PaperEntry:
    """One paper: a file, a member of the zip at `path`, an address, or the reason why there is none."""

    paper_id: str
    title: str | None = None
    venue: str | None = None
    year: int | None = None
    retracted: bool | None = None
    path: Path | None = None
    member: str | None = None
    url: str | None = None
    crc32: str | None = None
    problem: tuple[str, str] | None = None  # a status and its reason

    @property
    def location(self) -> str | None:
        if self.member is not None:
            return f"{self.path}/{self.member}"
        return str(self.path) if self.path else self.url


@dataclass(frozen=True, slots=True)
class Listing:
    entries: list[PaperEntry]
    notes: list[str] = field(default_factory=list)  # what a name was taken to mean, what was left out


def year_in(text: object) -> int | None:
    match = re.search(r"(?<!\d)[12]\d{3}(?!\d)", str(text))
    return int(match[0]) if match else None


def one_line(text: object) -> str | None:
    return None if text is None else " ".join(str(text).split()) or None


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise UnreadablePaper(
            "too_large",
            f"The file is over the limit of {max_bytes / MEGABYTE:g} MB. Raise --max-size to read it.",
        )


def base_url(service: str) -> str:
    return (os.environ.get(f"SIGAUDIT_{service}_URL") or _BASE_URLS[service]).rstrip("/")
