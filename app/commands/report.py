"""`sigaudit report`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands import options as shared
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
    formats: shared.FormatOption = None,
    anonymous: shared.AnonymousOption = False,
    list_papers: shared.ListOption = False,
    title: shared.TitleOption = None,
    seed: shared.SeedOption = SEED,
    as_json: shared.JsonOption = False,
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
