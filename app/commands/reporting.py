"""The options and the closing words of the commands that write a report."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from sigaudit.commands.opening import tell_unmatched
from sigaudit.commands.output import tell

if TYPE_CHECKING:
    from sigaudit.api.audit import Audit

_UNMATCHED_SHOWN = 20

FormatOption = Annotated[
    list[str] | None,
    typer.Option(
        "--format", metavar="html|pdf|md|tex", show_default="html", help="Repeat it to write several."
    ),
]
AnonymousOption = Annotated[
    bool,
    typer.Option(
        "--anonymous", help="Write report-anonymous.*, with no title, id, quotation, system name or crop."
    ),
]
TitleOption = Annotated[str | None, typer.Option("--title", metavar="TEXT", help="The report's title.")]


def announce(written: Audit, *, as_json: bool = False) -> None:
    """The summary, then the reports' paths."""
    from sigaudit.reports.sections import summary
    from sigaudit.reports.writers.terminal import print_section

    tell_unmatched(written.dataset, _UNMATCHED_SHOWN)
    for path in written.moved_aside:
        tell(f"A file of yours, or one that you had edited, is now {path}.")
    if as_json:
        typer.echo(json.dumps(written.as_json(), indent=2))
        return
    print_section(summary.section(written.results), Console())
    typer.echo()
    for path in written.files:
        typer.echo(path)
