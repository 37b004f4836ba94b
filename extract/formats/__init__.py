"""A file of any input format, read into a Document."""

from dataclasses import replace
from pathlib import Path

from sigaudit.corpus.input_formats import format_of
from sigaudit.corpus.terms import InputFormat
from sigaudit.extract.brackets import with_brackets_read
from sigaudit.extract.document import Document
from sigaudit.extract.settings import ExtractSettings

_DEFAULTS = ExtractSettings()


def read_document(path: Path, settings: ExtractSettings = _DEFAULTS) -> Document:
    """Raises UnreadablePaper, with the status to record. Only the format's own libraries are imported."""
    document = _read(path, settings)
    return replace(document, tables=tuple(map(with_brackets_read, document.tables)))


def _read(path: Path, settings: ExtractSettings) -> Document:
    if format_of(path) == InputFormat.LATEX:
        from sigaudit.extract.formats.latex.document import read_latex

        return read_latex(path)
    if format_of(path) == InputFormat.JATS:
        from sigaudit.extract.formats.jats.document import read_jats

        return read_jats(path)
    from sigaudit.extract.formats.pdf.document import read_pdf

    return read_pdf(path, settings)
