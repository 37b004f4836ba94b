"""From an entry to a local file and its hash."""

from __future__ import annotations

import hashlib
import stat
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import TYPE_CHECKING

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.files import cache_folder, file_sha256, keep
from sigaudit.corpus.sources.entries import PaperEntry, check_size
from sigaudit.corpus.sources.local.archives import open_archive, read_member

if TYPE_CHECKING:
    from zipfile import ZipFile

    from sigaudit.corpus.sources.download_cache import Downloads


@dataclass(frozen=True, slots=True)
class LocalFile:
    path: Path
    sha256: str


class Fetcher:
    """Safe to use from several threads."""

    def __init__(self, downloads: Downloads, max_bytes: int) -> None:
        self._downloads = downloads
        self._max_bytes = max_bytes
        self._archive: tuple[Path, ZipFile] | None = None
        self._archive_lock = Lock()

    def fetch(self, entry: PaperEntry) -> LocalFile:
        if entry.problem:
            raise UnreadablePaper(*entry.problem)
        if entry.path is None:
            assert entry.url is not None
            return self._hashed(self._downloads.paper(entry.url, entry.crc32, self._max_bytes))
        return self._hashed(entry.path) if entry.member is None else self._unpacked(entry.path, entry.member)

    def close(self) -> None:
        if self._archive:
            self._archive[1].close()
            self._archive = None

    def _hashed(self, path: Path) -> LocalFile:
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise UnreadablePaper("not_pdf", "This is not an ordinary file. Save the paper to one.")
            check_size(status.st_size, self._max_bytes)
            return LocalFile(path, file_sha256(path))
        except OSError as error:
            reason = f"The file cannot be opened: {error.strerror}. Check its path and permissions."
            raise UnreadablePaper("missing", reason) from error

    def _unpacked(self, archive: Path, member: str) -> LocalFile:
        with self._archive_lock:
            if self._archive is None or self._archive[0] != archive:
                self.close()
                self._archive = archive, open_archive(archive)
            content = read_member(self._archive[1], member, self._max_bytes)
        sha256 = hashlib.sha256(content).hexdigest()
        path = cache_folder() / "unpacked" / (sha256 + (".txt" if is_text(PurePosixPath(member)) else ".pdf"))
        if stored_file(str(path), sha256) is None:
            keep(path, content)
        return LocalFile(path, sha256)


def is_text(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() == ".txt"


def stored_file(source_path: object, sha256: object) -> Path | None:
    """The file behind a row of the papers table, unless it is gone or has changed. Nulls give None."""
    if not isinstance(source_path, str) or not isinstance(sha256, str):
        return None
    path = Path(source_path)
    try:
        return path if path.is_file() and file_sha256(path) == sha256 else None
    except OSError:
        return None
