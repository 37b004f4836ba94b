"""A report's files."""

from collections.abc import Sequence
from pathlib import Path

from sigaudit.reports.blocks import Report, Section
from sigaudit.reports.figures.files import save_charts
from sigaudit.reports.writers.html import to_html
from sigaudit.reports.writers.latex import to_latex
from sigaudit.reports.writers.layout import save_crops
from sigaudit.reports.writers.markdown import to_markdown
from sigaudit.reports.writers.pdf import to_pdf

_WRITERS = {"html": to_html, "pdf": to_pdf, "md": to_markdown, "tex": to_latex}
FORMATS = tuple(_WRITERS)
_LINK_THEIR_CROPS = {"md", "tex"}


def publish(
    report: Report, folder: Path, formats: Sequence[str], *, suffix: str = "", list_papers: bool = False
) -> list[str]:
    """Write figures<suffix>/, and report<suffix>.<format> for each format. Returns the reports' names."""
    figures = folder / f"figures{suffix}"
    figures.mkdir()
    report = report.with_charts(
        save_charts(Section("", report.sections), figures, for_screens="html" in formats)
    )
    if _LINK_THEIR_CROPS & set(formats):
        save_crops(report, figures)
    names = [f"report{suffix}.{kind}" for kind in formats]
    for kind, name in zip(formats, names, strict=True):
        shown = report.without_directory() if kind == "pdf" and not list_papers else report
        (folder / name).write_bytes(_WRITERS[kind](shown, figures))
    return names
