"""The ways in which a table's systems might fall into blocks that compete apart."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.interpreters.builtin.layout.sheets import NEITHER, OWN, RIVAL, Line, Sheet
from sigaudit.extract.interpreters.builtin.roles.systems import parents_of
from sigaudit.extract.language.patterns import has

Keys = Sequence[Hashable]  # one for each line; equal keys share a block
WAYS = (
    *("whole", "section", "level", "last level", "all but a level", "outer levels", "cell", "rule", "repeat"),
    *("after own", "after rival", "parent", "size", "bracket", "first word", "last word"),
    *("joined until both camps", "shared rivals"),
)
_SIZE = re.compile(
    r"(?i)\b\d[\d.]*\s?[bm]\b|base\b|large|small|tiny|\d+.shot|(?<=-)[TSBL]\b|r(?:es)?n?(?:et)?-?\d\d+"
)


def partitions(sheet: Sheet) -> dict[tuple[tuple[Line, ...], ...], set[str]]:
    """Each distinct set of blocks, with the ways that give it."""
    lines = sheet.systems.lines
    found: dict[tuple[tuple[Line, ...], ...], set[str]] = {}
    titles = sheet.systems.titles
    if len(titles) == 2 and has("training_title", titles[1]) and has("test", titles[1]):
        return {tuple((line,) for line in lines): {"level"}}  # training sets by test sets: nothing competes
    for way, keys in _keys(sheet):
        for ways, its in (({way}, keys), ({way, "joined until both camps"}, _joined(keys, lines))):
            blocks = _blocks(its, lines)
            if way == "whole" or 1 < len(blocks) < len(lines):
                found.setdefault(blocks, set()).update(() if blocks in found and len(ways) > 1 else ways)
                if len(ways) == 1 and (shared := _with_shared_rivals(blocks)):
                    found.setdefault(shared, set()).update((way, "shared rivals"))
    return found


def _keys(sheet: Sheet) -> Iterator[tuple[str, Keys]]:
    lines, levels = sheet.systems.lines, len(sheet.systems.titles)
    yield "whole", [0] * len(lines)
    labels = [tuple(key_of(label) or label for label in line.labels) for line in lines]
    for level in range(levels):
        is_section = level == 0 and not sheet.systems.is_columns
        yield (
            "section" if is_section else "last level" if level == levels - 1 else "level",
            [one[level] for one in labels],
        )
        yield "all but a level", [one[:level] + one[level + 1 :] for one in labels]
        yield "outer levels", [one[:level] for one in labels]
    for crossing in sorted({crossing for line in lines for crossing in line.remarks}):
        yield "cell", [line.remarks.get(crossing) for line in lines]
    for measure in sheet.measures.lines[:3]:
        if (measure, 0) not in sheet.results:  # such as a number of shots
            yield "cell", [(number := line.numbers.get((measure.index, 0))) and number.text for line in lines]
    yield "rule", [line.block for line in lines]
    yield "repeat", _rounds([key_of(line.name) for line in lines])
    roles = [line.role for line in lines]
    for way, camp in (("after own", OWN), ("after rival", RIVAL)):
        yield (
            way,
            list(
                accumulate(
                    _last_camp(roles[:at]) == camp and roles[at] == 1 - camp for at in range(len(roles))
                )
            ),
        )
    parents = parents_of(lines)
    yield "parent", [parents.get(line, line).index for line in lines]
    texts = [" ".join(line.labels).lower() for line in lines]
    yield "size", list(map(size_of, lines))
    yield (
        "bracket",
        [tuple(re.findall(r"\(([^()]*)\)", line.name.lower().replace("(ours)", ""))[-1:]) for line in lines],
    )
    yield "first word", [tuple(re.findall(r"[^\W_]+", line.name.lower())[:1]) for line in lines]
    yield "last word", [tuple(re.findall(r"[^\W_]+", text.replace("ours", ""))[-1:]) for text in texts]


def size_of(line: Line) -> str:
    """The first word of its labels for the size of a model or of its data, such as 7B or 5-shot."""
    return _size_in(line.labels)


@lru_cache(maxsize=1024)
def _size_in(labels: tuple[str, ...]) -> str:
    found = _SIZE.search(" ".join(labels))
    return found[0].lower() if found else ""


def _last_camp(roles: Sequence[int]) -> int | None:
    return next((role for role in reversed(roles) if role != NEITHER), None)


def _rounds(names: Sequence[str]) -> list[int]:
    """A new round starts where a name comes back."""
    rounds: list[int] = []
    seen: set[str] = set()
    for name in names:
        rounds.append(rounds[-1] + (name in seen) if rounds else 0)
        seen = {name} if name in seen else seen | {name}
    return rounds


def _joined(keys: Keys, lines: Sequence[Line]) -> list[int]:
    """Join runs of equal keys until each holds both camps. What is left over joins the last."""
    joined: list[int] = []
    camps: set[int] = set()
    block = 0
    for _, run in groupby(range(len(lines)), key=keys.__getitem__):
        places = list(run)
        joined += [block] * len(places)
        camps |= {lines[at].role for at in places}
        if {OWN, RIVAL} <= camps:
            block, camps = block + 1, set()
    return [min(one, max(block - 1, 0)) for one in joined]


def _blocks(keys: Keys, lines: Sequence[Line]) -> tuple[tuple[Line, ...], ...]:
    blocks: dict[Hashable, list[Line]] = {}
    for key, line in zip(keys, lines, strict=True):
        blocks.setdefault(key, []).append(line)
    return tuple(map(tuple, blocks.values()))


def _with_shared_rivals(blocks: Sequence[tuple[Line, ...]]) -> tuple[tuple[Line, ...], ...] | None:
    """The blocks that have an own system, each with the rivals of those that have none."""
    with_own = [block for block in blocks if any(line.role == OWN for line in block)]
    shared = [line for block in blocks if block not in with_own for line in block]
    return tuple((*block, *shared) for block in with_own) if shared and len(with_own) > 1 else None
