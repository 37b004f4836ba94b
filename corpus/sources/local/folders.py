"""Papers in a folder, and the rules that a zip's contents share with it."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PurePosixPath

from sigaudit.corpus.dataset.reader import DATASET, MANIFEST
from sigaudit.corpus.sources.entries import Listing, PaperEntry
from sigaudit.corpus.sources.local.metadata import METADATA, with_metadata

_NOT_A_PAPER = re.compile(
    r"(readme|licen[cs]e|copying|notice|notes|requirements|changelog|urls)\b", re.IGNORECASE
)
_OUR_OUTPUT = re.compile(rf"{DATASET}|figures(-.*)?|report(-.*)?\.pdf")


def list_files(paths: Iterable[Path]) -> dict[Path, PaperEntry]:
    """Files named one by one, each described by a metadata.csv beside it if that mentions it."""
    by_folder: dict[Path, dict[PurePosixPath, PaperEntry]] = {}
    for path in paths:
        entry = PaperEntry(paper_id=path.stem, path=path.parent.resolve() / path.name)
        by_folder.setdefault(path.parent, {})[PurePosixPath(path.name)] = entry
    listed = {}
    for folder, entries in by_folder.items():
        sheet = folder / METADATA
        described = with_metadata(entries, sheet).entries if sheet.is_file() else entries.values()
        listed.update({folder / name: entry for name, entry in zip(entries, described, strict=True)})
    return listed


def list_folder(folder: Path) -> Listing:
    notes: list[str] = []
    root = folder.resolve()
    listing = list_tree(
        _walk(folder, notes),
        lambda relative: PaperEntry(paper_id=relative.stem, path=root / relative),
        lambda relative: nullcontext(folder / relative),
    )
    return Listing(listing.entries, notes + listing.notes)


def list_tree(
    names: Iterable[PurePosixPath],
    entry_for: Callable[[PurePosixPath], PaperEntry],
    on_disk: Callable[[PurePosixPath], AbstractContextManager[Path]],
) -> Listing:
    """The papers among these files, in natural order, each described by the nearest metadata.csv above it."""
    visible = [name for name in names if not any(map(_is_hidden, name.parts))]
    sheets = {name.parent: name for name in visible if name.name.lower() == METADATA}
    entries = {name: entry_for(name) for name in _papers(visible)}
    groups: dict[PurePosixPath, list[PurePosixPath]] = {}
    for name in entries:
        if homes := [parent for parent in name.parents if parent in sheets]:
            groups.setdefault(homes[0], []).append(name)
    notes = []
    for home, group in groups.items():
        with on_disk(sheets[home]) as path:
            described = with_metadata({name.relative_to(home): entries[name] for name in group}, path)
        entries.update(zip(group, described.entries, strict=True))
        notes += described.notes
    return Listing(list(entries.values()), notes)


def _papers(names: list[PurePosixPath]) -> list[PurePosixPath]:
    """A .txt file is a paper unless it is a README or the like, or the text of a PDF beside it."""
    pdfs = [name for name in names if name.suffix.lower() == ".pdf"]
    stems = {name.with_suffix("") for name in pdfs}
    texts = [name for name in names if name.suffix.lower() == ".txt" and name.with_suffix("") not in stems]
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
