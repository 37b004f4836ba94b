"""`sigaudit check`."""

import re
from functools import partial
from typing import Annotated

import typer

from sigaudit.commands.options import (
    CatalogueOption,
    JsonOption,
    LlmContextOption,
    LlmOption,
    LlmRequestsOption,
    LlmUrlOption,
)
from sigaudit.commands.output import show
from sigaudit.corpus.errors import InputError

_settling = partial(typer.Option, rich_help_panel="What only you know")


def command(
    paper: Annotated[
        str,
        typer.Argument(
            metavar="PAPER",
            help="A PDF, LaTeX, JATS or .txt file, a project, a URL, or a name such as arxiv:1706.03762.",
        ),
    ],
    as_json: JsonOption = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 on a slip in a table, or if a part is not read.")
    ] = False,
    ours: Annotated[
        list[str] | None,
        _settling(metavar="NAME", help="Your system, as the tables name it. Repeat it for more."),
    ] = None,
    n: Annotated[
        list[str] | None,
        _settling(
            "--n", metavar="[NAME=]N", help="The test set's size. For several, repeat it: --n SST-2=1821."
        ),
    ] = None,
    runs: Annotated[
        int | None, _settling(metavar="N", min=1, help="How many runs the scores are means of.")
    ] = None,
    catalogue: CatalogueOption = None,
    llm: LlmOption = None,
    llm_url: LlmUrlOption = None,
    llm_requests: LlmRequestsOption = None,
    llm_context: LlmContextOption = None,
) -> None:
    """Find the slips in one paper, and judge its gains."""
    from sigaudit.analysis.findings import FindingKind, is_slip
    from sigaudit.api.check import check_paper
    from sigaudit.reports.sections.check import section

    result = check_paper(
        paper,
        ours=ours or (),
        n=dict(map(_size, n or ())),
        runs=runs,
        catalogue=catalogue,
        llm=llm,
        llm_url=llm_url,
        llm_requests=llm_requests,
        llm_context=llm_context,
        progress=True,
    )
    show(result, lambda: section(result), as_json=as_json)
    # Questions about claims are too rare for their precision to be known.
    trusted = (one for one in result.questions if one.kind != FindingKind.CLAIM_CONTRADICTED)
    if strict and (any(map(is_slip, trusted)) or result.gaps):
        raise typer.Exit(1)


def _size(given: str) -> tuple[str, int]:
    name, _, size = given.rpartition("=")
    if not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}(,[0-9]{3})+", size.strip()):
        raise InputError(f"--n takes a whole number, as in --n 1821 or --n SST-2=1821, not “{given}”.")
    return name.strip(), int(size.replace(",", ""))
