"""arXiv: papers by id or by query, through its Atom API, as PDF or as LaTeX source.

Tested on recorded replies to a query, an unknown id and a bad request. Not verified: queries for a whole
archive; and /src/, the limit of 10,000 and the meaning of 403, 404 and 406, which follow arXiv's code and
users' reports.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from sigaudit.corpus.errors import InputError, Refused, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry, PaperFile, pdf_at, year_in
from sigaudit.corpus.sources.services.markup import parse_xml, text_of
from sigaudit.corpus.sources.services.service import Service
from sigaudit.corpus.terms import InputFormat
from sigaudit.corpus.text import count

_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?")
PAGE_SIZE = 500

_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
_COMMENT = "{http://arxiv.org/schemas/atom}comment"
_NEWEST_FIRST = {"sortBy": "submittedDate", "sortOrder": "descending"}
_MOST_RESULTS = 10_000  # its manual says 30,000, but the service fails beyond this
_IDS_IN_A_REQUEST = 100
_MOST_EARLIER_VERSIONS = 5
_WHOLE_ARCHIVES = "gr-qc hep-ex hep-lat hep-ph hep-th math-ph nucl-ex nucl-th quant-ph".split()
_DIVIDED_ARCHIVES = "astro-ph cond-mat cs econ eess math nlin physics q-bio q-fin stat".split()
_WITHDRAWN = re.compile(
    r"^\W*withdrawn\b|\b(paper|article|manuscript|submission) (has been|is|was) withdrawn\b(?! from)",
    re.IGNORECASE,
)


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    words = name.replace(",", " ").split()
    if not words:
        raise InputError(
            "arxiv: needs ids or a query, as in arxiv:1706.03762 or 'arxiv:cat:cs.CL AND ti:parsing'."
        )
    if all(_ID.fullmatch(word) for word in words):
        return _by_ids(words, downloads)
    if all(re.fullmatch(r"\d+\.[\dv.]+|\S+/\d+(v\d+)?", word) for word in words):
        wrong = next(word for word in words if not _ID.fullmatch(word))
        raise InputError(f"{wrong} is not an arXiv id. Ids look like 1706.03762 or cs/0112017.")
    return _by_query(_as_query(name), downloads, limit)


def _paper(name: str) -> PaperEntry | None:
    """Make the entry for an id. A withdrawn version has no file, so earlier ones are its fallbacks."""
    if not (match := _ID.fullmatch(name)):
        return None
    earlier = range(int(match[2][1:]) - 1 if match[2] else 1, 0, -1)[:_MOST_EARLIER_VERSIONS]
    return PaperEntry(
        paper_id=name,
        files=pdf_at(f"{ARXIV.url}/pdf/{name}"),
        fallbacks=tuple((InputFormat.PDF, f"{ARXIV.url}/pdf/{match[1]}v{number}") for number in earlier),
    )


def _as_source(entry: PaperEntry) -> PaperEntry:
    """Make an entry fetch each version's source first, and its PDF if the source is absent or private."""
    if entry.file.url is None:
        return entry
    (_, source), *others = (
        choice
        for pdf in (entry.file.url, *(url for _, url in entry.fallbacks))
        for choice in ((InputFormat.LATEX, "/src/".join(pdf.rsplit("/pdf/", 1))), (InputFormat.PDF, pdf))
    )
    return replace(entry, files={InputFormat.LATEX: PaperFile(url=source)}, fallbacks=tuple(others))


def _list_sources(name: str, downloads: Downloads, limit: int | None) -> Listing:
    listing = _list(name, downloads, limit)
    return Listing(list(map(_as_source, listing.entries)), listing.notes)


def _as_query(text: str) -> str:
    """A category or plain words are put into the API's syntax; anything that names a field already is."""
    if ":" in text:
        return text
    archive, _, subject = text.lower().partition(".")
    if archive in _WHOLE_ARCHIVES and not subject:
        return f"cat:{archive}"
    if archive in _DIVIDED_ARCHIVES and re.fullmatch(r"[a-z-]+", subject):
        return f"cat:{archive}.{subject.upper() if len(subject) == 2 else subject}"
    if archive in _DIVIDED_ARCHIVES and subject in ("", "*"):
        return f"(cat:{archive} OR cat:{archive}.*)"  # its oldest papers have no subject
    return " AND ".join(f"all:{word}" for word in re.findall(r'"[^"]+"|\S+', text))


