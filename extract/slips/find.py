"""All of a paper's slips, as records."""

from collections.abc import Iterator

from sigaudit.corpus.records.statements import Slip
from sigaudit.corpus.terms import SlipKind
from sigaudit.extract.document import Document
from sigaudit.extract.language.sentences import excerpt
from sigaudit.extract.slips.arithmetic import wrong_arithmetic
from sigaudit.extract.slips.bold import bold_not_best
from sigaudit.extract.slips.claims.find import contradicted_claims
from sigaudit.extract.slips.copies import copied_rows
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import grids_of
from sigaudit.extract.slips.repeats import repeated_scores


def find_slips(document: Document, paper_id: str) -> tuple[Slip, ...]:
    found = enumerate(_found(document), start=1)
    return tuple(record_of(one, kind, paper_id, f"{paper_id}:slip{number}") for number, (kind, one) in found)


def _found(document: Document) -> Iterator[tuple[SlipKind, Found]]:
    grids = grids_of(document)
    yield from ((SlipKind.CLAIM_CONTRADICTED, one) for one in contradicted_claims(document, grids))
    yield from ((SlipKind.SCORES_DISAGREE, one) for one in repeated_scores(grids))
    yield from ((SlipKind.SCORES_DISAGREE, one) for grid in grids for one in copied_rows(grid))
    miscounted = sorted((one for grid in grids for one in wrong_arithmetic(grid)), key=_size, reverse=True)
    yield from ((SlipKind.WRONG_ARITHMETIC, one) for one in miscounted)
    yield from ((SlipKind.BOLD_NOT_BEST, one) for grid in grids for one in bold_not_best(grid))


def _size(found: Found) -> float:
    """How far a number is from the expected one, as a share of the two."""
    printed, expected = float(found.printed), float(found.expected)
    return abs(printed - expected) / (abs(printed) + abs(expected) or 1)


def record_of(found: Found, kind: SlipKind, paper_id: str, slip_id: str) -> Slip:
    sentence, span = found.sentence, (found.start, found.start + len(found.printed))
    location = sentence.locate(*span) if sentence else found.entries[0].number.location
    return Slip(
        paper_id=paper_id,
        **location.columns(),
        slip_id=slip_id,
        kind=kind,
        form=found.form,
        printed=found.printed,
        expected=found.expected,
        agreeing=found.agreeing,
        cells=tuple(entry.cell for entry in found.entries),
        rows=tuple(entry.row.title for entry in found.entries),
        columns=tuple(entry.column.title for entry in found.entries),
        values=tuple(found.operands or (entry.printed for entry in found.entries)),
        quotation=excerpt(sentence.text, *span) if sentence else None,
    )
