"""The ACL Anthology: one XML file for each collection, holding volumes of papers.

Tested on three real collections in the older schema. Not verified: the newer schema, the XML's address, and
where joint events since 2021 are filed.
"""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sigaudit.corpus.errors import InputError, NotFound, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, PaperEntry, pdf_at, year_in
from sigaudit.corpus.sources.services.anthology_events import VENUE_LETTERS, places_of
from sigaudit.corpus.sources.services.markup import parse_xml, text_of
from sigaudit.corpus.sources.services.service import Service, base_url
from sigaudit.corpus.text import count

_LISTINGS = "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml"
_PAPER_ID = r"(?i:\d{4}\.\w+-\w+\.\d+|[A-Z]\d\d-\d{4})"
_NEW_NAME = re.compile(r"(\d{4}\.[a-z0-9]+)(-[a-z0-9]+(\.\d+)?)?")
_OLD_NAME = re.compile(r"([a-z]\d\d)(-\d{1,4})?")
_EVENT = re.compile(r"([a-z][a-z0-9]*)[- ]?(\d{4})")
_FORMS = (
    "a collection (acl:2023.acl, acl:P17), a volume (acl:2023.acl-long, acl:P17-1) or a paper (acl:P17-1001)"
)


class _Volume(NamedTuple):
    collection_id: str
    id: str
    xml: Element

    @property
    def venues(self) -> list[str]:
        return [
            name for one in self.xml.iterfind("meta/venue") if (name := text_of(one, ".")) and name != "ws"
        ]


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    if not (_NEW_NAME.fullmatch(name.lower()) or _OLD_NAME.fullmatch(name.lower())):
        if event := _EVENT.fullmatch(name.lower()):
            return _list_event(event[1], int(event[2]), downloads)
        raise InputError(f"acl:{name} is not an Anthology id. Name {_FORMS}.")
    wanted = name.lower() if name[0].isdigit() else name.upper()
    collection_id = wanted.partition("-")[0]
    try:
        collection = downloads.listing(_listing_url(collection_id), _parse)
    except NotFound as error:
        raise InputError(f"The ACL Anthology has no collection {collection_id}. Name {_FORMS}.") from error
    return _select(collection, wanted, f"acl:{name}")


def _list_event(venue: str, year: int, downloads: Downloads) -> Listing:
    """An event's own volumes, without the workshops that were held beside it."""
    own, shared = places_of(venue, year)

    def fetch(places: list[str]) -> list[Element]:
        urls = dict.fromkeys(_listing_url(place.partition("-")[0]) for place in places)
        return [found for url in urls if (found := downloads.listing_if_any(url, _parse)) is not None]

    collections = fetch(own)
    volumes = [one for one in _volumes(*collections) if one.id in own or one.collection_id in own]
    if not volumes:
        volumes = [one for one in _volumes(*fetch(shared)) if venue in one.venues]
    if not volumes:
        raise InputError(
            f"No volume of {venue}-{year} was found in {', '.join(own + shared)}. If it is new, add "
            f"--refresh. Otherwise look it up on the Anthology's site, and name {_FORMS}."
        )
    return _listing(volumes, f"acl:{venue}-{year}", collections)


def _listing_url(collection_id: str) -> str:
    return f"{base_url('ACL_XML', _LISTINGS)}/{collection_id}.xml"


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


def _parse(content: bytes) -> Element:
    return parse_xml(content, "collection", required="id")


def _volumes(*collections: Element) -> list[_Volume]:
    return [
        _Volume(collection.attrib["id"], _volume_id(collection.attrib["id"], volume), volume)
        for collection in collections
        for volume in collection.iterfind("volume")
    ]


def _select(collection: Element, wanted: str, label: str) -> Listing:
    volumes = _volumes(collection)
    if wanted == collection.attrib["id"]:
        return _listing(volumes, label, [collection])
    if chosen := [one for one in volumes if one.id == wanted]:
        return _listing(chosen, label, [])
    if single := [entry for one in volumes for entry in _entries(one) if entry.paper_id == wanted]:
        return Listing(single)
    known = ", ".join(one.id for one in volumes)
    raise InputError(f"{collection.attrib['id']} has no volume or paper {wanted}. Its volumes: {known}.")


def _listing(volumes: list[_Volume], label: str, around: list[Element]) -> Listing:
    """List the volumes' papers, with notes on each volume and on the others that `around` holds."""
    papers = {one.id: _entries(one) for one in volumes}
    notes = [f"{label} means {count(len(volumes), 'volume')}:"]
    notes += [
        f"  {one.id}, {count(len(papers[one.id]), 'paper')}: {text_of(one.xml, 'meta/booktitle')}"
        for one in volumes
    ]
    around = [one for one in around if not one.attrib["id"].startswith("W")]  # all of a year's workshops
    colocated = [text_of(one, ".") for each in around for one in each.iterfind("event/colocated/volume-id")]
    others = dict.fromkeys([*(one.id for one in _volumes(*around)), *colocated])
    if beside := [key for key in others if key not in papers]:
        notes.append(f"Not included: {count(len(beside), 'colocated volume')}, such as acl:{beside[0]}.")
    return Listing([entry for entries in papers.values() for entry in entries], notes)


def _volume_id(collection_id: str, volume: Element) -> str:
    number = volume.get("id", "")
    return f"{collection_id}-{number.zfill(_volume_digits(collection_id, number))}"


def _volume_digits(collection_id: str, volume: str) -> int:
    """How many of an old id's four digits are the volume's. A new id has no fixed width: 0."""
    if collection_id[:1].isdigit():
        return 0
    late_d19 = collection_id == "D19" and volume.isdecimal() and int(volume) >= 5
    return 2 if collection_id.startswith("W") or collection_id == "C69" or late_d19 else 1


def _entries(volume: _Volume) -> list[PaperEntry]:
    digits = _volume_digits(volume.collection_id, volume.xml.get("id", ""))
    venue, year = _venue(volume), year_in(text_of(volume.xml, "meta/year"))
    entries = []
    for paper in volume.xml.iterfind("paper"):
        if (number := paper.get("id", "0")) == "0" or paper.get("type") in ("frontmatter", "backmatter"):
            continue
        paper_id = volume.id + (number.zfill(4 - digits) if digits else f".{number}")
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


def _venue(volume: _Volume) -> str:
    """Name a volume's venue. In older listings only the collection's letter tells it."""
    lettered = [venue for venue, letter in VENUE_LETTERS.items() if volume.id.startswith(letter)]
    slugs = volume.venues or volume.collection_id.split(".")[1:] or lettered
    return slugs[0].upper() if slugs else volume.id


ANTHOLOGY = Service(
    prefix="acl",
    address="https://aclanthology.org",
    # Any PDF but a paper's own, such as an earlier revision, is a plain address.
    pages=r"(?:aclanthology\.org|aclweb\.org/anthology|doi\.org/10\.18653/v1)/(?:volumes/|events/)?"
    rf"({_PAPER_ID}|(?!.*\.pdf)[\w.-]+?)(?:\.pdf)?",
    list=_list,
    paper=_paper,
)
