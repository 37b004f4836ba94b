"""Every table of a paper: each caption is given its side of the page, and continuations are joined."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from sigaudit.extract.formats.pdf.tables.baselines import read_strips
from sigaudit.extract.formats.pdf.tables.blocks import Block
from sigaudit.extract.formats.pdf.tables.columns import find_columns
from sigaudit.extract.formats.pdf.tables.obstacles import Obstacles
from sigaudit.extract.formats.pdf.tables.regions import (
    DOWN,
    UP,
    Reach,
    reach_beside,
    reach_from,
    reach_from_caption,
)
from sigaudit.extract.formats.pdf.text.captions import Caption
from sigaudit.extract.formats.pdf.text.lines import Line
from sigaudit.extract.formats.pdf.text.page_layout import PageLayout


@dataclass(slots=True, eq=False)
class Located:
    caption: Caption
    blocks: list[Block] = field(default_factory=list)  # in reading order; none if no table was found
    note: list[Line] = field(default_factory=list)
    later_captions: list[Caption] = field(default_factory=list)


def locate_tables(sheets: Sequence[PageLayout], captions: Sequence[Caption]) -> list[Located]:
    finder = _Finder(sheets, captions)
    own = _without_mentions([caption for caption in captions if caption.is_table])
    options = {caption: finder.sides_of(caption) for caption in own}
    chosen = _choose_sides(options)
    finder.taken.update(line for reach in chosen.values() for line in reach.blocks[0].lines)
    tables: list[Located] = []
    for caption in own:
        table = finder.gather(caption, chosen.get(caption))
        earlier = next((other for other in reversed(tables) if other.caption.number == caption.number), None)
        if earlier and (caption.continued or earlier.caption.lines[0].text == caption.lines[0].text):
            earlier.blocks += table.blocks
            earlier.note = table.note or earlier.note
            earlier.later_captions.append(caption)
        elif table.blocks or caption.certain:
            tables.append(table)
    return tables


def _without_mentions(captions: list[Caption]) -> list[Caption]:
    """Where "Table 2:" is a caption, a line that opens "Table 2." is prose that began in another column."""

    def has_colon(caption: Caption) -> bool:
        return f"{caption.number}:" in caption.lines[0].text[:30].replace(" :", ":")

    numbers = {caption.number for caption in captions if has_colon(caption)}
    return [one for one in captions if has_colon(one) or one.continued or one.number not in numbers]


def _choose_sides(options: dict[Caption, list[Reach]]) -> dict[Caption, Reach]:
    """Captions with a table on one side only show the paper's habit, which settles the others."""
    habit = Counter(sides[0].direction for sides in options.values() if len(sides) == 1)
    chosen: dict[Caption, Reach] = {}
    taken: set[Line] = set()
    quality = cache(Block.quality)

    def merit(reach: Reach) -> tuple[int, int, float]:
        return quality(reach.blocks[0]), habit[reach.direction], -reach.distance

    def urgency(caption: Caption) -> tuple[bool, bool, int, tuple[int, int, float]]:
        """A caption whose own table is a picture must not take its neighbour's, so habit goes first."""
        usual = any(
            habit[side.direction] > 2 * habit[-side.direction] and quality(side.blocks[0]) == 2
            for side in waiting[caption]
        )
        return caption.certain, usual, -len(waiting[caption]), max(map(merit, waiting[caption]))

    waiting = dict(options)
    while waiting := {
        caption: free
        for caption, sides in waiting.items()
        if caption not in chosen
        and (free := [side for side in sides if taken.isdisjoint(side.blocks[0].lines)])
    }:
        caption = max(waiting, key=urgency)
        chosen[caption] = max(waiting[caption], key=merit)
        taken.update(chosen[caption].blocks[0].lines)
    return chosen


