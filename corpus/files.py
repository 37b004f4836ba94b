"""Files on the user's disk: the cache, writes that cannot be seen half done, and keeping edited files."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path

from sigaudit.corpus.errors import SigauditError

LEDGER = ".sigaudit-written.json"  # the hash of each file as we last wrote it


def cache_folder() -> Path:
    """Where the cache is. Everything in it can be made again."""
    chosen = os.environ.get("SIGAUDIT_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("sigaudit", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file for writing. Readers see the old one or the whole new one, however the writer ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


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


def has_hash(path: Path, *hashes: str | None) -> bool:
    """Whether the file is there, and has one of these hashes."""
    with suppress(OSError):
        return path.is_file() and file_sha256(path) in hashes
    return False


def set_aside(path: Path, *our_hashes: str | None) -> list[Path]:
    """Free a name for our file. One there that is not ours becomes NAME.yours, and that path is returned."""
    if not os.path.lexists(path) or has_hash(path, *our_hashes):
        return []
    names = (path.with_stem(f"{path.stem}.yours{number if number > 1 else ''}") for number in count(1))
    return [path.rename(next(name for name in names if not os.path.lexists(name)))]


def hashes_in_ledger(content: bytes) -> dict[str, str]:
    """Read a LEDGER: each file's hash, by its path from the ledger's folder. A damaged one lists nothing."""
    with suppress(ValueError, TypeError):
        return dict(json.loads(content))
    return {}


def install(draft: Path, folder: Path) -> list[Path]:
    """Copy every file of `draft`. Returns the user's files that had to make way, under their new names."""
    ledger: dict[str, str] = {}
    with suppress(OSError):
        ledger = hashes_in_ledger((folder / LEDGER).read_bytes())
    files = {path.relative_to(draft).as_posix(): path for path in sorted(draft.rglob("*")) if path.is_file()}
    moved = []
    for name, source in files.items():
        digest = file_sha256(source)
        moved += set_aside(folder / name, digest, ledger.get(name))
        write_atomically(folder / name, source.read_bytes())
        ledger[name] = digest
    # A figure that the data no longer supports must not lie beside the new ones.
    for figures in (path.name for path in draft.iterdir() if path.is_dir()):
        for path in (folder / figures).glob("*"):
            name = f"{figures}/{path.name}"
            if name in ledger and name not in files and has_hash(path, ledger.pop(name)):
                path.unlink()
    write_atomically(folder / LEDGER, json.dumps(ledger, indent=0, sort_keys=True).encode())
    return moved
