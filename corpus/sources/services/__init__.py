"""Names and addresses on the web, and the services that they stand for. A new service joins SERVICES."""

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qs, unquote, urlsplit

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.input_formats import format_of, stem_of
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry, PaperFile
from sigaudit.corpus.sources.services.anthology import ANTHOLOGY
from sigaudit.corpus.sources.services.arxiv import ARXIV, ARXIV_SOURCE
from sigaudit.corpus.sources.services.europe_pmc import EUROPE_PMC
from sigaudit.corpus.sources.services.pmlr import PMLR
from sigaudit.corpus.sources.services.proceedings import COLM, ICLR, NEURIPS
from sigaudit.corpus.terms import InputFormat

SERVICES = (ANTHOLOGY, PMLR, ARXIV, ARXIV_SOURCE, NEURIPS, ICLR, COLM, EUROPE_PMC)


def is_remote(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", *(f"{one.prefix}:" for one in SERVICES)))


def list_remote(
    source: str, downloads: Downloads, limit: int | None = None, *, cited: bool = False
) -> Listing:
    """The papers of a name or address. One paper that is `cited` in a user's list needs no listing."""
    for service in SERVICES:
        page = rf"https?://(?:www\.|dx\.)?{service.pages}/?(?:[?#].*)?"
        if found := re.fullmatch(rf"(?is){service.prefix}:(.*)", source) or re.fullmatch(page, source):
            name = found[1].strip()
            paper = service.paper(name) if cited else None
            return Listing([paper]) if paper else service.list(name, downloads, limit)
    return Listing([_address(source)])


def pace_of(url: str) -> Pace:
    """A service's pace holds at its address, which may be a mirror, and anywhere in its own domain."""
    for service in SERVICES:
        domain = service.pace.domain
        if url.startswith(f"{service.url}/") or (
            domain and f".{urlsplit(url).hostname}".endswith(f".{domain}")
        ):
            return service.pace
    return Pace()


def _address(url: str) -> PaperEntry:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host:
        raise InputError(f"{url} is not a valid address. Copy it again from the browser.")
    path = PurePosixPath(unquote(parts.path))
    if (kind := format_of(path)) in (InputFormat.JATS, InputFormat.LATEX):
        name = stem_of(path)
    else:
        kind, name = InputFormat.PDF, re.sub(r"(?i)\.pdf$", "", path.name)
    paper_id = parse_qs(parts.query).get("id", [name or host])[0]
    return PaperEntry(paper_id=paper_id, files={kind: PaperFile(url=url)})
