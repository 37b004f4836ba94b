"""A table's cells as its source gives them, and the numbers in each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sigaudit.corpus.location import Location
from sigaudit.extract.cell_numbers import Conventions, is_missing, may_be_numeric, scan, spell
from sigaudit.extract.document import Number, Script
from sigaudit.extract.formats.styled import Locate, Run, text_of

_Owner = tuple[Run, int]  # a run, and how much of its start was white space
_DECIMAL = re.compile(r"\d+(?:\.\d+)?")
_TWO_DECIMALS = re.compile(r"\.\d+%?\|\d*\.\d")
_PLAIN = Conventions()


@dataclass(eq=False)
class GridCell:
    runs: list[Run]
    at: int
    column: int
    width: int = 1
    height: int = 1  # negative if it spans the rows above it
    is_indented: bool = False

    @cached_property
    def text(self) -> str:
        return text_of(self.runs)

    @cached_property
    def is_numeric(self) -> bool:
        if _DECIMAL.fullmatch(self.text):
            return True
        return may_be_numeric(self.text) and bool(scan(self._spelt[0], _PLAIN))

    @cached_property
    def is_wordy(self) -> bool:
        return bool(self.text) and not self.is_numeric and not is_missing(self.text)

    @property
    def citations(self) -> tuple[str, ...]:
        return tuple(work for run in self.runs for work in run.citations)

    def followed_by(self, other: "GridCell", joint: str = " ") -> "GridCell":
        between = Run(joint, other.runs[0].style._replace(script="level"), other.at)
        return GridCell([*self.runs, between, *other.runs], self.at, self.column, self.width)

    def numbers(self, conventions: Conventions, locate: Locate) -> tuple[Number, ...]:
        if not self.is_numeric:
            return ()
        text, owners = self._spelt
        numbers = []
        for found in scan(text, conventions):
            first, last = owners[found.digits[0]], owners[found.digits[1] - 1]
            assert first and last  # only brackets and spaces have no owner
            (run, skipped), style = first, first[0].style
            offset = skipped + found.digits[0] - owners.index(first)
            numbers.append(
                Number(
                    text=found.printed(text),
                    location=Location(locator=locate(run.at, offset)),
                    bold=style.bold and last[0].style.bold,
                    italic=style.italic and last[0].style.italic,
                    underline=style.underline,
                    **found.fields,
                )
            )
        return tuple(numbers)

    @cached_property
    def _spelt(self) -> tuple[str, list[_Owner | None]]:
        return spell(_pieces(self.runs))


@dataclass(slots=True, eq=False)
class GridRow:
    cells: list[GridCell] = field(default_factory=list)
    rules_above: int = 0  # those that cross most of the table
    is_header: bool = False  # if the format says so outright


@dataclass(slots=True, eq=False)
class Grid:
    rows: Sequence[GridRow]
    title: str | None = None  # a sub-table's caption


def _pieces(runs: Sequence[Run]) -> Iterator[tuple[str, Script, bool, _Owner]]:
    """Two decimals that run together, as in 91.550.13, have lost the ± between them."""
    last, is_spaced = "", False
    for run in runs:
        is_spaced = is_spaced or run.text[:1] == " "
        if text := run.text.strip():
            is_spaced = is_spaced or bool(_TWO_DECIMALS.search(f"{last[-8:]}|{text[:8]}"))
            places = len(text.rpartition(".")[2])
            if text.count(".") == 2 and re.fullmatch(r"\d+\.\d+\.\d+", text):
                cut = text.index(".") + places + 1
                text = f"{text[:cut]} {text[cut:]}" if cut <= text.rindex(".") else text
            yield text, run.style.script, is_spaced and bool(last), (run, run.text[0] == " ")
            last, is_spaced = text, run.text[-1] == " "
