"""A tabular environment as a grid of cells."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from sigaudit.extract.formats.grid.cells import Grid, GridCell, GridRow
from sigaudit.extract.formats.latex import commands
from sigaudit.extract.formats.latex.tokens import PARAGRAPH
from sigaudit.extract.formats.latex.tree import Cursor, Group, Node, Word, source_of
from sigaudit.extract.formats.latex.typesetter import OFFSETS, Typesetter, drop
from sigaudit.extract.formats.styled import PLAIN, Run, Style, text_of

_WIDEST = 1000
_LOOKS_LIKE_RULE = re.compile(r"\\\w*(?:hline|midrule|dashline|toprule|bottomrule)\w*", re.IGNORECASE)
_INDENTS = ("\\quad", "\\qquad", "\\hspace", "\\enspace", "~", "\\ ", "\\;", "\\indent")
_BEFORE_ROW = (PARAGRAPH, "\\noalign", "\\rowcolor", "\\arrayrulecolor", "\\vspace")


@dataclass(slots=True)
class _Column:
    is_hidden: bool = False
    is_bold: bool = False
    joint: str = ""  # what is printed between it and the column before: the ± of r@{$\pm$}l


class TabularReader:
    def __init__(self, typesetter: Typesetter, hidden_columns: Container[str]) -> None:
        self._typesetter = typesetter
        self._hidden = hidden_columns
        self._cells: list[GridCell] = []  # those being read, the innermost last
        typesetter.handlers |= dict.fromkeys(("\\multicolumn", "\\multirow", "\\multirowcell"), self._span)
        typesetter.handlers |= dict.fromkeys(
            commands.RULES, lambda w, cursor, _: drop(commands.RULES[w[0]], cursor)
        )

    @property
    def is_in_cell(self) -> bool:
        return bool(self._cells)

    def read(self, tabular: Group, style: Style = PLAIN) -> Grid:
        cursor = Cursor(tabular.nodes)
        if width := re.match(r"to|spread", cursor.peek()):  # \begin{tabu} to \linewidth {ll}
            while cursor.peek() not in ("{", ""):
                cursor.skip(max(len(cursor.peek()), width.end()))
        drop(commands.TABULARS[tabular.name], cursor)
        described = cursor.argument()
        columns = [] if "tblr" in tabular.name else list(self._columns(described))[:_WIDEST]
        drop("o" if tabular.name.startswith("Nice") else "", cursor)
        rows, head = list[GridRow](), None
        while cursor.waiting:
            rules, ranges = _rules_above(cursor)
            if (mark := cursor.peek()) in ("\\endfirsthead", "\\endhead", "\\endfoot", "\\endlastfoot"):
                # A longtable repeats its header and footer on each page; only the first header is kept.
                head = len(rows) if head is None and "head" in mark else head
                rules = 1
                del rows[head or 0 :]
                cursor.skip(len(mark))
            row = self._row(cursor, columns, style)
            width_of_row = max((cell.column + cell.width for cell in row.cells), default=0)
            crosses = any(first <= 2 and last >= width_of_row > 2 for first, last in ranges)
            row.rules_above = rules + (crosses and len(rows) > 1)
            rows.append(row)
        return Grid(rows)

    def _row(self, cursor: Cursor, columns: list[_Column], style: Style) -> GridRow:
        row, column = GridRow(), 0
        for nodes in _cells_of_row(cursor):
            described = columns[column] if column < len(columns) else _Column()
            first = next((node for node in nodes if isinstance(node, Group) or not node[0].isspace()), None)
            at = 0 if first is None else first.at if isinstance(first, Group) else first[1]
            cell = GridCell(
                [], at * OFFSETS, column, is_indented=isinstance(first, tuple) and first[0] in _INDENTS
            )
            if first is not None and not described.is_hidden:
                self._cells.append(cell)
                cell.runs = self._typesetter.apart(
                    nodes, style._replace(bold=True) if described.is_bold else style
                )
                self._cells.pop()
            column += cell.width
            if described.joint and row.cells and text_of(cell.runs) and row.cells[-1].width == 1:
                row.cells[-1].runs += [Run(described.joint, PLAIN, cell.at), *_stripped(cell.runs)]
                row.cells[-1].runs = _closed_up(row.cells[-1].runs, described.joint)
            else:
                row.cells.append(cell)
        return row

    def _span(self, word: Word, cursor: Cursor, _style: Style) -> None:
        drop("o", cursor)
        count = re.match(r"\s*(-?\d{1,4})", source_of(cursor.argument()))
        drop({"\\multicolumn": "m", "\\multirow": "omo", "\\multirowcell": "oo"}[word[0]], cursor)
        if self._cells and count and int(count[1]):
            if word[0] == "\\multicolumn":
                self._cells[-1].width = abs(int(count[1]))
            else:
                self._cells[-1].height = int(count[1])

    def _columns(self, nodes: list[Node], depth: int = 0) -> Iterator[_Column]:
        cursor, upcoming = Cursor(nodes), _Column()
        while ahead := cursor.peek():
            letter = source_of(cursor.argument()) or ahead
            if ahead in ("&", "\\\\", "$") or ahead.startswith("\\begin{"):
                return
            if letter == "*" and depth < 2:
                count, repeated = source_of(cursor.argument()).strip(), cursor.argument()
                for _ in range(min(int(count), 100) if count.isdecimal() else 1):
                    yield from self._columns(repeated, depth + 1)
            elif letter == "@":
                between = text_of(self._typesetter.apart(cursor.argument()))
                upcoming.joint = between if between in ("±", ".", "/") else ""
            elif letter == ">":
                upcoming.is_bold = "\\bf" in source_of(cursor.argument())
            elif letter.isalpha() and ahead != "{":
                upcoming.is_hidden = letter in self._hidden
                cursor.option()
                yield upcoming
                upcoming = _Column()


def _rules_above(cursor: Cursor) -> tuple[int, list[tuple[int, int]]]:
    """How many full rules open a row, and the columns that each partial one covers."""
    rules, ranges = 0, []
    while (name := cursor.peek())[:1] == "\\":
        if name in commands.PARTIAL_RULES:
            cursor.skip(len(name))
            drop("o", cursor)
            if cursor.peek().startswith("("):  # trimming, such as (l{2pt}r{2pt})
                while (piece := cursor.peek()) and ")" not in piece:
                    cursor.argument() if piece == "{" else cursor.skip(len(piece))
                cursor.skip(piece.find(")") + 1)
            if span := re.fullmatch(r"\s*(\d+)\s*-\s*(\d+)\s*", source_of(cursor.argument())):
                ranges.append((int(span[1]), int(span[2])))
            drop("m" if name in ("\\Xcline", "\\clineB") else "o" if "dash" in name else "", cursor)
        elif name in commands.RULES or _LOOKS_LIKE_RULE.fullmatch(name):
            cursor.skip(len(name))
            drop(commands.RULES.get(name, ""), cursor)
            rules += 1
        elif name in _BEFORE_ROW:
            cursor.skip(len(name))
            rules += name == "\\noalign" and "rule" in source_of(cursor.argument())
            drop(commands.SILENT_ARGUMENTS.get(name, "") if name != "\\noalign" else "", cursor)
        else:
            break
    return rules, ranges


def _cells_of_row(cursor: Cursor) -> Iterator[list[Node]]:
    nodes: list[Node] = []
    while cursor.waiting:
        node = cursor.waiting.pop()
        if isinstance(node, Group) or (node[0] != "&" and node[0] not in commands.ROW_ENDS):
            nodes.append(node)
            continue
        if node[0] != "&":
            if cursor.waiting and isinstance(ahead := cursor.waiting[-1], tuple) and ahead[0] == "*":
                cursor.star()
            if cursor.peek() == "[" and _is_length_next(cursor):
                cursor.option()
            break
        yield nodes
        nodes = []
    yield nodes


def _is_length_next(cursor: Cursor) -> bool:
    """Whether the brackets after a row's end hold a gap, and not the citation that opens the next row."""
    return re.search(r"\[[^\]]*(?:pt|e[mx]|[cm]m|in|\\)", source_of(cursor.waiting[:-5:-1])) is not None


def _stripped(runs: list[Run]) -> list[Run]:
    return [run._replace(text=run.text.strip()) for run in runs if run.text.strip()]


def _closed_up(runs: list[Run], joint: str) -> list[Run]:
    """A number that is aligned on its point has no space beside that point."""
    return _stripped(runs) if joint == "." else runs
