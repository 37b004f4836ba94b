"""`sigaudit gain`."""

from typing import Annotated

import typer

from sigaudit.commands.options import DirectionOption, JsonOption
from sigaudit.commands.output import show


def command(
    system: Annotated[float, typer.Argument(help="Your score, out of 100 or of --scale.")],
    baseline: Annotated[float, typer.Argument(help="The baseline's score.")],
    metric: Annotated[str, typer.Option(help="Such as accuracy, macro-F1 or BLEU.")],
    n: Annotated[int | None, typer.Option("--n", help="The size of the test set.")] = None,
    unit: Annotated[
        str | None, typer.Option(help="What n counts: sentences, tokens, questions, positives or negatives.")
    ] = None,
    scale: Annotated[
        int | None, typer.Option(help="A full score: 1 or 100. Needed if neither score is over 1.")
    ] = None,
    spreads: Annotated[
        tuple[float, float] | None, typer.Option(help="The ± of the two scores. It needs --runs.")
    ] = None,
    runs: Annotated[int | None, typer.Option(help="How many runs each score is the mean of.")] = None,
    spread_kind: Annotated[str, typer.Option(help="What the ± is: sd, se or ci95.")] = "sd",
    folds: Annotated[bool, typer.Option("--folds", help="The runs are folds or random splits.")] = False,
    lower_is_better: DirectionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Whether a gain is real, unclear or noise, from two scores and their test size or spreads.

    Put a negative score after the options and --, as in: --metric Pearson -- 12 -3
    """
    from sigaudit.api.gain import judge_gain
    from sigaudit.reports.blocks import Paragraph, section_of

    own, rival = spreads or (None, None)
    result = judge_gain(
        system,
        baseline,
        metric=metric,
        n=n,
        unit=unit,
        scale=scale,
        system_spread=own,
        baseline_spread=rival,
        runs=runs,
        spread_kind=spread_kind,
        folds=folds,
        higher_is_better=None if lower_is_better is None else not lower_is_better,
    )
    title = f"{system:g} against {baseline:g} ({metric})"
    show(result, lambda: section_of(title, Paragraph(result.reason)), as_json=as_json)
