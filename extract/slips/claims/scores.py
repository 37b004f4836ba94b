"""A score that a sentence takes from a table, and mistypes.

The sentence names the cell's row and column, its paragraph cites the table, and no cell prints the figure.
"""

import re
from collections.abc import Iterator, Sequence

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.slips.claims.figures import Figure
from sigaudit.extract.slips.claims.mentions import Mentions
from sigaudit.extract.slips.found import Found, is_typo
from sigaudit.extract.slips.grid import Entry, Grid

_RARE = 4  # digits. A figure with so many is not printed twice by chance
# Among more named cells than these, one would be like the figure by chance.
_CELLS_PER_FIGURE, _CELLS_PER_RARE_FIGURE = 6, 24
_PLOT = re.compile(r"\bFig(?:ure|\.)")


def wrong_scores(said: Mentions, grids: Sequence[Grid]) -> Iterator[Found]:
    scores = [one for one in said.figures if not one.is_gain]
    cited = [one for one in grids if said.is_about(one)] if scores else []
    if not cited:
        return
    unprinted = [one for one in scores if not is_printed(said, one, grids)]
    for figure in (one for one in unprinted if one.is_exact):
        others, strays = [one for one in scores if one is not figure], len(unprinted) - 1
        for grid in cited:
            cells = _named_cells(said, grid)
            free = _left_by(others, cells)
            agreeing = len(cells) - len(free)
            is_rare = figure.digits >= _RARE
            most_cells = len(scores) * (_CELLS_PER_RARE_FIGURE if is_rare else _CELLS_PER_FIGURE)
            # Figures that no table has show that the sentence speaks of more than the table.
            if strays > agreeing / 2 + is_rare or len(cells) > most_cells:
                continue
            if (entry := _mistyped(figure, free)) and _is_telling(said, figure, entry, agreeing, len(free)):
                yield said.found(SlipForm.QUOTED_SCORE, figure, entry.value, (entry,), agreeing)


def is_printed(said: Mentions, figure: Figure, grids: Sequence[Grid]) -> bool:
    """Whether a cell that the sentence may well mean prints the figure."""
    for grid in grids:
        for entry in grid.printing(figure.printed):
            if figure.digits >= _RARE:
                return True
            if not said.is_about(grid):
                if entry.row in said.subjects(grid.rows) and entry.column in said.subjects(grid.columns):
                    return True
                continue
            beside = (
                one for other, cells in said.quoted(grid).items() if other is not figure for one in cells
            )
            is_in_row = said.touches(entry.row) or any(one.row is entry.row for one in beside)
            if is_in_row or said.touches(entry.column):
                return True
    return False


def _named_cells(said: Mentions, grid: Grid) -> list[Entry]:
    columns = said.subjects(grid.columns) if len(grid.columns) > 1 else grid.columns
    return [
        row.entries[one.index]
        for row in said.subjects(grid.rows)
        for one in columns
        if one.index in row.entries
    ]


def _left_by(figures: Sequence[Figure], cells: Sequence[Entry]) -> list[Entry]:
    """The cells that remain once each figure has taken its own."""
    free = list(cells)
    for figure in figures:
        if taken := next((one for one in free if figure.fits(one.value)), None):
            free.remove(taken)
    return free


def _mistyped(figure: Figure, cells: Sequence[Entry]) -> Entry | None:
    """The cell that the figure is a typo of, unless it is another's rounding."""
    if any(
        one.digits > 2 and figure.may_be(one.value, one.step / 2 * (one.step > figure.step)) for one in cells
    ):
        return None
    typos = (one for one in cells if one.step == figure.step and is_typo(figure.printed, one.printed, 2))
    return min(typos, key=lambda one: abs(one.value - figure.value), default=None)


def _is_telling(said: Mentions, figure: Figure, entry: Entry, agreeing: int, free: int) -> bool:
    """Whether the likeness is more than chance. Two digits are often alike."""
    if figure.may_be(entry.value) or (entry.digits < 3 and not agreeing and free > 1):
        return False
    # A near value may be that of another setting: one that a plot shows, or that the paragraph sets apart.
    is_near = abs(figure.value - entry.value) < 0.03 * entry.value
    return not (is_near and (_PLOT.search(said.text) or entry.printed in said.sentence.passage.text))
