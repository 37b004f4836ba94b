"""A paper's whole numbers, and the chance that each is a test size, or a total that gives one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sigaudit.corpus.terms import SizeSource
from sigaudit.extract.document import Passage, Table
from sigaudit.extract.interpreters.builtin.context.labels import SMALLEST_SIZE, labels_of_part, size_in
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import NO_RESULTS, Sheet, Study
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.language.patterns import has, words
from sigaudit.extract.language.sentences import Sentence, excerpt, sentence_at

OTHER, TESTED, TOTAL = range(3)
SPLITS = ("train", "dev", "test")
_NUMBER = re.compile(
    r"(?=\d)(?<![\w.#–@\[-])(?<!\d,)(?<!× )(?<!×)"
    r"(\d{1,3}(?:,\d{3})+|\d{1,3}, \d{3}(?!,? (?:and )?\d)|\d{1,3},? 0\d\d|"
    r"\d+(?:\.\d+(?= ?[kKM]))?)"
    r"( ?[kKM]| million| thousand)?(?![\w–\]]|[.,]\d| ?[%×◦°]|-(?!(?:sample|question|image|sentence|example|"
    r"item)))"
)
_NO_COUNT = re.compile(r"(?:Table|Figure|Fig\.|Section|Eq\.|\[[\d, ]+,) ?$")
_YEAR = re.compile(r"(?:[a-z.], ?|\()(?:19|20)\d\d|\(\d\d")  # of a citation; or an equation's number
_NEW_CLAUSE = re.compile(r"(?:,| and| while| whereas) (?:the|a|its|our) |[,;] (?:and|while|whereas) ")
_NO_SIZE = re.compile(  # a bound, a setting or a rate; the number is the _
    r"(?:at most|up to|top|batch size(?: of)?|(?:length|truncat\w+)(?: \w+)? (?:of|to)) _"
    r"|# : _|_ : #|(?:classes|identities) for \w+ and _|_ \w+ for training and testing"
    r"|_ (?:test sets|\w+ (?:per|of each|for each) (?:class|categor|species|identit))"
)
_ABOUT_DATA = re.compile(
    r"test|val|dev|eval|data|corp|cohort|bench|contain|consist|compris|sampl|split|total|episode|trial|rollout|result|report"
)
_SPLIT = re.compile(
    r"\b(?:(train)(?:ing)?|(dev(?:elopment)?|val(?:id(?:ation)?)?)|test(?:ing)?|eval(?:uation)?|held-out)\b"
)
_COUNTS_ITEMS = re.compile(r"#|\bn(?:um|o)?\b|number|size|count|support|total|sampl|exampl|instanc|test$")
_JOINS = re.compile(r"(?: [a-z-]+)?(?: ?\([^()]*\))?(?: ?/ ?|,? and |, )")
_TOKEN = re.compile(r"[a-z]+|\d[\d,.]*|[()=/:,]")
_UNITS = ("scored_unit", "item_unit", "container_unit")  # lists in words.toml
_FACTORS = {"": 1, "k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6}
_MOST_KEPT = 30
_LEAST_CHANCE = 0.08


@dataclass(eq=False, slots=True)
class Count:
    n: int
    unit: str | None
    split: int  # its place in SPLITS, or -1
    is_rounded: bool
    passage: Passage  # for a cell, its table's caption
    before: str  # the words of its sentence before it, or its row's labels
    after: str  # those after it, or its column's header
    sentence: Sentence | None = None
    table: Table | None = None
    tested: float = 0
    total: float = 0

    @property
    def place(self) -> str:
        """Where it is printed, for people."""
        at = len(self.before)
        where = (
            f"“{excerpt(self.sentence.text, at, at + 1)}”"
            if self.sentence
            else f"Table {self.table and self.table.number}"
        )
        return f"{where}, {self.passage.locate(0, 1)}"

    @property
    def qualifiers(self) -> int:
        """The words of a cell's labels. "Test" counts more of a set than "Test, positive"."""
        return 0 if self.sentence else len(f"{self.before} {self.after}".split())

    @property
    def source(self) -> SizeSource:
        return SizeSource.PROSE if self.passage.kind not in ("caption", "note") else SizeSource.TABLE


