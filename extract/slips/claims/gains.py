"""A gain that the two cells which a sentence names do not give.

The names, the cited table and the sentence's other figures must leave one pair of cells for it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.claims.figures import Figure
from sigaudit.extract.slips.claims.gaps import Pair, form_said, gaps_of, gives, is_share_called_points
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.formulas import CHANGE, GAINS
from sigaudit.extract.slips.found import Found, is_typo
from sigaudit.extract.slips.grid import Entry, Grid, Line

_MOST_SYSTEMS = 8
_PROOF = 6  # digits of other gains that fit. So many show the cells without any other help
_CITATION = 3  # what a cited table is worth, in digits
_BEST_RIVAL = re.compile(r"(?i)\b(?:best|strongest|state-of-the-art|sota|runner-ups?)\b")


@dataclass(frozen=True, slots=True)
class _Link:
    """The pairs of cells in one table that a sentence may speak of, with their gaps in one form."""

    grid: Grid
    form: SlipForm
    gaps: dict[Pair, tuple[float, float]]
    fitting: dict[Figure, list[Pair]]  # the sentence's gains that some of them give
    is_plain: bool  # the measure is named, and the systems stand where they usually do

    def proof(self, doubted: Figure) -> int:
        return sum(one.digits for one in self.fitting if one is not doubted)


def wrong_gains(said: Mentions, grids: Sequence[Grid]) -> Iterator[Found]:
    gains = [one for one in said.figures if one.is_gain and one.is_exact]
    pairs = list(combinations((one for one in said.figures if not one.is_gain), 2))
    doubted = [one for one in gains if not any(gives(said.text, one, *pair) for pair in pairs)]
    near = [one for one in grids if said.is_about(one) or len(gains) > 2] if doubted else []
    links = [link for grid in near for link in _links(said, gains, grid)]
    for gain in doubted if links else ():
        support = [_support(said, gain, link) for link in links]
        link = links[support.index(max(support))]
        slack = 1 if link.proof(gain) else _CITATION
        rivals = (one for one, own in zip(links, support, strict=True) if own >= max(support) - slack)
        is_given = any(gain.may_be(*size) for one in rivals for size in one.gaps.values())
        pair, *more = link.gaps
        is_pinned = len(gains) == 1 and not more and link.is_plain
        if is_pinned and is_share_called_points(said.text, gain, *pair):
            yield said.found(SlipForm.POINTS, gain, link.gaps[pair][0], pair)
        elif not is_given and (meant := _pair_meant(said, gain, link)):
            yield said.found(link.form, gain, link.gaps[meant][0], meant, len(link.fitting))


def _support(said: Mentions, gain: Figure, link: _Link) -> float:
    quoted = sum(one.digits for one in said.quoted(link.grid))
    is_form_said = link.form == form_said(said.text, gain)
    return (
        link.proof(gain)
        + quoted
        + _CITATION * said.is_about(link.grid)
        + 2 * link.is_plain
        + is_form_said / 2
    )


def _pair_meant(said: Mentions, gain: Figure, link: _Link) -> Pair | None:
    """The one pair of cells that is left for a gain, if the rest of the sentence fits the table."""
    mates = [one for one in said.run_of(gain) if one is not gain]
    placed = {gain, *link.fitting, *said.quoted(link.grid)}
    strays = [one for one in said.figures if one not in placed]
    is_proven = link.proof(gain) >= _PROOF
    if any(one in strays for one in mates) or not (is_proven or (link.is_plain and said.is_about(link.grid))):
        return None
    taken = {_names(pairs[0]) for pairs in link.fitting.values() if len(pairs) == 1}
    free = [
        pair
        for pair in link.gaps
        if _names(pair) not in taken
        and all(any(_is_parallel(pair, one) for one in link.fitting.get(mate, ())) for mate in mates)
    ]
    # Short figures are often alike by chance. Each gain that fits makes room for a few more guesses.
    least_digits, most_guesses = (
        1 if link.fitting else 2,
        (1 + (gain.digits > 2)) * (1 + 2 * len(link.fitting)),
    )
    typos = [pair for pair in free if is_typo(gain.printed, gain.like(link.gaps[pair][0]), least_digits)]
    if len(free) == 1 and is_proven and not strays:
        pair = free[0]
    elif len(typos) == 1 and len(free) <= most_guesses and len(strays) <= len(link.fitting):
        pair = typos[0]
    else:
        return None
    is_other = _is_other_gap(gain, link.form, *pair) or (not mates and gives(said.text, gain, *pair))
    return None if is_other else pair


def _names(pair: Pair) -> frozenset[tuple[str, str]]:
    return frozenset((one.row.name, one.column.name) for one in pair)


def _is_parallel(pair: Pair, other: Pair) -> bool:
    """Whether two gaps are those of the same two systems, or of one score over two rivals."""
    lines = [{line for entry in one for line in (entry.row, entry.column)} for one in (pair, other)]
    return len(lines[0] & lines[1]) == 2


def _links(said: Mentions, gains: Sequence[Figure], grid: Grid) -> Iterator[_Link]:
    is_turned = any(line.is_ours for line in grid.columns) and not any(line.is_ours for line in grid.rows)
    quoted = [
        cells[0] for figure, cells in said.quoted(grid).items() if len(cells) == 1 and figure.digits > 2
    ]
    crossed = [line for entry in quoted for line in (entry.row, entry.column)]
    for measures, systems in grid.both_ways():
        subjects = list(dict.fromkeys([*said.subjects(systems), *(one for one in crossed if one in systems)]))
        if not 0 < len(subjects) <= _MOST_SYSTEMS:
            continue
        places = list(dict.fromkeys([*said.named(measures), *(one for one in crossed if one in measures)]))
        is_plain = (bool(places) or len(measures) == 1) and systems[0].is_row != is_turned
        pairs = [pair for place in places or measures for pair in _pairs(said, place, subjects, systems)]
        for form in GAINS if pairs else ():
            gaps = gaps_of(pairs, form, gains[0])
            fitting = {gain: [pair for pair, size in gaps.items() if gain.fits(*size)] for gain in gains}
            if gaps:
                yield _Link(grid, form, gaps, {one: some for one, some in fitting.items() if some}, is_plain)


def _pairs(said: Mentions, measure: Line, subjects: Sequence[Line], systems: Sequence[Line]) -> list[Pair]:
    """The named systems' scores on one measure, two by two. "The best rival" is next to a bold score."""
    cells = {one: measure.entries[one.index] for one in subjects if one.index in measure.entries}
    if len(cells) == 1 and _BEST_RIVAL.search(said.text) and (own := next(iter(cells.values()))).number.bold:
        rivals = (
            one
            for at, one in measure.entries.items()
            if one is not own and not systems[at].is_ours and not CHANGE.search(systems[at].text)
        )
        return [(own, one) for one in sorted(rivals, key=lambda one: abs(one.value - own.value))[:1]]
    names = said.named(systems)
    return [
        (cells[one], cells[other])
        for one, other in combinations(cells, 2)
        if one.part == other.part and names.get(one, one.is_ours) != names.get(other, other.is_ours)
    ]


def _is_other_gap(gain: Figure, form: SlipForm, own: Entry, rival: Entry) -> bool:
    """Whether a gain is right on average, for another rival, or for another measure."""
    is_in_column = own.column is rival.column
    measure = own.column if is_in_column else own.row
    first, second = ((one.row if is_in_column else one.column).entries for one in (own, rival))
    along = [(entry, second[at]) for at, entry in first.items() if at in second]
    if gain.fits(sum(one.value - other.value for one, other in along) / len(along), own.step):
        return True
    pairs = (*along, *product((own, rival), measure.entries.values()))
    return any(gain.fits(size) for size, _ in gaps_of(pairs, form, gain).values())
