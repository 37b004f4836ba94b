"""A table laid out again from its scores, to show evidence in any format of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

SCORE_COLUMNS = ["score_id", "table_id", "row", "column", "text", "row_label", "column_label", "section"]


@dataclass(frozen=True, slots=True)
class TableView:
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # each opens with its label
    places: dict[str, tuple[int, int]]  # each score's row and column here, by its id

    @property
    def ids(self) -> dict[tuple[int, int], list[str]]:
        """The scores at each place."""
        found: dict[tuple[int, int], list[str]] = {}
        for score_id, place in self.places.items():
            found.setdefault(place, []).append(score_id)
        return found


def view_of(caption: str, scores: Sequence[Any]) -> TableView:
    """The view of one table, from its scores' SCORE_COLUMNS."""
    columns = sorted(
        dict.fromkeys((score.column, score.column_label) for score in scores), key=lambda c: c[0]
    )
    across = {column: at for at, column in enumerate(columns, start=1)}
    down = {row: at for at, row in enumerate(sorted({score.row for score in scores}))}
    cells = [[""] * (len(columns) + 1) for _ in down]
    places = {}
    for score in scores:
        row, column = places[score.score_id] = down[score.row], across[score.column, score.column_label]
        section = f"{score.section}: " if isinstance(score.section, str) and score.section else ""
        cells[row][0] = section + score.row_label
        cells[row][column] += " / " * bool(cells[row][column]) + score.text
    return TableView(caption, ("", *(label for _, label in columns)), tuple(map(tuple, cells)), places)
