"""`sigaudit.read_tables`."""

from os import PathLike
from pathlib import Path

from sigaudit.corpus.errors import InputError, UnreadablePaper
from sigaudit.corpus.files import write_atomically
from sigaudit.corpus.user_csv import write_csv
from sigaudit.extract.document import Table
from sigaudit.extract.formats import read_document
from sigaudit.extract.settings import Reader
from sigaudit.reports.sections.tables import PrintedTable, printed_tables
from sigaudit.run.options import RunOptions


def read_tables(
    paper: str | PathLike[str],
    *,
    reader: Reader = "pdfium",
    out: str | PathLike[str] | None = None,
    overlay: bool = False,
) -> list[PrintedTable]:
    """Read the captioned tables of one paper, as text.

    Args:
        paper: A PDF or .txt file.
        reader: The PDF library: pdfium, or pdfplumber, which is much slower.
        out: A folder in which to save each table, as table-N.csv.
        overlay: Also save each page that holds a table, as page-N.png, with what was found drawn on it.

    >>> import sigaudit
    >>> [table.number for table in sigaudit.read_tables("sigaudit-demo/papers/anchor.pdf")]
    ['1']
    """
    path, folder = Path(paper).expanduser(), None if out is None else Path(out).expanduser()
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give the path of one PDF.")
    settings = RunOptions(reader=reader).settings()
    if overlay and out is None:
        raise InputError("The overlay needs a folder to go to. Give `out`.")
    try:
        tables = read_document(path, settings).tables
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
            write_csv(table.cells, folder / f"table-{table.number}{part}.csv")


def _save_overlays(path: Path, tables: tuple[Table, ...], folder: Path) -> None:
    from sigaudit.extract.formats.pdf.crops import overlay

    pages = {cell.location.page or 0 for table in tables for row in table.rows for cell in row.cells}
    for page in sorted(pages | {table.location.page or 0 for table in tables}):
        write_atomically(folder / f"page-{page}.png", overlay(path, page, tables))
