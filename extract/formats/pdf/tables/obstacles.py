"""What stands around tables on a sheet: captions, sub-captions, paragraphs and headings."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from sigaudit.extract.formats.pdf.glyphs.page import Ruling
from sigaudit.extract.formats.pdf.tables.blocks import NOTE, Block
from sigaudit.extract.formats.pdf.tables.cells import SCORE_AT_END
from sigaudit.extract.formats.pdf.text.captions import Caption
from sigaudit.extract.formats.pdf.text.lines import Line
from sigaudit.extract.formats.pdf.text.page_layout import PageLayout

_SUBCAPTION = re.compile(r"\([a-h]\) ?\S|[a-h]\) [A-Z]|Panel [A-H]\b")
_HEADING = re.compile(r"(?:\d{1,2}|[A-H])(?:\.\d{1,2}){0,3}\.? +[A-Z][A-Za-z-].*\D$")
_LONG_LINE = 14  # ems


class Item(Struct, frozen=True):
    near: float  # along the walk
    far: float
    x0: float
    x1: float
    thing: Line | Ruling | None  # None for sideways text, which only shows that the table goes on

    @property
    def is_long_rule(self) -> bool:
        return self.near == self.far and self.x1 - self.x0 > 60

    def overlaps(self, x0: float, x1: float) -> bool:
        return min(self.x1, x1) - max(self.x0, x0) > 0.4 * min(self.x1 - self.x0, x1 - x0)


class Obstacles:
    def __init__(self, sheet: PageLayout, captions: Sequence[Caption]) -> None:
        self.sheet = sheet
        self.caption_of = {line: caption for caption in captions for line in caption.lines}
        self.subcaptions = _subcaption_lines(sheet)
        self.prose = _paragraph_lines(sheet)
        downwards = _items(sheet)
        upwards = [Item(-item.far, -item.near, item.x0, item.x1, item.thing) for item in downwards]
        self._items = {-1: sorted(upwards, key=_middle), 1: sorted(downwards, key=_middle)}

    def items_beyond(self, start: float, direction: int) -> list[Item]:
        """What a walk from this height meets, up (-1) or down (1). A long rule may touch the caption."""
        items = self._items[direction]
        touching, beyond = (bisect_right(items, start * direction - slack, key=_middle) for slack in (2.5, 0))
        return [item for item in items[touching:beyond] if item.is_long_rule] + items[beyond:]

    def free_width(self, caption: Caption) -> tuple[float, float]:
        """How far a short caption's table may stretch: up to the prose or the caption beside it."""
        box, x0, x1 = caption.box, 0.0, self.sheet.frame.width
        for line in self.sheet.lines:
            other = self.caption_of.get(line)
            if (other or line in self.prose) and abs(line.baseline - box.bottom) < (200 if other else 60):
                share = 0.5 if other and len(other.lines) == 1 else 0.0
                if line.x1 <= box.x0:
                    x0 = max(x0, line.x1 + 2 + share * (box.x0 - line.x1))
                elif line.x0 >= box.x1:
                    x1 = min(x1, line.x0 - 2 - share * (line.x0 - box.x1))
        return x0, x1

    def complete(self, block: Block) -> None:
        """Add what a walk passed before it knew the table's width."""
        box, known = block.box, set(block.lines)
        for line in self.sheet.lines:
            inside = (
                box.x0 - 2 < line.x0 and line.x1 < box.x1 + 2 and box.top < line.baseline < box.bottom + 1
            )
            if inside and line not in known and line not in self.caption_of:
                block.lines.append(line)
        block.rules = [
            rule
            for rule in self.sheet.horizontal
            if box.top - 1 < rule.at < box.bottom + 3 and rule.start > box.x0 - 2 and rule.end < box.x1 + 2
        ]

    def note_under(self, block: Block) -> list[Line]:
        box, note = block.box, list[Line]()
        for line in self.sheet.lines:
            if (
                line.top > box.bottom - 2
                and line.x0 < box.x1
                and line.x1 > box.x0
                and line not in block.lines
            ):
                if note:
                    follows = line.top - note[-1].bottom < 0.45 * line.size
                else:
                    reach = 2.2 if line.text.startswith("Note") else 1.2
                    follows = line.top - box.bottom < reach * line.size and self.could_be_note(line)
                    follows = follows and any(map(str.isalpha, line.text))  # not a plot's axis
                if not follows or line in self.caption_of or line in self.subcaptions:
                    break
                note.append(line)
        return note

    def could_be_note(self, line: Line) -> bool:
        return line.size < 0.95 * self.sheet.body_size or bool(NOTE.match(line.text))

    def is_footnote(self, line: Line) -> bool:
        return line.size < 0.93 * self.sheet.body_size and line.top > 0.8 * self.sheet.frame.height


