"""How authors word things, read from the TOML files beside this one.

Each table of a file is a cue. Its `any` lists regular expressions for lower-case text, which match from
the start of a word. Its optional `gate` lists fragments, one of which must be present: a fast first look.
`%name%` stands for an entry of `[terms]`, in the same file or in common.toml.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any

from sigaudit.corpus.registry.lexicon import any_of
from sigaudit.extract.claims.language.sentences import Sentence, sentences_with
from sigaudit.extract.document import Passage

_TERM = re.compile(r"%([a-z_]+)%")


@dataclass(frozen=True)
class Pattern:
    source: str
    gate: tuple[str, ...] = ()

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def search(self, lower: str) -> re.Match[str] | None:
        return self.pattern.search(lower) if self._is_open(lower) else None

    def find_all(self, lower: str) -> list[re.Match[str]]:
        return list(self.pattern.finditer(lower)) if self._is_open(lower) else []

    def scan(self, passages: Iterable[Passage]) -> Iterator[tuple[Sentence, re.Match[str]]]:
        """Each sentence with this cue, and the cue's first match in it."""
        for sentence in sentences_with(passages, *self.gate or ("",)):
            if match := self.pattern.search(sentence.lower):
                yield sentence, match

    def _is_open(self, lower: str) -> bool:
        for fragment in self.gate:
            if fragment in lower:
                return True
        return not self.gate


@cache
def word_lists(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "wording" / f"{name}.toml").read_text("utf-8"))


@cache
def patterns(name: str) -> dict[str, Pattern]:
    """A file's patterns, in its order."""
    tables = word_lists(name)
    terms = word_lists("common")["terms"] | tables.get("terms", {})
    return {
        key: Pattern(
            f"(?<![a-z])(?:{_expanded('|'.join(table['any']), terms)})", tuple(table.get("gate", ()))
        )
        for key, table in tables.items()
        if key != "terms"
    }


def _expanded(source: str, terms: dict[str, str]) -> str:
    return _TERM.sub(lambda term: f"(?:{_expanded(terms[term[1]], terms)})", source)


@cache
def words(name: str) -> re.Pattern[str]:
    """One of the lists in words.toml."""
    return any_of(word_lists("words")[name])


@lru_cache(maxsize=16384)
def has(name: str, text: str) -> bool:
    return words(name).search(text) is not None
