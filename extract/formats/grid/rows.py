"""A table's grids as labelled rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sigaudit.corpus.location import Location
from sigaudit.extract.cell_numbers import Conventions, with_intervals
from sigaudit.extract.document import Cell, Row
from sigaudit.extract.formats.grid.cells import Grid, GridCell
from sigaudit.extract.formats.grid.lines import GridLine, header_length, is_later_header, lines_of
from sigaudit.extract.formats.styled import Locate, Run

MOST_CELLS = 100_000  # in one table, spans counted
TOO_LARGE = f"It has over {MOST_CELLS:,} cells, which is the limit for one table."


@dataclass(slots=True)
class _Panel:
    """The lines under one header, each with its section and block."""

    header: list[GridLine]
    body: list[tuple[GridLine, str | None, int]] = field(default_factory=list)


def is_too_large(grids: Sequence[Grid]) -> bool:
    def size(grid: Grid) -> int:
        cells = [cell for row in grid.rows for cell in row.cells]
        spanned = sum(cell.width * abs(cell.height) for cell in cells)
        return max(spanned, len(grid.rows) * max((cell.column + 1 for cell in cells), default=0))

    return sum(map(size, grids)) > MOST_CELLS


def read_grids(grids: Sequence[Grid], caption: str, locate: Locate) -> tuple[tuple[Row, ...], list[Run]]:
    """The rows, and the text of any note that is written as a last row."""
    rows: list[Row] = []
    note: list[Run] = []
    for grid in grids:
        lines = lines_of(grid.rows)
        notes: list[Run] = []
        while len(lines) > 1 and lines[-1].title and lines[-1].own[0].width > 1:
            cell = lines.pop().own[0]
            notes = [*cell.runs, cell.runs[0]._replace(text=" "), *notes]
        note += notes
        values = " ".join(cell.text for line in lines for cell in line.own if cell.is_numeric)
        words = " ".join([caption, *(cell.text for line in lines[:3] for cell in line.own)])
        conventions = Conventions.of_table(values, words, bare_spreads=True)
        for panel in _panels(lines, grid.title, rows[-1].block + 1 if rows else 0):
            rows += _rows(panel, rows[-1].panel + 1 if rows else 0, conventions, locate)
    return tuple(rows), note


def _panels(lines: list[GridLine], title: str | None, block: int) -> list[_Panel]:
    if len(lines) > 2 and lines[0].title and lines[0].own[0].width >= len(lines[0].slots):
        title, lines = lines[0].title, lines[1:]
    length = header_length(lines)
    panels, body, section = [_Panel(lines[:length])], lines[length:], title
    numeric = [column for column, count in enumerate(_leanings(body)) if count > 0 and column]
    # Where every row has a rule, only a double one parts blocks.
    least_rules = 2 if len(body) > 2 and all(line.rules_above for line in body[1:]) else 1
    never_headers = [*body[-1:], *(line for line in body[:1] if line.numbers and lines[0].is_header)]
    later: list[GridLine] = []
    for line in body:
        if line.title and numeric:
            section = " ".join(filter(None, (title, line.title)))
            block += bool(panels[-1].body)
        elif line not in never_headers and is_later_header(line, numeric, bool(later)):
            later.append(line)
        else:
            if later:
                panels.append(_Panel(_completed(later, panels[-1].header, numeric)))
            block += bool(later) or (line.rules_above >= least_rules and bool(panels[-1].body))
            panels[-1].body.append((line, section, block))
            later = []
    return [panel for panel in panels if panel.body]


def _completed(header: list[GridLine], earlier: list[GridLine], numeric: Sequence[int]) -> list[GridLine]:
    """A later header that names only groups of columns keeps the earlier one's lower levels."""
    is_whole = len({header[-1].slots[column] for column in numeric}) == len(numeric)
    return header if is_whole else [*header, *(earlier[len(header) :] or earlier[-1:])]


def _leanings(lines: Sequence[GridLine]) -> list[int]:
    """For each column, by how many its numeric cells outnumber its words."""
    counts = [0] * (len(lines[0].slots) if lines else 0)
    for line in lines:
        for cell in line.own if line.numbers else ():
            counts[cell.column] += 2 * cell.is_numeric - cell.is_wordy
    return counts


