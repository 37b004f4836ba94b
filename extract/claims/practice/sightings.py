"""A practice, seen at some place in a paper."""

import re
from typing import NamedTuple

from sigaudit.corpus.location import Box, Placed, enclose
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import PracticeName
from sigaudit.extract.claims.language.sentences import Sentence, excerpt


class Sighting(NamedTuple):
    practice: PracticeName
    detail: str | None
    page: int
    box: Box
    quotation: str
    cue: str


def in_sentence(
    practice: PracticeName,
    detail: str | None,
    sentence: Sentence,
    span: tuple[int, int],
    *,
    quoted: tuple[Sentence, ...] = (),
) -> Sighting:
    """The cue is the words at `span`. `quoted` gives all the sentences to quote, if one is not enough."""
    page, box = sentence.locate()
    if quoted and (whole := _place_of_all(quoted)):
        page, box = whole
    if page != sentence.locate(*span)[0]:
        page, box = sentence.locate(span[0])
    quotation = " ".join(excerpt(each.text, *span) for each in quoted or (sentence,))
    return Sighting(
        practice, detail, page, box, quotation, re.sub(r"\s+", " ", sentence.text[slice(*span)]).strip()
    )


def _place_of_all(quoted: tuple[Sentence, ...]) -> tuple[int, Box] | None:
    """One box around neighbouring sentences, unless they run into another column or page."""
    page, box = quoted[0].locate(0, quoted[-1].end - quoted[0].start)
    last_page, last = quoted[-1].locate()
    return (page, box) if page == last_page and enclose([box, last]) == box else None


def at_record(
    practice: PracticeName, detail: str | None, record: Placed, quotation: str, cue: str
) -> Sighting:
    return Sighting(practice, detail, record.page, record.box, quotation, cue)


def at_score(practice: PracticeName, detail: str | None, score: Score, cue: str) -> Sighting:
    labels = ", ".join(filter(None, (score.row_label, score.column_label)))
    return at_record(practice, detail, score, f"{labels}: {score.text}", cue)
