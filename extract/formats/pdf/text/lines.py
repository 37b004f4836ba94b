"""Spans joined into lines, and lines into text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from sigaudit.corpus.location import Box
from sigaudit.extract.document import RAISED, Script
from sigaudit.extract.formats.pdf.glyphs.page import ASCENT, DESCENT, LITTLE_WORDS, Frame, Span

BASELINE = attrgetter("baseline")  # for sorting from the top down
_THREE_WORDS = re.compile(r"(?>.*?(?<![^ (])[a-z]{2}){3}")
_DIGITS = re.compile(r"\.?[0-9]|\.$")
_SCORE = re.compile(r"\d*\.\d")


class Line:
    """Spans that follow one another along a baseline. It may hold a whole row of a table."""

    __slots__ = (
        "_is_prose",
        "baseline",
        "bottom",
        "frame",
        "pieces",
        "size",
        "spans",
        "text",
        "top",
        "widest_gap",
        "x0",
        "x1",
    )

    def __init__(self, spans: Sequence[Span], frame: Frame) -> None:
        self.spans, self.frame = spans, frame
        main = spans[0] if len(spans) == 1 else main_span(spans)
        size, baseline = self.size, self.baseline = main.size, main.baseline
        self.top, self.bottom = baseline - ASCENT * size, baseline + DESCENT * size
        pieces: list[str] = []  # each span as text, with the space before it
        last, edge, widest = None, spans[0].x1, 0.0
        for span in spans:
            text = span.text
            if span.baseline != baseline and script_of(span, main) == "raised":
                text = text.translate(RAISED)
            if last:
                gap = span.x0 - edge
                if gap > 0.15 * size or (span.spaced and is_space(last, span, gap)):
                    text = " " + text
                    if gap > widest:
                        widest = gap
                elif span.size < 0.9 * last.size and last.text[-1].isdecimal() and _DIGITS.match(text):
                    text = " " + text  # a deviation in small type is no part of the score before it
                if span.x1 > edge:
                    edge = span.x1
            pieces.append(text)
            last = span
        self.x0, self.x1, self.widest_gap = spans[0].x0, edge, widest
        self.pieces, self.text = pieces, "".join(pieces)
        self._is_prose: bool | None = None

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def bold(self) -> bool:
        return all(span.font.bold for span in self.spans if any(map(str.isalpha, span.text)))

    def reads_as_prose(self) -> bool:
        """Several ordinary words, with the even spaces of running text."""
        if self._is_prose is None:
            self._is_prose = self._has_words_evenly_spaced()
        return self._is_prose

    def _has_words_evenly_spaced(self) -> bool:
        if not _THREE_WORDS.match(self.text):
            return False
        if self.widest_gap < 0.35 * self.size:
            return True
        gaps = [(b.x0 - a.x1, a, b) for a, b in pairwise(self.spans) if b.x0 - a.x1 > 0.15 * self.size]
        widths = sorted(gap for gap, _, _ in gaps)
        usual = widths[len(widths) // 4] if widths else 0.0
        if any(
            gap > 1.5 * usual and _SCORE.match(b.text) and a.text[-1] not in ".:;=<>±+" for gap, a, b in gaps
        ):
            return False  # a long row label, and its first score
        if self.widest_gap < 0.75 * self.size:
            return True
        even = len(widths) > 2 and widths[-2] < 1.3 * usual
        return even and self.widest_gap < 1.6 * self.size and bool(LITTLE_WORDS.search(self.text))

    def split(self, widest_gap: float) -> list["Line"]:
        if self.widest_gap <= widest_gap:
            return [self]
        cuts = [index + 1 for index, (a, b) in enumerate(pairwise(self.spans)) if b.x0 - a.x1 > widest_gap]
        return [
            Line(self.spans[start:end], self.frame) for start, end in pairwise([0, *cuts, len(self.spans)])
        ]


def main_span(spans: Sequence[Span]) -> Span:
    """The span that sets a line's size and baseline: the longest, unless that is a script of another."""
    longest, length = spans[0], 0
    for span in spans:
        if len(span.text) > length:
            longest, length = span, len(span.text)
    for span in spans:
        larger = (
            1.15 < span.size / longest.size < 2.1 and abs(span.baseline - longest.baseline) < 0.6 * span.size
        )
        if larger and any(map(str.isalnum, span.text)):
            return span
    return longest


def script_of(span: Span, main: Span) -> Script:
    rise = (main.baseline - span.baseline) / main.size
    smaller = span.size < 0.92 * main.size
    if rise > (0.15 if smaller else 0.28):
        return "raised"
    return "lowered" if smaller and rise < -0.06 else "level"


def is_space(before: Span, after: Span, gap: float) -> bool:
    """Digits that touch are one number, whatever stray space the file puts between them."""
    size = max(before.size, after.size)
    if gap > 0.15 * size:
        return True
    return (
        after.spaced
        and gap > 0.02 * size
        and before.text[-1].isalpha()
        and after.text[0].isalpha()
        and after.baseline == before.baseline
    )


def build_lines(spans: list[Span], frame: Frame) -> list[Line]:
    return [Line(run, frame.turned(run[0].turn) if run[0].turn else frame) for run in _runs(spans)]


def _runs(spans: list[Span]) -> Iterator[list[Span]]:
    run: list[Span] = []
    baseline = size = 0.0
    for span in spans:
        if run:
            last, larger = run[-1], size if size > span.size else span.size
            slack = 0.58 if abs(span.size - size) > 0.1 * larger or span.x0 - last.x1 < 0.4 * larger else 0.3
            level = abs(span.baseline - baseline) < slack * larger
            # A subscript may start back under a superscript.
            onward = span.x0 > last.x1 - 0.5 * larger or (span.size < size and span.x0 > last.x0 - 1)
            if not (level and onward and span.turn == last.turn):
                yield run
                run = []
        if not run or span.size > 1.1 * size:
            baseline, size = span.baseline, span.size
        run.append(span)
    if run:
        yield run
