"""What a user's CSV says of papers: metadata.csv beside the files, or a list of them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.sources.entries import REMOTE, Listing, PaperEntry, one_line
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv import UserTable, read_sheet

METADATA = "metadata.csv"

_HEADINGS = {
    "file": ("file", "filename", "path", "source_path", "pdf"),
    "url": ("url", "pdf_url", "source_url", "link", "source", "location"),
    "id": ("id", "paper_id"),
    "title": ("title", "paper_title"),
    "venue": ("venue", "conference", "journal"),
    "year": ("year", "publication_year"),
    "retracted": ("retracted",),
}
_FLAGS = {
    "": None,
    **dict.fromkeys(("yes", "y", "true", "1", "x", "retracted"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    place: str
    file: str
    url: str = ""
    paper_id: str | None = None
    title: str | None = None
    venue: str | None = None
    year: int | None = None
    retracted: bool | None = None

    def describe(self, entry: PaperEntry) -> PaperEntry:
        """What the user wrote goes before what the entry already knows."""
        said = {name: getattr(self, name) for name in ("paper_id", "title", "venue", "year", "retracted")}
        return replace(entry, **{name: value for name, value in said.items() if value is not None})


def read_rows(path: Path, *needed: str) -> tuple[list[Row], list[str]]:
    """The rows, and remarks for the user. The sheet must have one of the needed columns."""
    sheet = read_sheet(path, expected=[name for names in _HEADINGS.values() for name in names])
    # A bare list, whose first line is no heading.
    if len(sheet.columns) == 1 and _is_location(sheet.columns[0]):
        places = [f"{sheet.source}, first line", *map(sheet.place, range(len(sheet)))]
        cells = [sheet.columns[0], *sheet.texts(sheet.columns[0])]
        return [Row(place=place, file=cell) for place, cell in zip(places, cells, strict=True)], []
    sheet.require(*(name for column in needed for name in _HEADINGS[column]))
    return list(_rows(sheet)), list(sheet.notes)


def _is_location(cell: str) -> bool:
    return REMOTE.match(cell) is not None or cell.lower().endswith((".pdf", ".txt"))


def _rows(sheet: UserTable) -> Iterator[Row]:
    found = {key: sheet.find(*names) for key, names in _HEADINGS.items()}
    cells = {key: sheet.texts(heading) if heading else [""] * len(sheet) for key, heading in found.items()}
    years = _years(sheet, found["year"]) if found["year"] else [None] * len(sheet)
    for index in range(len(sheet)):
        if (flag := cells["retracted"][index].casefold()) not in _FLAGS:
            raise sheet.error(index, "retracted", "is neither yes nor no. Write one of them, or nothing")
        yield Row(
            place=sheet.place(index),
            file=cells["file"][index],
            url=cells["url"][index],
            paper_id=one_line(cells["id"][index]),
            title=one_line(cells["title"][index]),
            venue=one_line(cells["venue"][index]),
            year=years[index],
            retracted=_FLAGS[flag],
        )


def _years(sheet: UserTable, heading: str) -> list[int | None]:
    cells = sheet.texts(heading)
    # Reference managers export dates.
    if all(re.fullmatch(r"\d{4}-\d\d(-\d\d)?|", cell) for cell in cells):
        return [int(cell[:4]) if cell else None for cell in cells]
    years = sheet.numbers(heading, whole=True)
    for index, year in enumerate(years):
        if year < 1000 or year > 2999:
            raise sheet.error(index, heading, "is not a year. Write all four digits")
    return [int(year) if year == year else None for year in years]


def with_metadata(entries: Mapping[PurePosixPath, PaperEntry], path: Path) -> Listing:
    """Describe the entries, which are keyed on their paths from the folder of this metadata.csv."""
    rows, notes = read_rows(path, "file", "id")
    by_name: dict[str, list[PurePosixPath]] = {}
    for relative in entries:
        for name in {str(relative), relative.name, relative.stem, str(relative.with_suffix(""))}:
            by_name.setdefault(_folded(name), []).append(relative)
    described: dict[PurePosixPath, Row] = {}
    by_name_alone: dict[PurePosixPath, list[Row]] = {}
    unmatched = []
    for row in rows:
        written = PurePosixPath((row.file or row.paper_id or "").replace("\\", "/"))
        if match := _match(written, by_name):
            if replace(described.setdefault(match, row), place=row.place) != row:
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
            f"{first.place}: {first.file or first.paper_id or ''!r} matches no single file "
            f"({count(len(unmatched), 'such row')})."
        )
    return Listing(
        [described[key].describe(one) if key in described else one for key, one in entries.items()], notes
    )


def _match(path: PurePosixPath, by_name: Mapping[str, list[PurePosixPath]]) -> PurePosixPath | None:
    candidates = by_name.get(_folded(str(path)), [])
    if len(candidates) > 1:
        candidates = [one for one in candidates if path in (one, one.with_suffix(""))]
    return candidates[0] if len(candidates) == 1 else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
