"""The page model that every reader fills.

Text and rules are measured in a *frame*: the page, turned so that the text runs from left to right.
Frame 0 is the page as a viewer shows it; frame 1 holds text that reads upwards; 3, downwards.
"""

import re
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from sigaudit.corpus.location import Box
from sigaudit.extract.formats.pdf.glyphs.fonts import Font

ASCENT, DESCENT = 0.75, 0.22  # of the font size; fonts' own figures are too unreliable
LITTLE_WORDS = re.compile(r" (?:the|of|and|to|in|we|is|are|that|for|a|on|as|by|with|this|which|be)(?= )")


# These are Structs, which are several times as quick to make and to read as named tuples.
class Span(Struct, frozen=True, gc=False):
    """Neighbouring glyphs of one font, size and baseline: a word, part of one, or a line of prose."""

    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    font: Font
    turn: int = 0
    spaced: bool = False  # the reader saw a space before it
    repair: str | None = None

    @property
    def box(self) -> Box:
        return Box(self.x0, self.baseline - ASCENT * self.size, self.x1, self.baseline + DESCENT * self.size)


class Ruling(Struct, frozen=True, order=True):
    """A straight line: horizontal at y = `at`, or vertical at x = `at`."""

    at: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


class Frame(Struct, frozen=True):
    page: int
    page_width: float
    page_height: float
    turn: int = 0

    @property
    def width(self) -> float:
        return self.page_height if self.turn % 2 else self.page_width

    @property
    def height(self) -> float:
        return self.page_width if self.turn % 2 else self.page_height

    def turned(self, turn: int) -> "Frame":
        """Another frame of the same page."""
        return replace(self, turn=turn)

    def from_page(self, box: Box) -> Box:
        return _turned(box, self.turn, self.page_width, self.page_height) if self.turn else box

    def to_page(self, box: Box) -> Box:
        return _turned(box, -self.turn % 4, self.width, self.height) if self.turn else box


@dataclass(frozen=True, slots=True)
class Page:
    frame: Frame
    spans: list[Span]  # in the order in which the file draws them
    strokes: list[Box]  # thin lines, in frame 0; a reader may skip them on pages without a table
    has_image: bool = False  # known only where there is no text

    def rules(self, turn: int) -> tuple[list[Ruling], list[Ruling]]:
        """The horizontal and the vertical rules of a frame, with touching pieces joined."""
        frame = self.frame.turned(turn)
        horizontal, vertical = [], []
        for x0, top, x1, bottom in map(frame.from_page, self.strokes):
            if x1 - x0 > bottom - top:
                horizontal.append(Ruling((top + bottom) / 2, x0, x1))
            else:
                vertical.append(Ruling((x0 + x1) / 2, top, bottom))
        return _joined(horizontal), _joined(vertical)


def is_stroke(width: float, height: float) -> bool:
    thin, long = (width, height) if width < height else (height, width)
    return thin <= 3.0 and long >= 3.0 and long >= 3 * thin


def _turned(box: Box, turn: int, width: float, height: float) -> Box:
    if turn == 1:
        return Box(height - box.bottom, box.x0, height - box.top, box.x1)
    if turn == 2:
        return Box(width - box.x1, height - box.bottom, width - box.x0, height - box.top)
    return Box(box.top, width - box.x1, box.bottom, width - box.x0)


def _joined(pieces: list[Ruling]) -> list[Ruling]:
    levels: list[list[Ruling]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at < 0.35:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Ruling] = []
    for level in levels:
        first, *others = sorted(level, key=lambda piece: piece.start)
        rules.append(first)
        for piece in others:
            is_dash = piece.length < 7
            if piece.start <= rules[-1].end + (5.0 if is_dash else 1.0):
                rules[-1] = replace(rules[-1], end=max(piece.end, rules[-1].end))
            else:
                rules.append(piece)
    return rules
