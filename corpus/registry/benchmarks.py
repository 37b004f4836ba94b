"""Benchmarks: their names, usual metrics and sizes."""

import csv
import io
import re
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from sigaudit.corpus.registry.domains import find_domain_word
from sigaudit.corpus.registry.languages import find_language_pair
from sigaudit.corpus.registry.lexicon import Lexicon, data_file, data_text, key_of, slug
from sigaudit.corpus.registry.metrics import Metric, metric_named
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import name_key

COLUMNS = ("dataset", "split", "n", "usual", "aliases", "source")
ALIAS_SEPARATOR = "|"
CAMPAIGN = re.compile(r"(?i)\b(?:WMT|newstest)[-\s’'‘]{0,2}(?:20)?([012]\d)\b")  # of translation
_CENTURY = re.compile(r"(?<=\D)20(?=[012]\d$)")


class Benchmark(NamedTuple):
    dataset: str
    split: Split
    n: int
    usual: bool  # the split that a table reports when it names none
    aliases: tuple[str, ...]
    source: str
    unit: str | None = None  # what n counts

    @property
    def names(self) -> tuple[str, ...]:
        """Its name and aliases, each also with a closing year cut short: AIME24 for AIME 2024."""
        listed = (self.dataset, *self.aliases)
        return (*listed, *(short for name in listed if (short := _CENTURY.sub("", name)) != name))


class Catalogue:
    def __init__(self, ours: list[Benchmark], users: list[Benchmark]) -> None:
        """The user's entries replace ours."""
        benchmarks = [*ours, *users]
        self._users = {(name, entry.dataset) for entry in users for name in entry.names}
        self._spellings = [(name, entry.dataset) for entry in benchmarks for name in entry.names]
        self._entries: dict[tuple[str, str | None], Benchmark] = {}
        for entry in benchmarks:
            for name in map(usual_spelling, entry.names):
                self._entries[key_of(name), entry.split] = entry
                if entry.usual:
                    self._entries[key_of(name), None] = entry

    @cached_property
    def lexicon(self) -> Lexicon[str]:
        """Every known name. One that could be a word or a system's initials matches only in its own case."""
        lexicon = known_datasets().copy()
        for spelling, name in self._spellings:
            if not lexicon.knows(spelling) and spelling not in self.plain_words:
                lexicon.add(spelling, name, exact=not re.search(r"\d", spelling) and len(spelling) < 9)
        return lexicon

    @cached_property
    def plain_words(self) -> dict[str, str]:
        """Names such as Texas and SUN, which mean a data set only where they make up a whole label."""
        plain = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?|[A-Z]{1,3}")
        listed = (pair for pair in self._spellings if pair not in self._users)
        return {spelling: name for spelling, name in listed if plain.fullmatch(spelling)}

    def look_up(self, dataset: str, split: str | None) -> Benchmark | None:
        return self._entries.get((key_of(dataset), split))

    def standard_set(self, dataset: str, split: str | None) -> Benchmark | None:
        """The entry for a benchmark's standard set. With no split, that is its usual or only one."""
        listed = [entry for one in (Split.TEST, Split.DEV) if (entry := self.look_up(dataset, one))]
        return self.look_up(dataset, split) or (listed[0] if len(listed) == 1 and not split else None)

    def is_users(self, dataset: str) -> bool:
        return any(key_of(usual_spelling(name)) == key_of(dataset) for name, _ in self._users)

    def entry_named(self, dataset: str) -> Benchmark | None:
        """Any of a benchmark's splits."""
        return self.look_up(dataset, Split.TEST) or self.look_up(dataset, Split.DEV)


def load_catalogue(user_text: str = "") -> Catalogue:
    """The built-in benchmarks, with the user's as `read_catalogue` wrote them."""
    return _catalogue(user_text)


@lru_cache(maxsize=4)  # apart, since a cache tells an omitted argument from its default
def _catalogue(user_text: str) -> Catalogue:
    return Catalogue(benchmarks_in(data_text("catalogue.csv")), benchmarks_in(user_text))


def benchmarks_in(text: str) -> list[Benchmark]:
    return [
        Benchmark(
            dataset=row["dataset"],
            split=Split(row["split"]),
            n=int(row["n"]),
            usual=row["usual"] == "yes",
            aliases=tuple(filter(None, row.get("aliases", "").split(ALIAS_SEPARATOR))),
            source=row["source"],
            unit=row.get("unit") or None,
        )
        for row in csv.DictReader(io.StringIO(text))
    ]


def usual_spelling(name: str) -> str:
    """The name under which a data set is recorded: "MultiNLI matched" for MNLI-m."""
    if campaign := CAMPAIGN.search(name):
        rest = f"{name[: campaign.start()]} {name[campaign.end() :]}".strip(" -()")
        pair = find_language_pair(rest)
        is_pair = pair and pair.end - pair.start == len(rest)
        return f"WMT 20{campaign[1]} {pair.meaning if pair and is_pair else rest}".strip()
    side = find_domain_word(name)
    stem = name[: side.start].rstrip(" -") if side else name
    found = known_datasets().find(stem)
    if not found or found[0].end - found[0].start < len(stem):
        return name
    return f"{found[0].meaning} {side.spelt_out}" if side else found[0].meaning


@lru_cache(maxsize=4096)
def benchmark_key(name: str) -> str:
    """The same for every spelling of a data set's name, whether or not the registry lists it."""
    return benchmark_id(name) or name_key(name)


@lru_cache(maxsize=4096)
def benchmark_id(name: str) -> str | None:
    """The id of a listed benchmark, or of one of its years, versions or sides; else None."""
    usual = usual_spelling(name)
    if entry := load_catalogue().entry_named(usual):
        return slug(entry.dataset)
    listed = known_datasets().find(usual)
    is_listed = usual in data_file("datasets")["known"] or (listed and listed[0].start == 0)
    return slug(usual) if is_listed else None


def usual_metric(dataset: str | None) -> Metric | None:
    known = data_file("datasets")["known"]
    name = known.get(dataset, known.get((dataset or "").rpartition("-")[0], {})).get("metric")
    return metric_named(name) if name else None


@cache
def known_datasets() -> Lexicon[str]:
    data = data_file("datasets")
    lexicon: Lexicon[str] = Lexicon()
    for name, entry in data["known"].items():
        if entry.get("label_only"):
            continue
        # "SemEval 2007" is left to the rule for years, which also reads the task's number.
        if name.rpartition(" ")[0] != "SemEval":
            lexicon.add(name, name, exact=entry.get("ordinary_word", False))
        for spelling in entry.get("names", ()):
            lexicon.add(spelling, name)
        for spelling in entry.get("exact", ()):
            lexicon.add(spelling, name, exact=True)
    for name in (*data["names"], *data["yearly"]):
        lexicon.add(name, name)
    for name in data["exact"]:
        lexicon.add(name, name, exact=True)
    return lexicon
