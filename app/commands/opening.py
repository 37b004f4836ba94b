"""The FILE|DIR argument of the analysis commands."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sigaudit.commands.output import tell

if TYPE_CHECKING:
    from sigaudit.corpus.dataset.dataset import Dataset

_UNMATCHED_SHOWN = 5


def opened(source: Path) -> Path | Dataset:
    """A file as it is, or a folder's dataset after a word on the corrections that no longer apply."""
    from sigaudit.api.loading import load

    if not source.expanduser().is_dir():
        return source
    dataset = load(source.expanduser())
    tell_unmatched(dataset)
    return dataset


def tell_unmatched(dataset: Dataset, most: int = _UNMATCHED_SHOWN) -> None:
    unmatched = dataset.corrections.unmatched
    for one in unmatched[:most]:
        tell(str(one))
    if len(unmatched) > most:
        tell(f"{len(unmatched) - most:,} more were not applied; `sigaudit review` lists them.")
