"""A table's text as strips: the cells that share a baseline, with the rules around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from msgspec.structs import replace

from sigaudit.extract.formats.pdf.glyphs.fonts import word_space
from sigaudit.extract.formats.pdf.glyphs.page import Ruling, Span
from sigaudit.extract.formats.pdf.tables.blocks import Block
from sigaudit.extract.formats.pdf.tables.cells import SCORE_AT_END, crowded_parts, is_value
from sigaudit.extract.formats.pdf.text.lines import Line

_DECORATION = re.compile(r"\( ?[-−+±]? ?[\d.]+ ?%?\)[*†‡]*|\*{1,3}|[†‡]")
_DOTTED_RULE = re.compile(r"(?:[.·] ?){12,}")
_MODEL_SIZE = re.compile(r"[\d.x×]+[BbM]")  # the end of a name such as Llama 3.1 8B
_STARTS_NUMBER = re.compile(r"[-−]?\.?\d")


@dataclass(slots=True, eq=False)
class Strip:
    cells: list[Line]  # from left to right
    y: float
    size: float
    values: list[Line] = field(default_factory=list)  # the cells that hold numbers, or a dash for one
    rules_above: list[Ruling] = field(default_factory=list)
    dividers: list[float] = field(default_factory=list)  # where vertical rules cross it
    ruled_above: bool = False  # by a rule that runs the table's whole width

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def read_strips(block: Block) -> list[Strip]:
    box = block.box
    dividers = [
        rule
        for rule in block.sheet.vertical
        if box.x0 - 2 < rule.at < box.x1 + 2
        and rule.end > box.top
        and rule.start < box.bottom
        and rule.length < block.sheet.frame.height  # a longer one is a figure's, and clipped
    ]
    lines = [line for line in block.lines if not _DOTTED_RULE.fullmatch(line.text)] or block.lines
    cells = [cell for line in lines for cell in _cells(line.spans, line, dividers)]
    strips = [
        _strip(level, dividers)
        for level in _levels(_with_scripts(_ticks_lowered(cells)) + _turned_labels(block))
    ]
    strips = [strip for strip in strips if strip.text.strip(".⋮ ")] or strips  # dots for rows left out
    _part_crowded_cells(strips)
    x0 = min(strip.cells[0].x0 for strip in strips)
    x1 = max(strip.cells[-1].x1 for strip in strips)
    above = box.top - 5
    for strip in strips:
        strip.rules_above = [
            rule
            for rule in block.rules
            if above < rule.at < strip.y - 0.4 * strip.size and not _is_underline(rule, strips)
        ]
        strip.ruled_above = _covered(strip.rules_above) > 0.93 * (x1 - x0)
        above = strip.y - 0.4 * strip.size
    return strips


def _cells(spans: Sequence[Span], line: Line, dividers: list[Ruling]) -> Iterator[Line]:
    walls = [rule.at for rule in dividers if rule.start < line.baseline - 0.3 * line.size < rule.end]
    start, edge = 0, spans[0].x1
    for index, after in enumerate(spans[1:], 1):
        gap = (after.x0 - edge) / line.size
        walled = walls and any(edge - 0.5 < x < after.x0 + 0.5 for x in walls)
        if gap > 0.1 and (walled or _parts_cells(spans[start:index], after, gap)):
            yield Line(spans[start:index], line.frame)
            start = index
        edge = max(edge, after.x1)
    yield line if start == 0 and spans is line.spans else Line(spans[start:], line.frame)


def _parts_cells(so_far: Sequence[Span], after: Span, gap: float) -> bool:
    """Whether a gap, in ems, ends the cell."""
    before = so_far[-1]
    if after.text[0] == "±" and so_far[0].text[0] == "±":  # a line of spreads under their scores
        return True
    if before.text[-1] == "±" or after.text[0] == "±":
        return gap > 2.5
    if before.font.monospaced and after.font.monospaced:
        return gap > 0.7
    if (
        gap > 0.2
        and _STARTS_NUMBER.match(after.text)
        and SCORE_AT_END.search("".join([span.text for span in so_far[-8:]]))
        and not (so_far[0].text[0].isalpha() and _MODEL_SIZE.match(after.text))
    ):
        return after.size > 0.9 * before.size
    if (
        before.text[-1] in "+/&,("
        or after.text[0] in "([/&"
        or (after.text == "+" and before.text[-1].isalpha())
    ):
        return gap > 0.8
    if before.text[-1] in ".:;?":
        widest = max(0.6 if before.font.bold else 0.5, 1.45 * word_space(before.font))
        return gap > (widest if after.text[0].isalpha() and not before.font.monospaced else 0.5)
    is_phrase = before.font == after.font and before.text[-1].isalpha() and after.text[0].isalpha()
    return gap > 0.43 and not (is_phrase and abs(gap - word_space(before.font)) < 0.03)


def _ticks_lowered(cells: list[Line]) -> list[Line]:
    """TeX's root sign, which serves as a tick, hangs from a point well above its row's baseline."""
    for index, tick in enumerate(cells):
        if tick.text == "√":
            drops = [cell.baseline - tick.baseline for cell in cells if cell.text != "√"]
            below = [drop for drop in drops if 0.5 * tick.size < drop < tick.size]
            if below and not any(abs(drop) < 0.05 * tick.size for drop in drops):
                drop = min(below, key=lambda drop: abs(drop - 0.75 * tick.size))
                cells[index] = Line([replace(tick.spans[0], baseline=tick.baseline + drop)], tick.frame)
    return cells


def _with_scripts(cells: list[Line]) -> list[Line]:
    """Give back to their cells the scripts that the file drew apart from them."""
    usual = median(cell.size for cell in cells)
    for script in [cell for cell in cells if cell.size < 0.85 * usual and len(cell.text) < 8]:
        for index, cell in enumerate(cells):
            touches = cell.x0 < script.x0 < cell.x1 + 0.25 * cell.size and cell.size > script.size * 1.1
            if touches and -0.6 < (script.baseline - cell.baseline) / cell.size < 0.4:
                cells[index] = Line([*cell.spans, *script.spans], cell.frame)
                cells.remove(script)
                break
    return cells


def _turned_labels(block: Block) -> list[Line]:
    """Headers and row labels that are set sideways, as upright cells of the same width."""
    box, frame, labels = block.box, block.sheet.frame, []
    for line in block.sheet.turned:
        for part in line.split(line.size):
            place = frame.from_page(part.frame.to_page(part.box))
            labels_rows = place.x0 < box.x0 + 0.12 * (box.x1 - box.x0)
            baseline = (place.top + place.bottom) / 2 + 0.25 * part.size if labels_rows else place.bottom
            top = box.top - (4 if labels_rows else 10)  # a table with no top rule starts under its headings
            if box.x0 - 14 < place.x0 and place.x1 < box.x1 + 4 and top < baseline < box.bottom + 4:
                span = Span(part.text, place.x0, place.x1, baseline, part.size, part.spans[0].font)
                labels.append(Line([replace(span, turn=part.frame.turn)], frame))
    return labels


def _levels(cells: list[Line]) -> list[list[Line]]:
    levels: list[list[Line]] = []
    for cell in sorted(cells, key=lambda cell: cell.baseline):
        if levels and cell.baseline - levels[-1][0].baseline < 0.33 * cell.size:
            levels[-1].append(cell)
        else:
            levels.append([cell])
    return levels


def _strip(level: list[Line], dividers: list[Ruling]) -> Strip:
    first, *others = sorted(level, key=lambda cell: cell.x0)
    y, size = median(cell.baseline for cell in level), median(cell.size for cell in level)
    walls = [rule.at for rule in dividers if rule.start < y - 0.3 * size < rule.end]
    cells = [first]
    for cell in others:
        last = cells[-1]
        if cell.text == last.text and cell.x0 - last.x0 < 0.1 * size:
            continue  # drawn twice
        gap = (cell.x0 - last.x1) / size
        walled = walls and any(last.x1 - 0.5 < x < cell.x0 + 0.5 for x in walls)
        same_way = last.spans[-1].turn == cell.spans[0].turn
        touches = gap < 0.7 and same_way and not _parts_cells(last.spans, cell.spans[0], gap)
        if not walled and (touches or (gap < 2.2 and _decorates(last, cell))):
            cells[-1] = Line([*last.spans, *cell.spans], cell.frame)
        else:
            cells.append(cell)
    return Strip(cells, y, size, list(filter(is_value, cells)), dividers=walls)


def _part_crowded_cells(strips: list[Strip]) -> None:
    """A number can all but touch the cell before it; they part where the cells of other strips do."""
    neighbours = [(one, two, two in strip.values) for strip in strips for one, two in pairwise(strip.cells)]
    first_value = min((cell.x0 for strip in strips for cell in strip.values), default=0.0)
    for strip in strips:
        for place, cell in enumerate(strip.cells):  # the rest of a parted cell comes up next
            is_heading = not strip.values and cell.x0 > first_value and cell.text[0].isalpha()
            if len(cell.spans) > 1 and not is_heading and (parts := crowded_parts(cell, neighbours)):
                strip.cells[place : place + 1] = parts
                strip.values = list(filter(is_value, strip.cells))


def _is_underline(rule: Ruling, strips: list[Strip]) -> bool:
    return any(
        cell.x0 - 1 < rule.start and rule.end < cell.x1 + 1
        for strip in strips
        if -0.1 * strip.size < rule.at - strip.y < 0.4 * strip.size
        for cell in strip.cells
    )


def _covered(rules: list[Ruling]) -> float:
    total, edge = 0.0, 0.0
    for rule in sorted(rules, key=lambda rule: rule.start):
        total += max(rule.end - max(rule.start, edge), 0)
        edge = max(edge, rule.end)
    return total


def _decorates(number: Line, cell: Line) -> bool:
    """Authors line up spreads and stars by giving them a column of their own."""
    is_small_change = cell.size < 0.85 * number.size and re.fullmatch(r"[-−+↑↓] ?[\d.]+%?", cell.text)
    return bool(
        (is_small_change or _DECORATION.fullmatch(cell.text))
        and re.fullmatch(r"[-−]?[\d,.]+%?[*†‡]*", number.text)
    )
