"""`sigaudit extract`."""

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.output import exit_if_skipped, tell, tell_outcome
from sigaudit.run.options import MAX_MEMORY, MAX_PAGES, MAX_SIZE, SEED, TIMEOUT


def command(
    sources: shared.SourcesArgument,
    out: shared.OutOption,
    csv: shared.CsvOption = False,
    strict: shared.StrictOption = False,
    limit: shared.LimitOption = None,
    sample: shared.SampleOption = None,
    seed: shared.SampleSeedOption = SEED,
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
    """Read papers into a dataset, without a report.

    Writes Parquet tables to DIR/dataset. If a run is interrupted, the same command resumes it.
    """
    from sigaudit.api.extract import extract_papers

    dataset = extract_papers(
        sources,
        out,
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
    tell_outcome(dataset)
    for unmatched in dataset.corrections.unmatched:
        tell(str(unmatched))
    typer.echo(out / "dataset")
    if strict:
        exit_if_skipped(dataset)
