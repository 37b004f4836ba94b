"""Europe PMC: open-access articles as JATS, by id, by journal or by query.

Tested on a recorded search, an empty search and one article. Not verified: the query fields, errors sent with
HTTP 200, and how a retracted article is marked.
"""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from sigaudit.corpus.errors import InputError, TransientError
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry, PaperFile, one_line, year_in
from sigaudit.corpus.sources.services.service import Service
from sigaudit.corpus.terms import InputFormat
from sigaudit.corpus.text import count

PAGE_SIZE = 1000
_MOST_RESULTS = 100_000
_IDS_IN_A_REQUEST = 100
_ID = re.compile(r"(?i)(?:PMC)?(\d+)")
_ISSN = re.compile(r"(?i)\d{4}-\d{3}[\dX]")
_JOURNAL_YEARS = re.compile(r'([^:"]+)/(\d{4})(?:-(\d{4}))?')
_STYLE = re.compile(r"</?(?:i|b|u|em|sub|sup|sc|italic|bold)>")
_NOT_RESEARCH = re.compile(
    r"erratum|correction|retraction|expression.of.concern|editorial|letter|comment|news|preprint"
    r"|review(?!ed)|(?<!english )abstract|obituary"
)

_Result = dict[str, Any]


class _Page(NamedTuple):
    total: int
    results: list[_Result]
    cursor: str | None  # of the next page


def _list(name: str, downloads: Downloads, limit: int | None) -> Listing:
    words = name.replace(",", " ").split()
    if not words:
        raise InputError("pmc: needs ids, a journal or a query, as in pmc:PMC2231364 or pmc:1932-6203/2014.")
    if all(_ID.fullmatch(word) for word in words):
        return _by_ids([_pmcid(word) for word in words], downloads)
    return _by_query(_as_query(name), downloads, limit)


def _pmcid(word: str) -> str:
    return "PMC" + word.upper().removeprefix("PMC")


def _paper(name: str) -> PaperEntry | None:
    if not _ID.fullmatch(name):
        return None
    file = PaperFile(url=f"{EUROPE_PMC.url}/{_pmcid(name)}/fullTextXML")
    return PaperEntry(paper_id=_pmcid(name), files={InputFormat.JATS: file})


def _as_query(text: str) -> str:
    """An ISSN, or a journal with its years, is put into the service's syntax. Anything else already is."""
    if not (match := _JOURNAL_YEARS.fullmatch(text)):
        return f"ISSN:{text.upper()}" if _ISSN.fullmatch(text) else text
    journal, first, last = match.groups()
    where = f"ISSN:{journal.upper()}" if _ISSN.fullmatch(journal) else f'JOURNAL:"{journal}"'
    return f"{where} AND PUB_YEAR:{f'[{first} TO {last}]' if last else first}"


def _by_ids(ids: list[str], downloads: Downloads) -> Listing:
    found: dict[object, PaperEntry | None] = {}
    for start in range(0, len(ids), _IDS_IN_A_REQUEST):
        query = " OR ".join(f"PMCID:{one}" for one in ids[start : start + _IDS_IN_A_REQUEST])
        pages = _pages(query, downloads, may_be_empty=True)
        found |= {result.get("pmcid"): _entry(result) for page in pages for result in page.results}
    absent = "Europe PMC has no article with this id."
    return Listing([found.get(one) or PaperEntry(paper_id=one, missing=absent) for one in ids])


