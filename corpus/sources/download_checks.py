"""Whether a reply is a whole paper. It is judged by its bytes, since hosts label files carelessly."""

import re
import zlib

from sigaudit.corpus.errors import TransientError, UnreadablePaper
from sigaudit.corpus.input_formats import XML_OPENING, is_article
from sigaudit.corpus.sources.entries import MEGABYTE
from sigaudit.corpus.terms import InputFormat, PaperStatus

# What a file may turn out to be, by the format that was asked for. arXiv sends the PDF if it has no source.
KEPT_AS = {InputFormat.PDF: (".pdf",), InputFormat.JATS: (".xml",), InputFormat.LATEX: (".tar.gz", ".pdf")}

_NAMES = {InputFormat.PDF: "a PDF", InputFormat.JATS: "a JATS article", InputFormat.LATEX: "LaTeX source"}
_ENDING = 4096  # bytes
_MOST_UNPACKED = 2000 * MEGABYTE
_ARTICLE_END = re.compile(rb"</(\w+:)?article\s*>")
_PASSING_ERROR = re.compile(rb"errCode\W+5\d\d")  # Europe PMC sends it with HTTP 200


def suffix_of(content: bytes, wanted: InputFormat, crc32: str | None = None) -> str:
    """The suffix to keep it under. Raises TransientError if it is cut off, UnreadablePaper if it is wrong."""
    if not content:
        raise TransientError("the reply was empty")
    if wanted == InputFormat.LATEX and _is_source(content):
        return ".tar.gz"
    if wanted == InputFormat.JATS and is_article(content[:XML_OPENING]) and not _is_web_page(content):
        return _if_whole(bool(_ARTICLE_END.search(content[-_ENDING:].replace(b"\0", b""))), ".xml")
    if wanted != InputFormat.JATS and b"%PDF-" in content[:1024]:
        return _if_whole(b"%%EOF" in content[-_ENDING:] or checksum(content) == crc32, ".pdf")
    if _PASSING_ERROR.search(content[:1024]):
        raise TransientError("the server reported a passing fault")
    what = "a web page" if content.lstrip().startswith(b"<") else "something else"
    raise UnreadablePaper(
        PaperStatus.NOT_PDF,
        f"The server sent {what} in place of {_NAMES[wanted]}. Give its own address, or save it yourself.",
    )


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _if_whole(is_whole: bool, suffix: str) -> str:
    if not is_whole:
        raise TransientError("the file was cut off")
    return suffix


def _is_web_page(content: bytes) -> bool:
    return b"<html" in content[:1024].lower()


def _is_source(content: bytes) -> bool:
    """A tar archive or one LaTeX document, either of which may be gzipped."""
    opening = _gunzipped_opening(content) if content.startswith(b"\x1f\x8b") else content[:MEGABYTE]
    is_document = re.search(rb"\\document(class|style)|\\begin\s*\{document\}", opening) is not None
    return opening[257:262] == b"ustar" or (is_document and not _is_web_page(opening))


def _gunzipped_opening(content: bytes) -> bytes:
    """Unpack the first megabyte, and check that the rest ends. A huge archive is left to the reader."""
    stream = zlib.decompressobj(wbits=31)
    try:
        opening = piece = stream.decompress(content, MEGABYTE)
        for _ in range(_MOST_UNPACKED // (10 * MEGABYTE)):
            if stream.eof or not piece:
                break
            piece = stream.decompress(stream.unconsumed_tail, 10 * MEGABYTE)
    except zlib.error as error:
        raise TransientError("the archive is damaged") from error
    if not (stream.eof or piece):
        raise TransientError("the file was cut off")
    return opening
