"""Tables whose small print says what their brackets hold, as those of regressions do."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from sigaudit.corpus.location import enclose
from sigaudit.extract.document import Cell, Row, Table

Held = Literal["spread", "pvalue", "statistic"]
_SAID = re.compile(
    r"(?i)\b(?:(?P<spread>standard (?:error|deviation)s?|s\.?[ed]\.?s?)|(?P<pvalue>p[- ]?values?)"
    r"|(?P<statistic>[tz][- ]?(?:stat\w*|values?|ratios?|scores?)))(?![a-z])"
    r"(?:(?!p[- ]?val|standard )[^.;]){0,60}? in (?:the )?(?P<shape>square |round )?(?P<word>paren|brack)"
)
_BRACKETED = re.compile(r"([(\[]) ?([<>]? ?[-−]?\d*\.?\d+) ?[)\]][*∗†‡]*")
_ESTIMATE = re.compile(rf"[-−]?[\d,]*\.?\d+[^\d(\[]{{0,5}}(?: ?{_BRACKETED.pattern})+")


def brackets_hold(table: Table) -> dict[str, Held]:
    """By their opening sign. Plain "brackets" are of whichever shape is not spoken for."""
    held: dict[str, Held] = {}
    for said in _SAID.finditer(f"{table.caption.text} {table.note.text if table.note else ''}"):
        what: Held = "spread" if said["spread"] else "pvalue" if said["pvalue"] else "statistic"
        shape = (said["shape"] or "").lower().strip()
        if shape or said["word"].lower() == "paren":
            held["[" if shape == "square" else "("] = what
        else:
            held = {"(": what, "[": what} | held
    return held


def bracketed(text: str, held: Mapping[str, Held], what: Held) -> re.Match[str] | None:
    """The bracket after an estimate that holds this. Its number is group 2."""
    found = _BRACKETED.finditer(text) if _ESTIMATE.fullmatch(text) else ()
    return next((bracket for bracket in found if held.get(bracket[1]) == what), None)


def with_brackets_read(table: Table) -> Table:
    """Each estimate with the brackets beside or under it, of which only a spread stays a number."""
    if not (held := brackets_hold(table)):
        return table
    rows = (
        replace(row, cells=tuple(_read(cell, held) for cell in row.cells)) for row in _stacked(table.rows)
    )
    return replace(table, rows=tuple(rows))


def _stacked(rows: tuple[Row, ...]) -> Iterator[Row]:
    above: Row | None = None
    for row in rows:
        cells = {cell.column: cell for cell in row.cells if cell.text}
        only_brackets = bool(cells) and all(_BRACKETED.fullmatch(cell.text) for cell in cells.values())
        if above and only_brackets and (not row.labels or row.labels[-1] in ("", *above.labels)):
            above = replace(above, cells=tuple(_joined(cell, cells.get(cell.column)) for cell in above.cells))
            continue
        if above:
            yield above
        above = row
    if above:
        yield above


def _joined(cell: Cell, under: Cell | None) -> Cell:
    if under is None:
        return cell
    boxes = list(filter(None, (cell.location.box, under.location.box)))
    location = cell.location._replace(box=enclose(boxes)) if boxes else cell.location
    return replace(cell, text=f"{cell.text} {under.text}", location=location)


def _read(cell: Cell, held: Mapping[str, Held]) -> Cell:
    if not cell.numbers or not any(bracketed(cell.text, held, what) for what in held.values()):
        return cell
    bracket = bracketed(cell.text, held, "spread")
    spread = abs(float(re.sub("[<> −]", "", bracket[2]))) if bracket else None
    return replace(cell, numbers=(replace(cell.numbers[0], spread=spread, change=None),))