def cases(study: Study) -> list[Case]:
    if not study.scored:
        return []
    passages = (
        one
        for one in study.context.passages
        if one.kind in ("abstract", "body", "footnote", "caption", "note")
    )
    found = [case for passage in passages for case in _in_prose(passage)]
    found += [case for sheet in study.sheets for case in _in_sheet(sheet)]
    times = Counter(count.n for count, _, _ in found)
    of_paper = [
        study.context.mentions.count(*group)
        for group in (("cross validation", "folds"), ("zero shot", "llms"))
    ]
    return [
        Case(
            count,
            [
                min(count.n, 10**38),  # signs are 32-bit floats
                count.n % 10 == 0,
                count.n % 100 == 0,
                2000 < count.n < 2030,
                times[count.n],
                count.split,
                count.is_rounded,
                unit_rank(count.unit),
                *of_paper,
                *signs,
            ],
            bags,
        )
        for count, signs, bags in found
    ]


def settle(study: Study, counts: Sequence[Count], chances: Chances) -> None:
    for count, its in zip(counts, chances.tolist(), strict=True):
        count.tested, count.total = its[TESTED], its[TOTAL]
    likely = (count for count in counts if count.tested + count.total >= _LEAST_CHANCE and count.n < 10**8)
    study.counts = sorted(likely, key=lambda count: -count.tested - count.total)[:_MOST_KEPT]


@lru_cache(maxsize=4096)
def unit_rank(word: str | None) -> int:
    """0 for what is scored, 1 for an item, 2 for what holds several, and -1 for no known unit."""
    return next((rank for rank, name in enumerate(_UNITS) if word and words(name).fullmatch(word)), -1)


_Found = tuple[Count, list[float], tuple[Sequence[str], Sequence[str]]]


def _in_prose(passage: Passage) -> Iterator[_Found]:
    by_sentence: dict[int, tuple[Sentence, list[re.Match[str]]]] = {}
    for number in _NUMBER.finditer(passage.text):
        reach = max(number.start() - 12, 0)
        is_pointer = _NO_COUNT.search(passage.text, reach, number.start()) or any(
            one.end() == number.end() for one in _YEAR.finditer(passage.text, reach, number.end())
        )
        if _value(number) >= SMALLEST_SIZE and not is_pointer:
            sentence = sentence_at(passage, number.start())
            by_sentence.setdefault(sentence.start, (sentence, []))[1].append(number)
    for sentence, numbers in by_sentence.values():
        is_a_ratio = len(numbers) > 1 and sum(map(_value, numbers)) == 100
        if _ABOUT_DATA.search(sentence.lower) and not is_a_ratio:
            yield from _in_sentence(sentence, numbers[:12])


def _in_sentence(sentence: Sentence, numbers: Sequence[re.Match[str]]) -> Iterator[_Found]:
    text, values = sentence.lower, list(map(_value, numbers))
    spans = [(number.start() - sentence.start, number.end() - sentence.start) for number in numbers]
    splits = [(found.start(), _split_of(found)) for found in _SPLIT.finditer(text)]
    context = (*bag(text[:500]), *bag(sentence.passage.section, "heading "))
    for at, (number, (start, end)) in enumerate(zip(numbers, spans, strict=True)):
        limits = spans[at - 1][1] if at else 0, spans[at + 1][0] if spans[at + 1 :] else len(text)
        following = next((split for place, split in splits if end <= place < limits[1]), -1)
        preceding = next((split for place, split in reversed(splits) if limits[0] <= place < start), -1)
        listed = _in_step(at, spans, text, [split for _, split in splits])
        before, after = (
            ["#" if one[0].isdigit() else one for one in _TOKEN.findall(part)]
            for part in (text[max(start - 50, 0) : start], text[end : end + 60])
        )
        noun = next(
            (one for one in after[:2] if unit_rank(one) >= 0 or not one.isalpha() or has("not_a_unit", one)),
            "",
        )
        if has("not_a_unit", noun) or _NO_SIZE.search(f"{' '.join(before[-4:])} _ {' '.join(after[:5])}"):
            continue
        unit = next((one for one in after[:6] if unit_rank(one) >= 0), None)
        is_aside = text[start - 1 : start] == "(" and text[end : end + 1] == ")"  # "dev (800), test (900)"
        own_clause = _NEW_CLAUSE.split(text[end : limits[1]], maxsplit=1)[0]
        nearer = (following, preceding) if _SPLIT.search(own_clause) else (preceding, following)
        order = (preceding, listed, following) if is_aside else (listed, *nearer)
        split = next((one for one in order if one >= 0), -1)
        count = Count(
            values[at], unit, split, bool(number[2]), sentence.passage, text[:start], text[end:], sentence
        )
        near = [*(f"{word} <" for word in before[-6:]), *(f"> {word}" for word in after[:6])]
        near += [f"{' '.join(before[-k:])} _" for k in (1, 2, 3)] + [
            f"_ {' '.join(after[:k])}" for k in (1, 2, 3)
        ]
        signs = [
            0,
            listed,
            following,
            preceding,
            at,
            len(values) - at,
            values[at] / max(values),
            sum(split == 2 for _, split in splits),
        ]
        yield count, [*signs, sentence.passage.kind == "caption", 0], (near, context)


