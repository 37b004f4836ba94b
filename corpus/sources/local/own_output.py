"""The files of a folder that sigaudit wrote itself: its reports, figures and prompts look like papers."""

import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from pathlib import PurePosixPath

from sigaudit.corpus.dataset.reader import DATASET, MANIFEST
from sigaudit.corpus.files import LEDGER, hashes_in_ledger
from sigaudit.corpus.sources.local.papers import Read

_WRITTEN = re.compile(rf"{DATASET}|figures(-anonymous)?|report(-anonymous)?(\.yours\d*)?\.(pdf|tex)")
_SIGNS = (LEDGER, "paper-summary.csv", f"{DATASET}/{MANIFEST}")  # of a folder that was given as --out


def own_output(names: Collection[PurePosixPath], read: Read) -> set[PurePosixPath]:
    """Pick out the files that sigaudit wrote."""
    outs = {
        name.parents[sign.count("/")] for name in names for sign in _SIGNS if f"/{name}".endswith(f"/{sign}")
    }
    # Wherever a figure is saved, it is there in three forms.
    drawn = {
        name.with_suffix(".pdf")
        for name in names
        if name.suffix == ".svg" and name.with_suffix(".csv") in names
    }
    return {*_prompts(names, read)} | {
        name
        for name in names
        if name in drawn
        or any(up in outs and _WRITTEN.fullmatch(name.relative_to(up).parts[0]) for up in name.parents)
    }


def _prompts(names: Collection[PurePosixPath], read: Read) -> Iterator[PurePosixPath]:
    """The unchanged .txt files that a ledger lists. A prompt has its paper's name, so only its hash tells."""
    for ledger in (name for name in names if name.name == LEDGER):
        hashes = hashes_in_ledger(read(ledger))
        for name in (ledger.parent / each for each in hashes if each.endswith(".txt")):
            if name in names and sha256(read(name)).hexdigest() == hashes.get(name.name):
                yield name
