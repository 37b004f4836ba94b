"""From what the user typed to the papers that it means."""

import hashlib
import re
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, unquote, urlsplit

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import REMOTE, Listing, PaperEntry
from sigaudit.corpus.sources.local.archives import list_archive
from sigaudit.corpus.sources.local.folders import list_files, list_folder
from sigaudit.corpus.sources.services.anthology import anthology_paper, list_anthology
from sigaudit.corpus.sources.services.arxiv import ARXIV_ID, arxiv_paper, list_arxiv
from sigaudit.corpus.sources.services.pmlr import list_pmlr
from sigaudit.corpus.text import count

Source = str | PathLike[str]

_KINDS = "Give a PDF or .txt file, a folder, a zip, a CSV or BibTeX list, a URL, or a name like acl:P17-1."
# A page's address, as copied from a browser, and the name that it stands for.
_PAGES = {
    "acl": r"(?:aclanthology\.org|aclweb\.org/anthology|doi\.org/10\.18653/v1)/"
    r"(?:volumes/|events/)?([\w.-]+?)(?:\.pdf)?",
    "arxiv": rf"(?:export\.)?arxiv\.org/(?:abs|pdf)/({ARXIV_ID.pattern})(?:\.pdf)?",
    "pmlr": r"proceedings\.mlr\.press/([vr]\d+(?:/[\w-]+(?=\.html))?)(?:\.html)?",
}
_ANTHOLOGY_PAPER = re.compile(r"\d{4}\.\w+-\w+\.\d+|[A-Z]\d\d-\d{4}", re.IGNORECASE)


def list_sources(
    sources: Source | Iterable[Source],
    downloads: Downloads,
    *,
    limit: int | None,
    sample: int | None,
    seed: int,
) -> Listing:
    """Each place once, in the order given; then the sample, then the limit."""
    names = [fspath(source) for source in ([sources] if isinstance(sources, str | PathLike) else sources)]
    if not names:
        raise InputError(f"No source was given. {_KINDS}")
    files = list_files([path for name in names if (path := _single_file(name))])
    listings = [
        Listing([files[path]])
        if (path := _single_file(name))
        else _list(name, downloads, None if sample else limit)
        for name in names
    ]
    unique: dict[str, PaperEntry] = {}
    for entry in (entry for listing in listings for entry in listing.entries):
        unique.setdefault(entry.location or entry.paper_id, entry)
    notes = [note for listing in listings for note in listing.notes]
    if not unique:
        raise InputError(" ".join([f"No papers were found in {', '.join(names)}.", *notes, _KINDS]))
    chosen = _sample(list(unique.values()), sample, seed)[:limit]
    if len(chosen) < len(unique):
        notes.append(f"Taking {len(chosen):,} of {count(len(unique), 'paper')}.")
    return Listing(chosen, notes)


def _single_file(name: str) -> Path | None:
    path = Path(name).expanduser()
    if REMOTE.match(name) or path.suffix.lower() in (".zip", ".csv", ".tsv", ".bib", ".xml"):
        return None
    return path if path.is_file() else None


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    # The web's parsers are imported late, to keep a local run's start quick.
    if REMOTE.match(name):
        return list_remote(name, downloads, limit)
    path = Path(name).expanduser()
    if not name or not path.exists():
        raise InputError(f"{name or 'An empty path'} does not exist. {_KINDS}")
    if path.is_dir():
        return list_folder(path)
    if not path.is_file():
        raise InputError(f"{name} is not an ordinary file. Save the paper to one.")
    if path.suffix.lower() == ".zip":
        return list_archive(path)
    if path.suffix.lower() == ".xml":
        from sigaudit.corpus.sources.services.anthology import list_anthology_file

        return list_anthology_file(path)
    from sigaudit.corpus.sources.local.lists import list_bibtex, list_csv

    return list_bibtex(path, downloads) if path.suffix.lower() == ".bib" else list_csv(path, downloads)


def _sample(entries: list[PaperEntry], size: int | None, seed: int) -> list[PaperEntry]:
    """Papers are ranked by a seeded hash, so a larger sample holds the smaller one, on any machine."""
    if size is None:
        return entries

    def rank(index: int) -> bytes:
        return hashlib.sha256(f"{seed}:{entries[index].paper_id}".encode(errors="replace")).digest()

    return [entries[index] for index in sorted(sorted(range(len(entries)), key=rank)[:size])]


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


def _address(url: str) -> PaperEntry:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host:
        raise InputError(f"{url} is not a valid address. Copy it again from the browser.")
    name = re.sub(r"(?i)\.pdf$", "", PurePosixPath(unquote(parts.path)).name)
    return PaperEntry(paper_id=parse_qs(parts.query).get("id", [name or host])[0], url=url)