def _items(sheet: PageLayout) -> list[Item]:
    """All that a walk down the sheet meets, in no order."""
    turned = (sheet.frame.from_page(line.frame.to_page(line.box)) for line in sheet.turned)
    return [
        *(Item(line.top, line.bottom, line.x0, line.x1, line) for line in sheet.lines),
        *(Item(rule.at, rule.at, rule.start, rule.end, rule) for rule in sheet.horizontal),
        *(Item(box.top, box.bottom, box.x0, box.x1, None) for box in turned),
    ]


def _middle(item: Item) -> float:
    return (item.near + item.far) / 2


def _subcaption_lines(sheet: PageLayout) -> set[Line]:
    found: set[Line] = set()
    for line in sheet.lines:
        if _SUBCAPTION.match(line.text):
            by_a_rule = any(
                abs(rule.at - line.baseline) < 2.6 * line.size
                and rule.start < line.x0 + line.width / 2 < rule.end
                for rule in sheet.horizontal
            )
            in_running_text = (
                line.size > 0.97 * sheet.body_size and line.width > 18 * line.size and not by_a_rule
            )
            if not in_running_text and all(
                _SUBCAPTION.match(part.text) for part in line.split(0.8 * line.size)
            ):
                found.add(line)
        elif found and line.widest_gap < line.size and any(_follows(line, above) for above in found):
            found.add(line)
    return found


def _paragraph_lines(sheet: PageLayout) -> set[Line]:
    prose: set[Line] = set()
    recent: list[Line] = []
    for line in sheet.lines:
        is_long = line.width > _LONG_LINE * line.size
        plain = line.widest_gap < (0.8 if line.text[-1].isdigit() else 1.3) * line.size
        goes_on = plain and any(_follows(line, above) for above in reversed(recent))
        is_text = goes_on or (is_long and line.reads_as_prose()) or _is_heading(line, sheet)
        if is_text and not _ends_in_column(line, sheet):
            prose.add(line)
            if is_long:
                recent = [*recent[-3:], line]
    return prose


def _ends_in_column(line: Line, sheet: PageLayout) -> bool:
    """A wordy row label leaves no gap before its score, which still lines up with the next row's."""
    return bool(SCORE_AT_END.search(line.text[-12:])) and any(
        0 < abs(other.baseline - line.baseline) < 2 * line.size
        and abs(other.x1 - line.x1) < 0.6 * line.size
        and other.widest_gap > 1.5 * line.size
        for other in sheet.lines
    )


def _is_heading(line: Line, sheet: PageLayout) -> bool:
    large = line.size > 0.95 * sheet.body_size and line.widest_gap < 1.3 * line.size
    if not (large and _HEADING.match(line.text) and (line.bold or line.text.isupper())):
        return False
    return not any(
        line.x0 < rule.at < line.x1 and rule.start < line.baseline < rule.end for rule in sheet.vertical
    )


def _follows(line: Line, above: Line) -> bool:
    next_line = 0.8 * line.size < line.baseline - above.baseline < 1.4 * line.size
    return next_line and -2 * line.size < line.x0 - above.x0 < 1 and abs(line.size - above.size) < 0.3
