"""A page's lines and rules in one frame, with the measures of its running text."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from sigaudit.extract.formats.pdf.glyphs.page import Frame, Page, Ruling
from sigaudit.extract.formats.pdf.text.lines import BASELINE, Line, build_lines
from sigaudit.extract.formats.pdf.text.margins import without_line_numbers, without_running_heads

_CAPTION_WITHIN = re.compile(r" (?:Table|Figure) \w+: ")


@dataclass(frozen=True, slots=True)
class PageLayout:
    frame: Frame
    lines: list[Line]  # from the top down
    horizontal: list[Ruling]
    vertical: list[Ruling]
    turned: list[Line]  # the page's lines that run another way
    gutter: float  # an x between the two columns, if there are two
    body_size: float

    def side_of(self, line: Line) -> int:
        """-1 for the left column, 1 for the right, 0 for a line across both."""
        return -1 if line.x1 <= self.gutter + 1 else 1 if line.x0 >= self.gutter - 1 else 0


def lay_out(pages: list[Page]) -> list[PageLayout]:
    """One sheet for each page, followed by one for each other direction in which it has text."""
    by_page = without_running_heads(
        [build_lines(without_line_numbers(page.spans), page.frame) for page in pages]
    )
    body_size = _body_size(by_page)
    sheets = []
    for page, lines in zip(pages, by_page, strict=True):
        for turn in sorted({0} | {line.frame.turn for line in lines}):
            frame = page.frame.turned(turn)
            own = [line for line in lines if line.frame.turn == turn]
            gutter = _gutter(own, frame)
            own = sorted((part for line in own for part in _parted(line, gutter)), key=BASELINE)
            turned = [line for line in lines if line.frame.turn != turn]
            sheets.append(PageLayout(frame, own, *page.rules(turn), turned, gutter, body_size))
    return sheets


def _body_size(pages: list[list[Line]]) -> float:
    """The size of most of the running text, in the pages before the references are likely to start."""
    sizes: Counter[float] = Counter()
    for lines in pages[: max(3, len(pages) // 2)]:
        for line in lines:
            sizes[round(line.size, 1)] += 1 + 20 * line.text.count(" the ")
    return sizes.most_common(1)[0][0] if sizes else 10.0


def _gutter(lines: list[Line], frame: Frame) -> float:
    """Just left of where most text starts in the middle of the page."""
    starts: Counter[int] = Counter()
    width = frame.width
    for line in lines:
        if line.x1 > 0.3 * width:
            for part in line.split(1.1 * line.size) if " " in line.text else [line]:
                if 0.3 < part.x0 / width < 0.7 and part.text.count(" ") >= 3:
                    starts[round(part.x0)] += 1
    if not starts:
        return width / 2
    commonest = max(starts, key=lambda x: (starts[x], -abs(x - width / 2)))
    # Where paragraphs or references hang, the margin is left of the commonest start.
    return (
        min(x for x in starts if commonest - 20 <= x <= commonest and starts[x] >= 0.2 * starts[commonest])
        - 3.0
    )


def _parted(line: Line, gutter: float) -> list[Line]:
    """Some files draw both columns' lines in turn, which must not be read straight across."""
    if line.widest_gap > 0.6 * line.size and (second := _second_caption(line)):
        return [
            Line(line.spans[:second], line.frame),
            *_parted(Line(line.spans[second:], line.frame), gutter),
        ]
    if line.widest_gap < 0.9 * line.size or not line.x0 < gutter < line.x1:
        return [line]
    for index, (before, after) in enumerate(pairwise(line.spans), 1):
        if before.x1 <= gutter <= after.x0 and after.x0 - before.x1 >= 0.9 * line.size:
            parts = [Line(line.spans[:index], line.frame), Line(line.spans[index:], line.frame)]
            if any(part.reads_as_prose() and part.width > 0.33 * line.frame.width for part in parts):
                return parts
    return [line]


def _second_caption(line: Line) -> int | None:
    """The span at which a caption opens within a line, as beside another caption."""
    if _CAPTION_WITHIN.search(line.text):
        for index, (before, after) in enumerate(pairwise(line.spans), 1):
            if after.x0 - before.x1 > 0.6 * line.size and _CAPTION_WITHIN.match("".join(line.pieces[index:])):
                return index
    return None
