"""Passages cut into sentences that still know where they stand."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from sigaudit.corpus.location import Location
from sigaudit.extract.document import Document, Passage
from sigaudit.extract.language.fragments import FragmentIndex

_LONGEST_QUOTATION = 500
_LONGEST_SENTENCE = 1200
_STOP = re.compile(
    r"[.!?](?<![<=>] 0\.)(?<![<=>]0\.)(?<![<=>] \.)(?<![<=>]\.)"  # not within "p < 0. 05"
    r"[\"”’)\]]?[⁰¹²³⁴-⁹]{0,2}\s+(?=[^a-z\s]|[a-z]{1,3}[A-Z-])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|e\.g|i\.e|vs|cf|[Ff]igs?|Tab|Tbl|Eqn?s?|Sect?|App|[Nn]o|resp|approx|w\.r\.t|Dr|Prof|St"
    r"|n\.s|s\.d|[Ss]td|[Aa]vg|[Ss]tat|[Ss]ig|incl|viz|pp)|^(?:Table|TABLE|Figure|Fig\.) \w{1,4})$"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    passage: Passage = field(repr=False)
    start: int  # in the passage's text
    text: str
    lower: str = field(repr=False)  # of the same length as `text`, so offsets hold for both

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def locate(self, start: int = 0, end: int | None = None) -> Location:
        """The place of some of the sentence's characters."""
        return self.passage.locate(self.start + start, self.end if end is None else self.start + end)


def sentences(passage: Passage) -> list[Sentence]:
    return [Sentence(passage, *piece) for piece in _cut(passage.text)]


def sentence_at(passage: Passage, offset: int) -> Sentence:
    pieces = _cut(passage.text)
    return Sentence(passage, *pieces[max(bisect_right(pieces, offset, key=lambda piece: piece[0]) - 1, 0)])


def prose(document: Document) -> list[Passage]:
    """What the authors wrote themselves: all but the references and the paper's companions."""
    return [passage for passage in document.passages if passage.kind not in ("reference", "companion")]


def sentences_with(passages: Iterable[Passage], *fragments: str) -> Iterator[Sentence]:
    """The sentences that hold any of some lower-case fragments: a cheap gate to put before a regex."""
    passages = list(passages)
    holders = _index_of(tuple([passage.text for passage in passages])).holders
    found: dict[int, list[str]] = {}
    for fragment in fragments:
        for index in holders(fragment):
            found.setdefault(index, []).append(fragment)
    for index, present in sorted(found.items()):
        for piece in _cut(passages[index].text):
            if any(map(piece[2].__contains__, present)):
                yield Sentence(passages[index], *piece)


def excerpt(text: str, start: int, end: int) -> str:
    """A text short enough to quote, which keeps the characters from `start` to `end`."""
    if len(text) <= _LONGEST_QUOTATION:
        return text
    first = max(min((start + end - _LONGEST_QUOTATION) // 2, len(text) - _LONGEST_QUOTATION), 0)
    last = first + _LONGEST_QUOTATION
    if first and (space := text.find(" ", first - 1, start)) >= 0:
        first = space + 1
    if last < len(text) and (space := text.rfind(" ", end, last + 1)) >= 0:
        last = space
    return f"{'…' if first else ''}{text[first:last]}{'…' if last < len(text) else ''}"


@lru_cache(maxsize=2048)
def lowered(text: str) -> str:
    """Lower case, with every character still at its offset."""
    return text.replace("İ", "i").lower()


@lru_cache(maxsize=2048)
def _cut(text: str) -> tuple[tuple[int, str, str], ...]:
    starts = [0]
    for stop in _STOP.finditer(text):
        if not _ABBREVIATION.search(text[max(stop.start() - 12, 0) : stop.start()]):
            starts.append(stop.end())
    starts = [at for span in pairwise([*starts, len(text)]) for at in _chopped(text, *span)]
    lower = lowered(text)
    ends = [*starts[1:], len(text)]
    return tuple((a, text[a:b].rstrip(), lower[a:b].rstrip()) for a, b in zip(starts, ends, strict=True))


@lru_cache(maxsize=8)
def _index_of(texts: tuple[str, ...]) -> FragmentIndex:
    return FragmentIndex([lowered(text) for text in texts])


def _chopped(text: str, start: int, end: int) -> Iterator[int]:
    """A run of text with no full stop is cut up all the same, which bounds the cost of every rule."""
    yield start
    while end - start > _LONGEST_SENTENCE:
        half, limit = start + _LONGEST_SENTENCE // 2, start + _LONGEST_SENTENCE
        breaks = (text.rfind(pause, half, limit) for pause in ("; ", "), ", " "))
        start = next((text.index(" ", at) + 1 for at in breaks if at >= 0), limit)
        yield start
