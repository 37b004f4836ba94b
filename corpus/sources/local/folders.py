"""Papers in a folder, and the rules that a zip's contents share with it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath

from sigaudit.corpus.files import cache_folder
from sigaudit.corpus.main_file import TEX_SUFFIXES, is_build_file
from sigaudit.corpus.sources.entries import MAX_LISTING_BYTES, Listing, PaperEntry, PaperFile, local_paper
from sigaudit.corpus.sources.local.companions import without_companions
from sigaudit.corpus.sources.local.metadata import EXPECTED, METADATA_NAMES, with_metadata
from sigaudit.corpus.sources.local.own_output import own_output
from sigaudit.corpus.sources.local.papers import Read, papers_among
from sigaudit.corpus.sources.local.projects import own_parts_of, parts_of, sources_by_stem
from sigaudit.corpus.terms import InputFormat
from sigaudit.corpus.text import decode, some_of
from sigaudit.corpus.user_csv import UserTable, read_user_table

_Sources = dict[str, list[PurePosixPath]]
_PROJECT_DEPTH = 4  # folders
_MOST_BESIDE = 20_000  # files


def list_files(paths: Iterable[Path]) -> dict[Path, PaperEntry]:
    """Files named one by one, each described by a metadata.csv beside it if that mentions it."""
    by_folder: dict[Path, dict[PurePosixPath, PaperEntry]] = {}
    sources_in = cache(_sources_in)  # a shell's *.tex may name thousands in one folder
    for path in paths:
        entry = _with_its_parts(path.parent.resolve() / path.name, sources_in)
        by_folder.setdefault(path.parent, {})[PurePosixPath(path.name)] = entry
    for folder, entries in by_folder.items():
        if metadata := next((folder / name for name in METADATA_NAMES if (folder / name).is_file()), None):
            entries |= with_metadata(entries, read_user_table(metadata, EXPECTED))[0]
    return {folder / name: entry for folder, entries in by_folder.items() for name, entry in entries.items()}


def list_folder(folder: Path) -> Listing:
    notes: list[str] = []
    root = folder.resolve()
    files = {name: PaperFile(root / name) for name in _walk(folder, notes)}
    listing = list_tree(
        files, lambda name: _content(root / name), lambda name: read_user_table(folder / name, EXPECTED)
    )
    return Listing(listing.entries, notes + listing.notes)


def list_tree(
    files: Mapping[PurePosixPath, PaperFile], read: Read, read_metadata: Callable[[PurePosixPath], UserTable]
) -> Listing:
    """The papers among these files, in natural order, each described by the nearest metadata.csv above it."""
    ours = own_output(files, read)
    visible = [name for name in files if name not in ours and not any(map(_is_hidden, name.parts))]
    tables = [name for name in visible if name.name.lower() in METADATA_NAMES]
    tables.sort(key=lambda name: METADATA_NAMES.index(name.name.lower()), reverse=True)
    metadata = {name.parent: name for name in tables}
    entries, left_out = papers_among({name: files[name] for name in visible}, read)
    groups: dict[PurePosixPath, dict[PurePosixPath, PaperEntry]] = {}
    for name, entry in entries.items():
        if homes := [parent for parent in name.parents if parent in metadata]:
            groups.setdefault(homes[0], {})[name.relative_to(homes[0])] = entry
    written = sorted(str(name) for name in ours if name.suffix in (".pdf", ".tex", ".txt"))
    notes = left_out + [f"Left out as sigaudit's own output: {some_of(written, 3)}."] * bool(written)
    for home, group in groups.items():
        described, remarks = with_metadata(group, read_metadata(metadata[home]))
        entries |= {home / name: entry for name, entry in described.items()}
        notes += remarks
    papers, remarks = without_companions(entries)
    return Listing(list(papers.values()), notes + remarks)


def _content(path: Path) -> bytes:
    """Read a file, or return nothing. One that cannot be opened is named as such later, when fetched."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_LISTING_BYTES:
            return path.read_bytes()
    return b""


def _sources_in(folder: Path) -> _Sources:
    found = (each for depth in range(_PROJECT_DEPTH) for each in folder.glob("*/" * depth + "*.*"))
    return sources_by_stem(PurePosixPath(each.as_posix()) for each in islice(found, _MOST_BESIDE))


def _with_its_parts(path: Path, sources_in: Callable[[Path], _Sources]) -> PaperEntry:
    """A file named on its own. A LaTeX file brings those beside and below it that it takes in."""
    entry = local_paper(path)
    if path.suffix.lower() not in TEX_SUFFIXES:
        return entry
    main, read = PurePosixPath(path.as_posix()), cache(_text)
    parts = tuple(parts_of(main, sources_in(path.parent), read))
    file = PaperFile(path, parts=parts, own_parts=own_parts_of(main, parts, read))
    return replace(entry, files={InputFormat.LATEX: file})


def _text(name: PurePosixPath) -> str:
    return decode(_content(Path(name)), errors="replace")


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != ".." and not is_build_file(name)) or name == "__MACOSX"


def _walk(folder: Path, notes: list[str]) -> Iterator[PurePosixPath]:
    def note(error: OSError) -> None:
        notes.append(f"{error.filename} was left out: {error.strerror}.")

    visited = {folder.resolve(), cache_folder().resolve()}
    for root, subfolders, files in os.walk(folder, onerror=note, followlinks=True):
        wanted = []
        for name in sorted(subfolders):
            real = Path(root, name).resolve()
            if not (_is_hidden(name) or real in visited):
                wanted.append(name)
                visited.add(real)
        subfolders[:] = wanted
        inside = PurePosixPath(Path(root).relative_to(folder).as_posix())
        yield from (inside / name for name in files)
