"""`sigaudit audit`."""

from typing import Annotated

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.options import AnonymousOption, FormatOption, JsonOption, TitleOption
from sigaudit.commands.output import announce, exit_if_skipped, tell_outcome
from sigaudit.run.options import MAX_MEMORY, MAX_PAGES, MAX_SIZE, SEED, TIMEOUT


def command(
    sources: shared.SourcesArgument,
    out: shared.OutOption,
    formats: FormatOption = None,
    anonymous: AnonymousOption = False,
    title: TitleOption = None,
    seed: Annotated[int, typer.Option("--seed", min=0, help="Seed for resampling and --sample.")] = SEED,
    as_json: JsonOption = False,
    csv: shared.CsvOption = False,
    strict: shared.StrictOption = False,
    limit: shared.LimitOption = None,
    sample: shared.SampleOption = None,
    refresh: shared.RefreshOption = False,
    jobs: shared.JobsOption = None,
    no_cache: shared.NoCacheOption = False,
    reader: shared.ReaderOption = "pdfium",
    catalogue: shared.CatalogueOption = None,
    scheduler: shared.SchedulerOption = None,
    timeout: shared.TimeoutOption = TIMEOUT,
    max_memory: shared.MaxMemoryOption = MAX_MEMORY,
    max_size: shared.MaxSizeOption = MAX_SIZE,
    max_pages: shared.MaxPagesOption = MAX_PAGES,
) -> None:
    """Read papers, analyse them and write the report.

    DIR receives dataset/, figures/, results.json and report.html. The same command resumes a stopped run.
    """
    from sigaudit.api.audit import audit

    written = audit(
        sources,
        out,
        formats=formats or "html",
        anonymous=anonymous,
        title=title,
        jobs=jobs,
        cache=not no_cache,
        csv=csv,
        reader=reader,
        catalogue=catalogue,
        limit=limit,
        sample=sample,
        seed=seed,
        refresh=refresh,
        timeout=timeout,
        max_memory=max_memory,
        max_size=max_size,
        max_pages=max_pages,
        scheduler=scheduler,
        progress=True,
    )
    tell_outcome(written.dataset)
    announce(written, as_json=as_json)
    if strict:
        exit_if_skipped(written.dataset)
