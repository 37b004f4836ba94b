"""One paper's second reading. It runs in a worker, so it imports little."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sigaudit.corpus.location import Box


class View(NamedTuple):
    page: int
    highlights: tuple[Box, ...]
    table: Box | None


class Request(NamedTuple):
    """What one question needs."""

    numbers: tuple[tuple[int, Box, float], ...]  # page, box, value
    views: tuple[View, ...]


class Reading(NamedTuple):
    agrees: bool
    crops: tuple[tuple[int, bytes], ...]


def read_again(path: Path, requests: Sequence[Request]) -> list[Reading]:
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
