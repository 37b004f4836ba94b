"""`sigaudit domains`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import FiguresOption, JsonOption, SeedOption
from sigaudit.commands.output import opened, section_for, show
from sigaudit.corpus.seeds import DEFAULT_SEED

_SOURCE = (
    "An audit's folder, or a table with the columns system, dataset, domain (in or out), metric and "
    "score, and optionally n, paper_id and role (proposed or baseline)."
)


def command(
    source: Annotated[Path, typer.Argument(metavar="FILE|DIR", help=_SOURCE)],
    pairs: Annotated[
        list[str] | None,
        typer.Option("--pair", metavar="IN:OUT", help="Set these two data sets side by side. Repeatable."),
    ] = None,
    systems: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Compare these two systems across data sets."),
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(help="Test the two for equivalence within this, in their scores' unit."),
    ] = None,
    lower_is_better: Annotated[
        list[str] | None,
        typer.Option(metavar="METRIC", help="Lower is better on this metric. Repeatable."),
    ] = None,
    seed: SeedOption = DEFAULT_SEED,
    as_json: JsonOption = False,
    out: FiguresOption = None,
) -> None:
    """Show how much of a score, and of a gain, survives out of domain."""
    from sigaudit.api.domains import analyse_domains

    result = analyse_domains(
        opened(source),
        pairs=pairs or (),
        systems=systems,
        margin=margin,
        lower_is_better=lower_is_better or (),
        seed=seed,
    )
    show(result, section_for(result, "domains", at_length=True), as_json=as_json, out=out)
