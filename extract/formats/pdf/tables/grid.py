"""The blocks of one table, turned into labelled rows."""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from sigaudit.corpus.location import Location, enclose
from sigaudit.extract.cell_numbers import Conventions, with_intervals
from sigaudit.extract.document import Cell, Number, Row
from sigaudit.extract.formats.pdf.tables.baselines import Strip, read_strips
from sigaudit.extract.formats.pdf.tables.blocks import Block
from sigaudit.extract.formats.pdf.tables.cells import read_numbers
from sigaudit.extract.formats.pdf.tables.columns import (
    Column,
    add_empty_columns,
    count_label_columns,
    find_columns,
    join_false_columns,
    touching,
)
from sigaudit.extract.formats.pdf.tables.drafts import Draft
from sigaudit.extract.formats.pdf.tables.folds import Headers, find_folds
from sigaudit.extract.formats.pdf.tables.headers import column_headers, unjoined
from sigaudit.extract.formats.pdf.tables.panels import Panel, find_panels
from sigaudit.extract.formats.pdf.tables.rows import draft_rows
from sigaudit.extract.formats.pdf.text.lines import Line
from sigaudit.extract.formats.pdf.text.passages import join_text

_CellReader = Callable[[list[Line]], tuple[Number, ...]]


def read_rows(blocks: Sequence[Block], caption: str) -> tuple[Row, ...]:
    rows: list[Row] = []
    previous: Panel | None = None
    for whole in blocks:
        for block in whole.side_by_side():
            strips = read_strips(block)
            title = join_text([line.text for line in block.title]) or None
            numbers_in = _cell_reader(block, strips, caption)
            for panel in find_panels(strips, title, continued=previous is not None):
                _lift_group_titles(panel)
                same_header = previous is not None and _inherit_header(panel, previous)
                first_panel = rows[-1].panel + (not same_header) if rows else 0
                first_block = (
                    rows[-1].block + bool((panel.header and not same_header) or panel.title) if rows else 0
                )
                rows += [
                    replace(row, panel=first_panel + row.panel, block=first_block + row.block)
                    if rows
                    else row
                    for row in _panel_rows(panel, previous, numbers_in)
                ]
                previous = panel
    return tuple(rows)


def _cell_reader(block: Block, strips: list[Strip], caption: str) -> _CellReader:
    values = " ".join(cell.text for strip in strips for cell in strip.values)
    conventions = Conventions.of_table(values, " ".join([caption, *(strip.text for strip in strips[:3])]))
    underlines = [rule for rule in block.rules if rule.length < 90]
    return lambda parts: read_numbers(parts, conventions, underlines)


def _lift_group_titles(panel: Panel) -> None:
    """Titles of groups of columns that stand under the columns' own headings are the outermost level."""
    if len(panel.header) > 1:
        *upper, last = panel.header
        over_scores = last.cells[0].x0 > min(strip.cells[0].x1 for strip in panel.body)
        if last.ruled_above and over_scores and 4 <= 2 * len(last.cells) <= len(upper[-1].cells):
            panel.header = [_moved(last, 0, upper[0].y - last.y - 1.3 * last.size), *upper]


def _inherit_header(panel: Panel, previous: Panel) -> bool:
    """Fill in the levels that a later header leaves out; true if it is the very same header."""
    old, new = previous.header, panel.header
    if not old:
        return not new
    if [strip.text for strip in old] == [strip.text for strip in new]:
        return (
            panel.title == previous.title and panel.body[0].cells[0].frame.page != old[0].cells[0].frame.page
        )
    if not new:
        shift = _right_edge(panel.body) - _right_edge(previous.body)
        panel.header = [_moved(strip, shift if abs(shift) > 8 else 0, 0) for strip in old]
        return panel.title == previous.title
    old_texts, new_texts = ([cell.text for cell in header[0].cells[1:]] for header in (old, new))
    if len(old) == 1 and old_texts and old_texts == new_texts:
        return False  # only the labels have a new heading
    widest = max(len(strip.values) for strip in panel.body)
    columns = find_columns(panel.body)
    if len(new) == 1 and sum(len(unjoined(cell, columns, lowest=True)) for cell in new[0].cells) < widest:
        lower = old[1:] or old
        down = new[0].y + 1.3 * new[0].size - lower[0].y
        panel.header = [*new, *(_moved(strip, 0, down) for strip in lower)]
    elif len(new) == 1 < len(old) and _repeats_lowest_level(new[0], old[-1]):
        upper = [strip for strip in old if old[-1].y - strip.y > 0.85 * strip.size]
        lowest = replace(new[0], rules_above=old[-1].rules_above)
        panel.header = [*(_moved(strip, 0, lowest.y - old[-1].y) for strip in upper), lowest]
    return False


def _repeats_lowest_level(new: Strip, old: Strip) -> bool:
    same = sum(
        any(cell.text == other.text and abs(cell.x0 - other.x0) < 2 for other in old.cells)
        for cell in new.cells
    )
    return same > 1 and 2 * same >= len(new.cells) - 1


