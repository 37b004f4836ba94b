"""Having a language model link one paper's claims to their cells."""

from collections.abc import Sequence

from sigaudit.corpus.records.statements import Slip
from sigaudit.corpus.terms import SlipKind
from sigaudit.corpus.text import count
from sigaudit.extract.document import Document
from sigaudit.extract.interpreters.llm.claims import ask_for_links, parts_of
from sigaudit.extract.interpreters.llm.client import Client
from sigaudit.extract.interpreters.llm.model import Model
from sigaudit.extract.interpreters.llm.prompt import estimated_tokens
from sigaudit.extract.interpreters.llm.providers import connect
from sigaudit.extract.interpreters.llm.replies import cached_reply
from sigaudit.extract.slips.find import record_of
from sigaudit.run.progress import Display


def linked_slips(
    document: Document, paper_id: str, known: Sequence[Slip], model: Model, display: Display
) -> tuple[tuple[Slip, ...], tuple[str, ...]]:
    """The slips that the model's links add to the known ones, and a sentence on each of its faults."""
    parts = parts_of(document, model.context)
    if new := [part for part in parts if cached_reply(model, part.request) is None]:
        tokens = sum(estimated_tokens(part.request.text) for part in new)
        display.say(
            f"Sending {count(sum(len(part.claims) for part in new), 'claim')}, about {round(tokens, -2):,} "
            f"tokens, to {model.name} at {model.address}"
        )
    with connect(model) as send:
        found, faults = ask_for_links(document, parts, Client(model, send).reply, model.context)
    slips = (
        record_of(one, SlipKind.CLAIM_CONTRADICTED, paper_id, f"{paper_id}:linked{number}")
        for number, one in enumerate(found, start=1)
    )
    asked = {(one.quotation, one.printed) for one in known}
    problems = tuple(f"Some claims were not linked to their cells, as {fault}." for fault in faults)
    return tuple(one for one in slips if (one.quotation, one.printed) not in asked), problems
