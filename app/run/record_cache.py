"""Each paper's records, cached by the file's content, the extractor and its settings."""

import hashlib
import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import sigaudit.corpus
import sigaudit.extract
from sigaudit.corpus.files import cache_folder, write_atomically
from sigaudit.corpus.sources.fetch import is_text
from sigaudit.extract.settings import ExtractSettings
from sigaudit.run.jobs import Job

_LIBRARIES = ("pypdfium2", "pdfplumber", "pdfminer.six")


def extractor_version() -> str:
    """A hash of the extractor's code, data and PDF libraries, so nobody need remember to raise it."""
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for package in (sigaudit.extract, sigaudit.corpus):
        digest.update(hash_tree(Path(package.__path__[0])))
    return digest.hexdigest()[:16]


def hash_tree(root: Path) -> bytes:
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in root.rglob("[!.]*") if path.is_file()):
        if "__pycache__" not in name:
            digest.update(name.encode() + b"\0" + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()


class ResultCache:
    """Only ever a saving: an entry that is damaged, or cannot be written, is a miss."""

    def __init__(self, settings: ExtractSettings) -> None:
        chosen = hashlib.sha256(repr(settings).encode()).hexdigest()[:8]
        self._folder = cache_folder() / "records" / f"{extractor_version()}-{chosen}"

    def get(self, job: Job) -> bytes | None:
        with suppress(OSError, zlib.error):
            packed = self._path(job).read_bytes()
            zlib.decompress(packed)
            return packed
        return None

    def put(self, job: Job, packed: bytes) -> None:
        with suppress(OSError):
            write_atomically(self._path(job), packed)

    def _path(self, job: Job) -> Path:
        return self._folder / job.sha256[:2] / (job.sha256 + ("-text" if is_text(job.path) else ""))
