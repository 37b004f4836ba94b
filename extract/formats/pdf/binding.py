"""Several PDFs as one, so that a supplement's pages follow its paper's."""

import os
from collections.abc import Sequence
from pathlib import Path

import pypdfium2

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.terms import PaperStatus


def bind(paths: Sequence[Path], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with pypdfium2.PdfDocument.new() as whole:
            for path in paths:
                with pypdfium2.PdfDocument(path) as part:
                    whole.import_pages(part)
            whole.save(partial)
        partial.replace(target)
    except pypdfium2.PdfiumError as error:
        raise UnreadablePaper(
            PaperStatus.DAMAGED, "One is damaged, needs a password or is no PDF."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
