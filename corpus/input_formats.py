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
SIDE_DOCUMENT = re.compile(r"(?i)supp|append|respon|rebut|cover|letter|slides|poster|template|sample")
_OPENS_DOCUMENT = re.compile(r"(?m)^[^%\n]*\\begin\s*\{document\}")
_IS_PART = re.compile(
    r"(?m)^[^%\n]*\\documentclass\s*(?:\[[^\]]*\])?\s*\{(?:subfiles|standalone|[^{}]*\.tex)\}"
)


def opens_document(source: str) -> bool:
    """Whether a LaTeX file is a whole document, and not a part of another."""
    return bool(_OPENS_DOCUMENT.search(source)) and not _IS_PART.search(source)


def is_article(opening: bytes) -> bool:
    """Whether the first bytes of an XML file are those of a JATS article."""
    return re.search(rb"<(?:!DOCTYPE )?(?:\w+:)?article[\s>]", opening.replace(b"\0", b"")) is not None


def stem_of(name: PurePath) -> str:
    """A file's name without its suffix, which may be a double one."""
    return re.sub(r"(?i)\.(?:tar|tex)$", "", name.stem) if name.suffix.lower() == ".gz" else name.stem


def format_of(name: PurePath) -> InputFormat:
    """By the suffix. A file with any other is tried as a PDF, and judged by its bytes."""
    lower = name.name.lower()
    return next((kind for kind, suffixes in SUFFIXES.items() if lower.endswith(suffixes)), InputFormat.PDF)
