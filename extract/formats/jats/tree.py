"""An XML file as elements that know their XPath. Nothing outside the file is ever loaded."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from html.entities import html5
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.text import decode
from sigaudit.extract.document import UNKNOWN_GLYPH

MOST_BYTES = 50 * 10**6
MOST_ELEMENTS = 1_000_000
MOST_NESTING = 120
LONGEST_ENTITY = 200
_OFFSETS = 1 << 32  # a run's `at` is its element's number times this, plus its offset in that element
_ENDS_EARLY = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


class Text(NamedTuple):
    text: str
    start: int  # among all the file's text


@dataclass(slots=True, eq=False)
class Element:
    name: str  # without its prefix
    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    number: int
    start: int  # as in Text
    content: "list[Element | Text]" = field(default_factory=list)

    def children(self, *names: str) -> "list[Element]":
        """Those with any of these names, or all of them."""
        return [
            node for node in self.content if isinstance(node, Element) and (not names or node.name in names)
        ]

    def find(self, *names: str) -> "Iterator[Element]":
        """The outermost elements within it that have any of these names."""
        for child in self.children():
            yield from (child,) if child.name in names else child.find(*names)

    def first(self, *names: str) -> "Element | None":
        return next(self.find(*names), None)

    @property
    def text(self) -> str:
        """All the text within it, as XPath's string() gives it."""
        return "".join(node.text for node in self.content)

    def at(self, start: int | None = None) -> int:
        """What `Tree.locate` takes, for the element itself or for some of the text within it."""
        return self.number * _OFFSETS + (0 if start is None else start - self.start)


class Tree:
    def __init__(self, path: Path) -> None:
        if path.stat().st_size > MOST_BYTES:
            raise _too_large(f"{MOST_BYTES // 10**6} MB")
        self.root = self._open = Element("", "", {}, None, 0, 0)
        self._elements = [self.root]
        self._depth = self._length = 0
        self._xpaths = {self.root: ""}
        self._parse(decode(path.read_bytes(), errors="replace").lstrip())

    @cached_property
    def by_id(self) -> dict[str, Element]:
        return {name: element for element in self._elements if (name := element.attributes.get("id"))}

    def locate(self, at: int, offset: int) -> str:
        """An element's XPath, with "#12" for the thirteenth character of its text."""
        number, offset = divmod(at + offset, _OFFSETS)
        return self._xpath(self._elements[number]) + (f"#{offset}" if offset else "")

    def _xpath(self, element: Element) -> str:
        if element not in self._xpaths and element.parent:
            above, seen = self._xpath(element.parent), Counter[str]()
            for sibling in element.parent.children():
                seen[sibling.tag] += 1
                self._xpaths[sibling] = f"{above}/{sibling.tag}[{seen[sibling.tag]}]"
        return self._xpaths[element]

    def _parse(self, source: str) -> None:
        if not source:
            raise UnreadablePaper(PaperStatus.EMPTY, "The file is empty. Download it again.")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        # Names that only the DTD defines are then passed to us. JATS takes them from the same lists as HTML.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._add(html5.get(f"{name};", UNKNOWN_GLYPH))
        parser.EntityDeclHandler = lambda name, is_parameter, value, *_: _check_entity(
            name, None if is_parameter else value
        )
        parser.ExternalEntityRefHandler = _refuse_other_file
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._add
        try:
            parser.Parse(source, True)
        except expat.ExpatError as error:
            raise self._fault(error) from None

    def _fault(self, error: expat.ExpatError) -> UnreadablePaper:
        if error.code in _ENDS_EARLY and self._depth:
            reason = f"It is cut off at line {error.lineno}, inside <{self._open.tag}>. Give the whole file."
            return UnreadablePaper(PaperStatus.DAMAGED, reason)
        status = PaperStatus.DAMAGED if self.root.content else PaperStatus.NOT_PDF
        cause = f"{expat.ErrorString(error.code)} at line {error.lineno}, column {error.offset + 1}"
        return UnreadablePaper(status, f"It is not well-formed XML: {cause}. Download it again.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(
            tag.rpartition(":")[2], tag, attributes, self._open, len(self._elements), self._length
        )
        self._open.content.append(element)
        self._elements.append(element)
        self._open, self._depth = element, self._depth + 1
        if self._depth > MOST_NESTING:
            reason = f"Over {MOST_NESTING} elements are open at once. Give the publisher's own file."
            raise UnreadablePaper(PaperStatus.DAMAGED, reason)
        if element.number > MOST_ELEMENTS:
            raise _too_large(f"{MOST_ELEMENTS:,} elements")

    def _end(self, _tag: str) -> None:
        self._open, self._depth = self._open.parent or self.root, self._depth - 1

    def _add(self, text: str) -> None:
        if self._depth:
            self._open.content.append(Text(text, self._length))
            self._length += len(text)
        if self._length > MOST_BYTES:
            raise _too_large(f"{MOST_BYTES // 10**6} MB of text")


def _too_large(limit: str) -> UnreadablePaper:
    reason = f"It has over {limit}, which is the limit for one article. Give each article its own file."
    return UnreadablePaper(PaperStatus.TOO_LARGE, reason)


def _check_entity(name: str, value: str | None) -> None:
    """Entities that are made of other entities can blow a small file up to gigabytes."""
    if value and (len(value) > LONGEST_ENTITY or "&" in value.replace("&#", "")):
        reason = (
            f"Its entity &{name[:40]}; holds other entities or over {LONGEST_ENTITY} characters, "
            "and is not expanded. Write its text out in full."
        )
        raise UnreadablePaper(PaperStatus.TOO_LARGE, reason)


def _refuse_other_file(_context: str | None, _base: str | None, address: str | None, _id: str | None) -> int:
    reason = (
        f"Part of it is in another file, {(address or '')[:80]}, which is not loaded. Paste that part in."
    )
    raise UnreadablePaper(PaperStatus.MISSING, reason)
