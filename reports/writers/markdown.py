"""CommonMark with pipe tables, as GitHub and Pandoc read it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Block, Bullets, Chart, Crop, Grid, Paragraph, Quotation, Report, Section

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_INLINE = re.compile(r"[\\`*_{}\[\]|~$#^@]")
_LINE_START = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=:]))")


def to_markdown(report: Report, figures: Path) -> bytes:
    """A report as Markdown. Its charts and crops are linked from `figures`, a folder beside the file."""
    report = report.for_print().labelled()
    parts = [f"# {_escape(report.title)}", _line(report.subtitle)]
    for number, section in enumerate(report.sections, start=1):
        parts += [f"## {number} {_escape(section.title)}", *_blocks(section.blocks, 3, figures.name)]
    return ("\n\n".join(parts) + "\n").encode()


def _escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", " ".join(printable(text).split())).translate(_ENTITIES)


def _line(text: str) -> str:
    """Text that starts a line, where "1." or "-" would open a list."""
    return _LINE_START.sub(r"\g<0>\\", _escape(text))


def _led(lead: str, text: str) -> str:
    return f"**{_escape(lead)}** {_escape(text)}" if lead else _line(text)


def _caption(block: Chart | Grid) -> str:
    return _led(block.label and f"{block.label}.", block.caption)


def _blocks(blocks: Iterable[Block], level: int, folder: str) -> Iterator[str]:
    for block in blocks:
        match block:
            case Section():
                yield f"{'#' * level} {_escape(block.title)}"
                yield from _blocks(block.blocks, level + 1, folder)
            case Paragraph():
                yield _led(block.lead, block.text)
            case Bullets():
                yield "\n".join(f"- {_line(item)}" for item in block.items)
            case Grid():
                yield f"{_caption(block)}\n\n{_grid(block)}".lstrip()
            case Chart():
                yield f"![{_escape(block.alt)}]({folder}/{block.name}.svg)\n\n{_caption(block)}"
            case Quotation():
                yield f"> “{_escape(block.text)}” ({_escape(block.source)})"
            case Crop():
                yield f"![{_escape(block.alt)}]({folder}/{block.name}.png)"


def _grid(grid: Grid) -> str:
    header, *rows = ([_escape(cell) for cell in row] for row in (grid.header, *grid.rows))
    rule = ["---:" if numeric else ":---" for numeric in grid.numeric_columns()]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
