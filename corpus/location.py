"""Where something stands in a paper."""

from collections.abc import Iterable
from dataclasses import dataclass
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


def gaps(one: Box, other: Box) -> tuple[float, float]:
    """The distance between two boxes across and down; negative where they overlap."""
    return (
        max(one.x0, other.x0) - min(one.x1, other.x1),
        max(one.top, other.top) - min(one.bottom, other.bottom),
    )


def covers(one: Box, other: Box) -> float:
    """How much of the smaller box lies in the larger."""
    return _shared_area(one, other) / min(area(one), area(other))


def likeness(one: Box, other: Box) -> float:
    shared = _shared_area(one, other)
    return shared / (area(one) + area(other) - shared)


def _shared_area(one: Box, other: Box) -> float:
    across, down = gaps(one, other)
    return max(-across, 0) * max(-down, 0)


def area(box: Box) -> float:
    return max((box.x1 - box.x0) * (box.bottom - box.top), 1e-6)


@dataclass(frozen=True, slots=True, kw_only=True)
class Placed:
    paper_id: str
    page: int
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def box(self) -> Box:
        return Box(self.x0, self.top, self.x1, self.bottom)
