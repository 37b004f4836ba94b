"""What was read from each paper, and its records, cached by the file's content, the code and its settings."""

import fnmatch
import hashlib
import os
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

import sigaudit.corpus
import sigaudit.extract
from sigaudit.corpus.files import cache_folder, write_atomically
from sigaudit.corpus.input_formats import format_of
from sigaudit.extract.settings import ExtractSettings
from sigaudit.run.jobs import Job

_LIBRARIES = ("pypdfium2", "pdfplumber", "pdfminer.six", "pylatexenc", "chardet")
# Reading a file imports none of these, as import-linter checks. So a new model reads no file again.
_FOR_MEANING = frozenset(("interpreters", "derived", "registry"))


def extractor_version(*, reading_only: bool = False) -> str:
    """A hash of the extractor's files and libraries, so nobody need remember to raise it."""
    digest = hashlib.sha256(_library_versions().encode())
    left_out = {"__pycache__", *(_FOR_MEANING if reading_only else ())}
    for package in (sigaudit.extract, sigaudit.corpus):
        for folder, inner, names in os.walk(package.__path__[0]):
            inner[:] = sorted(set(inner) - left_out)
            for name in sorted(fnmatch.filter(names, "[!.]*.*")):
                digest.update(name.encode() + b"\0" + Path(folder, name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def _library_versions() -> str:
    return " ".join(map(version, _LIBRARIES))


class RecordCache:
    """Readings and packed records on disk. An entry that is damaged, or cannot be written, is a miss."""

    def __init__(self, settings: ExtractSettings, code: str) -> None:
        self._readings = _folder(extractor_version(reading_only=True), replace(settings, catalogue=""))
        self._records = _folder(code, settings)

    def reading(self, job: Job) -> bytes | None:
        return _get(self._reading_path(job))

    def records(self, job: Job) -> bytes | None:
        return _get(self._records_path(job))

    def put(self, job: Job, packed: bytes, reading: bytes | None) -> None:
        with suppress(OSError):
            if reading:
                write_atomically(self._reading_path(job), reading)
            write_atomically(self._records_path(job), packed)

    def _reading_path(self, job: Job) -> Path:
        return self._readings / job.sha256[:2] / f"{job.sha256}-{format_of(job.path)}-reading"

    def _records_path(self, job: Job) -> Path:
        answers = hashlib.sha256(msgspec.json.encode(job.answers)).hexdigest()[:16]
        return self._records / job.sha256[:2] / f"{job.sha256}-{format_of(job.path)}-{answers}"


def _folder(code: str, settings: ExtractSettings) -> Path:
    return cache_folder() / "records" / f"{code}-{hashlib.sha256(repr(settings).encode()).hexdigest()[:8]}"


def _get(path: Path) -> bytes | None:
    with suppress(OSError, zlib.error):
        content = path.read_bytes()
        zlib.decompress(content)
        return content
    return None