class _Finder:
    def __init__(self, sheets: Sequence[PageLayout], captions: Sequence[Caption]) -> None:
        self._sheets = {(sheet.frame.page, sheet.frame.turn): sheet for sheet in sheets}
        self._captions = captions
        self._surroundings: dict[tuple[int, int], Obstacles] = {}
        self.taken: set[Line] = set()

    def around(self, sheet: PageLayout) -> Obstacles:
        key = sheet.frame.page, sheet.frame.turn
        if key not in self._surroundings:
            self._surroundings[key] = Obstacles(sheet, [one for one in self._captions if one.sheet is sheet])
        return self._surroundings[key]

    def sides_of(self, caption: Caption) -> list[Reach]:
        if beside := reach_beside(self.around(caption.sheet), caption):
            return [beside]
        sides = (
            reach_from_caption(self.around(caption.sheet), caption, direction) for direction in (UP, DOWN)
        )
        return [side for side in sides if side]

    def gather(self, caption: Caption, reach: Reach | None) -> Located:
        if reach is None:
            return Located(caption, self._sideways(caption) or self._overleaf(caption))
        blocks = reach.blocks[:1]
        for block in reach.blocks[1:]:
            if not self._claim(block):
                break
            blocks.append(block)
        note, direction = reach.note, reach.direction
        while reach and reach.ends_at_margin and (reach := self._continuation(blocks[-1], direction)):
            blocks.append(reach.blocks[0])
            note = note or reach.note
        return Located(caption, blocks[::direction], [line for line in note if line not in self.taken])

    def _claim(self, block: Block) -> bool:
        free = self.taken.isdisjoint(block.lines)
        if free:
            self.taken.update(block.lines)
        return free

    def _from_margin(self, sheet: PageLayout, direction: int, x0: float, x1: float) -> Reach | None:
        """Whatever table stands first on a sheet, seen from its top or its bottom."""
        lines = [line for line in sheet.lines if line.x0 < x1 and line.x1 > x0]
        if not lines:
            return None
        start = lines[0].top - 8 if direction == DOWN else lines[-1].bottom + 8
        return reach_from(self.around(sheet), start, direction, x0, x1)

    def _next_places(
        self, sheet: PageLayout, x0: float, x1: float, direction: int
    ) -> list[tuple[PageLayout, float, float]]:
        """Where text goes on from here: the other column, or the neighbouring page."""
        width, gutter = sheet.frame.width, sheet.gutter
        side = -1 if x1 < gutter + 2 else 1 if x0 > gutter - 2 else 0
        halves = {-1: (0.0, gutter), 0: (0.0, width), 1: (gutter, width)}
        places = [(sheet, *halves[direction])] if side == -direction else []
        if other := self._sheets.get((sheet.frame.page + direction, sheet.frame.turn)):
            places.append((other, *halves[-direction if side == direction else side]))
        return places

    def _continuation(self, block: Block, direction: int) -> Reach | None:
        box = block.box
        for sheet, x0, x1 in self._next_places(block.sheet, box.x0, box.x1, direction):
            reach = self._from_margin(sheet, direction, x0, x1) or self._lone_row(sheet, direction, x0, x1)
            if reach and _same_columns(block, reach.blocks[0]) and self._claim(reach.blocks[0]):
                return reach
        return None

    def _lone_row(self, sheet: PageLayout, direction: int, x0: float, x1: float) -> Reach | None:
        """One row is no table by itself, but may be the last of one."""
        lines = [line for line in sheet.lines[::direction] if line.x0 < x1 and line.x1 > x0]
        row = [line for line in lines if abs(line.baseline - lines[0].baseline) < 2]
        if not row or any(line in self.around(sheet).prose for line in row):
            return None
        return Reach(direction, [Block(sheet, row)], [], 0.0, False)

    def _overleaf(self, caption: Caption) -> list[Block]:
        """A word processor may break the page between a table and its caption, or one row from it."""
        box, sheet = caption.box, caption.sheet
        x0, x1 = self.around(sheet).free_width(caption)
        for direction, edge in ((UP, box.top), (DOWN, box.bottom)):
            row = Block(
                sheet,
                [
                    line
                    for line in sheet.lines
                    if (line.baseline - edge) * direction > 1 and line.x0 < x1 and line.x1 > x0
                ],
            )
            if row.lines and row.box.bottom - row.box.top > 1.5 * sheet.body_size:
                continue
            for other, left, right in self._next_places(sheet, x0, x1, direction):
                reach = self._from_margin(other, direction, left, right)
                if (
                    not reach
                    or not _holds_rows_of_numbers(reach.blocks[0])
                    or (row.lines and not _same_columns(row, reach.blocks[0]))
                ):
                    continue
                if self._claim(reach.blocks[0]):
                    return [block for block in (row, reach.blocks[0]) if block.lines][::direction]
        return []

    def _sideways(self, caption: Caption) -> list[Block]:
        """A table turned on its side, under a caption that is not."""
        for turn in (1, 3):
            sheet = self._sheets.get((caption.sheet.frame.page, (caption.sheet.frame.turn + turn) % 4))
            reach = self._from_margin(sheet, DOWN, 0, sheet.frame.width) if sheet else None
            if reach and _holds_rows_of_numbers(reach.blocks[0]) and self._claim(reach.blocks[0]):
                return reach.blocks[:1]
        return []


def _holds_rows_of_numbers(block: Block) -> bool:
    return any(len(strip.cells) > len(strip.values) > 0 for strip in read_strips(block))


def _same_columns(one: Block, other: Block) -> bool:
    """Whether both have as many columns, and their numbers stand at the same distances apart."""
    (count, places), (other_count, other_places) = _column_pattern(one), _column_pattern(other)
    if not places or (count, len(places)) != (other_count, len(other_places)):
        return False
    return all(abs(a - b) < 9 for a, b in zip(places, other_places, strict=True))


def _column_pattern(block: Block) -> tuple[int, list[float]]:
    """The number of columns, and how far each one of numbers is from the last."""
    columns = find_columns([strip for strip in read_strips(block) if strip.values and len(strip.cells) > 1])
    centres = [column.centre for column in columns if column.numeric]
    return len(columns), [centre - centres[-1] for centre in centres]
