"""The command line. Command modules import their work lazily, to keep `--help` quick."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from sigaudit.commands.output import complain
from sigaudit.corpus.errors import InputError, SigauditError
from sigaudit.run.options import IS_COMMAND, RARE_COLLECTION

COMMANDS = {
    "Audit papers": ("demo", "audit", "extract", "interpret", "report", "list", "cache"),
    "Look closely": ("check", "tables", "review"),
    "Analyse": ("gain", "benchmarks", "pvalues", "curves", "compare", "domains"),
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for panel, names in COMMANDS.items():
    for name in names:
        app.command(name, rich_help_panel=panel)(import_module(f"sigaudit.commands.{name}").command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"sigaudit {version('sigaudit')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Audit the statistics in a venue's papers. Start with: sigaudit demo"""


def _tune_process() -> None:
    IS_COMMAND.set(True)
    gc.set_threshold(*RARE_COLLECTION)
    atexit.register(gc.freeze)  # or Python ends by going through every object once more


def main() -> None:
    _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # a terminal that lacks χ or − must not end the run
            stream.reconfigure(errors="replace")
    try:
        app()
    except SigauditError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except MemoryError:
        complain("The memory ran out. Give less input at a time, or use a machine with more.")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        complain(f"{place}{error.strerror or error}. Check the path, its permissions and the free space.")
        sys.exit(1)
