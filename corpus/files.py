"""Files on the user's disk: the cache, writes that cannot be seen half done, and keeping edited files."""

import hashlib
import json
import os
import secrets
from hashlib import sha256
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path

from sigaudit.corpus.errors import SigauditError

_LEDGER = ".sigaudit-written.json"  # the hash of each file as we last wrote it
_FIGURE_KINDS = (".svg", ".pdf", ".csv")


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


def install(draft: Path, folder: Path) -> list[Path]:
    """Copy every file of `draft`. Returns the user's files that had to make way, under their new names."""
    ledger = _read_ledger(folder)
    files = {path.relative_to(draft).as_posix(): path for path in sorted(draft.rglob("*")) if path.is_file()}
    moved = []
    for name, source in files.items():
        target, content = folder / name, source.read_bytes()
        digest = sha256(content).hexdigest()
        if target.is_file() and _hash(target) not in (digest, ledger.get(name)):
            moved.append(_move_aside(target))
        write_atomically(target, content)
        ledger[name] = digest
    # A figure that the data no longer supports must not lie beside the new ones.
    for figures in (path.name for path in draft.iterdir() if path.is_dir()):
        for path in (folder / figures).glob("*"):
            name = f"{figures}/{path.name}"
            is_stale = name in ledger and name not in files and path.suffix in _FIGURE_KINDS
            if is_stale and _hash(path) == ledger.pop(name):
                path.unlink()
    write_atomically(folder / _LEDGER, json.dumps(ledger, indent=0, sort_keys=True).encode())
    return moved


def _read_ledger(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _LEDGER).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _move_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.yours{number if number > 1 else ''}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
