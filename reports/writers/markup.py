"""The HTML of cells and paragraphs. A large venue has a million, and a template is slow to write them."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Grid, Group, Link, PaperTable, Paragraph
from sigaudit.reports.writers.addresses import Addresses


def table_body(table: PaperTable, addresses: Addresses) -> Markup:
    """The rows of a paper's own table, whose cells name their scores."""
    parts, ids = [], table.view.ids
    for down, (label, *cells) in enumerate(table.view.rows):
        parts.append(f"\n<tr><th>{_text(label)}")
        for across, cell in enumerate(cells, start=1):
            here = ids.get((down, across), ())
            mark = next((table.marks[one] for one in here if one in table.marks), "")
            named = _attribute("data-id", " ".join(map(addresses.rest, here)))
            parts.append(f"<td{named}{_attribute('class', mark)}>{_text(cell)}")
    return Markup("".join(parts))


def grid_row(grid: Grid, down: int, classes: Sequence[str], addresses: Addresses) -> Markup:
    cells = []
    for across, (cell, kinds) in enumerate(zip(grid.rows[down], classes, strict=True)):
        text = (
            cell.replace(" to ", "\xa0to\xa0") if kinds.startswith("n") else cell
        )  # an interval stays whole
        cells.append(
            f"<td{_attribute('class', kinds)}>{_link(text, grid.links.get((down, across)), addresses)}</td>"
        )
    return Markup(f"<tr>{''.join(cells)}</tr>")


def paragraph_body(paragraph: Paragraph, addresses: Addresses) -> Markup:
    target = next((link.to for link in paragraph.links if link.text == paragraph.lead), None)
    lead = f"<b>{_link(paragraph.lead, target, addresses)}</b> " if paragraph.lead else ""
    pieces = _pieces(paragraph.text, [link for link in paragraph.links if link.text != paragraph.lead])
    return Markup(lead + "".join(_link(*piece, addresses) for piece in pieces))


def _pieces(text: str, links: Sequence[Link]) -> Iterator[Link]:
    """The text, cut at the words of each link that it has. The pieces between them lead nowhere."""
    for link in links:
        before, words, after = text.partition(link.text)
        if words:
            yield from (Link(before, ""), link)
            text = after
    yield Link(text, "")


def _link(text: str, target: Group | str | None, addresses: Addresses) -> str:
    if not (address := addresses.of(target) if target else None):
        return _text(text)
    outside = "" if address.startswith("#") else ' target="_blank" rel="noreferrer"'
    return f"<a{_attribute('href', address)}{outside}>{_text(text)}</a>"


def _attribute(name: str, value: str) -> str:
    return f' {name}="{_text(value)}"' if value else ""


def _text(text: str) -> str:
    return str(escape(printable(text)))
