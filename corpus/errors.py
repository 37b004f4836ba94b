"""Every error that the library raises on purpose. A message names the cause and the cure."""

from sigaudit.corpus.terms import PaperStatus


class SigauditError(Exception):
    """The root of the family: catch this to catch them all.

    >>> import sigaudit
    >>> try:
    ...     sigaudit.analyse_pvalues("absent.csv")
    ... except sigaudit.SigauditError as error:
    ...     print(error)
    absent.csv does not exist. Check the path.
    """


class InputError(SigauditError):
    """An argument, or a file that the user supplied, cannot be used as it is."""


class DatasetError(SigauditError):
    """A stored dataset cannot be read or written."""


class DownloadError(SigauditError):
    """A listing or a paper could not be fetched."""


class UnreadablePaper(SigauditError):
    """One paper cannot be read. A run records the status and goes on."""

    def __init__(self, status: PaperStatus, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class NotFound(DownloadError):
    """The server says that there is no such thing."""


class Refused(DownloadError):
    """The server turned a request down. Its reply may say why."""

    def __init__(self, message: str, reply: bytes) -> None:
        super().__init__(message)
        self.reply = reply


class TransientError(DownloadError):
    """A failure that another try may cure."""
