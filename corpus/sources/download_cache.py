"""Listings and papers from the web, kept in the cache so that a second run needs no network."""

from __future__ import annotations

import hashlib
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

from sigaudit.corpus.errors import DownloadError, NotFound, TransientError, UnreadablePaper
from sigaudit.corpus.files import cache_folder, keep
from sigaudit.corpus.sources.entries import MAX_LISTING_BYTES, Pace
from sigaudit.corpus.terms import PaperStatus

if TYPE_CHECKING:
    from sigaudit.corpus.sources.http import Web

T = TypeVar("T")


class Downloads:
    """With `refresh`, listings and papers that were missing are asked for again."""

    def __init__(self, pace_of: Callable[[str], Pace], *, refresh: bool = False) -> None:
        self._pace_of = pace_of
        self._refresh = refresh
        self._web: Web | None = None
        self._lock = Lock()
        self._listed: set[str] = set()

    def listing(self, url: str, parse: Callable[[bytes], T]) -> T:
        """`parse` raises TransientError for a reply that is cut off or wrong; such a reply is never kept."""
        path = _kept(url, ".listing")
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

    def has_listing(self, url: str) -> bool:
        return not self._refresh and _kept(url, ".listing").exists()

    def paper(self, url: str, crc32: str | None, max_bytes: int) -> Path:
        path = _kept(url, ".pdf")
        gone = path.with_suffix(".gone")
        check = partial(_checked_pdf, crc32=crc32)
        with suppress(OSError, TransientError, UnreadablePaper):
            check(path.read_bytes())
            return path
        if self._refresh or not gone.exists():
            try:
                keep(path, self._connected().get(url, max_bytes, check))
                return path
            except NotFound:
                keep(gone, b"")
            except DownloadError as error:
                raise UnreadablePaper(PaperStatus.DOWNLOAD_FAILED, str(error)) from error
        raise UnreadablePaper(PaperStatus.MISSING, f"The server has no {url}. Add --refresh to ask again.")

    def close(self) -> None:
        if self._web:
            self._web.close()

    def _connected(self) -> Web:
        from sigaudit.corpus.sources.http import Web  # late, because a local run needs no httpx

        with self._lock:
            self._web = self._web or Web(self._pace_of)
            return self._web


def _checked_pdf(content: bytes, crc32: str | None) -> bytes:
    """Judged by the bytes, since some hosts send PDFs as application/octet-stream."""
    if not content:
        raise TransientError("the reply was empty")
    if b"%PDF-" not in content[:1024]:
        what = "a web page" if content.lstrip().startswith(b"<") else "something else"
        reason = f"The server sent {what} in place of a PDF. Give the PDF's own address, or save it yourself."
        raise UnreadablePaper(PaperStatus.NOT_PDF, reason)
    if crc32 and f"{zlib.crc32(content):08x}" != crc32.lower():
        raise TransientError("the file does not match its listing's checksum; --refresh renews the listing")
    if not crc32 and b"%%EOF" not in content[-4096:]:
        raise TransientError("the file was cut off")
    return content


def _kept(url: str, suffix: str) -> Path:
    """Named by the address's hash, so that no address or id can lead outside the cache."""
    parts = urlsplit(url)
    host, name = (
        re.sub(r"[^A-Za-z0-9-]+", "_", text)[:60] for text in (parts.hostname or "", parts.path[-60:])
    )
    digest = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:16]
    return cache_folder() / "downloads" / host / f"{name.strip('_')}-{digest}{suffix}"
