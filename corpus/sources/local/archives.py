"""Papers in a zip. A member's name is only ever a label: nothing is written under it."""

import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from sigaudit.corpus.errors import InputError, UnreadablePaper
from sigaudit.corpus.sources.entries import MAX_LISTING_BYTES, MEGABYTE, Listing, PaperFile, check_size
from sigaudit.corpus.sources.local.folders import list_tree
from sigaudit.corpus.sources.local.metadata import EXPECTED
from sigaudit.corpus.terms import PaperStatus
from sigaudit.corpus.user_csv import UserTable
from sigaudit.corpus.user_csv.reader import table_in

MAX_MEMBERS = 100_000
MAX_ARCHIVE_BYTES = 50_000 * MEGABYTE
MAX_EXPANSION = 100
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_ENCRYPTED = 0x1


def open_archive(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except _ZIP_FAULTS as error:
        raise InputError(f"{path} cannot be opened as a zip ({error}). Download or make it again.") from error


def list_archive(path: Path) -> Listing:
    with open_archive(path) as archive:
        _check_expansion(path, archive.infolist())
        files = [member for member in archive.infolist() if member.filename and not member.is_dir()]
        members = {PurePosixPath(member.filename.replace("\\", "/")): member.filename for member in files}

        def read_metadata(name: PurePosixPath) -> UserTable:
            try:
                return table_in(read_member(archive, members[name], MAX_LISTING_BYTES), path / name, EXPECTED)
            except UnreadablePaper as error:
                raise InputError(f"{path / name}: {error}") from error

        def read(name: PurePosixPath) -> bytes:
            with suppress(UnreadablePaper):  # it is named as such later, when it is fetched
                return read_member(archive, members[name], MAX_LISTING_BYTES)
            return b""

        places = {name: PaperFile(path.absolute(), members[name]) for name in members}
        return list_tree(places, read, read_metadata)


def read_member(archive: ZipFile, name: str, max_bytes: int) -> bytes:
    member = archive.getinfo(name)
    check_size(member.file_size, max_bytes)
    if member.flag_bits & _ENCRYPTED:
        raise UnreadablePaper(
            PaperStatus.ENCRYPTED, "The zip needs a password. Unpack it and give the folder."
        )
    # Python unpacks the other methods without a bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadablePaper(
            PaperStatus.DAMAGED, "The zip uses an unusual compression. Unpack it and give the folder."
        )
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # a bound, in case the declared size is false
    except _ZIP_FAULTS as error:
        raise UnreadablePaper(
            PaperStatus.DAMAGED, f"The zip is damaged here ({error}). Get a fresh copy."
        ) from error


def _check_expansion(path: Path, members: list[ZipInfo]) -> None:
    cure = "If you trust it, unpack it and give the folder."
    if len(members) > MAX_MEMBERS:
        raise InputError(f"{path} has {len(members):,} members, and the limit is {MAX_MEMBERS:,}. {cure}")
    expanded = sum(member.file_size for member in members)
    # A small archive may expand as it likes: text compresses well.
    allowed = min(MAX_ARCHIVE_BYTES, max(100 * MEGABYTE, MAX_EXPANSION * path.stat().st_size))
    if expanded > allowed:
        raise InputError(
            f"{path} would expand to {expanded / MEGABYTE:,.0f} MB, and the limit for a zip of its size is "
            f"{allowed / MEGABYTE:,.0f} MB. {cure}"
        )
