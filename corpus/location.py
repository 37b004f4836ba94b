"""Places on a page."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle in points, from the top left corner of the page as a viewer shows it."""

    x0: float
    top: float
    x1: float
    bottom: float

    def columns(self) -> dict[str, float]:
        """The box as the dataset stores it."""
        return {name: round(edge, 2) for name, edge in zip(self._fields, self, strict=True)}


def enclose(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
