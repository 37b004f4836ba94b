"""A grid with its spans filled in, and each line known as a header, a section's title or data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sigaudit.extract.formats.grid.cells import GridCell, GridRow

_DEEPEST_HEADER = 5
_SPREAD_ALONE = re.compile(r"[(\[]? ?± ?[\d.]+ ?%?[)\]]?")
_IN_BRACKETS = re.compile(r"\( ?[\d.]+ ?\)")


@dataclass(eq=False)
class GridLine:
    slots: list[GridCell | None]  # for each column, the cell with text that covers it
    own: list[GridCell]  # those of them that are written in this row
    rules_above: int
    is_header: bool

    @cached_property
    def numbers(self) -> int:
        """How many of its cells are numeric, the first column aside."""
        return sum(cell.is_numeric for cell in self.own if cell.column)

    @cached_property
    def words(self) -> int:
        return sum(cell.is_wordy for cell in self.own if cell.column)

    @property
    def title(self) -> str | None:
        """Its text, if that is all that it holds and reads as a heading."""
        if len(self.own) != 1 or len(self.slots) < 2:
            return None
        (cell,) = self.own
        stands_alone = cell.column == 0 or cell.width > max(1, len(self.slots) / 2 - 1)
        is_words = cell.is_wordy or cell.width == len(self.slots)
        return cell.text if stands_alone and is_words and cell.height == 1 else None


def lines_of(rows: Sequence[GridRow]) -> list[GridLine]:
    """Empty rows are dropped, and a spread in a row or column of its own joins its score."""
    width = max((cell.column + 1 for row in rows for cell in row.cells if cell.text), default=0)
    lines = [
        GridLine([None] * width, _with_spreads_joined(row.cells), row.rules_above, row.is_header)
        for row in rows
    ]
    for spanned in (False, True):  # text that is written in a row wins over a span from another
        for index, line in enumerate(lines):
            for cell in line.own:
                ends = sorted((index, index + cell.height - (1 if cell.height > 0 else -1)))
                for other in lines[max(ends[0], 0) : ends[1] + 1] if spanned else [line]:
                    for column in range(cell.column, min(cell.column + cell.width, width)):
                        other.slots[column] = other.slots[column] or cell
    kept: list[GridLine] = []
    rules = 0
    for line in lines:
        rules += line.rules_above
        if line.own and not (kept and not rules and _joins_spreads(line, kept[-1])):
            line.rules_above, rules = rules, 0
            kept.append(line)
    return kept


def header_length(lines: Sequence[GridLine]) -> int:
    """How many lines at the top are the header."""
    if stated := next((index for index, line in enumerate(lines) if not line.is_header), 0):
        return stated
    first_rule = next((index for index, line in enumerate(lines) if index and line.rules_above), 0)
    for index, line in enumerate(lines[: min(_DEEPEST_HEADER, len(lines) - 1)]):
        is_above_rule = index < first_rule < _DEEPEST_HEADER
        if index == 0:
            belongs = not _is_like(line, lines[1]) or (first_rule == 1 and not lines[-1].rules_above)
        else:
            belongs = _continues_header(line, lines[index - 1], lines[index + 1], is_above_rule)
        if not belongs:
            return index
    return max(min(_DEEPEST_HEADER, len(lines) - 1), 0)


def is_later_header(line: GridLine, numeric_columns: Sequence[int], follows_header: bool) -> bool:
    """Whether a line in the body has words where the scores stand, and so heads new columns."""
    over_scores = {cell for column in numeric_columns if (cell := line.slots[column]) in line.own}
    worded = [cell for cell in over_scores if cell and cell.is_wordy and re.search(r"[^\W\d]", cell.text)]
    covers_most = 2 * sum(cell.width for cell in worded) > len(numeric_columns)
    is_set_off = line.rules_above or follows_header or line.slots[0] is None
    is_one_remark = len(worded) == 1 < len(numeric_columns)
    return bool(covers_most and is_set_off and not is_one_remark and len(worded) > line.numbers)


def _continues_header(line: GridLine, above: GridLine, below: GridLine, is_above_rule: bool) -> bool:
    if line.title and (line.own[0].column == 0 or line.rules_above):
        return False
    is_spanned = line.slots[0] is not None and line.slots[0] is above.slots[0]
    splits_groups = any(cell.width > 1 and cell.column and _is_split(cell, line) for cell in above.own)
    has_label = line.slots[0] is not None and not is_spanned
    if line.numbers and line.numbers >= line.words:  # as the 1, 5 and 10 under "Recall@k"
        is_set_off = is_above_rule and below.rules_above > 0 and not _is_like(line, below)
        return splits_groups and (is_set_off or not has_label)
    if line.numbers and _is_like(line, below):
        return False
    return line.words > 0 and (is_above_rule or is_spanned or splits_groups or not has_label)


def _is_split(group: GridCell, line: GridLine) -> bool:
    return len({*line.slots[group.column : group.column + group.width]} - {None, group}) > 1


def _is_like(line: GridLine, other: GridLine) -> bool:
    """Whether most of a line's numbers are printed as those below them are."""

    def shape(cell: GridCell | None) -> int | None:
        decimals = re.search(r"\d\.(\d+)", cell.text) if cell and cell.is_numeric else None
        return len(decimals[1]) if decimals else 0 if cell and cell.is_numeric else None

    pairs = [(shape(one), shape(two)) for one, two in zip(line.slots[1:], other.slots[1:], strict=True)]
    alike = sum(one == two and one is not None for one, two in pairs)
    return 2 * alike >= line.numbers > 0 and (line.numbers >= line.words or any(one for one, _ in pairs))


def _with_spreads_joined(cells: Sequence[GridCell]) -> list[GridCell]:
    joined: list[GridCell] = []
    for cell in (cell for cell in cells if cell.text):
        last = joined[-1] if joined else None
        is_next = last is not None and last.column + last.width == cell.column
        is_spread = cell.text == "±" or _SPREAD_ALONE.fullmatch(cell.text)
        if last and is_next and ((last.is_numeric and is_spread) or last.text.endswith("±")):
            joined[-1] = last.followed_by(cell)
            joined[-1].width += cell.width
        else:
            joined.append(cell)
    return joined


def _joins_spreads(line: GridLine, above: GridLine) -> bool:
    """Move a row of nothing but spreads into the row above it, and say whether that was done."""
    scores = [above.slots[cell.column] for cell in line.own]
    are_spreads = all(_SPREAD_ALONE.fullmatch(c.text) or _IN_BRACKETS.fullmatch(c.text) for c in line.own)
    if not are_spreads or not all(score in above.own and score and score.is_numeric for score in scores):
        return False
    for score, spread in zip(filter(None, scores), line.own, strict=True):
        if score in above.own:
            above.own[above.own.index(score)] = above.slots[score.column] = score.followed_by(spread)
    return True
