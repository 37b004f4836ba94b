"""`sigaudit report`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.output import announce
from sigaudit.corpus.seeds import DEFAULT_SEED


@shared.with_flags(shared.REPORT_FLAGS)
def command(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="A folder that audit or extract wrote.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", show_default="DIR, or sigaudit-pooled", help="The folder to write to."),
    ] = None,
    seed: shared.SeedOption = DEFAULT_SEED,
    as_json: shared.JsonOption = False,
    **options: Any,
) -> None:
    """Analyse a dataset, with its corrections, and write the report.

    Several DIRs are pooled, and compared by venue and by year. Their corrected records are then written
    beside the report, as a dataset to deposit.
    """
    from sigaudit.api.audit import report

    announce(report(*folders, out=out, seed=seed, **options), as_json=as_json)
