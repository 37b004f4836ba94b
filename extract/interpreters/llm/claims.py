"""A second request, which links a paper's claims to their cells. It has no say in the interpretation.

The scores stay hidden here too, so a model cannot pick the cells that make a claim come true.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from sigaudit.extract.document import Document
from sigaudit.extract.interpreters.llm.asking import CUT_OFF, FAILED, INVALID, REFUSED, Fault, reply_tokens
from sigaudit.extract.interpreters.llm.client import NoReply, Overflow
from sigaudit.extract.interpreters.llm.grids import has_numbers, table_text
from sigaudit.extract.interpreters.llm.masks import masked_prose
from sigaudit.extract.interpreters.llm.prompt import estimated_tokens
from sigaudit.extract.interpreters.llm.providers import Reply, Request
from sigaudit.extract.interpreters.llm.schema import object_of
from sigaudit.extract.slips.claims.figures import Figure
from sigaudit.extract.slips.claims.linked import Claim, Contest, claims_in, slip_of
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Entry, grids_of

NO_ROOM = "they did not fit in the model's context with the tables"
_MOST_CLAIMS = 60  # in one request, so that its reply stays short


class _Contest(msgspec.Struct):
    own: str
    rivals: list[str] = []
    higher: bool = True


class _Link(msgspec.Struct):
    claim: str
    contests: list[_Contest]


class _Links(msgspec.Struct):
    links: list[_Link]


class Part(NamedTuple):
    request: Request
    claims: Mapping[str, Claim]  # by their marks


def parts_of(document: Document, context: int) -> list[Part]:
    """The requests for a paper's claims, each with all its tables and some paragraphs."""
    tables = "\n".join(table_text(table) for table in document.tables if has_numbers(table))
    marked = {f"c{number}": claim for number, claim in enumerate(claims_in(document), 1)} if tables else {}
    room, parts = context - reply_tokens(context), list[Part]()
    for _, some in groupby(marked.items(), key=lambda one: id(one[1].said.sentence.passage)):
        claims = dict(some)
        joined = _part({**parts[-1].claims, **claims}, tables, context) if parts else None
        if joined and len(joined.claims) <= _MOST_CLAIMS and estimated_tokens(joined.request.text) <= room:
            parts[-1] = joined
        else:
            parts.append(_part(claims, tables, context))
    return parts


def ask_for_links(
    document: Document, parts: Sequence[Part], reply_to: Callable[[Request], Reply], context: int
) -> tuple[list[Found], list[Fault]]:
    """The slips that the model's links lead to, and why some claims have no answer."""
    grids = grids_of(document)
    cells = {entry.cell: entry for grid in grids for entry in grid.entries()}
    slips: dict[str, Found | None] = {}
    faults = []
    for request, claims in parts:
        fits = estimated_tokens(request.text) + request.most_tokens <= context
        links = _links(request, reply_to) if fits else Fault(NO_ROOM)
        if isinstance(links, Fault):
            faults.append(links)
            continue
        for link in links:
            if link.claim in claims and (contests := _contests(link, cells)):
                slips.setdefault(link.claim, slip_of(claims[link.claim], contests, grids))
            elif link.contests:
                faults.append(Fault(INVALID, "it named a claim or a cell that the paper does not have"))
    return [one for one in slips.values() if one], list(dict.fromkeys(faults))


def _links(request: Request, reply_to: Callable[[Request], Reply]) -> list[_Link] | Fault:
    try:
        reply = reply_to(request)
    except Overflow:
        return Fault(NO_ROOM)
    except NoReply as error:
        return Fault(FAILED, str(error))
    if reply.ending != "finished":
        return Fault(CUT_OFF if reply.ending == "cut off" else REFUSED)
    text = reply.text.rpartition("</think>")[2]
    try:  # a model may put words or a fence around its answer
        return msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=_Links).links
    except (ValueError, RecursionError):
        return Fault(INVALID)


def _contests(link: _Link, cells: Mapping[str, Entry]) -> list[Contest]:
    """A link's contests, or none if it names a cell that holds no number."""
    if any(name not in cells for one in link.contests for name in (one.own, *one.rivals)):
        return []
    return [
        Contest(
            cells[one.own], [cells[name] for name in one.rivals if name != one.own], 1 if one.higher else -1
        )
        for one in link.contests
    ]


def _part(claims: Mapping[str, Claim], tables: str, context: int) -> Part:
    instructions = (files(__package__) / "claims.txt").read_text("utf-8")
    paper = "\n".join(["# Paragraphs", *_paragraphs(claims), "\n# Tables", tables]).replace("</paper>", "")
    text = f"{instructions}\n<paper>\n{paper}\n</paper>\nLink what you can of {', '.join(claims)}.\n"
    return Part(Request(text, _schema(list(claims)), reply_tokens(context)), claims)


def _paragraphs(claims: Mapping[str, Claim]) -> Iterator[str]:
    """Each paragraph as far as its last claim, with the marks in and the scores out."""
    for _, some in groupby(claims.items(), key=lambda one: id(one[1].said.sentence.passage)):
        pieces, at = [], 0
        for mark, claim in some:
            sentence, (start, end) = claim.said.sentence, claim.span
            pieces += [sentence.passage.text[at : sentence.start + start], f"⟦{mark}⟧"]
            at = sentence.start + (end if isinstance(claim.what, Figure) else start)
        yield masked_prose("".join(pieces) + sentence.passage.text[at : sentence.end])


def _schema(marks: Sequence[str]) -> dict[str, Any]:
    def whole(**fields: Any) -> dict[str, Any]:
        return object_of(fields, list(fields))

    def several(item: dict[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": item}

    name = {"type": "string"}
    contest = whole(own=name, rivals=several(name), higher={"type": "boolean"})
    return whole(links=several(whole(claim={**name, "enum": list(marks)}, contests=several(contest))))
