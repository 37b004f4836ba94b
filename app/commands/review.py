"""`sigaudit review`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.output import tell
from sigaudit.corpus.seeds import DEFAULT_SEED


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that audit or extract wrote.")],
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 is any free one.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Draw N comparisons and N p-values to mark right or wrong."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seed for --sample.")] = DEFAULT_SEED,
) -> None:
    """Check and correct what was read, paper by paper, in your browser.

    Each paper's headline comparison is shown beside its page, starting with a random sample of papers.
    Decisions go at once into DIR/corrections.csv, which every analysis applies. The page is served to this
    machine only, until you press Ctrl-C.
    """
    import threading
    import webbrowser

    from sigaudit.review.server import ReviewServer
    from sigaudit.review.session import Session

    session = Session(folder)
    if sample:
        session.draw(sample, seed)
    with ReviewServer(session, port) as server, suppress(KeyboardInterrupt):
        typer.echo(server.url)
        tell(f"Decisions are saved in {server.session.folder / 'corrections.csv'}. Press Ctrl-C to stop.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    tell(f"To bring the report up to date, run: sigaudit report {folder}")
