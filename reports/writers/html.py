"""One offline file. Every string is escaped, and the page's policy runs no script but its own."""

import base64
import hashlib
from collections.abc import Iterator
from pathlib import Path

import jinja2
from markupsafe import Markup

from sigaudit.analysis.table_views import TableView
from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Directory, Grid, Report, walk
from sigaudit.reports.writers import markup
from sigaudit.reports.writers.addresses import Addresses, slug
from sigaudit.reports.writers.layout import ASSETS, crop_inches, crop_pixels, template

_SHORT_CELL = 24  # characters that are kept on one line
_NARROW_CELL = 10  # the same, on a phone


def to_html(report: Report, figures: Path) -> bytes:
    """The page for a report, whose charts `save_charts` has written to `figures`."""
    listed = [block for block in walk(report.sections) if isinstance(block, Directory)]
    addresses = Addresses(listed[0].entries if listed else (), [section.title for section in report.sections])
    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "slug": slug,
        "rest": addresses.rest,
        "paragraph_body": markup.paragraph_body,
        "grid_row": markup.grid_row,
        "table_body": markup.table_body,
        "chart_uri": lambda chart: _data_uri("image/svg+xml", (figures / f"{chart.name}.svg").read_bytes()),
        "narrow_uri": lambda chart: _data_uri("image/svg+xml", chart.narrow_svg),
        "crop_uri": lambda crop: _data_uri("image/png", crop.png),
        "crop_pixels": crop_pixels,
        "crop_inches": crop_inches,
        "letters_across": _letters_across,
        "column_classes": _column_classes,
    }
    script = template("report.js")
    page = environment.from_string(template("report.html.j2")).render(
        report=report.labelled(),
        addresses=addresses,
        style=Markup("".join(_font_faces()) + template("report.css")),
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
    return page.encode()


def _font_faces() -> Iterator[str]:
    """CSS that embeds the fonts (Fontsource's Latin subsets), so that the page looks the same offline."""
    yield "/* Source Serif 4 and Source Sans 3, by Adobe, under the SIL Open Font License 1.1. */\n"
    for font in sorted(ASSETS.glob("fonts/*.woff2")):
        family, _, face = font.stem.partition("-latin-")
        weight, style = face.split("-")
        yield f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-style: {style}; '
        yield f"src: url({_data_uri('font/woff2', font.read_bytes())}); }}\n"


def _data_uri(media_type: str, content: bytes) -> Markup:
    return Markup(f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def _letters_across(view: TableView) -> int:
    """The characters across a paper's table whose columns are all as wide as its longest number."""
    longest = max((len(word) for row in view.rows for cell in row[1:] for word in cell.split()), default=1)
    return (len(view.header) - 1) * (longest + 1)


def _column_classes(grid: Grid) -> list[str]:
    longest = [max((len(row[at]) for row in grid.rows), default=0) for at in range(len(grid.header))]
    return [
        " ".join(["n"] * numeric + ["long"] * (length > _SHORT_CELL) + ["wide"] * (length > _NARROW_CELL))
        for numeric, length in zip(grid.numeric_columns(), longest, strict=True)
    ]
