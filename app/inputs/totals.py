"""Rows of totals or means under a table, known by their arithmetic whatever their label."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.numbers import decimals_in

_MOST_SUMMARIES = 4
_FEWEST_ABOVE = 4


def without_totals(table: UserTable, columns: Sequence[str], label: str | None = None) -> UserTable:
    """The table without any last rows that sum up these columns. `label` is the column that names rows."""
    ends = range(max(len(table) - _MOST_SUMMARIES, _FEWEST_ABOVE), len(table))
    names = table.names(label)
    # For each place at which the data might end: do all rows below sum it up, and does one stand out?
    stands_out = {end: all(names[:end]) and not any(names[end:]) for end in ends}
    for column in columns:
        try:
            values = table.numbers(column)
        except InputError:  # words or bounds; the column's own reader reports any that are faulty
            return table
        cells = table.texts(column)
        for end in list(stands_out):
            above, below = values[:end], values[end:]
            places = np.array(list(map(decimals_in, cells[end:], below)))
            if np.isfinite(below).all() and _summarise(below, places, above[np.isfinite(above)]):
                stands_out[end] = stands_out[end] or _unlike(float(below[0]), above)
            else:
                del stands_out[end]
        if not stands_out:
            return table
    first = next((end for end, clear in stands_out.items() if clear), len(table))
    notes = (
        f"{table.place(row)}: passed over as a row of totals or means." for row in range(first, len(table))
    )
    return replace(table.head(first), notes=(*table.notes, *notes))


def _summarise(below: np.ndarray, places: np.ndarray, above: np.ndarray) -> bool:
    if len(above) < _FEWEST_ABOVE or np.abs(above).max() > 1e100:
        return False
    summaries = np.array([above.sum(), above.mean(), 100 * above.mean(), above.std(ddof=1), len(above)])
    # Some item's 0 or 1 is always within rounding of the mean, so those must match exactly.
    reach = np.where(np.isin(below, (0, 1)), 0, 0.5 * 10.0**-places) + 1e-9 * np.abs(below)
    return bool((np.abs(below[:, None] - summaries) <= reach[:, None]).any(axis=1).all())


def _unlike(value: float, above: np.ndarray) -> bool:
    """Whether a value that equals a summary cannot be an item's as well: it is too large or too precise."""
    above = above[np.isfinite(above)]
    if abs(value) > np.abs(above).max() * 1.5 > 0 and len(above) != value:
        return True
    if np.isin(above, (0, 1)).all():
        return value not in (0, 1)
    places = next((digits for digits in range(9) if np.array_equal(above.round(digits), above)), None)
    if places is None:
        return bool(np.ptp(above) and abs(value - above.mean()) < 1e-9 * np.ptp(above))
    return round(value, places + 1) != value
