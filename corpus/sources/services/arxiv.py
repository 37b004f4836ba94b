"""arXiv: papers by id or by query, through its Atom API."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import urlencode
from xml.etree.ElementTree import Element

from sigaudit.corpus.errors import InputError, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry, pdf_at, year_in
from sigaudit.corpus.sources.services.markup import parse_xml, text_of
from sigaudit.corpus.sources.services.service import Service
from sigaudit.corpus.text import count

_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?")
PAGE_SIZE = 500

_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
_COMMENT = "{http://arxiv.org/schemas/atom}comment"
_NEWEST_FIRST = {"sortBy": "submittedDate", "sortOrder": "descending"}
_MOST_RESULTS = 30_000
_IDS_IN_A_REQUEST = 100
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
    return PaperEntry(paper_id=name, files=pdf_at(f"{ARXIV.url}/pdf/{name}")) if _ID.fullmatch(name) else None


def _as_query(text: str) -> str:
    """A category or plain words are put into the API's syntax; anything that names a field already is."""
    if ":" in text:
        return text
    if re.fullmatch(r"[a-z-]+\.[A-Z]{2}", text):
        return f"cat:{text}"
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
    while start < total and len(found) < (limit or total):
        total, page = _page(downloads, start, search_query=query, **_NEWEST_FIRST, max_results=str(PAGE_SIZE))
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
    return downloads.listing(url, partial(_parse, start=start, asked=asked))


def _parse(content: bytes, start: int, asked: str) -> tuple[int, list[PaperEntry]]:
    feed = parse_xml(content, f"{_ATOM}feed")
    elements = feed.findall(f"{_ATOM}entry")
    if elements and "/api/errors" in (text_of(elements[0], f"{_ATOM}id") or ""):
        raise InputError(f"arXiv refused {asked!r}: {text_of(elements[0], f'{_ATOM}summary')}. Correct it.")
    entries = [entry for element in elements if (entry := _entry(element))]
    written = text_of(feed, _TOTAL) or ""
    total = int(written) if written.isdecimal() else start + len(entries)
    if not entries and (start or (total and not elements)):
        raise TransientError("arXiv sent an empty page, as it sometimes does")
    if not entries:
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
    pace=Pace(interval=3.0, connections=1, domain="arxiv.org"),  # as arXiv's terms ask
)
