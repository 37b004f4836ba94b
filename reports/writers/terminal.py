"""A section in the terminal. Strings go in as `Text`, so that `[red]` is never read as markup."""

from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Bullets, Grid, Paragraph, Quotation, Section, walk

_PROSE_WIDTH = 100


def print_section(section: Section, console: Console) -> None:
    """Print its words and tables. Charts are left to `save_charts`."""
    for position, part in enumerate(_parts(section, console)):
        if position:
            console.print()
        console.print(part)


def _parts(section: Section, console: Console) -> Iterator[RenderableType]:
    for block in walk([section]):
        match block:
            case Section() if not block.folded:
                yield _wrapped(_text(block.title, "bold underline" if block is section else "bold"), console)
            case Paragraph():
                lead: list[Text | str] = [_text(block.lead, "bold"), " "] if block.lead else []
                text = Text.assemble(*lead, _text(block.text), style="dim" if block.aside else "")
                yield _wrapped(text, console)
            case Bullets():
                yield _bullets(block)
            case Quotation():
                yield _quotation(block)
            case Grid():
                if block.caption:
                    yield _wrapped(_text(block.caption, "italic"), console)
                yield _grid(block)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def _wrapped(text: Text, console: Console) -> Text:
    lines = text.wrap(console, min(console.width, _PROSE_WIDTH))
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _bullets(bullets: Bullets) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(max_width=_PROSE_WIDTH - 4, overflow="fold")
    for item in bullets.items:
        table.add_row("•", _text(item))
    return table


def _quotation(quotation: Quotation) -> Table:
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(max_width=_PROSE_WIDTH - 4, overflow="fold")
    table.add_row(Text.assemble(_text(f"“{quotation.text}”", "italic"), _text(f" ({quotation.source})")))
    return table


def _grid(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading, numeric in zip(grid.header, grid.numeric_columns(), strict=True):
        table.add_column(_text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_text, row))
    return table
