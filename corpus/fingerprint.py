"""A sample of a paper's opening words, which its other versions mostly share and other papers do not."""

import re
from collections.abc import Iterable
from itertools import islice
from zlib import crc32

_WORD = re.compile(r"[^\W\d_]+")
_OPENING = 600  # words
_FEWEST_PHRASES = 100
_SAMPLE = 32  # phrases
LEAST_SHARED = 4  # of those. One paper in two formats shares 20 or more; two papers seldom share 2.


def fingerprint(paragraphs: Iterable[str]) -> str | None:
    """The lowest hashes of its three-word phrases. None if the text is too short to tell."""
    words = list(islice((word for text in paragraphs for word in _WORD.findall(text.casefold())), _OPENING))
    hashes = {crc32(" ".join(words[start : start + 3]).encode()) for start in range(len(words) - 2)}
    return (
        " ".join(f"{one:x}" for one in sorted(hashes)[:_SAMPLE]) if len(hashes) >= _FEWEST_PHRASES else None
    )


def phrases_of(fingerprint: str | None) -> set[str]:
    return set((fingerprint or "").split())
