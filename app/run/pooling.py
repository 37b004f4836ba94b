"""The dataset of a pooled report: its folders' records as corrected, each paper once."""

from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa

from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.dataset.reader import DATASET, PREVIOUS, read_manifest
from sigaudit.corpus.dataset.writer import make_way, write_dataset

_POOLED = "pooled"  # the manifest's key for how each folder was extracted


def deposit(dataset: Dataset, venues: Mapping[str, str], out: Path) -> str | None:
    """Write the dataset beside its report, in a locked DIR. Returns a note if another must stay there.

    `venues` has, by paper_id, the folder's name under which the report shows a paper that has no venue.
    """
    stored = next((out / name for name in (DATASET, PREVIOUS) if (out / name).exists()), None)
    is_source = out.resolve() in [folder.resolve() for folder in dataset.folders]
    if len(dataset.folders) == 1 and (is_source or not stored):
        return None
    if stored and (is_source or _POOLED not in read_manifest(stored)):
        return f"{stored} is left as it is, and is not this report's. Give --out a new folder to get that."
    make_way(out)
    provenance = {
        "version": version("sigaudit"),
        _POOLED: dataset.provenance,
        "corrections_applied": len(dataset.corrections.applied),
        "notes": dataset.notes,
    }
    write_dataset(out, _with_venues(dataset, venues), provenance)
    return None


def _with_venues(dataset: Dataset, venues: Mapping[str, str]) -> Iterator[dict[str, pa.Table]]:
    for tables in dataset.batches():
        papers = tables["papers"]
        named = [
            row["venue"] or venues.get(row["paper_id"])
            for row in papers.select(["paper_id", "venue"]).to_pylist()
        ]
        column = papers.schema.get_field_index("venue")
        yield tables | {"papers": papers.set_column(column, "venue", pa.array(named, pa.string()))}
