"""What sigaudit needs to know of a service that lists and serves papers."""

import os
from collections.abc import Callable
from typing import NamedTuple

from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Listing, Pace, PaperEntry


class Service(NamedTuple):
    prefix: str  # the acl of acl:P17-1
    address: str
    pages: str  # a pattern for an address copied from a browser, whose first group is the name it stands for
    list: Callable[[str, Downloads, int | None], Listing]  # a name's papers; it may stop at the limit
    paper: Callable[[str], PaperEntry | None] = lambda name: None  # where a name is enough, with no listing
    pace: Pace = Pace()

    @property
    def url(self) -> str:
        return base_url(self.prefix, self.address)


def base_url(name: str, usual: str) -> str:
    """The usual address, unless SIGAUDIT_<NAME>_URL gives a mirror."""
    return (os.environ.get(f"SIGAUDIT_{name.upper()}_URL") or usual).rstrip("/")
