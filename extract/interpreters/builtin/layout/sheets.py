"""A table as rows and columns with their labels, and all that the steps decide about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from sigaudit.corpus.citations import bare, is_cited
from sigaudit.corpus.registry.metrics import find_metrics
from sigaudit.corpus.terms import Design
from sigaudit.extract.document import Number, Row, Table
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext, TableContext
from sigaudit.extract.interpreters.builtin.models import Vector
from sigaudit.extract.language.patterns import has
from sigaudit.extract.statements.pvalues import pvalue_cells

_WORD = re.compile(r"[^\W\d].*[^\W\d]")
DESIGNS = tuple(Design)
CONTEST, ABLATION, EVALUATION, NO_RESULTS = range(4)
# What a line may be. A role is one of the first three.
OWN, RIVAL, NEITHER, MEASURE = range(4)


def _nothing() -> Vector:
    return np.zeros(0, np.float32)


@dataclass(eq=False)
class Line:
    """A row or a column that holds numbers."""

    index: int
    labels: tuple[str, ...]  # one for each level of its axis, "" where blank; a row's first is its section
    block: int
    name: str = ""  # the label that tells it from the other lines, without marks and citations
    variant: str = ""  # the label that best tells it from the lines of the same name, or else its block's
    numbers: dict[tuple[int, int], Number] = field(default_factory=dict)  # by the crossing line and the part
    remarks: dict[int, str] = field(default_factory=dict)  # its cells of text, by the crossing line
    citations: tuple[str, ...] = ()
    indented: bool = False
    signs: Vector = field(default_factory=_nothing)
    words: tuple[Sequence[str], ...] = ()
    guess: list[float] = field(default_factory=list)  # the first chances of what it is
    chances: list[float] = field(default_factory=list)  # those of its role, should it be a system
    role: int = NEITHER  # the likeliest

    @cached_property
    def is_cited(self) -> bool:
        return bool(self.citations) or any(map(is_cited, (*self.labels, *self.remarks.values())))

    def decide(self, chances: list[float]) -> None:
        self.chances, self.role = chances, chances.index(max(chances))


@dataclass(eq=False)
class Axis:
    lines: list[Line]
    titles: tuple[str, ...]  # what stands above each level of labels
    is_columns: bool

    def __post_init__(self) -> None:
        """Name each line by the level whose labels vary most, or else by its last label with a word."""
        worded = [[bare(one) if _WORD.search(one) else "" for one in line.labels] for line in self.lines]
        levels = range(len(self.titles))[::-1] if self.is_columns else [*range(1, len(self.titles)), 0]
        main = max(
            levels,
            key=lambda level: (
                len({labels[level] for labels in worded} - {""}) + 2 * has("system_title", self.titles[level])
            ),
        )
        second = max(
            (level for level in levels if level != main),
            key=lambda level: (
                not all(find_metrics(line.labels[level], in_label=True) for line in self.lines),
                len({(line.labels[main], line.labels[level]) for line in self.lines}),
                len({line.labels[level] for line in self.lines} - {""}),
            ),
            default=None,
        )
        for line, labels in zip(self.lines, worded, strict=True):
            line.name = labels[main] or next(filter(None, reversed(labels)), line.labels[-1])
            line.variant = "" if second is None else bare(line.labels[second])


@dataclass(eq=False)
class Group:
    """Systems that compete."""

    lines: list[Line]
    labels: tuple[str, ...]  # those that they share, which name a data set, a metric or a setting


@dataclass(eq=False)
class Sheet:
    """The rows of a table that stand under one header. Most tables are one sheet."""

    table: Table
    around: TableContext
    rows: Axis
    columns: Axis
    pvalues: frozenset[tuple[int, int]]  # the cells that hold p-values
    signs: Vector = field(default_factory=_nothing)
    transposed: float = 0  # the chance that its systems are columns
    designs: list[float] = field(default_factory=list)
    results: dict[tuple[Line, int], float] = field(default_factory=dict)  # a measure's line and part
    groups: list[Group] = field(default_factory=list)
    grouping: tuple[float, float] = (
        1,
        0,
    )  # the chances of its groups, and of the next best that pair otherwise

    @property
    def systems(self) -> Axis:
        return self.columns if self.transposed > 0.5 else self.rows

    @property
    def measures(self) -> Axis:
        return self.rows if self.transposed > 0.5 else self.columns

    @property
    def design(self) -> int:
        """The likeliest. A contest has the benefit of the doubt, since its pairs get their own confidence."""
        return CONTEST if self.designs[CONTEST] > 0.3 else self.designs.index(max(self.designs))

    def place(self, system: Line, measure: Line) -> tuple[int, int]:
        """The row and column where the two cross."""
        return (measure.index, system.index) if self.transposed > 0.5 else (system.index, measure.index)


@dataclass(eq=False)
class Study:
    """One paper on its way through the steps."""

    context: PaperContext
    sheets: list[Sheet]
    # Later steps keep their findings here, in types of their own.
    contests: list[Any] = field(default_factory=list)
    counts: list[Any] = field(default_factory=list)
    sizes: list[Any] = field(default_factory=list)

    @property
    def scored(self) -> list[Sheet]:
        """The sheets that hold results."""
        return [sheet for sheet in self.sheets if sheet.design != NO_RESULTS]


def sheets_of(table: Table, context: PaperContext) -> Iterator[Sheet]:
    """A new sheet starts at each header that differs from the one above."""
    numbered = [
        (index, row) for index, row in enumerate(table.rows) if any(cell.numbers for cell in row.cells)
    ]
    runs: list[tuple[dict[int, tuple[str, ...]], list[tuple[int, Row]]]] = []
    for _, rows in groupby(numbered, key=lambda pair: pair[1].panel):
        panel = list(rows)
        headers = {cell.column: cell.headers for _, row in panel for cell in row.cells if cell.numbers}
        if runs and all(runs[-1][0].get(column) == levels for column, levels in headers.items()):
            runs[-1][1].extend(panel)
        else:
            runs.append((headers, panel))
    around, pvalues = context.surroundings(table), pvalue_cells(table) if runs else frozenset()
    for headers, panel in runs:
        yield Sheet(table, around, *_axes(panel, headers), frozenset(pvalues))


def _axes(rows: Sequence[tuple[int, Row]], headers: dict[int, tuple[str, ...]]) -> tuple[Axis, Axis]:
    titles = max((row.label_headers for _, row in rows), key=len)
    levels = 1 + max(len(titles), *(len(row.labels) for _, row in rows))
    heads = {column: tuple(filter(None, headers[column])) for column in sorted(headers)}
    depth = max(1, *map(len, heads.values()))
    tops = list(dict.fromkeys(head[:-1][:1] for head in heads.values()))
    columns = {
        column: Line(column, ("",) * (depth - len(head)) + head, tops.index(head[:-1][:1]))
        for column, head in heads.items()
    }
    lines = []
    for index, row in rows:
        labels = (row.section or "", *row.labels, *[""] * levels)[:levels]
        line = Line(
            index, labels, 1000 * row.panel + row.block, citations=row.citations, indented=row.indented
        )
        for cell in row.cells:
            for part, number in cell.parts():
                line.numbers[cell.column, part] = columns[cell.column].numbers[index, part] = number
                columns[cell.column].citations = cell.citations
            if not cell.numbers and cell.column not in columns:
                line.remarks[cell.column] = cell.text
        lines.append(line)
    return (
        Axis(lines, ("", *titles, *[""] * levels)[:levels], is_columns=False),
        Axis(list(columns.values()), ("",) * depth, is_columns=True),
    )
