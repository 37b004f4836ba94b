"""`sigaudit demo`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.output import announce, tell, tell_outcome


def command(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the papers, the dataset and the report go.")
    ] = Path("sigaudit-demo"),
) -> None:
    """Typeset a small venue of invented papers, and audit it."""
    from sigaudit.api.audit import audit
    from sigaudit.demo.typeset import VENUE, typeset_demo

    papers = typeset_demo(out)
    tell(f"The invented papers are in {papers}. Every system and result in them is made up.")
    written = audit(papers, out, title=f"{VENUE}: a demonstration audit", progress=True)
    tell_outcome(written.dataset)
    announce(written)
