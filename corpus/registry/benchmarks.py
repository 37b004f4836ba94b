"""Test-set sizes of well-known benchmarks, and of the user's own."""

import csv
import io
from functools import lru_cache
from typing import NamedTuple

from sigaudit.extract.claims.conditions.datasets import usual_spelling
from sigaudit.extract.claims.scores.vocabulary import data_text, key_of

COLUMNS = ("dataset", "split", "n", "usual", "aliases", "source")
ALIAS_SEPARATOR = "|"


class Benchmark(NamedTuple):
    dataset: str
    split: str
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

    def has_rival_splits(self, dataset: str) -> bool:
        """Whether papers report either split of a benchmark without saying which, as they do for GLUE."""
        key = key_of(dataset)
        return (key, "dev") in self._entries and (key, None) not in self._entries


@lru_cache(maxsize=4)
def load_catalogue(user_text: str = "") -> Catalogue:
    """`user_text` is what `read_catalogue` made of the user's file."""
    return Catalogue([*benchmarks_in(data_text("catalogue.csv")), *benchmarks_in(user_text)])


def benchmarks_in(text: str) -> list[Benchmark]:
    return [
        Benchmark(
            dataset=row["dataset"],
            split=row["split"],
            n=int(row["n"]),
            usual=row["usual"] == "yes",
            aliases=tuple(filter(None, row.get("aliases", "").split(ALIAS_SEPARATOR))),
            source=row["source"],
        )
        for row in csv.DictReader(io.StringIO(text))
    ]
