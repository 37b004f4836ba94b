"""Every error that the library raises on purpose. A message names the cause and the cure."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass


class SigauditError(Exception):
    """The root of the family: catch this to catch them all."""


class InputError(SigauditError):
    """An argument, or a file that the user supplied, cannot be used as it is."""


class DatasetError(SigauditError):
    """A stored dataset cannot be read or written."""


class DownloadError(SigauditError):
    """A listing or a paper could not be fetched."""


class UnreadablePaper(SigauditError):
    """One paper cannot be read. A run records the status and goes on."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class NotFound(DownloadError):
    """The server says that there is no such thing."""


class TransientError(DownloadError):
    """A failure that another try may cure."""
