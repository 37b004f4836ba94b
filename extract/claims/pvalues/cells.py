"""Which cells of a table hold p-values: a column, a row, or all of them by the caption's word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sigaudit.corpus.terms import Comparator
from sigaudit.extract.claims.language.named_tests import mentions_a_test, tests_named
from sigaudit.extract.claims.language.patterns import patterns
from sigaudit.extract.claims.language.sentences import lowered, sentences
from sigaudit.extract.claims.pvalues.notation import Printed, printed_in_cell
from sigaudit.extract.document import Cell, Table

Place = tuple[int, int]  # the row's index and the cell's column

_PATTERNS = patterns("pvalues")
_BARE_P = re.compile(r"[p𝑝𝑃] ?[a-d§¶#¹²³]?")  # perhaps with the letter of a footnote
_MIGHT_NAME_P = re.compile(
    r"(?<![a-z])(?:[p𝑝][a-d]?(?![a-z])|pval|ptrend|pint|phet|padj|pcorr|pholm|pbonf|pfdr|pr ?\(|prob|sig)"
)
_INLINE = re.compile(r"\(?[p𝑝P] ?[<>=≤]")


def pvalue_cells(table: Table) -> frozenset[Place]:
    """The cells that hold a p-value and nothing else, as (index of the row, `cell.column`)."""
    return frozenset(pvalue_cell_cues(table))


def pvalue_cell_cues(table: Table) -> dict[Place, str]:
    """Those cells, each with the words that name it a p-value."""
    found: dict[Place, str] = {}
    for name, line, siblings in _lines_named_p(table):
        values = {place: printed for place, cell in line if (printed := cell_pvalue(cell))}
        if _are_pvalues(name, list(values.values()), siblings, table):
            found |= dict.fromkeys(values, f"under or beside “{name}”")
    return found or _whole_table(table)


def cell_pvalue(cell: Cell) -> Printed | None:
    text = cell.text
    start = inline.end() - 1 if (inline := _INLINE.match(text)) else len(text) - len(text.lstrip("*∗†‡ "))
    return printed_in_cell(text, start)


def small_print(table: Table) -> str:
    """The caption and the note, in lower case."""
    return lowered(f"{table.caption.text} {table.note.text}" if table.note else table.caption.text)


def _lines_named_p(table: Table) -> Iterator[tuple[str, list[tuple[Place, Cell]], set[str]]]:
    """Columns and rows whose name may mean p, with the names of the lines beside them."""
    columns: dict[tuple[int, tuple[str, ...]], list[tuple[Place, Cell]]] = defaultdict(list)
    for index, row in enumerate(table.rows):
        for cell in row.cells:
            columns[cell.column, cell.headers].append(((index, cell.column), cell))
    headers = {lowered(level) for _, levels in columns for level in levels}
    for (_, levels), line in columns.items():
        if name := _name_of_p(levels):
            yield name, line, headers
    labels = {lowered(label) for row in table.rows for label in row.labels}
    for index, row in enumerate(table.rows):
        if name := _name_of_p((row.section or "", *row.labels)):
            yield name, [((index, cell.column), cell) for cell in row.cells], labels


def _name_of_p(names: Iterable[str]) -> str | None:
    for name in names:
        plain = lowered(name).strip("*∗†‡↓ ")
        if not _MIGHT_NAME_P.search(plain):
            continue
        if _BARE_P.fullmatch(plain) or (
            _PATTERNS["p_header"].search(plain) and not _names_a_pair_or_level(plain)
        ):
            return name.strip("*∗†‡↓ ")
    return None


def _names_a_pair_or_level(name: str) -> bool:
    """The header "r (p-value)" is over two numbers; "p-value < 0.05" is over counts or ticks."""
    return bool(re.search(r"[<>≤=] ?0?\.\d", name)) or (heads_a_pair(name) and not tests_named(name))


def heads_a_pair(name: str) -> bool:
    return bool(re.search(r"\S ?[(/] ?p(?:[- ]?val\w*\.?)?\)?$", name)) and not name.startswith("sig")


def _are_pvalues(name: str, values: Sequence[Printed], siblings: set[str], table: Table) -> bool:
    numbers = [printed for printed in values if printed.value is not None]
    in_range = [printed for printed in numbers if 0 <= (printed.value or 0) <= 1]
    if not values or len(in_range) < 0.8 * len(numbers):
        return False
    words = small_print(table)
    testing = mentions_a_test(words)
    has_bounds = any(printed.comparator != Comparator.EQUAL for printed in values)
    if not has_bounds and not any(printed.decimals for printed in numbers):
        return False
    is_round = not has_bounds and all(_is_on_a_grid(printed) for printed in numbers)
    if not _BARE_P.fullmatch(lowered(name)):
        return testing or not (is_round and _PATTERNS["other_p"].search(words))
    if has_bounds or len(name) > 1:
        return has_bounds
    has_statistic = any(_PATTERNS["statistic_header"].search(sibling) for sibling in siblings)
    if any(_PATTERNS["recall_header"].search(sibling) for sibling in siblings):
        return "correlat" in words and not siblings & {"f", "f1", "recall"} and name != "P"
    if name == "P":
        return has_statistic or (testing and "precision" not in words)
    return not is_round and (has_statistic or testing or not _PATTERNS["other_p"].search(words))


def _is_on_a_grid(printed: Printed) -> bool:
    return (printed.decimals or 0) <= 2 and round((printed.value or 0) * 100) % 5 == 0


def _whole_table(table: Table) -> dict[Place, str]:
    words = lowered(table.caption.text)
    if "val" not in words or _PATTERNS["pvalues_in_brackets"].search(words) or "nucleus" in words:
        return {}
    opening, *rest = (sentence.lower for sentence in sentences(table.caption))
    if not _PATTERNS["titled_pvalues"].search(opening) and not any(
        map(_PATTERNS["entries_are_pvalues"].search, (opening, *rest))
    ):
        return {}
    cells = {(index, cell.column): cell for index, row in enumerate(table.rows) for cell in row.cells}
    values = {place: printed for place, cell in cells.items() if (printed := cell_pvalue(cell))}
    fractions = [place for place, printed in values.items() if 0 <= (printed.value or 0) <= 1]
    return (
        dict.fromkeys(fractions, "the caption calls them p-values")
        if len(fractions) >= 0.9 * len(values)
        else {}
    )
