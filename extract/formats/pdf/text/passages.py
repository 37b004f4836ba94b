"""Lines joined into a passage that remembers where each word stands."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from sigaudit.corpus.location import Box, Location, enclose
from sigaudit.extract.document import Passage, PassageKind, Places
from sigaudit.extract.formats.pdf.text.lines import Line

# Glyphs closer than this share of their height touch; a space between words is twice as wide.
_TOUCHING = 0.1
_LETTERS = re.compile(r"[^\W\d]+")
_COMPOUND_START = re.compile(r"(?i)(?:^|\W)(?:[a-z]|non|self|cross|well|two|one|zero|few|held|\w+-\w+)$")


class Anchor(NamedTuple):
    """Where the characters from `start` to `end` of a passage stand."""

    start: int
    end: int
    page: int
    box: Box
    repair: str | None = None  # how a wrongly mapped glyph was read


class WordBoxes(Places):
    def __init__(self, anchors: tuple[Anchor, ...]) -> None:
        self.anchors = anchors

    def locate(self, start: int, end: int) -> Location:
        """If the characters cross a column or page, the place of their first part."""
        first, *others = self._holding(start, end)
        boxes = [first.box]
        for anchor in others:
            if anchor.page != first.page or anchor.box.bottom < boxes[-1].top - 20:
                break
            boxes.append(anchor.box)
        return Location(first.page, enclose(boxes))

    def repair(self, start: int, end: int) -> str | None:
        return next((anchor.repair for anchor in self._holding(start, end) if anchor.repair), None)

    def touch(self, start: int, end: int) -> bool:
        anchors = self._holding(start, end)
        return len(anchors) > 1 and all(
            abs(right.box.x0 - left.box.x1) < _TOUCHING * (left.box.bottom - left.box.top)
            and abs(right.box.bottom - left.box.bottom) < 1
            for left, right in pairwise(anchors)
        )

    def _holding(self, start: int, end: int) -> tuple[Anchor, ...]:
        first = max(bisect_right(self.anchors, start, key=lambda anchor: anchor.start) - 1, 0)
        last = bisect_right(self.anchors, end - 1, key=lambda anchor: anchor.start)
        return self.anchors[first : max(last, first + 1)]


class _LineBoxes(WordBoxes):
    """Nothing is ever located in most passages, so their anchors are made only when asked for."""

    def __init__(self, lines: Sequence[Line], starts: Sequence[int]) -> None:
        self._lines, self._starts = lines, starts

    @cached_property
    def anchors(self) -> tuple[Anchor, ...]:  # type: ignore[override]
        anchors = []
        for line, start in zip(self._lines, self._starts, strict=True):
            for span, piece in zip(line.spans, line.pieces, strict=True):
                box = line.frame.to_page(Box(span.x0, line.top, span.x1, line.bottom))
                end = start + len(piece)
                anchors.append(Anchor(start + (piece[0] == " "), end, line.frame.page, box, span.repair))
                start = end
        return tuple(anchors)


def join_lines(
    lines: Sequence[Line], kind: PassageKind, compounds: frozenset[str] = frozenset(), section: str = ""
) -> Passage:
    """`compounds` are the hyphenated words that the paper prints within a line; they keep their hyphen."""
    parts = [_ending(line.text, following.text, compounds) for line, following in pairwise(lines)]
    places = _LineBoxes(tuple(lines), [0, *accumulate(map(len, parts))])
    return Passage(kind, "".join(parts) + lines[-1].text, places, section, lines[0].frame.page)


def compounds_in(lines: Sequence[Line]) -> frozenset[str]:
    words = (
        word for line in lines if "-" in line.text[:-1] for word in line.text.lower().split() if "-" in word
    )
    return frozenset(pair for word in words for pair in re.findall(r"(?=(?<![a-z])([a-z]+-[a-z]+))", word))


def _ending(text: str, following: str, compounds: frozenset[str]) -> str:
    """A line as it stands before the next: with a space, with its hyphen, or without it."""
    if not text.endswith("-") or text.endswith(" -"):
        return text if text.endswith("/") and "//" in text else text + " "
    word = text[-40:-1].rpartition(" ")[2]
    head, tail = _LETTERS.match(word[::-1]), _LETTERS.match(following)
    if not (head and tail):
        return text
    if tail[0] in ("and", "or"):
        return text + " "
    broken = tail[0][0].islower() or (head[0].isupper() and tail[0].isupper() and len(text) < 60)
    keeps_hyphen = f"{head[0][::-1]}-{tail[0]}".lower() in compounds or _COMPOUND_START.search(word[-29:])
    return text[:-1] if broken and not keeps_hyphen else text


def join_text(lines: Sequence[str]) -> str:
    """The lines of a wrapped table cell. After a short word a hyphen stays: In-domain, Bi-gram."""
    endings = [
        line if re.search(r"\b\w{1,3}-$", line) else _ending(line, following, frozenset())
        for line, following in pairwise(lines)
    ]
    return "".join([*endings, *lines[-1:]])