def _by_query(query: str, downloads: Downloads, limit: int | None) -> Listing:
    found: dict[str, PaperEntry] = {}
    left_out: Counter[str] = Counter()
    total = seen = 0
    for total, results, _ in _pages(f"({query}) AND OPEN_ACCESS:y", downloads, may_be_empty=False):
        if min(total, limit or total) > _MOST_RESULTS:
            raise InputError(
                f"{query!r} matches {total:,} articles, and the limit is {_MOST_RESULTS:,}. "
                "Add --limit, or narrow it, as with AND PUB_YEAR:2024."
            )
        seen += len(results)
        for result in results:
            entry = _entry(result)
            kind = None if "PUB_TYPE:" in query.upper() else _other_than_research(result)
            if entry and entry.files and not kind:
                found.setdefault(entry.paper_id, entry)
            else:
                left_out[kind or "no full text"] += 1
        if limit and len(found) >= limit:
            break
    notes = [f"Europe PMC has {count(total, 'open-access article')} for {query}."]
    if left_out:
        notes.append(f"Left out: {', '.join(f'{kind} ({n:,})' for kind, n in left_out.most_common())}.")
    if seen < total and len(found) < (limit or total):
        notes.append(f"Its list ended after {seen:,} of them. Add --refresh to ask again.")
    return Listing(list(found.values())[:limit], notes)


def _pages(query: str, downloads: Downloads, *, may_be_empty: bool) -> Iterator[_Page]:
    cursor: str | None = "*"
    used = set()
    while cursor and cursor not in used:
        used.add(cursor)
        asked = {"query": query, "format": "json", "resultType": "lite", "pageSize": PAGE_SIZE}
        parse = partial(_parse, query=query, may_be_empty=may_be_empty or cursor != "*")
        page = downloads.listing(
            f"{EUROPE_PMC.url}/search?{urlencode(asked | {'cursorMark': cursor})}", parse
        )
        if not page.results:
            return
        yield page
        cursor = page.cursor


def _parse(content: bytes, query: str, may_be_empty: bool) -> _Page:
    """Read a page of results. Errors too come with HTTP 200."""
    try:
        reply = json.loads(content)
        if "errCode" in reply and int(reply["errCode"]) < 500:
            raise InputError(f"Europe PMC refused {query!r}: {one_line(reply.get('errMsg'))} Correct it.")
        if "errCode" in reply:
            raise TransientError(f"error {reply['errCode']}, {one_line(reply.get('errMsg'))}")
        results = [dict(result) for result in reply["resultList"]["result"]]
        page = _Page(int(reply["hitCount"]), results, one_line(reply.get("nextCursorMark")))
    except (ValueError, LookupError, TypeError) as error:
        raise TransientError("the reply is empty, cut off or no list of results") from error
    if not results and not may_be_empty:
        if page.total:
            raise TransientError("Europe PMC sent an empty page")
        raise InputError(
            f"Europe PMC found nothing for {query!r}. Check it: a misspelt field also finds nothing."
        )
    return page


def _other_than_research(result: _Result) -> str | None:
    """Its kind, if it is a notice, a letter, a review or the like. Many are also marked research-article."""
    other = _NOT_RESEARCH.search(str(result.get("pubType", "")).lower())
    return other[0] if other else None


def _entry(result: _Result) -> PaperEntry | None:
    if not (paper := _paper(str(result.get("pmcid")))):
        return None
    if result.get("isOpenAccess") != "Y":
        paper = replace(paper, files={}, missing="Europe PMC serves the text of open-access articles only.")
    return replace(
        paper,
        title=one_line(_STYLE.sub("", html.unescape(str(result.get("title") or ""))).removesuffix(".")),
        venue=one_line(result.get("journalTitle")),
        year=year_in(result.get("pubYear")),
        retracted="retracted publication" in str(result.get("pubType")).lower(),
    )


EUROPE_PMC = Service(
    prefix="pmc",
    address="https://www.ebi.ac.uk/europepmc/webservices/rest",
    # With ?pdf=render it is the PDF's own address.
    pages=r"(?:europepmc\.org/(?:articles|article/PMC)|(?:pmc\.)?ncbi\.nlm\.nih\.gov/(?:pmc/)?articles)"
    r"/(PMC\d+)(?!.*pdf)",
    list=_list,
    paper=_paper,
    pace=Pace(one_paper={500: "/fullTextXML"}),  # its answer for an article whose text it may not serve
)
