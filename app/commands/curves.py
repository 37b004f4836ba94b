"""`sigaudit curves`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import FiguresOption, JsonOption
from sigaudit.commands.output import opened, section_for, show


def command(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE|DIR",
            help="An audit's folder, or a table with gain and p, and optionally dataset, metric, unit, "
            "paper_id, sides and same_group.",
        ),
    ],
    sides: Annotated[
        int | None,
        typer.Option(min=1, max=2, help="Sidedness of the tests that do not state it. Default: show both."),
    ] = None,
    as_json: JsonOption = False,
    out: FiguresOption = None,
) -> None:
    """Fit null CDFs to reported gains and p-values."""
    from sigaudit.api.curves import fit_curves

    result = fit_curves(opened(source), sides=sides)
    show(result, section_for(result, "curves"), as_json=as_json, out=out)