def _by_ids(ids: list[str], downloads: Downloads) -> Listing:
    found: dict[str, PaperEntry] = {}
    for start in range(0, len(ids), _IDS_IN_A_REQUEST):
        batch = ids[start : start + _IDS_IN_A_REQUEST]
        _, page = _page(downloads, 0, id_list=",".join(batch), max_results=str(len(batch)))
        found |= {key: entry for entry in page for key in (entry.paper_id, _without_version(entry.paper_id))}
    absent = PaperEntry(paper_id="", missing="arXiv has no paper with this id.")
    return Listing([replace(found.get(one, absent), paper_id=one) for one in ids])


def _by_query(query: str, downloads: Downloads, limit: int | None) -> Listing:
    found: dict[str, PaperEntry] = {}
    start, total = 0, 1
    while start < min(total, _MOST_RESULTS) and len(found) < (limit or total):
        size = min(PAGE_SIZE, _MOST_RESULTS - start)
        total, page = _page(downloads, start, search_query=query, **_NEWEST_FIRST, max_results=str(size))
        if min(total, limit or total) > _MOST_RESULTS:
            raise InputError(
                f"{query!r} matches {total:,} papers, and arXiv lists at most {_MOST_RESULTS:,}. "
                "Add --limit, or narrow it, as with AND submittedDate:[202301010000 TO 202312312359]."
            )
        for entry in page:
            paper_id = _without_version(entry.paper_id)
            found.setdefault(paper_id, replace(entry, paper_id=paper_id))
        start += len(page)
    note = f"arXiv has {count(total, 'paper')} for {query}; the newest come first."
    return Listing(list(islice(found.values(), limit)), [note])


def _page(downloads: Downloads, start: int, **parameters: str) -> tuple[int, list[PaperEntry]]:
    url = f"{ARXIV.url}/api/query?{urlencode({**parameters, 'start': start})}"
    asked = parameters.get("search_query") or parameters["id_list"]
    try:
        return downloads.listing(
            url, partial(_parse, start=start, asked=asked, by_id="id_list" in parameters)
        )
    except Refused as refusal:
        with suppress(TransientError):
            _check_accepted(parse_xml(refusal.reply, f"{_ATOM}feed"), asked)
        raise


def _check_accepted(feed: Element, asked: str) -> None:
    if "/api/errors" in (text_of(feed, f"{_ATOM}entry/{_ATOM}id") or ""):
        reason = text_of(feed, f"{_ATOM}entry/{_ATOM}summary")
        raise InputError(f"arXiv refused {asked!r}: {reason}. Correct it.")


def _parse(content: bytes, start: int, asked: str, by_id: bool) -> tuple[int, list[PaperEntry]]:
    feed = parse_xml(content, f"{_ATOM}feed")
    _check_accepted(feed, asked)
    elements = feed.findall(f"{_ATOM}entry")
    entries = [entry for element in elements if (entry := _entry(element))]
    written = text_of(feed, _TOTAL) or ""
    total = int(written) if written.isdecimal() else start + len(entries)
    if not entries and (start or (total and not elements)):
        raise TransientError("arXiv sent an empty page, as it sometimes does")
    if not entries and not by_id:
        raise InputError(f"arXiv found nothing for {asked!r}. Check it, or try again later.")
    return total, entries


def _entry(element: Element) -> PaperEntry | None:
    paper = _paper((text_of(element, f"{_ATOM}id") or "").partition("/abs/")[2])
    return paper and replace(
        paper,
        title=text_of(element, f"{_ATOM}title"),
        venue="arXiv",
        year=year_in(text_of(element, f"{_ATOM}published")),
        retracted=_WITHDRAWN.search(text_of(element, _COMMENT) or "") is not None,
    )


def _without_version(arxiv_id: str) -> str:
    return re.sub(r"v\d+$", "", arxiv_id)


ARXIV = Service(
    prefix="arxiv",
    address="https://export.arxiv.org",
    pages=rf"(?:export\.)?arxiv\.org/(?:abs|pdf)/({_ID.pattern})(?:\.pdf)?",
    list=_list,
    paper=_paper,
    # As arXiv's terms ask. At /src/, a 403 means only that the author keeps the source private.
    pace=Pace(3.0, connections=1, domain="arxiv.org", busy=(406,), denied=(403,), one_paper={403: "/src/"}),
)
ARXIV_SOURCE = ARXIV._replace(
    prefix="arxiv-src",
    pages=rf"(?:export\.)?arxiv\.org/(?:src|e-print)/({_ID.pattern})",
    list=_list_sources,
    paper=lambda name: (paper := _paper(name)) and _as_source(paper),
)
