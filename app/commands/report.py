"""`sigaudit report`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import (
    AnonymousOption,
    FormatOption,
    JsonOption,
    ListOption,
    SeedOption,
    TitleOption,
)
from sigaudit.commands.output import announce
from sigaudit.run.options import SEED


def command(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="A folder that audit or extract wrote.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", show_default="DIR, or sigaudit-pooled", help="The folder to write to."),
    ] = None,
    formats: FormatOption = None,
    anonymous: AnonymousOption = False,
    list_papers: ListOption = False,
    title: TitleOption = None,
    seed: SeedOption = SEED,
    as_json: JsonOption = False,
) -> None:
    """Analyse a dataset, with its corrections, and write the report.

    Several DIRs are pooled, and compared by venue and by year. Their corrected records are then written
    beside the report, as a dataset to deposit.
    """
    from sigaudit.api.audit import report

    written = report(
        *folders,
        out=out,
        formats=formats or "html",
        anonymous=anonymous,
        list_papers=list_papers,
        title=title,
        seed=seed,
        progress=True,
    )
    announce(written, as_json=as_json)
