"""Places in real papers where a slip can be planted, and where the evidence allows a check.

They are found by plain rules that share no code with the checks, so that a check cannot choose its own test.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from statistics import fmean, harmonic_mean
from typing import NamedTuple

from sigaudit.corpus.citations import bare
from sigaudit.extract.document import Document, Number, Passage, Table
from sigaudit.extract.language.sentences import sentences

_FIGURE = r"(?<![\w.-])\d{1,3}\.\d{1,3}(?![\w.]\d|[\w-])"
# A formula, the words that head its result, and how many parts it may have.
_FORMULAS: dict[str, tuple[Callable[[Sequence[float]], float], str, range]] = {
    "average": (fmean, r"avg\.?|average|mean", range(2, 20)),
    "total": (sum, r"total|sum", range(2, 20)),
    "F1": (lambda parts: harmonic_mean(list(map(abs, parts))), r"f-?1(?:.score)?", range(2, 3)),
    "difference": (lambda parts: abs(parts[0] - parts[1]), r"[∆Δ].*|diff.*|gain|improv.*", range(2, 3)),
}


class Spot(NamedTuple):
    """A cell that holds one number."""

    table: Table
    row: int
    column: int
    label: str
    headers: tuple[str, ...]
    number: Number

    @property
    def cell(self) -> str:
        return f"{self.table.key}:r{self.row}c{self.column}"


class Planted(NamedTuple):
    form: str
    document: Document
    sign: str  # the cell, or the figure, that a question must be about


def mistyped(text: str, random: Random) -> str:
    """Two neighbouring digits swapped, or one changed, by at least 5 units of the last place."""
    places = [at for at, character in enumerate(text) if character.isdigit()]
    swaps = [f"{text[:a]}{text[b]}{text[a + 1 : b]}{text[a]}{text[b + 1 :]}" for a, b in pairwise(places)]
    changes = [
        f"{text[:at]}{digit}{text[at + 1 :]}" for at in places[text[0] == "0" :] for digit in range(10)
    ]
    options = (
        [one for one in some if abs(int(one.replace(".", "")) - int(text.replace(".", ""))) >= 5]
        for some in (swaps, changes)
    )
    kept = ([one for one in some if (one[0] == "0") == (text[0] == "0")] for some in options)
    return random.choice(random.choice([some for some in kept if some] or [[text + "5"]]))


def arithmetic(document: Document, random: Random) -> Iterator[Planted]:
    """A line of at least 5 results, every one of which the numbers just before it give."""
    for table in document.tables:
        for lines, name in (
            (_rows(table), lambda spot: spot.headers[-1:]),
            (_columns(table), lambda spot: [spot.label]),
        ):
            for form, (formula, words, lengths) in _FORMULAS.items():
                results = defaultdict(list)
                for line in lines:
                    for at, spot in enumerate(line):
                        if re.fullmatch(words, "".join(name(spot)), re.IGNORECASE):
                            results[name(spot)[0], at].append(line[: at + 1])
                for cases in (one for one in results.values() if len(one) >= 5):
                    if any(all(_gives(formula, case, length) for case in cases) for length in lengths):
                        spot = random.choice(cases)[-1]
                        yield Planted(form, _with_typo(document, spot, random), spot.cell)


def bold(document: Document, random: Random) -> Iterator[Planted]:
    """A table that says it bolds the best, and bolds just the highest in at least 6 columns."""
    for table in document.tables:
        ranked = [sorted(one, key=lambda spot: -spot.number.value) for one in _columns(table) if len(one) > 2]
        bolded = [one for one in ranked if any(spot.number.bold for spot in one)]
        is_plain = all(one[0].number.bold and not any(spot.number.bold for spot in one[1:]) for one in bolded)
        if len(bolded) >= 6 and is_plain and re.search(r"(?i)best.*bold|bold.*best", table.caption.text):
            best, second, *_ = random.choice(bolded)
            if best.number.value > second.number.value:
                moved = _with(
                    document,
                    {
                        best.cell: replace(best.number, bold=False),
                        second.cell: replace(second.number, bold=True),
                    },
                )
                yield Planted("bold on the runner-up", moved, second.cell)


def repeats(document: Document, random: Random) -> Iterator[Planted]:
    """A row of at least 4 scores that another table repeats; and a long row, to be copied over the next."""
    rows = [
        [spot for spot in row if spot.number.decimals > 0] for one in document.tables for row in _rows(one)
    ]
    rows = [row for row in rows if len(row) >= 4 and row[0].label]
    for row, other in combinations(rows, 2):
        if row[0].label == other[0].label and row[0].table is not other[0].table:
            values = {spot.headers: spot.number.value for spot in row}
            shared = [spot for spot in other if spot.headers in values]
            if len(shared) >= 4 and all(spot.number.value == values[spot.headers] for spot in shared):
                spot = random.choice(shared)
                yield Planted("repeated score", _with_typo(document, spot, random), spot.cell)
    for row, other in pairwise(rows):
        if len(row) == len(other) >= 6 and row[0].table is other[0].table and row[0].label != other[0].label:
            copies = {target.cell: source.number for source, target in zip(row, other, strict=True)}
            yield Planted("copied row", _with(document, copies), other[0].cell)


def claims(document: Document, random: Random) -> Iterator[Planted]:
    """A score or gain whose table the paragraph cites, and whose cells the sentence names; or one that
    stands with its two scores."""
    spots = [spot for table in document.tables for row in _rows(table) for spot in row]
    for passage in (one for one in document.passages if one.kind in ("abstract", "body")):
        for sentence in sentences(passage):
            figures = list(re.finditer(_FIGURE, sentence.text))
            cited = re.findall(r"Table (\d+)", passage.text[: sentence.end])[-1:] if figures else []
            named = [spot for spot in spots if spot.table.number in cited and _names(sentence.text, spot)]
            pairs = re.findall(rf"({_FIGURE})%? (?:to|vs\.?) ({_FIGURE})", sentence.text)
            for figure in figures:
                forms = {
                    "quoted score": [one.number.value for one in named if len(figure[0]) > 3],
                    "gain": [
                        a.number.value - b.number.value
                        for a, b in combinations(named, 2)
                        if a.column == b.column
                    ],
                    "gain beside its scores": [
                        float(a) - float(b) for a, b in pairs if figure[0] not in (a, b)
                    ],
                }
                for form in [
                    name
                    for name, values in forms.items()
                    if any(abs(abs(v) - float(figure[0])) < 1e-6 for v in values)
                ][:1]:
                    wrong = mistyped(figure[0], random)
                    yield Planted(
                        form, _with_words(document, passage, sentence.start + figure.start(), wrong), wrong
                    )


def _names(text: str, spot: Spot) -> bool:
    names = (spot.label, *spot.headers)
    return len(names) > 1 and all(
        name and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) for name in names
    )


def _gives(formula: Callable[[Sequence[float]], float], case: Sequence[Spot], length: int) -> bool:
    *parts, result = (spot.number for spot in case[-length - 1 :])
    values = [one.value for one in parts]
    return len(parts) == length and abs(formula(values) - abs(result.value)) <= 1.01 * 10**-result.decimals


def _rows(table: Table) -> list[list[Spot]]:
    return [
        [
            Spot(table, at, cell.column, bare(" ".join(row.labels)), cell.headers, cell.numbers[0])
            for cell in row.cells
            if len(cell.numbers) == 1 and cell.numbers[0].part == 0 and 0 <= cell.numbers[0].decimals < 6
        ]
        for at, row in enumerate(table.rows)
    ]


def _columns(table: Table) -> list[list[Spot]]:
    columns = defaultdict(list)
    for spot in (spot for row in _rows(table) for spot in row):
        columns[table.rows[spot.row].panel, spot.column].append(spot)
    return list(columns.values())


def _with_typo(document: Document, spot: Spot, random: Random) -> Document:
    number = spot.number
    wrong = float(mistyped(f"{abs(number.value):.{number.decimals}f}", random))
    return _with(document, {spot.cell: replace(number, value=-wrong if number.value < 0 else wrong)})


def _with(document: Document, numbers: dict[str, Number]) -> Document:
    tables = list(document.tables)
    for at, table in enumerate(tables):
        if any(cell.startswith(f"{table.key}:") for cell in numbers):
            rows = list(table.rows)
            for down, row in enumerate(rows):
                new = ((cell, numbers.get(f"{table.key}:r{down}c{cell.column}")) for cell in row.cells)
                rows[down] = replace(
                    row, cells=tuple(replace(cell, numbers=(one,)) if one else cell for cell, one in new)
                )
            tables[at] = replace(table, rows=tuple(rows))
    return replace(document, tables=tuple(tables))


def _with_words(document: Document, passage: Passage, start: int, words: str) -> Document:
    text = passage.text[:start] + words + passage.text[start + len(words) :]
    passages = (replace(one, text=text) if one is passage else one for one in document.passages)
    return replace(document, passages=tuple(passages))
