"""Why a file cannot be read, in one line with its cure."""

from pathlib import Path

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.terms import PaperStatus


def is_pdf(path: Path) -> bool:
    """False for a plain-text paper; anything else that is not a PDF is refused."""
    with path.open("rb") as file:
        start = file.read(1024)
    if not start:
        raise UnreadablePaper(PaperStatus.EMPTY, "The file is empty. Download it again.")
    if b"%PDF-" in start:
        return True
    if path.suffix.lower() == ".txt":
        return False
    if b"<html" in start.lower() or b"<!doctype" in start.lower():
        raise UnreadablePaper(
            PaperStatus.NOT_PDF, "The file is a web page, not a PDF. Download the paper itself."
        )
    raise UnreadablePaper(PaperStatus.NOT_PDF, "The file is not a PDF. Export the paper as PDF or as .txt.")


def check_length(pages: int, max_pages: int) -> None:
    if pages > max_pages:
        reason = f"It has {pages:,} pages and the limit is {max_pages:,}. Split it, or raise --max-pages."
        raise UnreadablePaper(PaperStatus.TOO_LARGE, reason)


def encrypted() -> UnreadablePaper:
    return UnreadablePaper(PaperStatus.ENCRYPTED, "The PDF needs a password. Save a copy without one.")


def damaged(path: Path) -> UnreadablePaper:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 2048, 0))
        fault = "damaged" if b"%%EOF" in file.read() else "cut off before its end"
    return UnreadablePaper(PaperStatus.DAMAGED, f"The PDF is {fault}. Download it again.")


def no_text(scanned: bool) -> UnreadablePaper:
    if scanned:
        return UnreadablePaper(
            PaperStatus.NO_TEXT_LAYER, "The pages are images with no text layer. Run OCR on them first."
        )
    return UnreadablePaper(PaperStatus.EMPTY, "The pages hold no text. Check that this is the right file.")


def garbled() -> UnreadablePaper:
    reason = (
        "Its fonts do not say which letters they draw, so it has no usable text layer. Run OCR on it first."
    )
    return UnreadablePaper(PaperStatus.NO_TEXT_LAYER, reason)
