"""A block: lines and rules that stand together, as one tabular or one sub-table."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from math import inf
from statistics import median

from sigaudit.corpus.location import Box, enclose
from sigaudit.extract.formats.pdf.glyphs.page import Ruling
from sigaudit.extract.formats.pdf.text.lines import Line
from sigaudit.extract.formats.pdf.text.page_layout import PageLayout

NOTE = re.compile(r"[*†‡§⋆⁰¹²³⁴⁵⁶⁷⁸⁹]|Notes?\b|Source\b|Abbreviations\b")
_CROWDED_SCORES = re.compile(r"\.\d+(?: \d+\.\d+){2}$")


@dataclass(slots=True, eq=False)
class Block:
    sheet: PageLayout
    lines: list[Line] = field(default_factory=list)
    rules: list[Ruling] = field(default_factory=list)
    title: list[Line] = field(default_factory=list)  # "(a) Development set"

    @property
    def box(self) -> Box:
        lines = [(line.x0, line.top, line.x1, line.bottom) for line in self.lines]
        return enclose(lines + [(rule.start, rule.at, rule.end, rule.at) for rule in self.rules])

    @property
    def frame_rules(self) -> list[Ruling]:
        """The rules that run the table's whole width."""
        least = max(0.9 * max([rule.end - rule.start for rule in self.rules], default=0), 40)
        return [rule for rule in self.rules if rule.end - rule.start > least]

    @property
    def is_framed(self) -> bool:
        return len(self.frame_rules) > 1

    @property
    def size(self) -> float:
        """The usual size of its type."""
        return median(line.size for line in self.lines)

    def within_rules(self) -> "Block | None":
        """The table at its top, if three rules of one width or more mark it out."""
        rules = sorted(rule for rule in self.rules if rule.length > 100)
        alike = [
            rule for rule in rules if abs(rule.start - rules[0].start) + abs(rule.end - rules[0].end) < 4
        ]
        if len(alike) < 3:
            return None
        end = alike[-1].at
        table = Block(
            self.sheet,
            [line for line in self.lines if line.baseline < end],
            [rule for rule in self.rules if rule.at <= end],
        )
        return table if table.quality() == 2 else None

    def add(self, thing: Line | Ruling) -> None:
        if isinstance(thing, Line):
            self.lines.append(thing)
        else:
            self.rules.append(thing)

    def rows_of_cells(self) -> list[float]:
        """The baselines that hold more than one cell."""
        cells: dict[int, int] = defaultdict(int)
        for line in self.lines:
            cells[round(line.baseline / 2)] += 1 + has_cells(line)
        return [2.0 * level for level, count in cells.items() if count > 1]

    def quality(self) -> int:
        """0: no table. 1: could be one. 2: ruled rows of cells."""
        if not self.lines:
            return 0
        rows = len(self.rows_of_cells())
        if rows > 1 and self.frame_rules:
            return 2
        levels = len({round(line.baseline / 2) for line in self.lines})
        return int(self.is_framed or rows >= max(2, 0.4 * levels))

    def peel_note(self) -> list[Line]:
        """Take out the text under the last row of cells, whether or not the rules enclose it."""
        rows = self.rows_of_cells()
        if len(rows) < 2:
            return []
        opening = min(
            (line.baseline for line in self.lines if re.match(r"Notes?[:.]", line.text)), default=inf
        )
        rows = [row for row in rows if row < opening - 2] or rows
        self.lines.sort(key=lambda line: line.baseline)
        for index, line in enumerate(self.lines):
            ruled_off = any(max(rows) < rule.at < line.baseline for rule in self.frame_rules)
            if line.baseline > max(rows) + 0.8 * line.size and (ruled_off or NOTE.match(line.text)):
                self.lines, note = self.lines[:index], self.lines[index:]
                return note
        return []

    def lanes(self) -> list["Block"]:
        """The block, cut wherever no line or rule crosses from left to right."""
        things: list[tuple[float, float, Line | Ruling]] = [(line.x0, line.x1, line) for line in self.lines]
        things += [(rule.start, rule.end, rule) for rule in self.rules]
        lanes: list[Block] = []
        edge = 0.0
        for x0, x1, thing in sorted(things, key=lambda entry: entry[0]):
            if not lanes or x0 > edge + 2:
                lanes.append(Block(self.sheet))
            lanes[-1].add(thing)
            edge = max(edge, x1)
        return lanes

    def side_by_side(self) -> list["Block"]:
        """Sub-tables whose rows the file draws as one line, known by their separate rules."""
        rules = sorted((rule for rule in self.rules if rule.length > 40), key=lambda rule: rule.start)
        reach = rules[0].end if rules else 0.0
        for rule in rules[1:]:
            if rule.start > reach + 1.5:
                left, right = self._halves((reach + rule.start) / 2)
                crossed = any(span.x1 > rule.start + 1 for line in left.lines for span in line.spans)
                if not crossed and left._stands_alone() and right._stands_alone():
                    return [left, *right.side_by_side()]
            reach = max(reach, rule.end)
        return [self]

    def _halves(self, x: float) -> tuple["Block", "Block"]:
        left = Block(self.sheet, rules=[rule for rule in self.rules if rule.start < x])
        right = Block(self.sheet, rules=[rule for rule in self.rules if rule.start >= x])
        for lines, sides in (
            (self.lines, (left.lines, right.lines)),
            (self.title, (left.title, right.title)),
        ):
            for line in lines:
                cut = sum(span.x0 < x for span in line.spans)
                for side, spans in zip(sides, (line.spans[:cut], line.spans[cut:]), strict=True):
                    if spans:
                        side.append(Line(spans, line.frame))
        return left, right

    def _stands_alone(self) -> bool:
        """Groups of columns can have a rule of their own too, but neither row labels nor a frame."""
        labelled = sum(any(map(str.isalpha, line.spans[0].text)) for line in self.lines)
        return self.quality() == 2 and (labelled > 0.5 * len(self.lines) or len(self.frame_rules) > 2)


def has_cells(line: Line) -> bool:
    if line.widest_gap > 0.7 * line.size or (  # the widest space between words, in monospaced type
        line.widest_gap > 0.45 * line.size and not all(span.font.monospaced for span in line.spans)
    ):
        return not line.reads_as_prose()
    return bool(_CROWDED_SCORES.search(line.text))
