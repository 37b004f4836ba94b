"""`sigaudit extract`."""

from typing import Any

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.output import exit_if_skipped, tell_outcome, tell_unmatched
from sigaudit.corpus.seeds import DEFAULT_SEED


@shared.with_flags(shared.RUN_FLAGS)
def command(
    sources: shared.SourcesArgument,
    out: shared.OutOption,
    strict: shared.StrictOption = False,
    seed: shared.SampleSeedOption = DEFAULT_SEED,
    **options: Any,
) -> None:
    """Read papers into a dataset, without a report.

    Writes Parquet tables to DIR/dataset. If a run is interrupted, the same command resumes it.
    """
    from sigaudit.api.extract import extract_papers

    dataset = extract_papers(sources, out, seed=seed, **options)
    tell_outcome(dataset)
    tell_unmatched(dataset)
    typer.echo(out / "dataset")
    if strict:
        exit_if_skipped(dataset)
