"""What the commands print."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from rich.console import Console
from rich.text import Text

from sigaudit.corpus.text import count, printable

if TYPE_CHECKING:
    from sigaudit.api.audit import Audit
    from sigaudit.corpus.dataset.dataset import Dataset
    from sigaudit.reports.blocks import Section

_MOST_SHOWN = 20  # of the skipped papers, or of the corrections that no longer apply


def tell(message: str) -> None:
    """Print a remark on standard error, so that standard output holds only results."""
    Console(stderr=True, soft_wrap=True).print(Text(printable(message)))


def complain(message: str) -> None:
    Console(stderr=True, soft_wrap=True).print(Text.assemble(("Error: ", "bold red"), printable(message)))


def show(result: object, describe: Callable[[], Section], *, as_json: bool, out: Path | None = None) -> None:
    """Print an analysis as JSON or in words, and save its figures if asked."""
    from sigaudit.analysis.results import jsonable

    if as_json:
        typer.echo(json.dumps(jsonable(result), indent=2))
        if out is None:
            return
    section = describe()
    if not as_json:
        from sigaudit.reports.writers.terminal import print_section

        print_section(section, Console())
    if out is not None:
        from sigaudit.reports.figures.files import save_charts

        saved = save_charts(section, out)
        tell(f"Figures are in {out}" if saved else "There is too little data for a figure.")


def section_for(result: object, module: str, **how: bool) -> Callable[[], Section]:
    """For `show`: the section of this module in reports/sections, imported only if it is shown or drawn."""
    return lambda: import_module(f"sigaudit.reports.sections.{module}").section(result, **how)


def opened(source: Path) -> Path | Dataset:
    """Open a folder as its dataset, and name the corrections that no longer apply. A file stays a path."""
    from sigaudit.inputs import dataset_if_folder

    found = dataset_if_folder(source)
    if not isinstance(found, Path):
        tell_unmatched(found)
    return found


def tell_unmatched(dataset: Dataset) -> None:
    """Name the answers and corrections that are kept but not used."""
    _tell_first(dataset.answer_faults(), "{} more are in the papers table, as answer_faults.")
    _tell_first(dataset.corrections.unmatched, "{} more were not applied; `sigaudit review` lists them.")


def _tell_first(remarks: Sequence[object], of_the_rest: str) -> None:
    """Show the first few remarks, and then `of_the_rest` with the number of the others."""
    for remark in remarks[:_MOST_SHOWN]:
        tell(str(remark))
    if len(remarks) > _MOST_SHOWN:
        tell(of_the_rest.format(f"{len(remarks) - _MOST_SHOWN:,}"))


def tell_problems(problems: Sequence[str]) -> None:
    """Show every problem, since they are stored nowhere."""
    for problem in problems:
        tell(problem)


def tell_moved(paths: Iterable[Path]) -> None:
    for path in paths:
        tell(f"A file of yours, or one that you had edited, is now {path}.")


def announce(written: Audit, *, as_json: bool = False) -> None:
    """Print an audit's summary, then the paths of its reports."""
    from sigaudit.reports.sections import summary
    from sigaudit.reports.writers.terminal import print_section

    tell_unmatched(written.dataset)
    tell_moved(written.moved_aside)
    if as_json:
        typer.echo(json.dumps(written.as_json(), indent=2))
        return
    print_section(summary.section(written.results), Console())
    typer.echo()
    for path in written.files:
        typer.echo(path)


def tell_outcome(dataset: Dataset) -> None:
    """Say which papers were skipped and why, and how much the others gave."""
    skipped = dataset.skipped()
    reasons = [f"Skipped {paper.paper_id} ({paper.status}): {paper.reason}" for paper in skipped]
    _tell_first(reasons, "Skipped {} more; the papers table has each one's reason.")
    papers = dataset.row_count("papers")
    nouns = {"tables": "table", "scores": "score", "pvalues": "p-value", "comparisons": "comparison"}
    found = ", ".join(count(dataset.row_count(name), noun) for name, noun in nouns.items())
    tell(f"Read {papers - len(skipped):,} of {count(papers, 'paper')}: {found}.")


def exit_if_skipped(dataset: Dataset) -> None:
    if skipped := dataset.skipped():
        complain(f"{count(len(skipped), 'paper')} could not be read, and --strict was given.")
        raise typer.Exit(1)
