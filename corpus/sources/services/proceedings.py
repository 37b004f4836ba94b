"""The proceedings sites of NeurIPS, ICLR and COLM: a web page for each book, listing accepted papers.

Tested on NeurIPS's pages of 2025. Not verified: other years' markup, the PDFs' addresses (which are derived
from the abstracts'), that ICLR's and COLM's pages are like NeurIPS's, and which years they hold.
"""

import html
import re
from collections import Counter
from functools import partial
from html.parser import HTMLParser
from typing import NamedTuple

from sigaudit.corpus.errors import InputError, NotFound, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry, one_line, pdf_at
from sigaudit.corpus.sources.services.service import Service, base_url
from sigaudit.corpus.text import count

# The markup has changed over the years, and these addresses have not.
_PAPER = re.compile(r"(\d{4})/hash/([0-9a-f]{32})-Abstract(?:-(\w+))?(?:\.html)?$")
_BOOK = re.compile(r"/paper/(\d{4}/vol[\w-]+)/?$")
_NAME = re.compile(r"(\d{4})(?:/([\w-]+))?")
_MAIN = "main"


class _Site(NamedTuple):
    venue: str
    address: str

    @property
    def prefix(self) -> str:
        return self.venue.lower()

    @property
    def books(self) -> str:
        return f"{base_url(self.prefix, self.address)}/paper_files/paper"


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}  # by the end of the paper's address
        self.books: list[str] = []
        self.stated: int | None = None  # how many papers it says that it has
        self.is_closed = False  # the list ends after its last paper
        self._link: str | None = None
        self._at_count = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        address = dict(attrs).get("href") or ""
        self._at_count = "paper-count" in (dict(attrs).get("class") or "")
        if (paper := _PAPER.search(address)) and paper[0] not in self.titles:
            self._link, self.titles[paper[0]], self.is_closed = paper[0], "", False
        elif book := _BOOK.search(address):
            self.books.append(book[1])

    def handle_endtag(self, tag: str) -> None:
        self._link = None if tag == "a" else self._link
        self.is_closed |= tag in ("ul", "html")

    def handle_data(self, data: str) -> None:
        if self._link:
            self.titles[self._link] += data
        elif self._at_count and (number := re.match(r"\s*(\d[\d,]{0,8}) paper", data)):
            self.stated = int(number[1].replace(",", ""))


def _list(site: _Site, name: str, downloads: Downloads, limit: int | None) -> Listing:
    if paper := _paper(site, name):
        return Listing([paper])
    if not (match := _NAME.fullmatch(name.lower())):
        raise InputError(
            f"{site.prefix}:{name} is not a year. "
            f"Write {site.prefix}:2025, or {site.prefix}:2025/all for every track."
        )
    label, wanted = f"{site.prefix}:{match[1]}", (match[2] or _MAIN).replace("_", "-")
    titles, notes = _titles(site, match[1], downloads)
    tracks = Counter(map(_track, titles))
    chosen = [track for track in tracks if wanted == "all" or track.startswith(wanted.removesuffix("-track"))]
    if not chosen:
        known = ", ".join(f"{label}/{track}" for track in tracks)
        raise InputError(f"{label} has no track {wanted}. Name one of {known}, or add --refresh.")
    taken = ", ".join(f"{track} ({count(tracks[track], 'paper')})" for track in chosen)
    notes.insert(0, f"{site.prefix}:{name} means {count(len(chosen), 'track')}: {taken}.")
    notes += [
        f"Not included: {label}/{track} ({count(papers, 'paper')})."
        for track, papers in tracks.items()
        if track not in chosen
    ]
    papers = (_paper(site, link, title) for link, title in titles.items() if _track(link) in chosen)
    return Listing([paper for paper in papers if paper], notes)


def _titles(site: _Site, year: str, downloads: Downloads) -> tuple[dict[str, str], list[str]]:
    """The papers of a year's page and of the books that it points to, where the main track may be."""
    try:
        pages = {year: downloads.listing(f"{site.books}/{year}", _parse)}
    except NotFound as error:
        raise InputError(f"The {site.venue} proceedings site has no year {year}. Check the year.") from error
    for book in pages[year].books:
        if book.startswith(year):
            pages[book] = downloads.listing(f"{site.books}/{book}", _parse)
    notes = [
        f"{site.books}/{book} says that it has {page.stated:,} papers, but lists {len(page.titles):,}. "
        "Add --refresh to ask again."
        for book, page in pages.items()
        if page.stated and page.stated > len(page.titles)
    ]
    return {link: title for page in pages.values() for link, title in page.titles.items()}, notes


def _parse(content: bytes) -> _Page:
    page = _Page()
    page.feed(content.decode(errors="replace"))
    if not page.titles and not page.books:
        if page.stated == 0:
            raise NotFound("The book has no papers yet.")
        raise TransientError("the page lists no papers")
    if not page.is_closed and page.stated != len(page.titles):
        raise TransientError("the page was cut off")
    return page


def _track(link: str) -> str:
    """One name in all years: Datasets_and_Benchmarks gained a _Track in 2024, and early years have none."""
    track = link.removesuffix(".html").partition("-Abstract-")[2].lower().removesuffix("_track")
    return _MAIN if track in ("", "conference") else track.replace("_", "-")


def _paper(site: _Site, link: str, title: str = "") -> PaperEntry | None:
    if not (match := _PAPER.fullmatch(link)):
        return None
    year, key, track = match.groups()
    side = "" if _track(link) == _MAIN else " " + track.removesuffix("_Track").replace("_", " ")
    return PaperEntry(
        paper_id=f"{site.prefix}-{year}-{key[:12]}",
        title=one_line(html.unescape(title)),  # some are escaped twice
        venue=site.venue + side,
        year=int(year),
        files=pdf_at(f"{site.books}/{year}/file/{key}-Paper{f'-{track}' if track else ''}.pdf"),
    )


def _service(venue: str, hosts: str) -> Service:
    site = _Site(venue, f"https://proceedings.{venue.lower()}.cc")
    return Service(
        prefix=site.prefix,
        address=site.address,
        pages=rf"(?:proceedings|papers)\.(?:{hosts})\.cc/(?:paper_files/)?paper/"
        r"(\d{4}(?:/hash/[\w-]+)?)(?:\.html|/vol\d+-main[\w-]*)?",
        list=partial(_list, site),
        paper=partial(_paper, site),
        pace=Pace(interval=1.0, connections=2, domain=f"{site.prefix}.cc"),  # the sites state no rate
    )


NEURIPS = _service("NeurIPS", "neurips|nips")
ICLR = _service("ICLR", "iclr")
COLM = _service("COLM", "colm")
