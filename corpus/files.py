"""The user's cache folder: downloads, unpacked archives, each paper's records and its second readings."""

import hashlib
import os
import secrets
from pathlib import Path

from platformdirs import user_cache_path

from sigaudit.corpus.errors import SigauditError


def cache_folder() -> Path:
    """Everything in it can be made again, so it is safe to delete."""
    chosen = os.environ.get("SIGAUDIT_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("sigaudit", appauthor=False)


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the whole new one, however the writer ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def keep(path: Path, content: bytes) -> None:
    """Write a file into the cache that the run cannot go on without."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise SigauditError(
            f"The cache at {cache_folder()} cannot be written: {error.strerror}. Free some space, or set "
            "SIGAUDIT_CACHE to another folder, and run the same command again."
        ) from error


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
