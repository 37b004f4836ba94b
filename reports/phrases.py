"""Numbers and provenance in words, the same way in every section."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sigaudit.analysis.results import Basis, Estimate
from sigaudit.reports.blocks import Paragraph

if TYPE_CHECKING:
    pass
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Chart, Grid, Section

_APOSTROPHE = re.compile(r"(?<=\w)'(?=s\b)|(?<=s)'(?= )")


def decimal(value: float | None, places: int = 2) -> str:
    return "–" if value is None or value != value else f"{value:z,.{places}f}".replace("-", "−")


def percent(share: float, places: int = 0) -> str:
    """Only none is 0% and only all is 100%: a share near either gets another decimal, or a bound."""
    if 1e-9 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1 - 1e-9:
        return ">99.9%"
    if 1e-9 < share <= 0.005 or 0.995 <= share < 1 - 1e-9:
        places = max(places, 1)
    # The nudge rounds a half up, as readers do, and not to the even neighbour.
    return f"{decimal(100 * share * (1 + 1e-12), places)}%"


def listing(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def with_counts(counts: Mapping[str, int]) -> str:
    """As in: no text layer (3); empty file (1)."""
    return "; ".join(f"{reason} ({number:,})" for reason, number in counts.items())


def prose(*sentences: str | None) -> str:
    """Those of the sentences that have something to say."""
    return " ".join(filter(None, sentences))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def curl_apostrophes(text: str) -> str:
    return _APOSTROPHE.sub("’", text)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def p_value(p: float | None) -> str:
    if p is None or p != p:
        return "–"
    return "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def p_is(p: float | None) -> str:
    """For running text: "p = .031" or "p < .001"."""
    shown = p_value(p)
    return f"p {shown}" if shown.startswith("<") else f"p = {shown}"


def with_interval(estimate: Estimate, places: int = 2, *, as_percent: bool = False) -> str:
    def show(value: float | None) -> str:
        if value is None:
            return "no limit"
        return percent(value) if as_percent else decimal(value, places)

    if estimate.low is None and estimate.high is None:
        return f"{show(estimate.value)} (no interval)"
    return f"{show(estimate.value)} (95% interval {show(estimate.low)} to {show(estimate.high)})"


def basis_note(basis: Basis, noun: str) -> Paragraph:
    """Small print on what was used, what was dropped and what is assumed."""
    papers = "" if basis.papers is None else f" from {count(basis.papers, 'paper')}"
    dropped = with_counts({reason: number for reason, number in basis.dropped.items() if number})
    parts = [f"{count(basis.used, noun)}{papers}.", f"Left out: {dropped}." if dropped else ""]
    return Paragraph(prose(*parts, *basis.assumptions), lead="Basis.", aside=True)


def places_for(value: float) -> int:
    """The decimal places that show two significant digits."""
    return max(0, 1 - math.floor(math.log10(abs(value)))) if value and math.isfinite(value) else 2


def digits(value: float) -> str:
    return decimal(value, places_for(value))


def span(estimate: Estimate, places: int) -> str:
    """For a table's cell: 0.43 (0.38 to 0.49)."""
    value, low, high = (decimal(number, places) for number in (estimate.value, estimate.low, estimate.high))
    return value if estimate.low is None and estimate.high is None else f"{value} ({low} to {high})"


def polish(section: Section) -> Section:
    """With typographic apostrophes in its paragraphs, captions and tables."""
    blocks = []
    for block in section.blocks:
        if isinstance(block, Section):
            block = polish(block)
        elif isinstance(block, Paragraph):
            block = replace(block, text=curl_apostrophes(block.text))
        elif isinstance(block, Chart):
            block = replace(block, caption=curl_apostrophes(block.caption))
        elif isinstance(block, Grid):
            header, *rows = (tuple(map(curl_apostrophes, row)) for row in (block.header, *block.rows))
            block = Grid(curl_apostrophes(block.caption), header, tuple(rows))
        blocks.append(block)
    return replace(section, blocks=tuple(blocks))
