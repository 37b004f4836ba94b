"""The name of each paper's venue, from its metadata or else its folder."""

from pathlib import Path

import pandas as pd

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.dataset.folders import folder_names
from sigaudit.corpus.files import cache_folder

_PLAIN_NAMES = ("pdf", "pdfs", "papers", "tex", "xml", "data", "files")


def venue_labels(dataset: Dataset) -> pd.DataFrame:
    """By paper_id: year, venue and named_by. Folders stand in where the metadata tells nothing apart."""
    labels = dataset.papers.set_index("paper_id")[["year", "venue"]].assign(named_by="metadata")
    spellings = labels["venue"].groupby(labels["venue"].str.casefold())
    labels["venue"] = spellings.transform("first").astype("str")
    pooled = len(dataset.folders) > 1
    names = folder_names(dataset.folders)
    homes = {key: names[folder] for key, folder in dataset.paper_folders().items()} if pooled else {}
    folders = pd.Series(homes | dataset.source_folders(), dtype="str").reindex(labels.index)
    unnamed = folders.notna() & (
        labels["venue"].isna() | (pooled and labels["venue"].nunique(dropna=False) < 2)
    )
    labels.loc[unnamed, "venue"] = folders
    labels.loc[unnamed, "named_by"] = "folder"
    return labels


def collection_name(dataset: Dataset) -> str | None:
    """The name of the one folder that holds all the papers' files, which is often the venue's."""
    local = dataset.papers[dataset.papers["source_url"].isna()]
    files = local[["bound_from", "source_path"]].dropna().to_numpy()
    folders = {Path(next(iter(bound_from), path)).parent for bound_from, path in files}
    if len(folders) != 1 or len(local) < len(dataset.papers) or cache_folder() in min(folders).parents:
        return None
    return next(
        (name for name in reversed(folders.pop().parts[1:]) if name.lower() not in _PLAIN_NAMES), None
    )