def _rows(panel: _Panel, number: int, conventions: Conventions, locate: Locate) -> Iterator[Row]:
    lines = [line for line, _, _ in panel.body]
    leanings = _leanings(lines)
    above = [[line.slots[column] for line in panel.header] for column in range(len(leanings))]
    headers = [tuple(cell.text for cell in dict.fromkeys(cells) if cell) for cells in above]
    cited = [tuple(work for cell in cells if cell for work in cell.citations) for cells in above]
    for fold, (start, end) in enumerate(_folds(leanings, headers)):
        first, labelled = _label_columns(lines, leanings, start, end)
        for (line, section, block), labels in zip(panel.body, _labels(panel, labelled, first), strict=True):
            cells = tuple(
                Cell(
                    text=cell.text,
                    location=Location(locator=locate(cell.at, 0)),
                    column=cell.column,
                    headers=headers[cell.column],
                    citations=cited[cell.column],
                    numbers=cell.numbers(conventions, locate),
                )
                for cell in line.own
                if first <= cell.column < end
            )
            written = [cell for cell in labels if cell]
            if cells or end - start == 1:
                yield Row(
                    labels=tuple(cell.text if cell else "" for cell in labels),
                    label_headers=tuple(" ".join(headers[column]) for column in labelled),
                    cells=with_intervals(cells),
                    section=section,
                    block=block + fold * (panel.body[-1][2] + 1),
                    panel=number + fold,
                    bold_label=any(_first_word(cell).style.bold for cell in written),
                    indented=any(cell.is_indented for cell in written),
                    citations=tuple(work for cell in (*written, *line.own) for work in cell.citations)[:1],
                )


def _first_word(cell: GridCell) -> Run:
    return next(run for run in cell.runs if run.text.strip())


def _folds(leanings: Sequence[int], headers: Sequence[tuple[str, ...]]) -> list[tuple[int, int]]:
    """A long table folded in two (Model, F1, Model, F1) is read as two, one after the other."""
    starts = [0] + [
        column
        for column in range(2, len(leanings) - 1)
        if leanings[column] < 0 < leanings[column + 1]
        and max(leanings[1:column]) > 0
        and headers[column][-1:] == headers[0][-1:]
    ]
    return list(zip(starts, [*starts[1:], len(leanings)], strict=True))


def _label_columns(
    lines: Sequence[GridLine], leanings: Sequence[int], start: int, end: int
) -> tuple[int, list[int]]:
    """Where the values begin, and the columns that describe a row: text among the numbers does too."""
    numeric = [column for column in range(start + 1, end) if leanings[column] > 0]
    if not numeric:
        return start + 1, [start]
    if leanings[start] > 0 and numeric[0] == start + 1 and _holds_scores(lines, start):
        return start, []
    filled = [column for column in range(start, numeric[-1]) if any(line.slots[column] for line in lines)]
    return numeric[0], [column for column in filled if column < numeric[0] or leanings[column] < 0]


def _holds_scores(lines: Sequence[GridLine], column: int) -> bool:
    """Whether a numeric first column looks just like the next, and is no sweep of a setting."""
    pairs = [[cell.text if cell else "" for cell in line.slots[column : column + 2]] for line in lines]
    firsts = [first for first, _ in pairs]
    is_sweep = len(firsts) > 2 and firsts in (sorted(firsts), sorted(firsts, reverse=True))
    return not is_sweep and all(
        "." in one and re.sub(r"\d", "0", one) == re.sub(r"\d", "0", two) for one, two in pairs
    )


def _labels(panel: _Panel, columns: Sequence[int], first_value: int) -> Iterator[list[GridCell | None]]:
    """Each line's labels. An outer label that is written once stands for the lines of its group."""
    outer = [column for column in columns if column < first_value][:-1]
    for _, members in groupby(panel.body, key=lambda member: member[2]):
        lines = [line for line, _, _ in members]
        rows = [
            [cell if (cell := line.slots[c]) and cell.column == c else None for c in columns]
            for line in lines
        ]
        for slot, column in enumerate(outer):
            written = [cell for row in rows if (cell := row[slot])]
            is_group = len(set(written)) == 1 or (rows[0][slot] and 2 * len(written) <= len(rows))
            if is_group and all(len(cell.text) > 1 and cell.height == 1 for cell in written):
                current = written[0]
                for line, row in zip(lines, rows, strict=True):
                    current = row[slot] or current
                    row[slot] = current if line.slots[column] is None and any(row[slot + 1 :]) else row[slot]
        yield from rows
