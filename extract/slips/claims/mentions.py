"""What a sentence mentions: numbers, tables, and the rows and columns of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sigaudit.corpus.terms import SlipForm
from sigaudit.extract.language.sentences import Sentence
from sigaudit.extract.slips.claims.figures import Figure, figures_in
from sigaudit.extract.slips.found import Found
from sigaudit.extract.slips.grid import Entry, Grid, Line, key_of

_TABLE_NUMBER = r"[A-Z]?\.?\d+|[IVX]+\b"
_TABLE = re.compile(rf"\b(?:[Tt]ables?|Tabs?\.?|TABLE)\s?((?:{_TABLE_NUMBER})(?:(?:,| and|, and|&) \d+\b)*)")
_WORD = re.compile(r"(?:[^\s/(),;:’']|[’'](?!s\b))+")
_WE = re.compile(r"(?i)\b(?:ours?|we|proposed)\b")
_SYNONYMS = (
    ("avg", "ave", "mean", "average"),
    ("acc", "accuracy", "accuracies"),
    ("ppl", "perplexity"),
    ("f1", "f1score", "f1scores", "fscore"),
    ("precision", "prec", "p"),
    ("recall", "rec", "r"),
)
_SPELLINGS = {word: words for words in _SYNONYMS for word in words}
_LONGEST_NAME = 6  # words


@dataclass(frozen=True)
class Mentions:
    sentence: Sentence
    _named: dict[Line, dict[Line, set[str]]] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        return self.sentence.text

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.text)

    def found(
        self, form: SlipForm, figure: Figure, expected: float, entries: Sequence[Entry], agreeing: int = 0
    ) -> Found:
        """The slip of one of its figures."""
        return Found(
            form, figure.printed, figure.like(expected), entries, agreeing, self.sentence, figure.start
        )

    def run_of(self, figure: Figure) -> list[Figure]:
        return [one for one in self.figures if one.run == figure.run]

    @cached_property
    def tables(self) -> set[str]:
        """The numbers of the tables that it cites, or else that its paragraph cited last."""
        cited = (
            _TABLE.findall(self.text)
            or _TABLE.findall(self.sentence.passage.text, 0, self.sentence.start)[-1:]
        )
        return {number for numbers in cited for number in re.findall(_TABLE_NUMBER, numbers)}

    def is_about(self, grid: Grid) -> bool:
        return grid.table.number in self.tables

    def quoted(self, grid: Grid) -> dict[Figure, Sequence[Entry]]:
        """The cells that print each of its scores."""
        return {
            one: cells for one in self.figures if not one.is_gain and (cells := grid.printing(one.printed))
        }

    def named(self, lines: Sequence[Line]) -> dict[Line, set[str]]:
        """The rows or columns that it names most fully, in its order, with the keys said."""
        if lines[0] not in self._named:
            self._named[lines[0]] = self._find_names(lines)
        return self._named[lines[0]]

    def subjects(self, lines: Sequence[Line]) -> list[Line]:
        """The lines that it names, and the authors' own if it speaks of that."""
        named = list(self.named(lines))
        if self._says_we and not any(one.is_ours for one in named):
            return [*(line for line in lines if line.is_ours), *named]
        return named

    def part(self, start: int, end: int) -> "Mentions":
        """What some of its characters mention."""
        whole = self.sentence
        return Mentions(
            Sentence(whole.passage, whole.start + start, whole.text[start:end], whole.lower[start:end])
        )

    def touches(self, line: Line) -> bool:
        """Whether it says any label of a line."""
        return (line.is_ours and self._says_we) or any(key in self._phrases for key in line.spoken)

    def _find_names(self, lines: Sequence[Line]) -> dict[Line, set[str]]:
        spans = {key: self._phrases[key] for line in lines for key in line.spoken if key in self._phrases}
        every = {span for places in spans.values() for span in places}
        first = {  # "BERT large" is not BERT
            key: start
            for key, places in spans.items()
            for start, end in reversed(places)
            if not any(a <= start and end <= b and b - a > end - start for a, b in every)
        }
        said = {line: keys for line in lines if first and (keys := first.keys() & line.spoken)}
        fullest = (line for line, keys in said.items() if not any(keys < other for other in said.values()))
        return {
            line: said[line]
            for line in sorted(fullest, key=lambda one: sorted(map(first.__getitem__, said[one])))
        }

    @cached_property
    def _says_we(self) -> bool:
        return _WE.search(self.text) is not None

    @cached_property
    def _phrases(self) -> dict[str, list[tuple[int, int]]]:
        """Each run of words that could be a name, with the characters that it spans."""
        words = [(key, *one.span()) for one in _WORD.finditer(self.text) if (key := key_of(one[0]))]
        phrases: dict[str, list[tuple[int, int]]] = {}
        for at, (_, start, _) in enumerate(words):
            phrase = ""
            for word, _, end in words[at : at + _LONGEST_NAME]:
                phrase += word
                if len(phrase) > 1 or not phrase.isascii():
                    for key in _SPELLINGS.get(phrase, (phrase,)):
                        phrases.setdefault(key, []).append((start, end))
        return phrases
