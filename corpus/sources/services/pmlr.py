"""Proceedings of Machine Learning Research: a volume's citeproc listing, or else its BibTeX.

Tested on the posts from which one real volume's listing is built. Not verified: the built listings, and so
the conference's year in the BibTeX key.
"""

import re
from contextlib import suppress
from typing import Any

from sigaudit.corpus.errors import DownloadError, InputError, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, PaperEntry, one_line, pdf_at, year_in
from sigaudit.corpus.sources.front_matter import is_front_matter
from sigaudit.corpus.sources.services.markup import parse_bibtex, plain_title
from sigaudit.corpus.sources.services.service import Service
from sigaudit.corpus.text import count

_NAME = re.compile(r"([vr]?)(\d+)(?:/([\w-]+))?")
_ORDINAL = (
    r"\d+(st|nd|rd|th)|((twen|thir|for|fif|six|seven|eigh|nine)ty[- ]?)?"
    r"(first|second|third|(four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th)"
)
_EDITION = re.compile(
    rf"^(proceedings (of )?)?(the )?(({_ORDINAL}) )?(annual )?|,? ?\(?\b(19|20)\d\d\b\)?", re.IGNORECASE
)
_MEETING = re.compile(r"\b(conference|symposium|workshop)\b")
_VOLUME_KEY = re.compile(rb"(?i)@proceedings\s*\{[^,{}]*((?:19|20)\d\d)\s*,")
_BIBTEX_NAMES = {"id": "key", "container-title": "booktitle", "issued": "year", "PDF": "pdf", "page": "pages"}

_Item = dict[str, Any]  # a paper's fields under BibTeX's names, and its `key`


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    if not (match := _NAME.fullmatch(name.lower())):
        raise InputError(f"pmlr:{name} is not a volume. Write pmlr:v174, or pmlr:v174/kim22a for one paper.")
    volume, key = (match[1] or "v") + match[2], match[3]
    items = _fetch(volume, downloads)
    notes = _date_by_conference(items, volume, downloads)
    if key:
        if not (chosen := [item for item in items if str(item["key"]).lower() == key]):
            raise InputError(f"PMLR {volume} has no paper {key}. See `sigaudit list pmlr:{volume}`.")
        return Listing([_entry(volume, item) for item in chosen], notes)
    abstracts_are_usual = 2 * sum(bool(one_line(item.get("abstract"))) for item in items) >= len(items)
    front = [item for item in items if _is_front_matter(item, abstracts_are_usual)]
    entries = [_entry(volume, item) for item in items if item not in front]
    notes.insert(
        0, f"pmlr:{volume} means {count(len(entries), 'paper')}: {one_line(items[0].get('booktitle'))}"
    )
    return Listing(
        entries, notes + [f"Left out as front matter: {_entry(volume, item).title}" for item in front]
    )


def _fetch(volume: str, downloads: Downloads) -> list[_Item]:
    folder = f"{PMLR.url}/{volume}/assets/bib"
    items = downloads.listing_if_any(f"{folder}/citeproc.yaml", _parse_citeproc)
    if items := items or downloads.listing_if_any(f"{folder}/bibliography.bib", _parse_bibliography):
        return items
    raise InputError(f"PMLR has no listing for {volume}. Check its number, or add --refresh if it is new.")


def _date_by_conference(items: list[_Item], volume: str, downloads: Downloads) -> list[str]:
    """Give papers the year of the meeting, which only the BibTeX's first key holds. Returns a note if not."""
    with suppress(DownloadError):
        if year := downloads.listing_if_any(f"{PMLR.url}/{volume}/assets/bib/bibliography.bib", _parse_year):
            for item in items:
                item["year"] = year
            return []
    return [f"The years of pmlr:{volume} are those of publication, which may follow the conference."]


def _parse_year(content: bytes) -> int | None:
    _check_whole(content)
    return int(key[1]) if (key := _VOLUME_KEY.search(content)) else None


def _check_whole(bibtex: bytes) -> None:
    if not bibtex.rstrip().endswith(b"}"):
        raise TransientError("the BibTeX is empty or cut off")


def _parse_citeproc(content: bytes) -> list[_Item]:
    """Read a volume's papers. There are none if the YAML is invalid, as when a name needed quotes."""
    if not content.strip() or content.lstrip().startswith(b"<"):
        raise TransientError("the reply was empty, or a web page")
    import yaml  # late, because most runs list no venue

    try:
        rows = yaml.load(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError:
        return []
    if not isinstance(rows, list) or not all(isinstance(row, dict) and "id" in row for row in rows):
        return []
    return [{_BIBTEX_NAMES.get(name, name): value for name, value in row.items()} for row in rows]


def _parse_bibliography(content: bytes) -> list[_Item]:
    rows = [
        row for row in parse_bibtex(content.decode(errors="replace")) if row["ENTRYTYPE"] != "proceedings"
    ]
    _check_whole(content if rows else b"")
    return [row | {"key": re.sub(r"^pmlr-\w+-", "", row["ID"])} for row in rows]


def _is_front_matter(item: _Item, abstracts_are_usual: bool) -> bool:
    """Whether an item is a preface: by its title, or because it comes first and has no abstract."""
    opens_the_volume = re.match(r"(1|[ivx]+)\b", str(item.get("pages")), re.IGNORECASE) is not None
    named = is_front_matter(plain_title(item.get("title")))
    return named or (opens_the_volume and abstracts_are_usual and not one_line(item.get("abstract")))


def _series(booktitle: str) -> str:
    """The conference's name without its edition and year, which is the same in all its volumes."""
    return _MEETING.sub(lambda word: word[0].capitalize(), _EDITION.sub("", booktitle)).strip()


def _entry(volume: str, item: _Item) -> PaperEntry:
    files = pdf_at(one_line(item.get("pdf")))
    return PaperEntry(
        paper_id=f"pmlr-{volume}-{item['key']}",
        title=plain_title(item.get("title")),
        venue=_series(one_line(item.get("booktitle")) or "") or f"PMLR {volume}",
        year=year_in(item.get("year")),
        files=files,
        missing=None if files else "PMLR lists no PDF for it.",
    )


PMLR = Service(
    prefix="pmlr",
    address="https://proceedings.mlr.press",
    pages=r"proceedings\.mlr\.press/([vr]\d+(?:/[\w-]+(?=\.html))?)(?:\.html)?",
    list=_list,
)
