"""The user's own lists of papers, as CSV or BibTeX. Paths count from the list's folder."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import REMOTE, Listing, PaperEntry, year_in
from sigaudit.corpus.sources.local.metadata import Row, read_rows
from sigaudit.corpus.sources.resolve import list_cited
from sigaudit.corpus.sources.services.markup import parse_bibtex, plain_title
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv.encodings import detect_encoding

_ENTRY_KEY = re.compile(
    r"^\s*@(?!comment|string|preamble)\w+\s*[{(]\s*([^,\s]+)\s*,", re.IGNORECASE | re.MULTILINE
)
# JabRef and Zotero write "description:path:type"; a drive's colon may be escaped.
_ATTACHMENT = re.compile(r"(?:^|[:;])((?:[A-Za-z]\\?:[\\/])?[^:;]+\.pdf)(?=$|[:;])", re.IGNORECASE)


def list_csv(path: Path, downloads: Downloads) -> Listing:
    rows, notes = read_rows(path, "file", "url")
    return _list_rows(rows, path, downloads, notes)


def list_bibtex(path: Path, downloads: Downloads) -> Listing:
    text = path.read_text(encoding=detect_encoding(path), errors="replace")
    records = parse_bibtex(text)
    notes = []
    if lost := sorted(set(_ENTRY_KEY.findall(text)) - {record["ID"] for record in records}):
        notes.append(f"{path}: left out {count(len(lost), 'record')} with broken syntax, such as {lost[0]}.")
    rows = [_bibtex_row(record, path) for record in records if record["ENTRYTYPE"] != "proceedings"]
    return _list_rows(rows, path, downloads, notes)


def _bibtex_row(record: dict[str, str], path: Path) -> Row:
    attachments = _ATTACHMENT.findall(record.get("file", "").strip())
    cites_arxiv = "arxiv" in (record.get("archiveprefix", "") + record.get("eprinttype", "")).lower()
    eprint = f"arxiv:{record['eprint']}" if cites_arxiv and "eprint" in record else ""
    if preprint := re.search(r"arXiv:\s*(\d{4}\.\d{4,5})", record.get("journal", "")):
        eprint = f"arxiv:{preprint[1]}"
    url = record.get("url", "")
    address = record.get("pdf") or (url if url.lower().endswith(".pdf") else eprint or url)
    return Row(
        place=f"{path}, {record['ID']}",
        file=attachments[-1].replace("\\:", ":") if attachments else "",
        url=re.sub(r"\\([_%&#~])", r"\1", address.strip()),
        paper_id=record["ID"],
        title=plain_title(record.get("title")),
        venue="arXiv" if preprint else plain_title(record.get("booktitle") or record.get("journal")),
        year=year_in(record.get("year") or record.get("date")),
    )


def _list_rows(rows: list[Row], path: Path, downloads: Downloads, notes: list[str]) -> Listing:
    entries = []
    for number, row in enumerate(rows, start=1):
        try:
            found = _locate(row, path.parent.resolve(), lambda name: list_cited(name, downloads))
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from error
        nowhere = PaperEntry(
            paper_id=f"{path.stem}-{number}", problem=("missing", f"{row.place} gives no file or URL.")
        )
        if found and len(found.entries) != 1:  # a whole volume: its papers keep their own ids and titles
            row = replace(row, paper_id=None, title=None)
        entries += [row.describe(entry) for entry in (found.entries if found else [nowhere])]
        notes += found.notes if found else []
    return Listing(entries, notes)


def _locate(row: Row, folder: Path, list_name: Callable[[str], Listing]) -> Listing | None:
    """A file that is there goes before an address, and an address before a file that is not."""
    given = [text for text in (row.file, row.url) if text]
    files = [_local_path(text, folder) for text in given if not REMOTE.match(text)]
    present = [file for file in files if os.path.isfile(file)]  # noqa: PTH113 (never raises, whatever the name)
    if not present and (names := [text for text in given if REMOTE.match(text)]):
        return list_name(names[0])
    return (
        Listing([PaperEntry(paper_id=file.stem, path=file) for file in (present or files)[:1]])
        if files
        else None
    )


def _local_path(text: str, folder: Path) -> Path:
    written = unquote(text.removeprefix("file://")) if text.startswith("file://") else text
    path = folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 (likewise)
    return Path(os.path.normpath(path))
