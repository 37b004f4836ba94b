"""Listings and papers from the web, kept in the cache so that a second run needs no network."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

from sigaudit.corpus.errors import DownloadError, NotFound, TransientError, UnreadablePaper
from sigaudit.corpus.files import cache_folder, keep
from sigaudit.corpus.sources.download_checks import KEPT_AS, checksum, suffix_of
from sigaudit.corpus.sources.entries import MAX_LISTING_BYTES, Pace
from sigaudit.corpus.terms import InputFormat, PaperStatus

if TYPE_CHECKING:
    from sigaudit.corpus.sources.http import Web

T = TypeVar("T")


class Downloads:
    """Gets listings and papers, once each. `refresh` asks again for listings and missing papers."""

    def __init__(self, pace_of: Callable[[str], Pace], *, refresh: bool = False) -> None:
        self._pace_of = pace_of
        self._refresh = refresh
        self._web: Web | None = None
        self._lock = Lock()
        self._listed: set[str] = set()

    def listing(self, url: str, parse: Callable[[bytes], T]) -> T:
        """A parsed listing. `parse` raises TransientError for a cut-off or wrong reply, which is not kept."""
        path = _cache_path(url, ".listing")
        if not self._refresh or url in self._listed:
            with suppress(OSError, TransientError):
                return parse(path.read_bytes())
        try:
            content, parsed = self._connected().get(url, MAX_LISTING_BYTES, lambda body: (body, parse(body)))
        except UnreadablePaper as error:
            raise DownloadError(f"{url} is too large to be a listing. Check the address.") from error
        keep(path, content)
        self._listed.add(url)
        return parsed

    def listing_if_any(self, url: str, parse: Callable[[bytes], T]) -> T | None:
        """A listing, or None if the server has none. That answer is kept too."""
        gone = _cache_path(url, ".gone")
        if self._refresh or not gone.exists() or _cache_path(url, ".listing").exists():
            try:
                return self.listing(url, parse)
            except NotFound:
                keep(gone, b"")
        return None

    def paper(self, url: str, crc32: str | None, max_bytes: int, kind: InputFormat = InputFormat.PDF) -> Path:
        """A paper's file. A whole one is kept even if its checksum differs, as many in the Anthology do."""
        gone, differs = _cache_path(url, ".gone"), _cache_path(url, ".differs")
        for path in (_cache_path(url, suffix) for suffix in KEPT_AS[kind]):
            with suppress(OSError, TransientError, UnreadablePaper):
                suffix_of(content := path.read_bytes(), kind, crc32)
                # A new checksum in the listing means a revised paper.
                if crc32 in (None, checksum(content)) or (not self._refresh and differs.read_text() == crc32):
                    return path
        if self._refresh or not gone.exists():
            try:
                content, suffix = self._connected().get(
                    url, max_bytes, lambda body: (body, suffix_of(body, kind, crc32))
                )
            except NotFound:
                keep(gone, b"")
            except DownloadError as error:
                raise UnreadablePaper(PaperStatus.DOWNLOAD_FAILED, str(error)) from error
            else:
                keep(_cache_path(url, suffix), content)
                if crc32 and crc32 != checksum(content):
                    keep(differs, crc32.encode())
                return _cache_path(url, suffix)
        raise UnreadablePaper(PaperStatus.MISSING, f"The server has no {url}. Add --refresh to ask again.")

    def close(self) -> None:
        if self._web:
            self._web.close()

    def _connected(self) -> Web:
        from sigaudit.corpus.sources.http import Web  # late, because a local run needs no httpx

        with self._lock:
            self._web = self._web or Web(self._pace_of)
            return self._web


def _cache_path(url: str, suffix: str) -> Path:
    """Where a download is kept. It is named by a hash, so that no address can lead outside the cache."""
    parts = urlsplit(url)
    host, name = (
        re.sub(r"[^A-Za-z0-9-]+", "_", text)[:60] for text in (parts.hostname or "", parts.path[-60:])
    )
    digest = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:16]
    return cache_folder() / "downloads" / host / f"{name.strip('_')}-{digest}{suffix}"
