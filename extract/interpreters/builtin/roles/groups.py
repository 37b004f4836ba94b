"""Choosing the blocks, such as model sizes or data budgets, inside which a table's systems compete."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product

import numpy as np

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.interpreters.builtin.context.labels import LabelReader, as_condition
from sigaudit.extract.interpreters.builtin.context.words import bag, shape
from sigaudit.extract.interpreters.builtin.layout.sheets import (
    CONTEST,
    OWN,
    RIVAL,
    Axis,
    Group,
    Line,
    Sheet,
    Study,
)
from sigaudit.extract.interpreters.builtin.models import Case, Chances, summary
from sigaudit.extract.interpreters.builtin.roles.partitions import WAYS, partitions, size_of
from sigaudit.extract.language.patterns import has

Blocks = Sequence[Sequence[Line]]
_TERM = re.compile(r"[^\W\d_]{2,}|\d[\d.]*")
_TIES = 7
_MOST_LINES = 30  # of each camp


def cases(study: Study) -> list[Case]:
    found = []
    for sheet in study.scored:
        options = partitions(sheet)
        described = [_signs(blocks, sheet.systems, study.context.labels) for blocks in options]
        # How well the best other option parts the camps, and repeats its names.
        best = [max((signs[place] for signs in described[1:]), default=-1) for place in range(3)]
        ties = _tie_signs(list(options), sheet.systems.lines)
        for (blocks, ways), signs, its_ties in zip(options.items(), described, ties, strict=True):
            shared = [
                len(options),
                len(sheet.systems.lines),
                sheet.transposed,
                *sheet.designs,
                described[0][3],
                *best,
            ]
            labels = " ".join(
                dict.fromkeys(one for block in blocks[:6] for one in shared_labels(block, sheet.systems))
            )
            words = (
                (*bag(labels), shape(labels), *bag(sheet.around.opening, "caption "))
                if len(blocks) > 1
                else ()
            )
            found.append(
                Case((sheet, blocks), [*signs, *its_ties, *shared, *(way in ways for way in WAYS)], (words,))
            )
    return found


def settle(_: Study, about: Sequence[tuple[Sheet, Blocks]], chances: Chances) -> None:
    options = defaultdict(list)
    for (sheet, blocks), chance in zip(about, chances[:, 1].tolist(), strict=True):
        options[sheet].append((chance, blocks))
    for sheet, ranked in options.items():
        ranked.sort(key=lambda option: -option[0])
        blocks = ranked[0][1]
        others = (chance for chance, its in ranked[1:] if _pairs(its) != _pairs(blocks))
        sheet.grouping = ranked[0][0], next(others, 0) if sheet.design == CONTEST else 0
        times = Counter(line for block in blocks for line in block)
        sheet.groups = [
            Group(list(block), shared_labels([one for one in block if times[one] == 1], sheet.systems))
            for block in blocks
        ]


def _pairs(blocks: Blocks) -> set[tuple[Line, Line]]:
    """The own systems and rivals that meet."""
    return {
        (own, rival)
        for block in blocks
        for own in block
        if own.role == OWN
        for rival in block
        if rival.role == RIVAL
    }


def shared_labels(lines: Sequence[Line], axis: Axis) -> tuple[str, ...]:
    """The labels that a block's lines have in common. A lone line's last label is its name."""
    levels = range(len(axis.titles) - (len(lines) == 1 and not has("training_title", axis.titles[-1])))
    common = (
        (lines[0].labels[level], level) for level in levels if len({one.labels[level] for one in lines}) == 1
    )
    return tuple(as_condition(label, axis.titles[level]) for label, level in common if label)


def _tie_signs(options: Sequence[Blocks], lines: Sequence[Line]) -> Iterator[list[float]]:
    """For each option, how often each kind of tie holds in the pairs that meet, and in the others."""
    places = {line: at for at, line in enumerate(lines)}
    own, rivals = (
        [places[line] for line in lines if line.role == camp][:_MOST_LINES] for camp in (OWN, RIVAL)
    )
    if not own or not rivals:
        yield from [[-1.0] * (1 + 2 * _TIES)] * len(options)
        return
    sizes = [size_of(line) for line in lines]
    terms = [set(_TERM.findall(" ".join(line.labels).lower())) for line in lines]
    universal = set.intersection(*terms)
    ties = np.array(
        [
            (
                bool(sizes[a]) and sizes[a] == sizes[b],
                bool(sizes[a] and sizes[b]) and sizes[a] != sizes[b],
                len(terms[a] & terms[b]) > len(universal),
                lines[a].variant == lines[b].variant,
                lines[a].block == lines[b].block,
                b < a,
                abs(a - b) == 1,
            )
            for a, b in product(own, rivals)
        ]
    )
    for blocks in options:
        homes = [0] * len(lines)
        for number, block in enumerate(blocks):
            for line in block:
                homes[places[line]] |= 1 << number
        meet = np.array([bool(homes[a] & homes[b]) for a, b in product(own, rivals)], bool)
        shares = (ties[side].mean(axis=0) if side.any() else [-1] * _TIES for side in (meet, ~meet))
        yield [meet.mean(), *chain(*shares)]


def _signs(blocks: Blocks, axis: Axis, labels: LabelReader) -> list[float]:
    camps = [Counter(line.role for line in block) for block in blocks]
    names = [{key_of(line.name) for line in block} for block in blocks]
    home = {line: at for at, block in enumerate(blocks) for line in block}
    gaps = [(home[above] != home[below], above.block != below.block) for above, below in pairwise(axis.lines)]
    cuts, rules = (sum(gap[side] for gap in gaps) for side in (0, 1))
    headings = [" ".join(shared_labels(block, axis)) for block in blocks]
    facets = [labels.read(heading) for heading in headings[:8]]
    # The chance that a block has both camps, which does not rest on the likeliest roles alone.
    mixed = [min(max(line.chances[camp] for line in block) for camp in (OWN, RIVAL)) for block in blocks]
    sizes = [len(block) for block in blocks]
    return [
        sum(mixed) / len(blocks),
        summary([len(one & other) / len(one | other) for one, other in pairwise(names)])[1],
        sum(one.metric is not None or bool(one.dataset) for one in facets) / len(facets),
        1 - sum(map(len, names)) / sum(sizes),
        1 - sum(len({line.labels for line in block}) for block in blocks) / sum(sizes),
        min(mixed),
        len(blocks),
        sum(bool(one[OWN] and one[RIVAL]) for one in camps),
        *(
            sum(one[camp] for one in camps if not one[1 - camp]) / max(sum(one[camp] for one in camps), 1)
            for camp in (OWN, RIVAL)
        ),
        *summary(sizes),
        len(set(sizes)),
        *summary([one[OWN] for one in camps]),
        *summary([one[RIVAL] for one in camps]),
        len({tuple(line.role for line in block) for block in blocks}) / len(blocks),
        sum(block[-1].role == OWN for block in blocks) / len(blocks),
        sum(sum(a.role != b.role for a, b in pairwise(block)) for block in blocks) / len(blocks),
        cuts / max(len(blocks) - 1, 1),
        sum(map(all, gaps)) / cuts if cuts else -1,
        sum(map(all, gaps)) / rules if rules else -1,
        sum(map(bool, headings)) / len(blocks),
        sum(any(map(str.isdigit, heading)) for heading in headings) / len(blocks),
        *(
            sum(has(kind, one) for one in headings) / len(blocks)
            for kind in ("own_label", "baseline_label", "common_system")
        ),
    ]
