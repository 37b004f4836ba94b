"""One offline file. Jinja escapes every string, and the page's policy runs no script but its own."""

import base64
import hashlib
import re
from pathlib import Path

import jinja2
from markupsafe import Markup

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Chart, Grid, Report
from sigaudit.reports.writers.fonts import font_faces
from sigaudit.reports.writers.layout import crop_inches, crop_pixels
from sigaudit.reports.writers.templates import template

_SHORT_CELL = 24  # characters that are kept on one line


def to_html(report: Report, figures: Path) -> bytes:
    """`figures` holds the charts, as `save_charts` wrote them."""

    def chart_uri(chart: Chart) -> str:
        return _data_uri("image/svg+xml", (figures / f"{chart.name}.svg").read_bytes())

    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "slug": lambda title: re.sub(r"\W+", "-", title.lower()).strip("-"),
        "chart_uri": chart_uri,
        "crop_uri": lambda crop: _data_uri("image/png", crop.png),
        "crop_pixels": crop_pixels,
        "crop_inches": crop_inches,
        "column_classes": _column_classes,
    }
    script = template("report.js")
    page = environment.from_string(template("report.html.j2")).render(
        report=report.labelled(),
        style=Markup(font_faces() + template("report.css")),
        script=Markup(script),
        script_hash=Markup(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
    return page.encode()


def _data_uri(media_type: str, content: bytes) -> Markup:
    return Markup(f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def _column_classes(grid: Grid) -> list[str]:
    longest = [max((len(row[at]) for row in grid.rows), default=0) for at in range(len(grid.header))]
    return [
        " ".join(["n"] * numeric + ["long"] * (length > _SHORT_CELL))
        for numeric, length in zip(grid.numeric_columns(), longest, strict=True)
    ]
