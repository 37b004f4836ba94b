"""The user's own lists of papers, as a table or BibTeX. Paths count from the list's folder."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.input_formats import SUFFIXES
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, PaperEntry, local_paper, year_in
from sigaudit.corpus.sources.local.metadata import EXPECTED, HEADINGS, Row, read_rows
from sigaudit.corpus.sources.services import is_remote, list_remote
from sigaudit.corpus.sources.services.markup import parse_bibtex, plain_title
from sigaudit.corpus.text import count
from sigaudit.corpus.user_csv.reader import read_text, read_user_table

_ENTRY_KEY = re.compile(
    r"^\s*@(?!comment|string|preamble)\w+\s*[{(]\s*([^,\s]+)\s*,", re.IGNORECASE | re.MULTILINE
)
# JabRef and Zotero write "description:path:type"; a drive's colon may be escaped.
_ATTACHMENT = re.compile(r"(?:^|[:;])((?:[A-Za-z]\\?:[\\/])?[^:;]+\.pdf)(?=$|[:;])", re.IGNORECASE)


def list_table(path: Path, downloads: Downloads) -> Listing:
    table = read_user_table(path, EXPECTED)
    first, *others = table.columns or [""]
    if not others and (is_remote(first) or first.lower().endswith(sum(SUFFIXES.values(), ()))):
        # A bare list, whose first line is no heading.
        rows = [Row(place=table.place(row), file=cell) for row, cell in enumerate(table.texts(first))]
        return _list_rows([Row(place=f"{path}, first line", file=first), *rows], path, downloads, [])
    table.require(*HEADINGS["file"], *HEADINGS["url"])
    return _list_rows(read_rows(table), path, downloads, list(table.notes))


def list_bibtex(path: Path, downloads: Downloads) -> Listing:
    text = read_text(path)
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
    about = {
        "paper_id": record["ID"],
        "title": plain_title(record.get("title")),
        "venue": "arXiv" if preprint else plain_title(record.get("booktitle") or record.get("journal")),
        "year": year_in(record.get("year") or record.get("date")),
    }
    file = attachments[-1].replace("\\:", ":") if attachments else ""
    return Row(f"{path}, {record['ID']}", file, re.sub(r"\\([_%&#~])", r"\1", address.strip()), about)


def _list_rows(rows: list[Row], path: Path, downloads: Downloads, notes: list[str]) -> Listing:
    entries: list[PaperEntry] = []
    for number, row in enumerate(rows, start=1):
        nowhere = PaperEntry(paper_id=f"{path.stem}-{number}", missing=f"{row.place} gives no file or URL.")
        try:
            found = _locate(row, path.parent.resolve(), downloads) or Listing([nowhere])
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from error
        own = () if len(found.entries) == 1 else ("paper_id", "title")  # a whole volume's papers keep theirs
        entries += [row.describe(entry, but=own) for entry in found.entries]
        notes += found.notes
    return Listing(entries, notes)


def _locate(row: Row, folder: Path, downloads: Downloads) -> Listing | None:
    """Find a row's papers: in a file that exists, else at an address, else in a file that is missing."""
    given = [text for text in (row.file, row.url) if text]
    files = [_local_path(text, folder) for text in given if not is_remote(text)]
    present = [file for file in files if os.path.isfile(file)]  # noqa: PTH113 (never raises, whatever the name)
    if not present and (names := list(filter(is_remote, given))):
        return list_remote(names[0], downloads, cited=True)
    return Listing([local_paper((present or files)[0])]) if files else None


def _local_path(text: str, folder: Path) -> Path:
    written = unquote(text.removeprefix("file://")) if text.startswith("file://") else text
    path = folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 (likewise)
    return Path(os.path.normpath(path))
