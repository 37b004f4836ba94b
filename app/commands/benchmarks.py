"""`sigaudit benchmarks`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import FiguresOption, JsonOption
from sigaudit.commands.output import section_for, show


def command(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Folders that audit or extract wrote.")
    ],
    out: FiguresOption = None,
    as_json: JsonOption = False,
) -> None:
    """Follow each benchmark across papers: its record, its noise, and its baselines."""
    from sigaudit.api.benchmarks import follow_benchmarks

    result = follow_benchmarks(*folders)
    show(result, section_for(result, "benchmarks"), as_json=as_json, out=out)
