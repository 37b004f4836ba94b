"""The invented papers as PDFs, with the same bytes on every run."""

import csv
from pathlib import Path

import typst

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.files import write_atomically

SOURCES = Path(__file__).parent / "papers"
METADATA = "metadata.csv"
VENUE = "Invented Workshop"


def typeset_demo(out: Path) -> Path:
    """Typeset the papers into OUT/papers, unless the demo would replace the user's own papers or audit."""
    folder = out / "papers"
    listing = folder / METADATA
    ours = listing.is_file() and VENUE.encode() in listing.read_bytes()
    if not ours and (any(folder.glob("[!.]*")) or (out / "dataset").exists()):
        raise InputError(f"{out} holds other papers or their audit. Give the demo a new folder with --out.")
    typeset_papers(folder)
    return folder


def typeset_papers(folder: Path) -> list[Path]:
    """Write the papers and their metadata.csv into `folder`, and return the PDFs' paths."""
    listing = (SOURCES / METADATA).read_text(encoding="utf-8")
    write_atomically(folder / METADATA, listing.encode())
    compiler = typst.Compiler(root=SOURCES.parent, ignore_system_fonts=True)
    paths = []
    for about in csv.DictReader(listing.splitlines()):
        pdf = compiler.compile((SOURCES / about["file"]).with_suffix(".typ"), format="pdf", sys_inputs=about)
        assert isinstance(pdf, bytes)
        paths.append(folder / about["file"])
        write_atomically(paths[-1], pdf)
    return paths
