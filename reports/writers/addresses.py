"""Where an HTML report's links lead. Each view of the paper list has an address, so it can be shared."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from sigaudit.reports.blocks import Group, PaperBlock, Spot

_OUTSIDE = ("https://", "http://", "./", "../")


def slug(words: str) -> str:
    return re.sub(r"\W+", "-", words.lower()).strip("-")


class Addresses:
    """Collects the groups that a page links to. With no papers listed, it gives no address."""

    def __init__(self, entries: Sequence[PaperBlock], titles: Sequence[str]) -> None:
        self._places = {entry.paper_id: at for at, entry in enumerate(entries)}
        self._titles = titles
        self._keys: dict[Group, str] = {}
        self.groups: dict[str, dict[str, Any]] = {}  # for the page's script

    def of(self, target: Group | str | None) -> str | None:
        if isinstance(target, str):
            return (
                f"#{slug(target)}"
                if target in self._titles
                else target
                if target.startswith(_OUTSIDE)
                else None
            )
        members = [member for one in (target.ids if target else ()) if (member := self._split(one))]
        if not target or not members:
            return None
        if not target.label:
            paper_id, rest = members[0]
            return "#papers?" + urlencode({"open": paper_id} | ({"at": rest} if rest else {}), safe=":~")
        if target not in self._keys:
            key = name = slug(target.label)[:60]
            while key in self.groups:
                key = f"{name}-{len(self.groups)}"
            found: dict[int, list[str]] = {}
            for paper_id, rest in members:
                found.setdefault(self._places[paper_id], []).extend(filter(None, [rest]))
            self._keys[target] = key
            self.groups[key] = {
                "label": target.label,
                "filter": target.filter,
                "papers": list(found),
                "records": {at: records for at, records in found.items() if records},
            }
        return "#papers?" + urlencode({"in": self._keys[target]})

    def spots(self, spots: Sequence[Spot]) -> list[list[float | str]]:
        placed = ((spot.wide + spot.narrow, self.of(spot.to)) for spot in spots)
        return [[address, *(round(float(edge), 3) for edge in box)] for box, address in placed if address]

    def rest(self, record_id: str) -> str:
        """A record's id without its paper's."""
        return (self._split(record_id) or ("", ""))[1]

    def _split(self, record_id: str) -> tuple[str, str] | None:
        paper_id = record_id
        while paper_id and paper_id not in self._places:
            paper_id = paper_id.rpartition(":")[0]
        return (paper_id, record_id[len(paper_id) + 1 :]) if paper_id else None
