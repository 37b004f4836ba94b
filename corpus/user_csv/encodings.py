"""Which encoding a user's text file has."""

import codecs
import re
from pathlib import Path

from sigaudit.corpus.errors import InputError

_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
    b"\x1f\x8b": "compressed",
}
# Western text has an accent here and there. Other scripts, and UTF-8, give runs or letter-symbol pairs.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|[\x81\x8d\x8f\x90\x9d]")
_CURE = 'Save it as "CSV UTF-8".'
_PAPER_CURE = "Give a CSV file, or read papers first with `sigaudit extract PAPERS --out DIR`."
_BLOCK_BYTES = 1 << 20


def detect_encoding(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(4096)
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            cure = _PAPER_CURE if signature == b"%PDF" else _CURE
            raise InputError(f"{path} is {kind}, not a CSV file. {cure}")
    declared = next((name for marks, name in _BYTE_ORDER_MARKS if start.startswith(marks)), None)
    declared = declared or _unmarked_utf16(start)
    if _decodes(path, declared or "utf-8"):
        return declared or "utf-8"
    if declared:
        raise InputError(f"{path} starts as {declared} text, but is damaged or mixes encodings. {_CURE}")
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if _NOT_WESTERN.search(line):
                raise InputError(f"{path}, line {number}: the encoding is not UTF-8 or Windows-1252. {_CURE}")
    return "cp1252"


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) <= len(start) / 4 or min(even, odd) > len(start) / 20:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decodes(path: Path, encoding: str) -> bool:
    try:
        with path.open(encoding=encoding) as file:
            while file.read(_BLOCK_BYTES):
                pass
    except UnicodeError:
        return False
    return True
