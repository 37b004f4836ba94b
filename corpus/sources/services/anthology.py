"""The ACL Anthology: one XML file for each collection, holding volumes of papers."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from sigaudit.corpus.errors import InputError, NotFound, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, PaperEntry, pdf_at, year_in
from sigaudit.corpus.sources.services.markup import parse_xml, text_of
from sigaudit.corpus.sources.services.service import Service, base_url
from sigaudit.corpus.text import count

_LISTINGS = "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml"
_PAPER_ID = r"(?i:\d{4}\.\w+-\w+\.\d+|[A-Z]\d\d-\d{4})"
_NEW_NAME = re.compile(r"(\d{4}\.[a-z0-9]+)(-[a-z0-9]+(\.\d+)?)?")
_OLD_NAME = re.compile(r"([a-z]\d\d)(-\d{1,4})?")
_EVENT = re.compile(r"([a-z][a-z0-9]*)[- ]?(\d{4})")
_FIRST_YEAR_OF_NEW_IDS = 2020
# Older listings name no venue, but the collection's letter does.
_VENUE_LETTERS = {
    "acl": "P", "anlp": "A", "cl": "J", "coling": "C", "conll": "K", "eacl": "E",
    "emnlp": "D", "ijcnlp": "I", "lrec": "L", "naacl": "N", "tacl": "Q",
}  # fmt: skip
_FORMS = (
    "a collection (acl:2023.acl, acl:P17), a volume (acl:2023.acl-long, acl:P17-1) or a paper (acl:P17-1001)"
)


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    collection_id, wanted = _parse_name(name)
    try:
        collection = downloads.listing(f"{base_url('ACL_XML', _LISTINGS)}/{collection_id}.xml", _parse)
    except NotFound as error:
        raise InputError(f"The ACL Anthology has no collection {collection_id}. Name {_FORMS}.") from error
    return _select(collection, wanted, f"acl:{name}")


def list_anthology_file(path: Path) -> Listing:
    """A collection's XML file from a copy of the Anthology's repository."""
    try:
        collection = _parse(path.read_bytes())
    except TransientError as fault:
        raise InputError(f"{path} is not one of the ACL Anthology's data/xml files: {fault}.") from fault
    return _select(collection, collection.attrib["id"], path.name)


def _paper(name: str) -> PaperEntry | None:
    paper_id = name.lower() if name[:1].isdigit() else name.upper()
    return (
        PaperEntry(paper_id=paper_id, files=pdf_at(_pdf_url(paper_id)))
        if re.fullmatch(_PAPER_ID, name)
        else None
    )


def _parse_name(name: str) -> tuple[str, str]:
    """The collection to fetch, and the id that is wanted from it."""
    lower = name.lower()
    if match := _NEW_NAME.fullmatch(lower):
        return match[1], lower
    if match := _OLD_NAME.fullmatch(lower):
        return match[1].upper(), lower.upper()
    if match := _EVENT.fullmatch(lower):
        venue, year = match.groups()
        is_lettered = int(year) < _FIRST_YEAR_OF_NEW_IDS and venue in _VENUE_LETTERS
        collection = f"{_VENUE_LETTERS[venue]}{year[2:]}" if is_lettered else f"{year}.{venue}"
        return collection, collection
    raise InputError(f"acl:{name} is not an Anthology id. Name {_FORMS}.")


def _parse(content: bytes) -> Element:
    return parse_xml(content, "collection", required="id")


def _select(collection: Element, wanted: str, label: str) -> Listing:
    collection_id = collection.attrib["id"]
    volumes = {_volume_id(collection_id, volume): volume for volume in collection.iterfind("volume")}
    papers = {key: _entries(collection_id, volume) for key, volume in volumes.items()}
    if wanted != collection_id and wanted not in volumes:
        if single := [entry for entries in papers.values() for entry in entries if entry.paper_id == wanted]:
            return Listing(single)
        raise InputError(
            f"{collection_id} has no volume or paper {wanted}. Its volumes: {', '.join(volumes)}."
        )
    chosen = list(volumes) if wanted == collection_id else [wanted]
    notes = [f"{label} means {count(len(chosen), 'volume')}:"]
    notes += [
        f"  {key}, {count(len(papers[key]), 'paper')}: {text_of(volumes[key], 'meta/booktitle')}"
        for key in chosen
    ]
    if wanted == collection_id:
        beside = [text_of(one, ".") or "" for one in collection.iterfind("event/colocated/volume-id")]
        if beside := [key for key in beside if key not in volumes]:
            notes.append(f"Not included: {count(len(beside), 'colocated volume')}, such as acl:{beside[0]}.")
    return Listing([entry for key in chosen for entry in papers[key]], notes)


def _volume_id(collection_id: str, volume: Element) -> str:
    number = volume.get("id", "")
    return f"{collection_id}-{number.zfill(_volume_digits(collection_id, number))}"


def _volume_digits(collection_id: str, volume: str) -> int:
    """An old id has four digits, shared between volume and paper. A new one has no fixed width: 0."""
    if collection_id[:1].isdigit():
        return 0
    late_d19 = collection_id == "D19" and volume.isdecimal() and int(volume) >= 5
    return 2 if collection_id.startswith("W") or collection_id == "C69" or late_d19 else 1


def _entries(collection_id: str, volume: Element) -> list[PaperEntry]:
    volume_id = _volume_id(collection_id, volume)
    digits = _volume_digits(collection_id, volume.get("id", ""))
    venue, year = _venue(collection_id, volume), year_in(text_of(volume, "meta/year"))
    entries = []
    for paper in volume.iterfind("paper"):
        if (number := paper.get("id", "0")) == "0":  # front matter
            continue
        paper_id = volume_id + (number.zfill(4 - digits) if digits else f".{number}")
        url, crc32 = _pdf(paper, paper_id)
        missing = None if url else "The Anthology lists no PDF for it."
        if paper.find("removed") is not None:
            url, missing = None, "It was removed from the Anthology."
        entries.append(
            PaperEntry(
                paper_id=paper_id,
                title=text_of(paper, "title"),
                venue=venue,
                year=year,
                retracted=paper.find("retracted") is not None,
                files=pdf_at(url, crc32),
                missing=missing,
            )
        )
    return entries


def _pdf(paper: Element, paper_id: str) -> tuple[str | None, str | None]:
    """The address and checksum. Newer files have <pdf hash/>; older ones <url hash>id</url>."""
    if (pdf := paper.find("pdf")) is not None:
        return _pdf_url(text_of(pdf, ".") or paper_id), pdf.get("hash")
    for link in paper.iterfind("url"):
        target = text_of(link, ".")
        if target and ("://" not in target or target.lower().endswith(".pdf")):
            return _pdf_url(target), link.get("hash")
    return None, None


def _pdf_url(target: str) -> str:
    return target if "://" in target else f"{ANTHOLOGY.url}/{target.removesuffix('.pdf')}.pdf"


def _venue(collection_id: str, volume: Element) -> str:
    named = [name for one in volume.iterfind("meta/venue") if (name := text_of(one, ".")) and name != "ws"]
    lettered = [venue for venue, letter in _VENUE_LETTERS.items() if collection_id.startswith(letter)]
    slugs = named or collection_id.split(".")[1:] or lettered
    return slugs[0].upper() if slugs else _volume_id(collection_id, volume)


ANTHOLOGY = Service(
    prefix="acl",
    address="https://aclanthology.org",
    # Any PDF but a paper's own, such as an earlier revision, is a plain address.
    pages=r"(?:aclanthology\.org|aclweb\.org/anthology|doi\.org/10\.18653/v1)/(?:volumes/|events/)?"
    rf"({_PAPER_ID}|(?!.*\.pdf)[\w.-]+?)(?:\.pdf)?",
    list=_list,
    paper=_paper,
)
