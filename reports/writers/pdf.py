"""PDF, typeset by Typst. The report reaches the template as JSON, so no string is ever read as markup."""

import json
import shutil
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import Crop, Grid, Report
from sigaudit.reports.writers.layout import column_shares, crop_inches, save_crops, template


def to_pdf(report: Report, figures: Path) -> bytes:
    """Typeset a report, whose charts `save_charts` has written to `figures`."""
    import typst  # slow to import, and only this format needs it

    report = report.for_print().labelled()
    with TemporaryDirectory(prefix="sigaudit-") as scratch:
        root = Path(shutil.copytree(figures, scratch, dirs_exist_ok=True))
        save_crops(report, root)
        (root / "report.json").write_text(json.dumps(_plain(report)), encoding="utf-8")
        (root / "report.typ").write_text(template("report.typ"), encoding="utf-8")
        pdf: bytes = typst.compile(str(root / "report.typ"), root=scratch)
    return pdf


def _plain(value: Any) -> Any:
    """A report, or any part of one, as what JSON can hold, with the sizes that its layout needs."""
    if isinstance(value, str):
        return " ".join(printable(value).split())
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if not is_dataclass(value):
        return value is True  # flags stay; pictures and their data are in files
    parts = {
        part.name: _plain(getattr(value, part.name))
        for part in fields(value)
        if part.name not in ("links", "spots")
    }
    if isinstance(value, Grid):
        parts |= {"numeric": value.numeric_columns(), "shares": column_shares(value)}
    if isinstance(value, Crop):
        parts["inches"] = crop_inches(value)
    return {"kind": type(value).__name__, **parts}
