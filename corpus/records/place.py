"""The columns shared by everything that stands on a page."""

from dataclasses import dataclass

from sigaudit.corpus.location import Box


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
