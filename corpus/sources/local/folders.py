"""Papers in a folder, and the rules that a zip's contents share with it."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from sigaudit.corpus.dataset.reader import DATASET, MANIFEST
from sigaudit.corpus.input_formats import SUFFIXES, format_of
from sigaudit.corpus.sources.entries import Listing, PaperEntry, PaperFile, local_paper
from sigaudit.corpus.sources.local.metadata import EXPECTED, METADATA_NAMES, with_metadata
from sigaudit.corpus.terms import InputFormat
from sigaudit.corpus.user_csv import UserTable, read_user_table

_NOT_A_PAPER = re.compile(
    r"(readme|licen[cs]e|copying|notice|notes|requirements|changelog|urls)\b", re.IGNORECASE
)
_OUR_OUTPUT = re.compile(rf"{DATASET}|figures(-.*)?|report(-.*)?\.pdf")


def list_files(paths: Iterable[Path]) -> dict[Path, PaperEntry]:
    """Files named one by one, each described by a metadata.csv beside it if that mentions it."""
    by_folder: dict[Path, dict[PurePosixPath, PaperEntry]] = {}
    for path in paths:
        entry = local_paper(path.parent.resolve() / path.name)
        by_folder.setdefault(path.parent, {})[PurePosixPath(path.name)] = entry
    for folder, entries in by_folder.items():
        if metadata := next((folder / name for name in METADATA_NAMES if (folder / name).is_file()), None):
            entries |= with_metadata(entries, read_user_table(metadata, EXPECTED))[0]
    return {folder / name: entry for folder, entries in by_folder.items() for name, entry in entries.items()}


def list_folder(folder: Path) -> Listing:
    notes: list[str] = []
    root = folder.resolve()
    files = {name: PaperFile(root / name) for name in _walk(folder, notes)}
    listing = list_tree(files, lambda name: read_user_table(folder / name, EXPECTED))
    return Listing(listing.entries, notes + listing.notes)


def list_tree(
    files: Mapping[PurePosixPath, PaperFile], read_metadata: Callable[[PurePosixPath], UserTable]
) -> Listing:
    """The papers among these files, in natural order, each described by the nearest metadata.csv above it."""
    visible = [name for name in files if not any(map(_is_hidden, name.parts))]
    tables = [name for name in visible if name.name.lower() in METADATA_NAMES]
    tables.sort(key=lambda name: METADATA_NAMES.index(name.name.lower()), reverse=True)
    metadata = {name.parent: name for name in tables}
    entries = {
        name: PaperEntry(paper_id=name.stem, files={format_of(name): files[name]})
        for name in _papers(visible)
    }
    groups: dict[PurePosixPath, dict[PurePosixPath, PaperEntry]] = {}
    for name, entry in entries.items():
        if homes := [parent for parent in name.parents if parent in metadata]:
            groups.setdefault(homes[0], {})[name.relative_to(homes[0])] = entry
    notes = []
    for home, group in groups.items():
        described, remarks = with_metadata(group, read_metadata(metadata[home]))
        entries |= {home / name: entry for name, entry in described.items()}
        notes += remarks
    return Listing(list(entries.values()), notes)


def _papers(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """A .txt file is a paper unless it is a README or the like, or the text of a PDF beside it."""
    pdfs = [name for name in names if name.suffix.lower() in SUFFIXES[InputFormat.PDF]]
    stems = {name.with_suffix("") for name in pdfs}
    texts = [
        name for name in names if format_of(name) == InputFormat.TEXT and name.with_suffix("") not in stems
    ]
    return sorted([*pdfs, *(name for name in texts if not _NOT_A_PAPER.match(name.name))], key=_natural_order)


def _natural_order(name: PurePosixPath) -> tuple[list[int | str], str]:
    """2 before 10, and "paper" before "paper (copy)", so that of two copies the original is kept."""
    runs = re.split(r"([0-9]+)", str(name.with_suffix("")))
    return [int(run) if index % 2 else run.casefold() for index, run in enumerate(runs)], str(name)


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__MACOSX"


def _walk(folder: Path, notes: list[str]) -> Iterator[PurePosixPath]:
    def note(error: OSError) -> None:
        notes.append(f"{error.filename} was left out: {error.strerror}.")

    visited = {folder.resolve()}
    for root, subfolders, files in os.walk(folder, onerror=note, followlinks=True):
        # An earlier run's figures and report are PDFs too.
        is_output = Path(root, DATASET, MANIFEST).exists()
        wanted = []
        for name in sorted(subfolders):
            real = Path(root, name).resolve()
            if not (_is_hidden(name) or real in visited or (is_output and _OUR_OUTPUT.fullmatch(name))):
                wanted.append(name)
                visited.add(real)
        subfolders[:] = wanted
        inside = PurePosixPath(Path(root).relative_to(folder).as_posix())
        yield from (inside / name for name in files if not (is_output and _OUR_OUTPUT.fullmatch(name)))
