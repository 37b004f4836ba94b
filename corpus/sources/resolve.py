"""From what the user typed to the papers that it means."""

import hashlib
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.input_formats import XML_OPENING, is_article
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, PaperEntry, Source
from sigaudit.corpus.sources.local.archives import list_archive
from sigaudit.corpus.sources.local.companions import without_companions
from sigaudit.corpus.sources.local.folders import list_files, list_folder
from sigaudit.corpus.sources.local.lists import list_bibtex, list_table
from sigaudit.corpus.sources.services import is_remote, list_remote
from sigaudit.corpus.sources.services.anthology import list_anthology_file
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv.reader import is_table

_KINDS = (
    "Give a paper (PDF, LaTeX, JATS XML or .txt), a folder, a zip, a table or BibTeX list of papers, "
    "a URL, or a name like acl:P17-1."
)


def list_sources(
    sources: Source | Iterable[Source],
    downloads: Downloads,
    *,
    limit: int | None,
    sample: int | None,
    seed: int,
) -> Listing:
    """List the sources' papers once each, in the order given. Then take the sample, and then the limit."""
    names = [fspath(source) for source in ([sources] if isinstance(sources, str | PathLike) else sources)]
    if not names:
        raise InputError(f"No source was given. {_KINDS}")
    files, notes = without_companions(list_files([path for name in names if (path := _single_file(name))]))
    listings = [
        Listing([files[path]] if path in files else [])
        if (path := _single_file(name))
        else _list(name, downloads, None if sample else limit)
        for name in names
    ]
    unique: dict[str, PaperEntry] = {}
    for entry in (entry for listing in listings for entry in listing.entries):
        unique.setdefault(entry.file.location or entry.paper_id, entry)
    notes += [note for listing in listings for note in listing.notes]
    if not unique:
        raise InputError(" ".join([f"No papers were found in {', '.join(names)}.", *notes, _KINDS]))
    chosen = _sample(list(unique.values()), sample, seed)[:limit]
    if len(chosen) < len(unique):
        notes.append(f"Taking {len(chosen):,} of {count(len(unique), 'paper')}.")
    paths = (Path(name).expanduser() for name in names if not is_remote(name))
    return Listing(chosen, notes, tuple(filter(Path.is_dir, paths)))


def _single_file(name: str) -> Path | None:
    path = Path(name).expanduser()
    if is_remote(name) or is_table(path) or path.suffix.lower() in (".zip", ".bib") or not path.is_file():
        return None
    if path.suffix.lower() == ".xml":
        with path.open("rb") as file:
            return path if is_article(file.read(XML_OPENING)) else None
    return path


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    if is_remote(name):
        return list_remote(name, downloads, limit)
    path = Path(name).expanduser()
    if not name or not path.exists():
        raise InputError(f"{name or 'An empty path'} does not exist. {_KINDS}")
    if path.is_dir():
        return list_folder(path)
    if not path.is_file():
        raise InputError(f"{name} is not an ordinary file. Save the paper to one.")
    match path.suffix.lower():
        case ".zip":
            return list_archive(path)
        case ".xml":
            return list_anthology_file(path)
        case ".bib":
            return list_bibtex(path, downloads)
    return list_table(path, downloads)


def _sample(entries: list[PaperEntry], size: int | None, seed: int) -> list[PaperEntry]:
    """Draw papers by a seeded hash of their ids, so that a larger sample holds the smaller one."""
    if size is None:
        return entries

    def rank(index: int) -> bytes:
        return hashlib.sha256(f"{seed}:{entries[index].paper_id}".encode(errors="replace")).digest()

    return [entries[index] for index in sorted(sorted(range(len(entries)), key=rank)[:size])]
