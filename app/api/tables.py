"""`sigaudit.read_tables`."""

from os import PathLike
from pathlib import Path
from typing import get_args

from sigaudit.corpus.errors import InputError, UnreadablePaper
from sigaudit.corpus.files import write_atomically
from sigaudit.corpus.user_csv import write_sheet
from sigaudit.extract.document import Table
from sigaudit.extract.formats.pdf.document import read_document
from sigaudit.extract.settings import ExtractSettings, Reader
from sigaudit.reports.sections.tables import PrintedTable, printed_tables


def read_tables(
    paper: str | PathLike[str],
    *,
    reader: Reader = "pdfium",
    out: str | PathLike[str] | None = None,
    overlay: bool = False,
) -> list[PrintedTable]:
    """The captioned tables of one PDF or .txt file, as text.

    With `out`, each is saved there as table-N.csv; with `overlay` too, each page that holds one is
    saved as page-N.png, with what was found drawn on it.
    """
    path, folder = Path(paper).expanduser(), None if out is None else Path(out).expanduser()
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give the path of one PDF.")
    if reader not in get_args(Reader):
        raise InputError(f"There is no reader {reader!r}. Use pdfium or pdfplumber.")
    if overlay and out is None:
        raise InputError("The overlay needs a folder to go to. Give `out`.")
    try:
        tables = read_document(path, ExtractSettings(reader=reader)).tables
        printed = list(printed_tables(tables))
        if folder:
            _save_cells(printed, folder)
        if folder and overlay:
            _save_overlays(path, tables, folder)
    except UnreadablePaper as error:
        raise UnreadablePaper(error.status, f"{path}: {error.reason}") from error
    return printed


def _save_cells(tables: list[PrintedTable], folder: Path) -> None:
    for table in tables:
        if not table.unread:
            part = f"-part-{table.part}" if table.part > 1 else ""
            write_sheet(table.cells, folder / f"table-{table.number}{part}.csv")


def _save_overlays(path: Path, tables: tuple[Table, ...], folder: Path) -> None:
    from sigaudit.extract.formats.pdf.crops import overlay

    pages = {cell.page for table in tables for row in table.rows for cell in row.cells}
    for page in sorted(pages | {table.page for table in tables}):
        write_atomically(folder / f"page-{page}.png", overlay(path, page, tables))
