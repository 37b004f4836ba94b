"""Where something stands in a paper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

_ELEMENT_NAMES = {
    "abstract": "abstract",
    "app": "appendix {}",
    "p": "paragraph {}",
    "table-wrap": "a table",
    "fig": "a figure",
    "caption": "its caption",
    "table-wrap-foot": "its note",
    "tr": "row {}",
}


class Box(NamedTuple):
    """A rectangle in points, from the top left corner of the page as a viewer shows it."""

    x0: float
    top: float
    x1: float
    bottom: float

    def columns(self) -> dict[str, float]:
        """The box as the dataset stores it."""
        return {name: round(edge, 2) for name, edge in zip(self._fields, self, strict=True)}


def enclose(boxes: Iterable[tuple[float, float, float, float]]) -> Box:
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


class Location(NamedTuple):
    """A page and a box, or a locator in a format that has no pages.

    A locator is "results.tex:120:14" in LaTeX (without the file if there is only one), and an XPath in JATS.
    """

    page: int | None = None
    box: Box | None = None
    locator: str | None = None

    def columns(self) -> dict[str, Any]:
        """The location as the dataset stores it."""
        return {"page": self.page, **(self.box.columns() if self.box else {}), "locator": self.locator}

    def __str__(self) -> str:
        """For people: "page 4", "results.tex, line 120" or "section 2, paragraph 1"."""
        if self.page is not None or self.locator is None:
            return f"page {self.page or '?'}"
        if line := line_of(self.locator):
            return f"{line.file}, line {line.number}" if line.file else f"line {line.number}"
        return _xpath_in_words(self.locator)


class SourceLine(NamedTuple):
    file: str  # empty if there is only one
    number: int
    column: int


def line_of(locator: str | None) -> SourceLine | None:
    """What a locator in LaTeX says; None for any other."""
    found = re.fullmatch(r"(?:(.*):)?(\d+):(\d+)(?:#[\d.]+)?", locator or "")
    return SourceLine(found[1] or "", int(found[2]), int(found[3])) if found else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Placed:
    """The columns of everything that stands somewhere in a paper."""

    paper_id: str
    page: int | None = None
    x0: float | None = None
    top: float | None = None
    x1: float | None = None
    bottom: float | None = None
    locator: str | None = None

    @property
    def box(self) -> Box | None:
        if self.x0 is None or self.top is None or self.x1 is None or self.bottom is None:
            return None
        return Box(self.x0, self.top, self.x1, self.bottom)

    @property
    def location(self) -> Location:
        return Location(self.page, self.box, self.locator)


def _xpath_in_words(xpath: str) -> str:
    steps = re.findall(r"/([\w-]+)(?:\[(\d+)\])?", xpath)
    sections = ".".join(index or "1" for name, index in steps if name == "sec")
    parts = [f"section {sections}"] if sections else []
    for name, index in steps:
        if name in _ELEMENT_NAMES:
            parts.append(_ELEMENT_NAMES[name].format(index or 1))
    return ", ".join(parts) or "the article"
