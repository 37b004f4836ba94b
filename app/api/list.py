"""`sigaudit.list_papers`."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.resolve import Source, list_sources
from sigaudit.corpus.text import printable
from sigaudit.run.options import SEED, check_counts

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "paper_id": "str",
    "title": "str",
    "venue": "str",
    "year": "Int64",
    "retracted": "boolean",
    "location": "str",
    "reason": "str",
}


def list_papers(
    sources: Source | Iterable[Source],
    *,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = SEED,
    refresh: bool = False,
) -> pd.DataFrame:
    """The papers that `extract_papers` would read, one to a row. Only listings are downloaded.

    `location` is a path or URL; where there is none, `reason` says why. `attrs["notes"]` says what
    each name was taken to mean.
    """
    import pandas as pd

    check_counts(limit=limit, sample=sample)
    with closing(Downloads(refresh=refresh)) as downloads:
        listing = list_sources(sources, downloads, limit=limit, sample=sample, seed=seed)
    rows = [
        (
            printable(one.paper_id),
            one.title,
            one.venue,
            one.year,
            one.retracted,
            one.location and printable(one.location),
            one.problem and one.problem[1],
        )
        for one in listing.entries
    ]
    papers = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    papers.attrs["notes"] = listing.notes
    return papers
