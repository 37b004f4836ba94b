"""The names of data sets: well-known ones, and those that a paper introduces."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

from sigaudit.corpus.registry.benchmarks import Catalogue
from sigaudit.corpus.registry.languages import language_names
from sigaudit.corpus.registry.lexicon import Found, data_file, key_of
from sigaudit.corpus.registry.metrics import find_metrics
from sigaudit.extract.document import Table
from sigaudit.extract.interpreters.builtin.context.dataset_names import introduced_names
from sigaudit.extract.language.patterns import has, words
from sigaudit.extract.language.sentences import lowered

_YEAR = re.compile(r"[-\s’'‘]{0,2}(?:(?:19|20)\d\d|[012]\d|\d)(?![\d.]\d|\d)(?:,? [Tt]ask[- ]?\d+)?")
_VERSION = re.compile(r"[- ]?v?\d\.\d\b|-(?!(?i:train|dev|val|test|based))(?:[A-Z][A-Za-z]*|\d+[A-Za-z]?)\b")
_PREFIX = re.compile(r"(?<![\w-])(?!MS-)[A-Z]{1,3}-$")  # AV-MNIST is not MNIST
_STARTS_SMALL = re.compile(r" ([a-z]{1,6}[A-Z\d][\w-]*)")  # bAbI, enwik8
_CAPITALISED = re.compile(r"[A-Z\d](?<![\w-].)[\w./-]*(?: [A-Z\d][\w./-]*)*")


class Datasets:
    """Finds data sets in one paper's labels and sentences."""

    def __init__(self, prose: str, tables: Sequence[Table], catalogue: Catalogue) -> None:
        self._prose = prose
        self._spoken_of: dict[str, bool] = {}
        self._found: dict[str, list[Found[str]]] = {}
        self._is_in_prose = cache(prose.__contains__)
        self._lexicon, self._plain_words = catalogue.lexicon.copy(), catalogue.plain_words
        for spellings in introduced_names(prose, tables):
            self._learn(spellings)

    def find(self, text: str) -> list[Found[str]]:
        if text not in self._found:
            self._found[text] = self._find(text)
        return self._found[text]

    def _find(self, text: str) -> list[Found[str]]:
        found = []
        for name, start, end in self._lexicon.find(text):
            if text[start:end].lower() in data_file("datasets")["ordinary_phrases"]:
                continue
            if name in _yearly() and (year := _YEAR.match(text, end)):
                name, end = _with_year(name, year[0]), year.end()
            elif version := _VERSION.match(text, end):
                # CIFAR-10-LT is not CIFAR-10, and must not take its size.
                name, end = name + version[0], version.end()
            if prefix := _PREFIX.search(text, max(start - 8, 0), start):
                name, start = prefix[0] + name, prefix.start()
            found.append(Found(name, start, end))
        return found

    def find_in_label(self, label: str) -> list[Found[str]]:
        name = _label_only().get(label.strip())
        rival = data_file("datasets")["known"][name].get("unless") if name else None
        if name and not (rival and re.search(rival, self._prose)):
            return [Found(name, 0, len(label))]
        found = self.find(label)
        if (
            not found
            and (name := self._plain_words.get(label.strip()))
            and self.is_spoken_of_as_data(label.strip())
        ):
            return [Found(name, 0, len(label))]
        return found

    def is_spoken_of_as_data(self, name: str) -> bool:
        """Whether a capitalised label turns up next to a word such as "corpus"."""
        if name not in self._spoken_of:
            self._spoken_of[name] = self._is_spoken_of(name)
        return self._spoken_of[name]

    def _is_spoken_of(self, name: str) -> bool:
        if len(name) < 3 or name.islower() or name.lower() not in lowered(self._beside_data_nouns):
            return False
        if len(name.split()) > 3 or not could_name_data(name) or has("system_word", name):
            return False
        spellings = {name, name.capitalize()} if name.isupper() and len(name) > 3 else {name}
        pattern = "|".join(map(re.escape, spellings))
        return re.search(rf"(?<![\w-])(?<!\. )(?:{pattern})(?![\w-])", self._beside_data_nouns) is not None

    def is_plain_word(self, label: str) -> bool:
        return self._is_in_prose(f" {label.lower()} ") or has("system_word", label)

    @cached_property
    def _beside_data_nouns(self) -> str:
        nouns = re.finditer(r" (?:data ?sets|corpora|benchmarks|cohorts|data ?set|corpus)\b", self._prose)
        return "\n".join(self._prose[max(noun.start() - 40, 0) : noun.end() + 90] for noun in nouns)

    def names_in(self, text: str) -> list[str]:
        return list(dict.fromkeys(found.meaning for found in self.find(text)))

    def is_name(self, text: str) -> bool:
        return self._lexicon.knows(text)

    @cached_property
    def mentions(self) -> Counter[str]:
        """How often the prose names each data set, under each spelling."""
        counts: Counter[str] = Counter()
        phrases = _CAPITALISED.findall(self._prose) + _STARTS_SMALL.findall(self._prose)
        for phrase, times in Counter(phrases).items():
            for _, start, end in self.find(phrase):
                counts[phrase[start:end]] += times
        return counts

    def _learn(self, spellings: Sequence[str]) -> None:
        """Unless one of them is known already, the last spelling is the name."""
        known = next((found.meaning for each in spellings for found in self._lexicon.find(each)), None)
        for spelling in spellings:
            if not self._lexicon.find(spelling) and could_name_data(spelling):
                self._lexicon.add(spelling, known or spellings[-1], exact=True)
                self._lexicon.add(spelling.upper(), known or spellings[-1], exact=True)


def _with_year(name: str, year: str) -> str:
    """WMT’14 and newstest2014 are both "WMT 2014"."""
    year = re.sub(r"^\W+", "", year)
    century = "20" if re.match(r"[012]\d\b", year) else ""
    return f"{'WMT' if name == 'newstest' else name} {century}{year}"


def could_name_data(name: str) -> bool:
    generic = ("train", "dev", "test", "whole_set", "mean_label", "common_system")
    return (
        len(key_of(name)) >= 2
        and len(name) <= 50
        and any(letter.isalpha() for letter in name)
        and name.lower() not in language_names()
        and not any(has(kind, name) for kind in generic)
        and not any(
            words(kind).fullmatch(name)
            for kind in ("field_name", "dataset_title", "system_title", "vague_word")
        )
        and not words("no_dataset").fullmatch(name)
        and not find_metrics(name)
    )


@cache
def _label_only() -> dict[str, str]:
    known = data_file("datasets")["known"].items()
    return {
        spelling: name
        for name, entry in known
        if entry.get("label_only")
        for spelling in (name, *entry.get("names", ()))
    }


@cache
def _yearly() -> frozenset[str]:
    return frozenset(data_file("datasets")["yearly"])
