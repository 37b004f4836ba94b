"""Which caption, sub-caption and note go with which tabular inside a float."""

from dataclasses import dataclass, field

from sigaudit.extract.formats.grid.cells import Grid
from sigaudit.extract.formats.styled import Run


@dataclass(slots=True, eq=False)
class Caption:
    runs: list[Run]
    number: str | None  # None for a figure's
    at: int


@dataclass(slots=True, eq=False)
class Tabular:
    grid: Grid
    at: int
    title: list[Run] = field(default_factory=list)
    fault: str | None = None  # why it cannot be read


@dataclass(slots=True, eq=False)
class Note:
    runs: list[Run]


@dataclass(slots=True, eq=False)
class SubCaption:
    runs: list[Run]


Item = Caption | SubCaption | Tabular | Note


@dataclass(slots=True, eq=False)
class FloatTable:
    caption: Caption
    tabulars: list[Tabular] = field(default_factory=list)
    note: list[Run] = field(default_factory=list)
    section: str = ""
    position: float = 0


def with_titles(items: list[Item]) -> list[Item]:
    """The items, with each sub-caption given to its tabular."""
    titles = [item for item in items if isinstance(item, SubCaption)]
    untitled = [item for item in items if isinstance(item, Tabular) and not item.title]
    for tabular, title in zip(untitled, titles * len(untitled) if len(titles) == 1 else titles, strict=False):
        tabular.title = title.runs
    return [item for item in items if not isinstance(item, SubCaption)]


def tables_in(items: list[Item]) -> list[FloatTable]:
    """Captions stand either all above their tables or all below, as the first one does."""
    tables = [FloatTable(item) for item in items if isinstance(item, Caption) and item.number]
    if not tables:
        return []
    first = next(item for item in items if not isinstance(item, Note))
    index, latest = -1 if isinstance(first, Caption) else 0, None
    for item in items:
        if isinstance(item, Caption):
            index += item.number is not None
        elif isinstance(item, Tabular):
            latest = tables[min(max(index, 0), len(tables) - 1)]
            latest.tabulars.append(item)
        elif latest:
            latest.note += item.runs
    return tables
