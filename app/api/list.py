"""`sigaudit.list_papers`."""

from collections.abc import Iterable
from contextlib import closing

import pandas as pd

from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Source
from sigaudit.corpus.sources.resolve import list_sources
from sigaudit.corpus.sources.services import pace_of
from sigaudit.corpus.text import printable
from sigaudit.run.options import check_counts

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
    seed: int = DEFAULT_SEED,
    refresh: bool = False,
) -> pd.DataFrame:
    """List the papers that `extract_papers` would read, one to a row. Only listings are downloaded.

    `location` is a path or URL; where there is none, `reason` says why. `attrs["notes"]` says what
    each name was taken to mean.

    Args:
        sources, limit, sample, seed, refresh: As for `extract_papers`.

    >>> import sigaudit
    >>> sigaudit.list_papers("sigaudit-demo/papers", limit=2)["paper_id"].tolist()
    ['anchor', 'bellows']
    """
    check_counts(limit=limit, sample=sample)
    with closing(Downloads(pace_of, refresh=refresh)) as downloads:
        listing = list_sources(sources, downloads, limit=limit, sample=sample, seed=seed)
    rows = []
    for one in listing.entries:
        location = one.file.location and printable(one.file.location)
        rows.append(
            (printable(one.paper_id), one.title, one.venue, one.year, one.retracted, location, one.missing)
        )
    papers = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    papers.attrs["notes"] = listing.notes
    return papers
