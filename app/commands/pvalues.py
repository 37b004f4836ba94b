"""`sigaudit pvalues`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import FiguresOption, JsonOption, SeedOption
from sigaudit.commands.output import opened, section_for, show
from sigaudit.corpus.seeds import DEFAULT_SEED


def command(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE|DIR",
            help="An audit's folder, or a table with p, z, estimate and se, or statistic; and paper_id.",
        ),
    ],
    by: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Give each venue, year, ... its own verdict.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The p-values' heading, if it is not p.")
    ] = None,
    as_json: JsonOption = False,
    out: FiguresOption = None,
    seed: SeedOption = DEFAULT_SEED,
) -> None:
    """Draw p-value histograms and test for selective reporting."""
    from sigaudit.api.pvalues import analyse_pvalues

    result = analyse_pvalues(opened(source), by=by, column=column, seed=seed, progress=True)
    show(result, section_for(result, "selection", full=True), as_json=as_json, out=out)
