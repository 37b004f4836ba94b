"""What ties a count to a contest: the names and words around it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sigaudit.corpus.registry.languages import language_names
from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.interpreters.builtin.context.mentions import Mentions
from sigaudit.extract.interpreters.builtin.context.paper import LABEL
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest
from sigaudit.extract.interpreters.builtin.sizes.counts import Count
from sigaudit.extract.language.sentences import lowered

_GENERIC = re.compile(r"(?i)\b(?:the|data ?sets?|data|corpus|benchmark|test|dev|val\w*|sets?|tasks?)\b")
_SPLIT = re.compile(r"(?i)(?:test|dev|val)\w*\.?(?: set)?")
_SIDE = re.compile(r"(?i)(?:in|out.of).(?:domain|distribution)|ID|OOD")
FAR = 999
_OUTSIDE_ITS_SENTENCE = 250


@dataclass(eq=False, slots=True)
class Tie:
    """How one count bears on one contest."""

    count: Count
    near: tuple[float, ...]  # how far off the contest's data set is named
    nearest: float  # the same for the nearest of all the paper's data sets
    other_names: int  # the other data sets in its sentence
    is_its_label: bool  # whether the data set's name is all of its row's or column's label
    is_beside: bool
    overlap: float

    @property
    def is_nearest(self) -> bool:
        return self.near[0] <= self.nearest

    @property
    def worth(self) -> float:
        """A rough rank, which decides what the model gets to see."""
        is_named = self.is_nearest and self.near[0] < FAR
        return (self.count.tested + self.count.total / 2) * (
            1 + 5 * is_named + 3 * (self.overlap + self.is_beside)
        )


class Ties:
    """A paper's counts, each with the names around it."""

    def __init__(self, study: Study) -> None:
        names = sorted({_data_key(one.dataset) for one in study.contests} - {""})
        self.datasets, self._counts = len(names), study.counts
        self._places = list(map(_place_of, self._counts))
        self._nearness = {name: [_nearness(name, one) for one in self._places] for name in ("", *names)}
        self._nearest = [min(near[0] for near in its) for its in zip(*self._nearness.values(), strict=True)]
        self._named = [
            set(map(_data_key, study.context.datasets.names_in(one.sentence.text if one.sentence else "")))
            for one in self._counts
        ]
        self._captions = {sheet.table.caption.text for sheet in study.scored}

    def to(self, contest: Contest) -> list[Tie]:
        """The best first. Those in other results' captions, or said of other data sets, are left out."""
        name, subset, ties = _data_key(contest.dataset), contest.subset, []
        parts = (self._counts, self._places, self._nearness[name], self._nearest, self._named)
        for count, place, near, nearest, named in zip(*parts, strict=True):
            if name and named and near[0] >= _OUTSIDE_ITS_SENTENCE:
                continue
            is_here = is_beside(count, contest)
            if is_here or not (count.sentence and count.passage.text in self._captions):
                is_label = name in (place.before, place.after)
                ties.append(
                    Tie(count, near, nearest, len(named - {name}), is_label, is_here, _overlap(subset, count))
                )
        return sorted(ties, key=lambda tie: -tie.worth)


class _Place(NamedTuple):
    """The words around a count, as keys of names."""

    before: str
    after: str
    earlier: str  # its paragraph up to its sentence, or its table's caption
    heading: str


def is_beside(count: Count, contest: Contest) -> bool:
    """Whether the count is in the contest's own table, or in a sentence about it."""
    sheet = contest.sheet
    said = count.sentence.text if count.sentence else None
    return count.passage.text == sheet.table.caption.text or any(
        one.text == said for one in sheet.around.references
    )


@lru_cache(maxsize=1024)
def _data_key(name: str | None) -> str:
    return key_of(_GENERIC.sub("", name or ""))


def _place_of(count: Count) -> _Place:
    start = count.sentence.start if count.sentence else len(count.passage.text)
    texts = (
        count.before,
        count.after,
        lowered(count.passage.text)[max(start - 700, 0) : start],
        count.passage.section.rpartition("/")[2],
    )
    return _Place(*("".join(re.findall(r"[^\W_]+", text.lower())) for text in texts))


def _nearness(name: str, place: _Place) -> tuple[float, ...]:
    """How many letters lie between a count and a name: at the least, then in each part of its place."""
    if len(name) < 2:
        return (FAR,) * 5
    before, earlier = (
        len(text) - at - len(name) if (at := text.rfind(name)) >= 0 else FAR
        for text in (place.before, place.earlier)
    )
    after = at if (at := place.after.find(name)) >= 0 else FAR
    in_heading = name in place.heading
    return (
        min(before, 2 * after + 20, _OUTSIDE_ITS_SENTENCE + earlier, 400 if in_heading else FAR),
        before,
        after,
        earlier,
        in_heading,
    )


def kinships(counts: Sequence[Count], contest: Contest, mentions: Mentions) -> list[tuple[float, ...]]:
    """For each count, the rare words and the sections that it shares with the contest."""
    around = contest.sheet.around
    said = (
        {*bag(" ".join((*contest.labels, contest.dataset or ""))), *bag(around.opening)} if counts else set()
    )
    sections = {one.passage.section for one in around.references}
    chapters = {one.partition("/")[0] for one in sections}
    return [
        (
            *(math.fsum(map(mentions.rarity, said & terms)) for terms in _terms_around(count)),
            count.passage.section in sections,
            count.passage.section.partition("/")[0] in chapters,
        )
        for count in counts
    ]


@lru_cache(maxsize=64)
def _terms_around(count: Count) -> list[set[str]]:
    earlier = count.passage.text[: count.sentence.start if count.sentence else None]
    texts = (
        f"{count.before[-150:]} {count.after[:150]}",
        f"{count.passage.section.rpartition('/')[2]} {earlier[-400:]}",
    )
    return [{word for word in bag(text) if not _GENERIC.fullmatch(word)} for text in texts]


def subset_of(contest: Contest) -> str:
    """The words of its labels that may pick out items: all but its metric, data set and split."""
    is_named = contest.why.get("dataset") == LABEL  # then "out of domain" only describes that data set
    return " ".join(
        label
        for label in contest.labels
        if label not in contest.named_by and label not in contest.group.labels[1:]
        if not _SPLIT.fullmatch(label) and not (is_named and _SIDE.fullmatch(label))
    ).lower()


def _overlap(subset: str, count: Count) -> float:
    """The share of a subset's words that stand beside the count."""
    if not subset or not (wanted := [language_names().get(word, word).lower() for word in bag(subset)]):
        return 0
    near = bag(f"{count.before[-40:]} {count.after[:40]}")
    return sum(word in near for word in wanted) / len(wanted)
