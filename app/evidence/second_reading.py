"""One paper's second reading, and the cache of such readings. It runs in a worker, so it imports little."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sigaudit.corpus.files import cache_folder, write_atomically
from sigaudit.corpus.location import Box
from sigaudit.run.record_cache import extractor_version

_version = cache(extractor_version)


class View(NamedTuple):
    page: int
    highlights: tuple[Box, ...]
    table: Box | None


class CropRequest(NamedTuple):
    """What one question needs."""

    numbers: tuple[tuple[int, Box, float], ...]  # page, box, value
    views: tuple[View, ...]


class Reading(NamedTuple):
    agrees: bool
    crops: tuple[tuple[int, bytes], ...]


def read_again(path: Path, requests: Sequence[CropRequest]) -> list[Reading]:
    """Confirm each request's numbers, and crop its views."""
    # Only a worker needs pdfplumber.
    from sigaudit.extract.formats.pdf.confirm import Printed, confirm
    from sigaudit.extract.formats.pdf.crops import crop

    numbers = list(dict.fromkeys(number for request in requests for number in request.numbers))
    verdicts = confirm(path, [Printed(*number) for number in numbers]) if numbers else []
    agrees = dict(zip(numbers, verdicts, strict=True))
    return [
        Reading(
            all(agrees[number] for number in request.numbers),
            tuple((view.page, crop(path, *view)) for view in request.views),
        )
        for request in requests
    ]


def recall(paper_hash: str, request: CropRequest) -> Reading | None:
    """The reading that `remember` stored, if it is still there."""
    try:
        stored = json.loads(_path(paper_hash, request).read_bytes())
        return Reading(stored["agrees"], tuple((page, b64decode(png)) for page, png in stored["crops"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


def remember(paper_hash: str, request: CropRequest, reading: Reading) -> None:
    crops = [(page, b64encode(png).decode()) for page, png in reading.crops]
    with suppress(OSError):  # a full or read-only cache only costs time
        content = json.dumps({"agrees": reading.agrees, "crops": crops})
        write_atomically(_path(paper_hash, request), content.encode())


def _path(paper_hash: str, request: CropRequest) -> Path:
    key = sha256(json.dumps([_version(), paper_hash, request]).encode()).hexdigest()
    return cache_folder() / "evidence" / key[:2] / f"{key}.json"
