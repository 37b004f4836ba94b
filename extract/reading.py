"""A paper as read, in a form that can be stored: all that an interpreter needs, with no file to open."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from sigaudit.corpus.dataset.json_rows import to_json
from sigaudit.corpus.interpretation.model import Interpretation
from sigaudit.corpus.location import Location
from sigaudit.corpus.records.papers import Extraction
from sigaudit.corpus.records.scores import PrintedNumber
from sigaudit.extract.document import Document, Passage, Places


@dataclass(frozen=True, slots=True)
class _Start(Places):
    """Stands in for a passage's boxes, which are most of a document's weight."""

    page: int | None
    locator: str | None

    def locate(self, start: int, end: int) -> Location:
        return Location(self.page, None, self.locator)


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document  # its passages know only where they start
    printed: Extraction  # the paper's row, tables, marks, p-values, stated practices and slips
    # The built-in interpretation is kept too, so that taking in answers need not repeat it.
    builtin: Interpretation | None = None
    builtin_by: str = ""  # the code and catalogue that gave it
    # Those of its tables, while they are at hand. They are not stored.
    numbers: tuple[PrintedNumber, ...] = field(default=(), compare=False)

    def to_bytes(self) -> bytes:
        return zlib.compress(to_json(replace(self, numbers=())), level=1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Reading":
        """Raises zlib.error or ValueError if the bytes are damaged, or from a release that differs."""
        return _DECODER.decode(zlib.decompress(stored))


def without_boxes(document: Document) -> Document:
    """The document with only the page, or the line, on which each passage starts."""

    def light(passage: Passage) -> Passage:
        if document.pages:
            return replace(passage, places=_Start(int(passage.position), None))
        return replace(passage, places=_Start(None, passage.locate(0, 1).locator))

    tables = (
        replace(table, caption=light(table.caption), note=table.note and light(table.note))
        for table in document.tables
    )
    return replace(document, passages=tuple(map(light, document.passages)), tables=tuple(tables))


def _places(_: type, stored: dict[str, Any]) -> Places:
    return _Start(**stored)


_DECODER = msgspec.json.Decoder(Reading, dec_hook=_places)
