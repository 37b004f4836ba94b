"""The learned models: weights of words, whose sums join other signs as the input of boosted trees.

benchmarks/train_interpreter.py trains them. No sign may rest on a score, its rank or its boldness.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, count, repeat
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Chances = NDArray[np.float32]  # a row for each case, and a column for each class
MODEL_FILE = "model.bin"


class Case(NamedTuple):
    """One thing to decide."""

    about: Any
    signs: Sequence[float] | Vector
    words: tuple[Sequence[str], ...] = ()  # a bag for each kind of text


class StoredWords(msgspec.Struct):
    words: str  # one to a line
    weights: bytes  # float16: a row for each word, and a column for each output


class StoredModel(msgspec.Struct):
    """The nodes of all trees stand in one list. A leaf is its own left and right child."""

    bags: list[StoredWords]
    outputs: int  # 1 for a choice between two classes
    depth: int
    roots: bytes  # int32, as are the next two
    feature: bytes
    children: bytes  # each node's left, then its right
    threshold: bytes  # float32, as is the next
    value: bytes


class Model:
    def __init__(self, stored: StoredModel) -> None:
        self._outputs, self._depth = stored.outputs, stored.depth
        self._roots, self._feature, self._children = (
            np.frombuffer(part, np.int32).astype(np.intp)
            for part in (stored.roots, stored.feature, stored.children)
        )
        self._threshold, self._value = (
            np.frombuffer(part, np.float32) for part in (stored.threshold, stored.value)
        )
        self._bags = [_Bag(one, stored.outputs) for one in stored.bags]

    def predict(self, cases: Sequence[Case]) -> Chances:
        leanings = (bag.leanings([case.words[at] for case in cases]) for at, bag in enumerate(self._bags))
        matrix = np.hstack([np.array([case.signs for case in cases], np.float32), *leanings])
        nodes = np.tile(self._roots, (len(cases), 1))
        starts = np.arange(0, matrix.size, matrix.shape[1])[:, None]
        for _ in range(self._depth):
            goes_right = matrix.take(starts + self._feature.take(nodes)) > self._threshold.take(nodes)
            nodes = self._children.take(2 * nodes + goes_right)
        sums = self._value.take(nodes).reshape(len(cases), -1, self._outputs).sum(axis=1)
        odds = np.exp(sums if self._outputs > 1 else np.hstack([0 * sums, sums]))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class _Bag:
    def __init__(self, stored: StoredWords, outputs: int) -> None:
        self._rows = dict(zip(stored.words.split("\n"), count(1)))
        weights = np.frombuffer(stored.weights, np.float16).reshape(-1, outputs)
        self._weights = np.vstack([np.zeros((1, outputs)), weights]).astype(np.float32)

    def leanings(self, bags: Sequence[Sequence[str]]) -> Vector:
        """The log odds that each bag's words add. Long and short bags weigh the same."""
        sizes = np.array([len(bag) for bag in bags])
        rows = np.fromiter(map(self._rows.get, chain(*bags), repeat(0)), np.intp, sizes.sum())
        sums = np.zeros((len(rows) + 1, self._weights.shape[1]))
        np.cumsum(self._weights.take(rows, axis=0), axis=0, out=sums[1:])
        ends = sizes.cumsum()
        return np.asarray((sums[ends] - sums[ends - sizes]) / bag_scale(sizes)[:, None], np.float32)


def bag_scale(sizes: NDArray[np.int_]) -> NDArray[np.float64]:
    return np.asarray(np.sqrt(sizes + 2.0))


def vector(*parts: Sequence[float] | Vector) -> Vector:
    """Some runs of signs as one."""
    return np.concatenate(parts, dtype=np.float32, casting="unsafe")


def summary(values: Sequence[float]) -> tuple[float, float, float]:
    """The least, the mean and the most; -1 for each if there are none."""
    return (min(values), sum(values) / len(values), max(values)) if len(values) else (-1, -1, -1)


@cache
def shipped_models() -> dict[str, Model]:
    packed = zlib.decompress((files(__package__) / MODEL_FILE).read_bytes())
    return {
        name: Model(one) for name, one in msgspec.msgpack.decode(packed, type=dict[str, StoredModel]).items()
    }
