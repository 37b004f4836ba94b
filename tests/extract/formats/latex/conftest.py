import io
import tarfile

import pytest

from sigaudit.extract.formats import read_document


@pytest.fixture(scope="session")
def latex(tmp_path_factory):
    """Read a document with this body, or with `files` a project whose main.tex has it."""
    folder = tmp_path_factory.mktemp("latex")

    def read(body, preamble="", files=None, whole=False):
        source = (
            body
            if whole
            else f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
        )
        if files is None:
            (folder / "paper.tex").write_text(source, "utf-8")
            return read_document(folder / "paper.tex")
        with tarfile.open(folder / "paper.tar.gz", "w:gz") as archive:
            for name, text in {"main.tex": source, **files}.items():
                member = tarfile.TarInfo(name)
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
        return read_document(folder / "paper.tar.gz")

    return read
