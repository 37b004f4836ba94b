"""Which format a paper's file is in."""

import re
from pathlib import PurePath

from sigaudit.corpus.terms import InputFormat

# The first suffix of each is the one that a copy in the cache gets.
SUFFIXES = {
    InputFormat.JATS: (".xml", ".nxml"),
    InputFormat.LATEX: (".tex", ".ltx", ".tar.gz", ".tgz", ".tar", ".tex.gz"),
    InputFormat.PDF: (".pdf",),
    InputFormat.TEXT: (".txt",),
}
XML_OPENING = 8192  # bytes that say what an XML file is


def is_article(opening: bytes) -> bool:
    """Whether the first bytes of an XML file are those of a JATS article."""
    return re.search(rb"<(?:!DOCTYPE )?(?:\w+:)?article[\s>]", opening.replace(b"\0", b"")) is not None


def stem_of(name: PurePath) -> str:
    """A file's name without its suffix, which may be a double one."""
    return re.sub(r"(?i)\.(?:tar|tex)$", "", name.stem) if name.suffix.lower() == ".gz" else name.stem


def format_of(name: PurePath) -> InputFormat:
    """Tell a file's format by its suffix. A file with an unknown one is tried as a PDF."""
    lower = name.name.lower()
    return next((kind for kind, suffixes in SUFFIXES.items() if lower.endswith(suffixes)), InputFormat.PDF)
