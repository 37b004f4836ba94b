"""The claims of a paper that its own numbers contradict."""

import re
from collections.abc import Iterator, Sequence

from sigaudit.extract.document import Document
from sigaudit.extract.language.sentences import Sentence, sentences
from sigaudit.extract.slips.claims.gains import wrong_gains
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.claims.scores import wrong_scores
from sigaudit.extract.slips.claims.stated import wrong_stated_gains
from sigaudit.extract.slips.claims.wins import SCOPE, wrong_wins
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Grid

DECIMAL = re.compile(r"\.(?<=\d\.)\d")


def contradicted_claims(document: Document, grids: Sequence[Grid]) -> Iterator[Found]:
    for said in map(Mentions, sentences_with_claims(document)):
        found = [*wrong_wins(said, grids)]
        if DECIMAL.search(said.text):
            found += (*wrong_scores(said, grids), *wrong_gains(said, grids), *wrong_stated_gains(said))
        yield from {one.start: one for one in found}.values()


def sentences_with_claims(document: Document) -> Iterator[Sentence]:
    """The sentences of the abstract and body that have a figure, or that count wins near a cited table."""
    for passage in (one for one in document.passages if one.kind in ("abstract", "body")):
        cites = "Tab" in passage.text
        for sentence in sentences(passage) if cites or DECIMAL.search(passage.text) else ():
            if DECIMAL.search(sentence.text) or (cites and SCOPE.search(sentence.text)):
                yield sentence
