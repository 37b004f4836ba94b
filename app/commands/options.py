"""The options that several commands share."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from sigaudit.extract.interpreters.llm.model import CONTEXT, REQUESTS
from sigaudit.extract.settings import Reader
from sigaudit.run.options import RunOptions

Command = Callable[..., None]

_choosing = partial(Option, rich_help_panel="Choosing papers")
_reading = partial(Option, rich_help_panel="Reading")
_model = partial(Option, rich_help_panel="Asking a language model")
_limit = partial(Option, rich_help_panel="Limits for one paper")

SourcesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="A PDF, LaTeX, JATS or .txt file, a folder, a zip, a table or BibTeX list of papers, a URL, or "
        "a name such as acl:2023.acl-long, pmlr:v174, neurips:2024, iclr:2025, colm:2025, pmc:PMC2231364, "
        "arxiv:1706.03762 or arxiv-src:1706.03762.",
    ),
]
OutOption = Annotated[Path, Option(metavar="DIR", help="The folder to write to.")]
StrictOption = Annotated[bool, Option("--strict", help="Exit with 1 if any paper could not be read.")]
JsonOption = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]
FiguresOption = Annotated[Path | None, Option(metavar="DIR", help="Save the figures and their data here.")]
SeedOption = Annotated[int, Option(min=0, help="Seed for resampling.")]
DirectionOption = Annotated[
    bool | None,
    Option(
        "--lower-is-better/--higher-is-better",
        help="Default: as the metric's name, or a log, says.",
        show_default=False,
    ),
]
LimitOption = Annotated[int | None, _choosing(metavar="N", min=1, help="Take the first N papers.")]
SampleOption = Annotated[int | None, _choosing(metavar="N", min=1, help="Take N papers at random.")]
SampleSeedOption = Annotated[int, _choosing(metavar="N", min=0, help="Seed for --sample.")]
RefreshOption = Annotated[bool, _choosing("--refresh", help="Ask again for listings and missing papers.")]
JobsOption = Annotated[int | None, _reading(metavar="N", min=1, help="Papers at once. Default: one a core.")]
ReaderOption = Annotated[Reader, _reading(help="The PDF library; pdfplumber is much slower.")]
CatalogueOption = Annotated[Path | None, _reading(metavar="FILE", help="Your field's benchmarks and sizes.")]
LlmOption = Annotated[
    str | None,
    _model(
        metavar="PROVIDER:MODEL",
        help="Send this model the tables and some sentences, with the scores hidden, and ask what they "
        "compare. PROVIDER is openai (or any compatible server), anthropic or ollama.",
    ),
]
LlmUrlOption = Annotated[str | None, _model(metavar="URL", help="Its server. For openai, it ends in /v1.")]
LlmRequestsOption = Annotated[int | None, _model(metavar="N", help=f"Requests at once. Default: {REQUESTS}.")]
LlmContextOption = Annotated[
    int | None,
    _model(metavar="TOKENS", help=f"What it can hold; a longer paper is asked in parts. Default: {CONTEXT}."),
]

# Groups of flags. Each but no_cache has the name of the API's argument.
RUN_FLAGS = {
    "csv": Annotated[bool, Option("--csv", help="Also write each table as CSV.")],
    "limit": LimitOption,
    "sample": SampleOption,
    "refresh": RefreshOption,
    "jobs": JobsOption,
    "no_cache": Annotated[bool, _reading("--no-cache", help="Read every paper again. Downloads are kept.")],
    "reader": ReaderOption,
    "catalogue": CatalogueOption,
    "scheduler": Annotated[str | None, _reading(metavar="ADDRESS", help="Read on this Dask cluster.")],
    "timeout": Annotated[float, _limit(metavar="SECONDS", help="Stop reading it after this long.")],
    "max_memory": Annotated[int, _limit(metavar="MB", min=1, help="Stop reading it above this much memory.")],
    "max_size": Annotated[int, _limit(metavar="MB", min=1, help="Refuse a larger file.")],
    "max_pages": Annotated[int, _limit(metavar="N", min=1, help="Refuse a longer paper.")],
}
REPORT_FLAGS = {
    "formats": Annotated[
        list[str], Option("--format", metavar="html|pdf|md|tex", help="Repeat it to write several.")
    ],
    "anonymous": Annotated[
        bool,
        Option("--anonymous", help="Write report-anonymous.*, with no title, id, quotation, system or crop."),
    ],
    "list_papers": Annotated[bool, Option("--list-papers", help="Add the list of papers to a PDF.")],
    "title": Annotated[str | None, Option(metavar="TEXT", help="The report's title.")],
}
MODEL_FLAGS = {
    "llm": LlmOption,
    "llm_url": LlmUrlOption,
    "llm_requests": LlmRequestsOption,
    "llm_context": LlmContextOption,
}
# Any other flag's default is None.
_DEFAULTS = {
    **asdict(RunOptions()),
    "no_cache": False,
    "formats": ["html"],
    "anonymous": False,
    "list_papers": False,
}


def with_flags(*groups: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Add groups of flags to a command. They reach it in **options as the API takes them, with `progress`."""
    flags = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=_DEFAULTS.get(name), annotation=flag)
        for group in groups
        for name, flag in group.items()
    ]

    def add(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            if "no_cache" in arguments:
                arguments["cache"] = not arguments.pop("no_cache")
            command(progress=True, **arguments)

        *own, _options = signature(command).parameters.values()
        run.__signature__ = Signature([*own, *flags])  # type: ignore[attr-defined]
        return run

    return add
