"""The options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigaudit.extract.settings import Reader

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    pass


if TYPE_CHECKING:
    pass

_CHOOSING, _READING, _LIMITS = "Choosing papers", "Reading", "Limits for one paper"

SourcesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="A PDF or .txt file, a folder, a zip, a CSV or BibTeX list, a URL, or a name such as "
        "acl:2023.acl-long, pmlr:v174 or arxiv:1706.03762.",
    ),
]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Also write each table as CSV.")]
StrictOption = Annotated[bool, typer.Option("--strict", help="Exit with 1 if any paper could not be read.")]

LimitOption = Annotated[
    int | None,
    typer.Option("--limit", metavar="N", min=1, help="Take the first N papers.", rich_help_panel=_CHOOSING),
]
SampleOption = Annotated[
    int | None,
    typer.Option("--sample", metavar="N", min=1, help="Take N papers at random.", rich_help_panel=_CHOOSING),
]
SampleSeedOption = Annotated[
    int, typer.Option("--seed", metavar="N", min=0, help="Seed for --sample.", rich_help_panel=_CHOOSING)
]
RefreshOption = Annotated[
    bool,
    typer.Option(
        "--refresh",
        help="Ask again for listings, and for papers that were missing.",
        rich_help_panel=_CHOOSING,
    ),
]

JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        help="Papers to read at once.",
        show_default="one for each core",
        rich_help_panel=_READING,
    ),
]
NoCacheOption = Annotated[
    bool,
    typer.Option(
        "--no-cache", help="Read every paper again. Downloads are still kept.", rich_help_panel=_READING
    ),
]
ReaderOption = Annotated[
    Reader,
    typer.Option("--reader", help="The PDF library; pdfplumber is much slower.", rich_help_panel=_READING),
]
CatalogueOption = Annotated[
    Path | None,
    typer.Option(
        "--catalogue",
        metavar="FILE",
        help="A CSV of your field's benchmarks and their sizes.",
        rich_help_panel=_READING,
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Read on the Dask cluster at this address.",
        rich_help_panel=_READING,
    ),
]

TimeoutOption = Annotated[
    float,
    typer.Option(
        "--timeout", metavar="SECONDS", help="Stop reading it after this long.", rich_help_panel=_LIMITS
    ),
]
MaxMemoryOption = Annotated[
    int,
    typer.Option(
        "--max-memory",
        metavar="MB",
        min=1,
        help="Stop reading it above this much memory.",
        rich_help_panel=_LIMITS,
    ),
]
MaxSizeOption = Annotated[
    int,
    typer.Option("--max-size", metavar="MB", min=1, help="Refuse a larger file.", rich_help_panel=_LIMITS),
]
MaxPagesOption = Annotated[
    int,
    typer.Option("--max-pages", metavar="N", min=1, help="Refuse a longer paper.", rich_help_panel=_LIMITS),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]
FiguresOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="Save the figures, each with its data, here.")
]
SeedOption = Annotated[int, typer.Option("--seed", min=0, help="Seed for resampling.")]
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
