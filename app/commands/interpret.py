"""`sigaudit interpret`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from sigaudit.commands.options import MODEL_FLAGS, JobsOption, with_flags
from sigaudit.commands.output import tell, tell_moved, tell_outcome, tell_problems, tell_unmatched
from sigaudit.corpus.text import count


@with_flags(MODEL_FLAGS)
def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that `audit` or `extract` wrote.")
    ],
    answers: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Take in each PAPER_ID.json of this folder.")
    ] = None,
    prompts: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write each paper's prompt here, for another tool to answer."),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Check only N random papers, to correct the report's shares."),
    ] = None,
    jobs: JobsOption = None,
    **options: Any,
) -> None:
    """Say again what an audit's tables mean, without opening its papers.

    Answers, from files or a language model, overrule the built-in model and are kept in DIR. Afterwards,
    run `sigaudit report DIR`.
    """
    from sigaudit.api.interpret import interpret

    done = interpret(folder, answers=answers, prompts=prompts, sample=sample, jobs=jobs, **options)
    is_answered = answers or options["llm"]
    tell_moved(done.moved_aside)
    if prompts and not is_answered:
        tell(f"Save each reply as PAPER_ID.json, then run `sigaudit interpret {folder} --answers FOLDER`.")
        typer.echo(prompts)
        return
    if sample and not is_answered:
        tell(f"Check each listed paper in `sigaudit review {folder}`, which starts with them.")
        typer.echo(done.dataset.folders[0] / "paper-sample.csv")
        return
    tell_problems(done.problems)
    tell_outcome(done.dataset)
    tell_unmatched(done.dataset)
    shares = (f"{count(papers, 'paper')} by {name}" for name, papers in done.interpreters.items())
    tell(f"Interpreted {', '.join(shares) or 'no paper'}. Update the report with `sigaudit report {folder}`.")
    typer.echo(done.dataset.folders[0] / "dataset")
