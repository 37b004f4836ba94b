"""Second readings, kept by the file's hash and by what was asked of it."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from sigaudit.corpus.files import cache_folder, write_atomically
from sigaudit.evidence.second_reading import Reading, Request
from sigaudit.run.record_cache import extractor_version


def recall(paper_hash: str, request: Request) -> Reading | None:
    try:
        stored = json.loads(_path(paper_hash, request).read_bytes())
        return Reading(stored["agrees"], tuple((page, b64decode(png)) for page, png in stored["crops"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


def remember(paper_hash: str, request: Request, reading: Reading) -> None:
    crops = [(page, b64encode(png).decode()) for page, png in reading.crops]
    with suppress(OSError):  # a full or read-only cache only costs time
        content = json.dumps({"agrees": reading.agrees, "crops": crops})
        write_atomically(_path(paper_hash, request), content.encode())


def _path(paper_hash: str, request: Request) -> Path:
    key = sha256(json.dumps([extractor_version(), paper_hash, request]).encode()).hexdigest()
    return cache_folder() / "evidence" / key[:2] / f"{key}.json"