def _in_step(at: int, spans: Sequence[tuple[int, int]], text: str, splits: Sequence[int]) -> int:
    """The split of a number in "8,544/1,101/2,210 for train/dev/test", where two lists run in step."""
    first = last = at
    while first and _JOINS.fullmatch(text, spans[first - 1][1], spans[first][0]):
        first -= 1
    while spans[last + 1 :] and _JOINS.fullmatch(text, spans[last][1], spans[last + 1][0]):
        last += 1
    distinct = list(dict.fromkeys(splits))
    return distinct[at - first] if last > first and len(distinct) == last - first + 1 else -1


def _in_sheet(sheet: Sheet) -> Iterator[_Found]:
    """The whole numbers in cells, other than the results, and sizes such as "n = 120" in labels."""
    caption = bag(sheet.around.opening)
    results = {
        sheet.place(system, line)
        for line, _ in sheet.results
        for system in sheet.systems.lines
        if system.role < 2
    }
    has_test = any(
        has("test", label)
        for axis in (sheet.rows, sheet.columns)
        for line in axis.lines
        for label in line.labels
    )
    columns = {line.index: line for line in sheet.columns.lines}
    for row in sheet.rows.lines[:60]:
        for (column, part), number in row.numbers.items():
            n = round(number.value * _FACTORS.get((number.unit or "").lower(), 0))
            if (
                n < SMALLEST_SIZE
                or (number.decimals > 0 and not number.unit)
                or (row.index, column) in results
            ):
                continue
            parts = sum(key[0] == column for key in row.numbers)
            heads = (
                labels_of_part(columns[column].labels, part, parts, bracketed=False)
                if 1 < parts > part
                else columns[column].labels
            )
            left, above = " ".join(row.labels).lower(), " ".join(heads).lower()
            if sheet.design != NO_RESULTS and not _COUNTS_ITEMS.search(f"{above} | {left}"):
                continue  # a setting or a cost, beside results
            splits = [_split_of(found) for found in _SPLIT.finditer(f"{above} | {left}")]
            labels = (*bag(above, pairs=True), *bag(left), *bag(above, "above "))
            unit = next((one for word in labels for one in (word, f"{word}s") if unit_rank(one) >= 0), None)
            count = Count(
                n,
                unit,
                splits[-1] if splits else -1,
                bool(number.unit),
                sheet.table.caption,
                left,
                above,
                table=sheet.table,
            )
            largest = max(one.value for one in row.numbers.values())
            signs = [
                1,
                len(set(splits)),
                has_test,
                part,
                column,
                len(columns),
                number.value / largest,
                len(sheet.rows.lines),
            ]
            yield count, [*signs, number.bracketed, sheet.designs[NO_RESULTS]], (labels, caption)
    for label in dict.fromkeys(
        one for axis in (sheet.rows, sheet.columns) for line in axis.lines for one in line.labels
    ):
        if "=" in label and (size := size_in(label)):
            count = Count(size, None, -1, False, sheet.table.caption, "", label.lower(), table=sheet.table)
            yield count, [2, *[0] * 8, sheet.designs[NO_RESULTS]], (bag(label), caption)


def _value(number: re.Match[str]) -> int:
    return round(float(re.sub("[, ]", "", number[1])[:15]) * _FACTORS[(number[2] or "").strip().lower()])


def _split_of(found: re.Match[str]) -> int:
    return 0 if found[1] else 1 if found[2] else 2
