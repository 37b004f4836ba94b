"""`sigaudit audit`."""

from typing import Annotated, Any

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.output import announce, complain, exit_if_skipped, tell_outcome, tell_problems
from sigaudit.corpus.seeds import DEFAULT_SEED


@shared.with_flags(shared.REPORT_FLAGS, shared.RUN_FLAGS, shared.MODEL_FLAGS)
def command(
    sources: shared.SourcesArgument,
    out: shared.OutOption,
    seed: Annotated[
        int, typer.Option("--seed", min=0, help="Seed for resampling and --sample.")
    ] = DEFAULT_SEED,
    as_json: shared.JsonOption = False,
    strict: shared.StrictOption = False,
    **options: Any,
) -> None:
    """Read papers, analyse them and write the report.

    DIR receives dataset/, figures/, results.json and report.html. The same command resumes a stopped run.
    """
    from sigaudit.api.audit import audit

    written = audit(sources, out, seed=seed, **options)
    tell_problems(written.problems)
    tell_outcome(written.dataset)
    announce(written, as_json=as_json)
    if not written.results.coverage.read:
        complain("No paper could be read, so the report holds only the reasons.")
        raise typer.Exit(1)
    if strict:
        exit_if_skipped(written.dataset)
