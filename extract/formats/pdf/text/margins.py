"""What stands in the margins and is no part of the text: line numbers, running heads, page numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from sigaudit.extract.formats.pdf.glyphs.page import Span
from sigaudit.extract.formats.pdf.text.lines import BASELINE, Line

_PAGE_NUMBER = re.compile(r"(?:page )?#(?: of #)?|[-–] ?# ?[-–]")


def without_line_numbers(spans: list[Span]) -> list[Span]:
    """Drop any stack of counting numbers that has a strip of the page to itself."""
    stacks: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for span in spans:
        if span.text.isdecimal() and len(span.text) < 6 and span.turn == 0:
            stacks[0, round(span.x0)].append(span)
            stacks[1, round(span.x1)].append(span)
    numbers: set[Span] = set()
    for stack in stacks.values():
        if len(stack) > 1 and _counts_up(stack) and _stands_apart(stack, spans):
            numbers.update(stack)
    return [span for span in spans if span not in numbers] if numbers else spans


def _counts_up(stack: list[Span]) -> bool:
    values = [int(span.text) for span in sorted(stack, key=lambda span: span.baseline)]
    steps = [later - earlier for earlier, later in pairwise(values)]
    never_repeats = len(set(values)) > 0.8 * len(values)  # as a table's epochs do
    return never_repeats and max(steps.count(1), steps.count(5)) >= 0.8 * len(steps)


def _stands_apart(stack: list[Span], spans: list[Span]) -> bool:
    x0, x1 = min(span.x0 for span in stack), max(span.x1 for span in stack)
    text = [span for span in spans if span.turn == 0 and not span.text.isdecimal()]
    if len(stack) >= 20:  # may stand between two columns, under a title that crosses them
        return sum(span.x0 < x1 and span.x1 > x0 for span in text) <= 0.1 * len(stack)
    top, bottom = min(span.baseline for span in stack), max(span.baseline for span in stack)
    has_cells = any(
        top <= span.baseline <= bottom and span.x0 < x0 and span.text[-1].isdigit() for span in text
    )
    return all(span.x0 > x1 for span in text) or (all(span.x1 < x0 for span in text) and not has_cells)


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    outermost = [_outermost(lines) for lines in pages]
    repeats = Counter(key for lines in outermost for key in {_pattern(line) for line in lines})
    heads = {
        line
        for lines in outermost
        for line in lines
        if repeats[_pattern(line)] > 1 or _PAGE_NUMBER.fullmatch(_pattern(line)[0])
    }
    # Tables at the top of two pages repeat their header too, but where other pages have their text.
    tops = [
        min(ys)
        for lines in pages
        if (ys := [line.top for line in lines if line not in heads and not line.frame.turn])
    ]
    heads = {
        line
        for line in heads
        if line.baseline > line.frame.height / 2
        or (sum(top < line.baseline for top in tops) <= len(tops) / 5 and len(line.split(line.size)) < 3)
    }
    return [[line for line in lines if line not in heads] for lines in pages]


def _outermost(lines: list[Line]) -> list[Line]:
    """The first and the last line of a page, where they stand in the margin, clear of the text."""
    upright = [line for line in lines if line.frame.turn == 0]
    found = []
    for sign in (1, -1) if upright else ():
        edge, *others = sorted(upright, key=BASELINE, reverse=sign < 0)
        level = [edge, *(line for line in others if abs(line.baseline - edge.baseline) < 3)]
        clearance = abs(others[len(level) - 1].baseline - edge.baseline) if len(others) >= len(level) else 99
        depth = edge.baseline / edge.frame.height
        if clearance > 1.7 * edge.size and (depth < 0.16 if sign == 1 else depth > 0.82):
            found += [line for line in level if not re.match(r"(?i)tab(le|\.)|.*\d\.\d+ .*\d\.\d", line.text)]
    return found


def _pattern(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text.lower()), round(line.baseline / 4)
