"""Names and addresses on the web."""

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qs, unquote, urlsplit

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Entry, Listing
from sigaudit.corpus.sources.services.anthology import anthology_paper, list_anthology
from sigaudit.corpus.sources.services.arxiv import ARXIV_ID, arxiv_paper, list_arxiv
from sigaudit.corpus.sources.services.pmlr import list_pmlr

# A page's address, as copied from a browser, and the name that it stands for.
_PAGES = {
    "acl": r"(?:aclanthology\.org|aclweb\.org/anthology|doi\.org/10\.18653/v1)/"
    r"(?:volumes/|events/)?([\w.-]+?)(?:\.pdf)?",
    "arxiv": rf"(?:export\.)?arxiv\.org/(?:abs|pdf)/({ARXIV_ID.pattern})(?:\.pdf)?",
    "pmlr": r"proceedings\.mlr\.press/([vr]\d+(?:/[\w-]+(?=\.html))?)(?:\.html)?",
}
_ANTHOLOGY_PAPER = re.compile(r"\d{4}\.\w+-\w+\.\d+|[A-Z]\d\d-\d{4}", re.IGNORECASE)


def list_remote(source: str, downloads: Downloads, limit: int | None = None) -> Listing:
    match _service_and_name(source):
        case "acl", name:
            return list_anthology(name, downloads)
        case "pmlr", name:
            return list_pmlr(name, downloads)
        case "arxiv", name:
            return list_arxiv(name, downloads, limit)
    return Listing([_address(source)])


def list_cited(source: str, downloads: Downloads) -> Listing:
    """A name in the user's own list, which brings its metadata: one paper needs no listing."""
    match _service_and_name(source):
        case "acl", name if _ANTHOLOGY_PAPER.fullmatch(name):
            return Listing([anthology_paper(name.lower() if name[0].isdigit() else name.upper())])
        case "arxiv", name if ARXIV_ID.fullmatch(name):
            return Listing([arxiv_paper(name)])
    return list_remote(source, downloads)


def _service_and_name(source: str) -> tuple[str, str]:
    for service, page in _PAGES.items():
        if match := re.fullmatch(rf"https?://(?:www\.|dx\.)?{page}/?(?:[?#].*)?", source):
            # The Anthology's other files, such as an earlier revision, are plain addresses.
            if service == "acl" and ".pdf" in source and not _ANTHOLOGY_PAPER.fullmatch(match[1]):
                break
            return service, match[1]
    scheme, _, name = source.partition(":")
    return scheme.lower(), name.strip()


def _address(url: str) -> Entry:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host:
        raise InputError(f"{url} is not a valid address. Copy it again from the browser.")
    name = re.sub(r"(?i)\.pdf$", "", PurePosixPath(unquote(parts.path)).name)
    return Entry(paper_id=parse_qs(parts.query).get("id", [name or host])[0], url=url)
