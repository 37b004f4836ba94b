"""PDF, typeset by Typst. The report reaches the template as JSON, so no string is ever read as markup."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Block, Bullets, Chart, Crop, Grid, Paragraph, Quotation, Report, Section
from sigaudit.reports.writers.layout import column_shares, crop_inches
from sigaudit.reports.writers.templates import template


def to_pdf(report: Report, figures: Path) -> bytes:
    """`figures` holds the charts, as `save_charts` wrote them."""
    report = report.for_print().labelled()
    content = {
        "title": _text(report.title),
        "subtitle": _text(report.subtitle),
        "sections": [_describe(section) for section in report.sections],
    }
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        root = Path(scratch)
        for chart in report.whole().charts():
            (root / f"{chart.name}.svg").write_bytes((figures / f"{chart.name}.svg").read_bytes())
        for crop in report.crops():
            (root / f"{crop.name}.png").write_bytes(crop.png)
        (root / "report.json").write_text(json.dumps(content), encoding="utf-8")
        (root / "report.typ").write_text(template("report.typ"), encoding="utf-8")
        pdf: bytes = typst.compile(str(root / "report.typ"), root=scratch)
    return pdf


def _text(text: str) -> str:
    return " ".join(printable(text).split())


def _describe(block: Block) -> dict[str, object]:
    fields: dict[str, object] = {}
    match block:
        case Section():
            fields = {"title": _text(block.title), "blocks": [_describe(part) for part in block.blocks]}
        case Paragraph():
            fields = {"lead": _text(block.lead), "text": _text(block.text), "aside": block.aside}
        case Bullets():
            fields = {"items": [_text(item) for item in block.items]}
        case Grid():
            fields = {
                "rows": [[_text(cell) for cell in row] for row in (block.header, *block.rows)],
                "numeric": block.numeric_columns(),
                "shares": column_shares(block),
            }
        case Chart():
            fields = {"file": f"{block.name}.svg", "alt": _text(block.alt)}
        case Quotation():
            fields = {"text": _text(block.text), "source": _text(block.source)}
        case Crop():
            fields = {"file": f"{block.name}.png", "alt": _text(block.alt), "inches": crop_inches(block)}
    if isinstance(block, Grid | Chart):
        fields |= {"label": block.label, "caption": _text(block.caption)}
    return {"kind": type(block).__name__, **fields}