def _right_edge(strips: list[Strip]) -> float:
    return max(strip.cells[-1].x1 for strip in strips)


def _moved(strip: Strip, across: float, down: float) -> Strip:
    cells = [
        Line(
            [structs.replace(span, x0=span.x0 + across, x1=span.x1 + across) for span in cell.spans],
            cell.frame,
        )
        for cell in strip.cells
    ]
    rules = [
        structs.replace(rule, start=rule.start + across, end=rule.end + across) for rule in strip.rules_above
    ]
    return replace(
        strip, cells=cells, y=strip.y + down, rules_above=rules, dividers=[x + across for x in strip.dividers]
    )


def _panel_rows(panel: Panel, previous: Panel | None, numbers_in: _CellReader) -> Iterator[Row]:
    full = [strip for strip in panel.body if len(strip.cells) > 1] or panel.body
    columns = find_columns(full)
    join_false_columns(columns, full, panel.header)
    _add_centred_labels(columns, panel.body)
    if panel.header:
        add_empty_columns(columns, max(panel.header, key=lambda strip: len(strip.cells)))
    labels = count_label_columns(columns, full)
    headers = column_headers(panel.header, columns, labels)
    panel.headings = headers = _completed(headers, previous.headings if previous else [], labels)
    drafts = draft_rows(panel.body, columns, labels, panel.title)
    for number, fold in enumerate(find_folds(columns, headers, labels)):
        for draft in drafts:
            cells = tuple(
                _cell(draft, index, headers[index], numbers_in)
                for index in fold.cells
                if draft.cells.get(index)
            )
            if cells or len(columns) == 1:
                yield _row(draft, with_intervals(cells), fold.labels, headers, columns, number)


def _completed(headers: Headers, earlier: Headers, labels: int) -> Headers:
    """Where a later header's headings repeat, add the earlier one's upper levels that tell them apart."""
    scores = headers[labels:]
    if len(headers) != len(earlier) or len(set(scores)) == len(scores) or not all(scores):
        return headers
    full = [(*old[: -len(new)], *new) for old, new in zip(earlier[labels:], scores, strict=True)]
    return [*headers[:labels], *full] if len(set(full)) == len(full) else headers


def _add_centred_labels(columns: list[Column], body: list[Strip]) -> None:
    """Labels centred between rows may be all that a column holds."""
    for strip in body:
        between_rows = any(0 < abs(other.y - strip.y) < 0.85 * strip.size for other in body)
        if between_rows and len(strip.cells) == 1 and touching(strip.cells[0], columns) == [0]:
            _make_room(columns[0], strip.cells[0], body)
        first_numbers = next((column.x0 for column in columns if column.numeric), columns[0].x0)
        for cell in strip.cells:
            if cell.x1 >= (first_numbers if between_rows else columns[0].x0):
                continue
            touched = [columns[index] for index in touching(cell, columns)]
            if not touched:
                insort(columns, Column(cell.x0, cell.x1, words=1), key=lambda column: column.x0)
            elif len(touched) == 1 and not (touched[0].numbers or touched[0].words or cell in strip.values):
                touched[0].words = 1  # its rows hold only dashes


def _make_room(first: Column, label: Line, body: list[Strip]) -> None:
    """Narrow the first column if only a wide label or two, such as a total's, reach under a centred one."""
    starts = [strip.cells[0].x0 for strip in body if len(strip.cells) > 1 and strip.cells[0].x0 < first.x1]
    clear = [start for start in starts if start > label.x1]
    if len(clear) > 0.75 * len(starts):
        first.x0 = min(clear)


def _cell(draft: Draft, column: int, headers: tuple[str, ...], numbers_in: _CellReader) -> Cell:
    parts = draft.cells[column]
    frame = parts[0].frame
    box = parts[0].box if len(parts) == 1 else enclose(part.box for part in parts)
    return Cell(
        text=parts[0].text if len(parts) == 1 else draft.text(column),
        location=Location(frame.page, frame.to_page(box)),
        column=column,
        headers=headers,
        numbers=numbers_in(parts),
    )


def _row(
    draft: Draft,
    cells: tuple[Cell, ...],
    label_columns: list[int],
    headers: Headers,
    columns: list[Column],
    panel: int,
) -> Row:
    parts = [(index, part) for index in label_columns for part in draft.cells.get(index, ())[:1]]
    return Row(
        labels=tuple(draft.text(index) for index in label_columns),
        label_headers=tuple(" ".join(headers[index]) for index in label_columns),
        cells=cells,
        section=draft.section,
        block=draft.block,
        panel=panel,
        bold_label=any(part.spans[0].font.bold for _, part in parts),
        indented=any(_is_indented(part, columns[index]) for index, part in parts),
    )


def _is_indented(label: Line, column: Column) -> bool:
    centred_or_flush_right = (
        min(abs(label.x0 + label.x1 - column.x0 - column.x1) / 2, column.x1 - label.x1) < 1
    )
    return label.x0 - column.x0 > 0.4 * label.size and not centred_or_flush_right
