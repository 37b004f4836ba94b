"""What a user asks of the domain analysis, and how the names that they type are matched."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import DEFAULT_SEED, check_seed
from sigaudit.corpus.text import some_of

_MOST_NAMED = 10
Pair = str | tuple[str, str]  # "IN:OUT", or the two names
_TYPED = str.maketrans("‐–—−‘’“”", "----''\"\"")  # undoes a word processor's changes


@dataclass(frozen=True, slots=True, kw_only=True)
class DomainOptions:
    pairs: Sequence[Pair] = ()
    systems: Sequence[str] | None = None
    margin: float | None = None
    lower_is_better: Sequence[str] = ()
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.margin is not None and not (math.isfinite(self.margin) and self.margin > 0):
            raise InputError(f"The margin is {self.margin}. Give a positive one, in the unit of the scores.")
        if self.systems is not None and not len(self.systems) == len({*map(spelling_key, self.systems)}) == 2:
            raise InputError(f"Give two different systems to compare, not {self.systems!r}.")

    def refuse_margin(self) -> None:
        if self.margin is not None:
            raise InputError("A margin is for comparing two systems. Name them with --systems A B.")


def named(names: Iterable[str]) -> str:
    """The first few names, quoted, for a message."""
    return some_of([repr(name) for name in dict.fromkeys(names)], _MOST_NAMED) or "none"


def resolve_pairs(pairs: Sequence[Pair], datasets: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs' names as the data spells them. A name may itself hold a colon."""
    known = {spelling_key(name): name for name in datasets}
    resolved = []
    for pair in pairs:
        if isinstance(pair, str):
            readings = [(pair[:at], pair[at + 1 :]) for at, letter in enumerate(pair) if letter == ":"]
        else:
            readings = [pair]
        keys = [tuple(map(spelling_key, reading)) for reading in readings]
        found = next((key for key in keys if len(key) == 2 and known.keys() >= set(key)), None)
        if found is None:
            raise InputError(
                f"The pair {pair!r} does not name two data sets as IN:OUT. They are: {named(known.values())}."
            )
        resolved.append((known[found[0]], known[found[1]]))
    return list(dict.fromkeys(resolved))


def spelling_key(name: str) -> str:
    """A name without regard to case and spacing. Punctuation counts: chrF is not chrF++."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_TYPED).casefold().split()).rstrip(".")
