"""Which of a paper's texts hold a fragment. Some 200 are sought in each paper, and most are not there."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

_SLOTS = 262_139  # a prime, and far more than a paper has different runs of four bytes


class FragmentIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        self._whole = "\n".join(texts)  # one search of all is quicker than one of each
        self._ends = list(accumulate(len(text) + 1 for text in texts))
        seen = np.zeros(_SLOTS, bool)
        seen[_runs_of_four(self._whole)] = True
        self._seen = seen.tobytes()
        self._found: dict[str, list[int]] = {}

    def holders(self, fragment: str) -> list[int]:
        """The numbers of the texts that hold it."""
        if fragment not in self._found:
            may_be_there = self._ends and all(map(self._seen.__getitem__, _slots_of(fragment)))
            self._found[fragment] = self._search(fragment) if may_be_there else []
        return self._found[fragment]

    def _search(self, fragment: str) -> list[int]:
        found, at = [], self._whole.find(fragment)
        while at >= 0:
            found.append(index := bisect_right(self._ends, at))
            at = self._whole.find(fragment, self._ends[index])
        return found


def _runs_of_four(text: str) -> NDArray[np.uint32]:
    """A slot for each run of four bytes in the text."""
    content = text.encode(errors="surrogatepass")
    runs = np.ndarray(max(len(content) - 3, 0), np.uint32, content, strides=(1,))  # they overlap
    return np.asarray(runs % _SLOTS)


@lru_cache(maxsize=1024)
def _slots_of(fragment: str) -> list[int]:
    return list(map(int, _runs_of_four(fragment)))
