"""How a long analysis lets its caller show progress, while printing nothing itself."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Track(Protocol):
    def __call__(self, steps: Sequence[T], label: str) -> Iterable[T]:
        """The same steps. Each counts as done when the next is asked for."""


def untracked(steps: Sequence[T], label: str) -> Iterable[T]:
    return steps
