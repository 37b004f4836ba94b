"""Asking about one paper: in parts if it is long, and once more if a reply is invalid."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import UNSET

from sigaudit.corpus.interpretation.answers import parse_answer
from sigaudit.corpus.interpretation.model import Interpretation
from sigaudit.extract.document import Document
from sigaudit.extract.interpreters.answers import fitted
from sigaudit.extract.interpreters.llm.client import NoReply, Overflow
from sigaudit.extract.interpreters.llm.model import SMALLEST_CONTEXT
from sigaudit.extract.interpreters.llm.prompt import Prompt, Prompts, prompts_for
from sigaudit.extract.interpreters.llm.providers import Reply, Request
from sigaudit.extract.interpreters.llm.schema import answer_schema

_LONGEST_REPLY = 16_384  # tokens. Some hosted models refuse a higher limit
_LONGEST_COMPLAINT = 600  # characters
_ROOM_FOR_A_COMPLAINT = 250  # tokens

CUT_OFF = "the reply was cut off (check --llm-context)"
REFUSED = "the model refused"
INVALID = "the reply was invalid"
TOO_LONG = "a table did not fit in the model's context"
FAILED = "the server failed"


class Fault(NamedTuple):
    cause: str  # one of the above
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}" if self.detail else self.cause


class Asked(NamedTuple):
    said: Interpretation  # the valid part
    faults: list[Fault]


def prompts_within(document: Document, context: int) -> Prompts:
    return prompts_for(document, context - reply_tokens(context) - _ROOM_FOR_A_COMPLAINT)


def request_for(prompt: Prompt, context: int) -> Request:
    return Request(prompt.text, answer_schema(prompt.tables), reply_tokens(context))


def ask(document: Document, reply_to: Callable[[Request], Reply], context: int) -> Asked:
    """What the model says of the paper. If the server has less room than `context`, the parts get smaller."""
    parts: list[Asked] = []
    while True:
        prompts = prompts_within(document, context)
        answered = {key for part in parts for key in part.said.tables}
        left_out, faults = list(prompts.too_long), []
        overflowed = False
        for prompt in (one for one in prompts.parts if not answered.issuperset(one.tables)):
            try:
                parts.append(_ask_twice(document, prompt, request_for(prompt, context), reply_to))
                faults += parts[-1].faults
            except Overflow:
                overflowed = True
                left_out += prompt.tables
        if not overflowed or context <= SMALLEST_CONTEXT:
            break
        context = max(context // 2, SMALLEST_CONTEXT)
    said = _joined([part.said for part in parts])
    if left_out := [key for key in left_out if key not in said.tables]:
        faults.append(Fault(TOO_LONG, ", ".join(left_out)))
    if faults and not said.headline:  # it may be in a table that has no answer
        said = Interpretation(tables=said.tables)
    return Asked(said, faults)


def reply_tokens(context: int) -> int:
    return min(context // 4, _LONGEST_REPLY)


def _ask_twice(
    document: Document, prompt: Prompt, request: Request, reply_to: Callable[[Request], Reply]
) -> Asked:
    tries: list[Interpretation] = []
    for _ in range(2):
        try:
            said, fault = _read(reply_to(request), document, prompt.tables)
        except NoReply as error:
            return Asked(_joined(tries), [Fault(FAILED, str(error))])
        if fault is None:
            return Asked(said, [])
        tries.append(said)
        request = request._replace(text=f"{prompt.text}\n{_complaint(fault)}\n")
    said = _joined(tries)
    is_whole = said.headline is not UNSET and len(said.tables) == len(prompt.tables)
    return Asked(said, [fault] if fault and not is_whole else [])


def _complaint(fault: Fault) -> str:
    if fault.cause == CUT_OFF:
        return "Your last reply was cut off. Answer again, more briefly: say each thing once, with no spaces."
    return f"Your last reply could not be used, as {fault}"[:_LONGEST_COMPLAINT] + ". Answer again, in full."


def _read(reply: Reply, document: Document, asked: Sequence[str]) -> tuple[Interpretation, Fault | None]:
    """The valid part of a reply, and what is wrong with the rest. Only the asked tables count."""
    if reply.ending != "finished":
        return Interpretation(), Fault(CUT_OFF if reply.ending == "cut off" else REFUSED)
    said, faults = parse_answer(reply.text)
    if said is None:
        return Interpretation(), Fault(INVALID, faults[0])
    unasked = {table.key for table in document.tables}.difference(asked)
    faults = [fault for fault in faults if fault.partition(":")[0] not in unasked]
    given = {*said.tables, *(fault.partition(":")[0] for fault in faults)}
    faults += [f"{key}: it is left out" for key in asked if key not in given]
    tables = {key: table for key, table in said.tables.items() if key not in unasked}
    headline = UNSET if said.headline and said.headline.table in unasked else said.headline
    said, misfits = fitted(Interpretation(tables=tables, headline=headline), document)
    return said, Fault(INVALID, "; ".join(faults + misfits)) if faults or misfits else None


def _joined(answers: Sequence[Interpretation]) -> Interpretation:
    """The first answer on each table, and the first headline with the table that it points into."""
    tables = {key: table for answer in reversed(answers) for key, table in answer.tables.items()}
    for answer in answers:
        if headline := answer.headline:
            tables[headline.table] = answer.tables[headline.table]
            return Interpretation(tables=tables, headline=headline)
    return Interpretation(
        tables=tables, headline=None if any(one.headline is None for one in answers) else UNSET
    )
