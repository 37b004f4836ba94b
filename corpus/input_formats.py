"""Which format a paper's file is in."""

from pathlib import PurePath

from sigaudit.corpus.terms import InputFormat

# The first suffix of each is the one that a copy in the cache gets.
SUFFIXES = {
    InputFormat.JATS: (".xml", ".nxml"),
    InputFormat.LATEX: (".tex", ".ltx", ".tar.gz", ".tgz", ".tar", ".tex.gz"),
    InputFormat.PDF: (".pdf",),
    InputFormat.TEXT: (".txt",),
}


def format_of(name: PurePath) -> InputFormat:
    """By the suffix. A file with any other is tried as a PDF, and judged by its bytes."""
    lower = name.name.lower()
    return next((kind for kind, suffixes in SUFFIXES.items() if lower.endswith(suffixes)), InputFormat.PDF)
