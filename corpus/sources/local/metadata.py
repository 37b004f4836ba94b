"""What a user's table says of papers: metadata.csv beside the files, or a list of them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.sources.entries import PaperEntry, one_line
from sigaudit.corpus.text import count, name_key
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.reader import TABLE_SUFFIXES

# Of several in one folder, the first is read.
METADATA_NAMES = [f"metadata{suffix}{packing}" for packing in ("", ".gz") for suffix in TABLE_SUFFIXES]

HEADINGS = {
    "file": ("file", "filename", "path", "source_path", "pdf"),
    "url": ("url", "pdf_url", "source_url", "link", "source", "location"),
    "paper_id": ("id", "paper_id"),
    "title": ("title", "paper_title"),
    "venue": ("venue", "conference", "journal"),
    "year": ("year", "publication_year"),
    "retracted": ("retracted",),
}
EXPECTED = [name for names in HEADINGS.values() for name in names]
_REST_OF_DATE = re.compile(r"(?<=^\d{4})[-/]\d\d?\b.*")


class Row(NamedTuple):
    place: str
    file: str
    url: str = ""
    about: Mapping[str, Any] = {}  # fields of a PaperEntry; None where the user says nothing

    def describe(self, entry: PaperEntry, but: Collection[str] = ()) -> PaperEntry:
        """Add the row's fields to an entry, in place of what it already knows."""
        said = {name: value for name, value in self.about.items() if value is not None and name not in but}
        return replace(entry, **said, described=True)


def read_rows(table: UserTable) -> list[Row]:
    found = {key: table.find(*names) for key, names in HEADINGS.items()}
    about: dict[str, Sequence[object]] = {
        **{key: list(map(one_line, table.names(found[key]))) for key in ("paper_id", "title")},
        "venue": _one_spelling(table.names(found["venue"])),
        "year": _years(table, found["year"]),
        "retracted": table.flag(found["retracted"], yes="retracted"),
    }
    return [
        Row(table.place(row), file, url, {key: cells[row] for key, cells in about.items()})
        for row, (file, url) in enumerate(
            zip(table.names(found["file"]), table.names(found["url"]), strict=True)
        )
    ]


def _one_spelling(names: Sequence[str]) -> list[str | None]:
    """Give each name its commonest spelling, so that ACL and acl are one venue."""
    commonest = {name_key(name): name for name, _ in reversed(Counter(names).most_common())}
    return [one_line(commonest[name_key(name)]) for name in names]


def _years(table: UserTable, heading: str | None) -> list[int | None]:
    # Reference managers export dates.
    years = (table.without(heading, _REST_OF_DATE) if heading else table).numbers(heading, whole=True)
    table.refuse(heading, (years < 1000) | (years > 2999), "is not a year. Write all four digits")
    return [int(year) if year == year else None for year in years]


def with_metadata(
    entries: Mapping[PurePosixPath, PaperEntry], table: UserTable
) -> tuple[dict[PurePosixPath, PaperEntry], list[str]]:
    """The entries that the table describes, by their paths from its folder, and remarks for the user."""
    naming = (*HEADINGS["file"], *HEADINGS["paper_id"])
    if not table.source.lower().endswith(".csv") and not table.find(*naming):  # another program's, perhaps
        return {}, [f"{table.source} was passed over, as it has no column 'file' or 'id'."]
    table.require(*naming)
    rows, notes = read_rows(table), list(table.notes)
    by_name: dict[str, list[PurePosixPath]] = {}
    for relative in entries:
        for name in {str(relative), relative.name, relative.stem, str(relative.with_suffix(""))}:
            by_name.setdefault(_folded(name), []).append(relative)
    described: dict[PurePosixPath, Row] = {}
    by_name_alone: dict[PurePosixPath, list[Row]] = {}
    unmatched = []
    for row in rows:
        written = PurePosixPath((row.file or row.about["paper_id"] or "").replace("\\", "/"))
        if match := _match(written, by_name):
            if described.setdefault(match, row)._replace(place=row.place) != row:
                raise InputError(
                    f"{row.place} describes {match} again, and differently. Keep one of the rows."
                )
        elif match := _match(PurePosixPath(written.name), by_name):  # the folders were moved or renamed
            by_name_alone.setdefault(match, []).append(row)
        else:
            unmatched.append(row)
    for match, rivals in by_name_alone.items():
        if len(rivals) > 1 or described.setdefault(match, rivals[0]) is not rivals[0]:
            unmatched += rivals
    if unmatched:
        first = unmatched[0]
        notes.append(
            f"{first.place}: {first.file or first.about['paper_id'] or ''!r} matches no single file "
            f"({count(len(unmatched), 'such row')})."
        )
    return {name: row.describe(entries[name]) for name, row in described.items()}, notes


def _match(path: PurePosixPath, by_name: Mapping[str, list[PurePosixPath]]) -> PurePosixPath | None:
    candidates = by_name.get(_folded(str(path)), [])
    if len(candidates) > 1:
        candidates = [one for one in candidates if path in (one, one.with_suffix(""))]
    return candidates[0] if len(candidates) == 1 else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
