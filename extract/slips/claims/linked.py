"""Claims whose cells someone else has pointed out. The arithmetic is done here."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.document import Document
from sigaudit.extract.slips.claims.figures import Figure
from sigaudit.extract.slips.claims.find import sentences_with_claims
from sigaudit.extract.slips.claims.gaps import form_said, gaps_of, gives, is_share_called_points
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.claims.scores import is_printed
from sigaudit.extract.slips.claims.wins import SCOPE, count_of, too_few_wins
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Entry, Grid


class Claim(NamedTuple):
    """An exact figure of a sentence, or its count of wins."""

    said: Mentions
    what: Figure | re.Match[str]

    @property
    def span(self) -> tuple[int, int]:
        """Its characters in the sentence."""
        return (self.what.start, self.what.end) if isinstance(self.what, Figure) else self.what.span("claim")


class Contest(NamedTuple):
    """A cell that a claim is about, and those that it is set against."""

    own: Entry
    rivals: Sequence[Entry]
    way: int  # 1 if more is better, else -1

    @property
    def best_rival(self) -> Entry:
        return max(self.rivals, key=lambda one: self.way * one.value)


def claims_in(document: Document) -> Iterator[Claim]:
    for said in map(Mentions, sentences_with_claims(document)):
        claims = [Claim(said, figure) for figure in said.figures if figure.is_exact]
        claims += [Claim(said, scope) for scope in SCOPE.finditer(said.text)]
        yield from sorted(claims, key=lambda one: one.span)


def slip_of(claim: Claim, contests: Sequence[Contest], grids: Sequence[Grid]) -> Found | None:
    """How a claim differs from what its cells give. None if it does not, or if they cannot be its cells."""
    has_rivals = {bool(one.rivals) for one in contests}
    if len(has_rivals) != 1 or len({one.own for one in contests}) < len(contests):
        return None
    if not isinstance(claim.what, Figure):
        return _of_wins(claim.said, claim.what, contests) if contests[0].rivals else None
    if not contests[0].rivals:
        return _of_score(claim.said, claim.what, [one.own for one in contests], grids)
    return _of_gain(claim.said, claim.what, contests[0]) if len(contests) == 1 else None


def _of_score(said: Mentions, figure: Figure, cells: Sequence[Entry], grids: Sequence[Grid]) -> Found | None:
    value, room = fmean(one.value for one in cells), max(one.step for one in cells) / 2
    if figure.may_be(value, room) or is_printed(said, figure, grids):
        return None
    form = SlipForm.MEAN if len(cells) > 1 else SlipForm.QUOTED_SCORE
    # On another scale, it is another quantity.
    return (
        said.found(form, figure, value, cells) if figure.value / 10 < abs(value) < figure.value * 10 else None
    )


def _of_gain(said: Mentions, gain: Figure, contest: Contest) -> Found | None:
    pair = (contest.own, contest.best_rival)
    form = form_said(said.text, gain)
    if is_share_called_points(said.text, gain, *pair):
        return said.found(SlipForm.POINTS, gain, gaps_of([pair], SlipForm.DIFFERENCE, gain)[pair][0], pair)
    if any(gives(said.text, gain, contest.own, rival) for rival in contest.rivals):
        return None
    size = gaps_of([pair], form, gain).get(pair)
    return said.found(form, gain, size[0], pair) if size and not gain.may_be(*size) else None


def _of_wins(said: Mentions, scope: re.Match[str], contests: Sequence[Contest]) -> Found | None:
    total = scope["of"] or scope["all"]
    if total and count_of(total) != len(contests):
        return None
    pairs = ((one.own, one.best_rival, one.way) for one in contests)
    losses = [
        (own, best)
        for own, best, way in pairs
        if way * (best.value - own.value) > max(own.step, best.step) / 2
    ]
    return too_few_wins(said, scope, len(contests), losses)
