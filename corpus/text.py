"""Small things done to text everywhere: decoding it, making it safe to print, counting, comparing names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))
# What people and programs write in a cell that has no value.
MISSING = {"", "-", "--", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "none", "null", "nr"}

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(content: bytes, errors: str = "strict") -> str:
    """The text of a file in Unicode or Windows-1252. `errors` is as for bytes.decode."""
    import chardet  # late, because it is slow to load

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    return content.decode(found["encoding"] or "utf-8", errors)


def printable(text: str) -> str:
    """Without the control characters that would steer a terminal or reorder a line."""
    return _CONTROLS.sub("\ufffd", text)


def count(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: "1 paper", "2,000 papers"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(names: list[str], most: int = 5) -> str:
    """The first few, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


@lru_cache(maxsize=4096)
def label_words(label: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", (label or "").casefold()))


def name_key(name: str) -> str:
    """What stays of a name when case, spacing and punctuation are ignored: `Paper ID` is `paper_id`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    """A pattern that matches any of these as whole words, in any case."""
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])", re.IGNORECASE)
