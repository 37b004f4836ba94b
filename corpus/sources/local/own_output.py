"""The files of a folder that sigaudit wrote itself. Its reports and figures are PDFs and LaTeX too."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from sigaudit.corpus.dataset.reader import DATASET, MANIFEST
from sigaudit.corpus.files import LEDGER

_WRITTEN = re.compile(rf"{DATASET}|figures(-anonymous)?|report(-anonymous)?(\.yours\d*)?\.(pdf|tex)")
_SIGNS = (LEDGER, "paper-summary.csv", f"{DATASET}/{MANIFEST}")  # of a folder that was given as --out


def own_output(names: Collection[PurePosixPath]) -> set[PurePosixPath]:
    outs = {
        name.parents[sign.count("/")] for name in names for sign in _SIGNS if f"/{name}".endswith(f"/{sign}")
    }
    # Wherever a figure is saved, it is there in three forms.
    drawn = {
        name.with_suffix(".pdf")
        for name in names
        if name.suffix == ".svg" and name.with_suffix(".csv") in names
    }
    return {
        name
        for name in names
        if name in drawn
        or any(up in outs and _WRITTEN.fullmatch(name.relative_to(up).parts[0]) for up in name.parents)
    }
