"""Benchmarks: their names, usual metrics and sizes."""

import csv
import io
from functools import cache, lru_cache
from typing import NamedTuple

from sigaudit.corpus.registry.domains import find_domain_word
from sigaudit.corpus.registry.lexicon import Lexicon, data_file, data_text, key_of, slug
from sigaudit.corpus.registry.metrics import Metric, metric_named
from sigaudit.corpus.terms import Split
from sigaudit.corpus.text import name_key

COLUMNS = ("dataset", "split", "n", "usual", "aliases", "source")
ALIAS_SEPARATOR = "|"


class Benchmark(NamedTuple):
    dataset: str
    split: Split
    n: int
    usual: bool  # the split that a table reports when it names none
    aliases: tuple[str, ...]
    source: str


class Catalogue:
    def __init__(self, benchmarks: list[Benchmark]) -> None:
        """A later entry replaces an earlier one."""
        self.spellings = [
            (name, entry.dataset) for entry in benchmarks for name in (entry.dataset, *entry.aliases)
        ]
        self._entries: dict[tuple[str, str | None], Benchmark] = {}
        for entry in benchmarks:
            for name in map(usual_spelling, (entry.dataset, *entry.aliases)):
                self._entries[key_of(name), entry.split] = entry
                if entry.usual:
                    self._entries[key_of(name), None] = entry

    def look_up(self, dataset: str, split: str | None) -> Benchmark | None:
        return self._entries.get((key_of(dataset), split))

    def entry_named(self, dataset: str) -> Benchmark | None:
        """Any of a benchmark's splits."""
        return self.look_up(dataset, Split.TEST) or self.look_up(dataset, Split.DEV)

    def has_rival_splits(self, dataset: str) -> bool:
        """Whether papers report either split of a benchmark without saying which, as they do for GLUE."""
        key = key_of(dataset)
        return (key, Split.DEV) in self._entries and (key, None) not in self._entries


@lru_cache(maxsize=4)
def load_catalogue(user_text: str = "") -> Catalogue:
    """`user_text` is what `read_catalogue` made of the user's file."""
    return Catalogue([*benchmarks_in(data_text("catalogue.csv")), *benchmarks_in(user_text)])


def benchmarks_in(text: str) -> list[Benchmark]:
    return [
        Benchmark(
            dataset=row["dataset"],
            split=Split(row["split"]),
            n=int(row["n"]),
            usual=row["usual"] == "yes",
            aliases=tuple(filter(None, row.get("aliases", "").split(ALIAS_SEPARATOR))),
            source=row["source"],
        )
        for row in csv.DictReader(io.StringIO(text))
    ]


def usual_spelling(name: str) -> str:
    """The name under which a data set is recorded: "MultiNLI matched" for MNLI-m."""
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
    return slug(usual) if listed and listed[0].start == 0 else None


def usual_metric(dataset: str | None) -> Metric | None:
    known = data_file("datasets")["known"]
    name = known.get(dataset, known.get((dataset or "").rpartition("-")[0], {})).get("metric")
    return metric_named(name) if name else None


def usual_pair(dataset: str | None) -> list[Metric]:
    return [metric_named(name) for name in data_file("datasets")["known"].get(dataset, {}).get("pair", ())]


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
