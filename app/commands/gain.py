"""`sigaudit gain`."""

from typing import Annotated

import typer

from sigaudit.commands.options import JsonOption
from sigaudit.commands.output import show
from sigaudit.reports.blocks import Paragraph, section_of


def command(
    system: Annotated[float, typer.Argument(help="Your score, in points out of 100.")],
    baseline: Annotated[float, typer.Argument(help="The baseline's score.")],
    metric: Annotated[str, typer.Option(help="Such as accuracy, macro-F1 or BLEU.")],
    n: Annotated[int | None, typer.Option("--n", help="The size of the test set.")] = None,
    unit: Annotated[
        str | None, typer.Option(help="What n counts: sentences, tokens, questions, positives or negatives.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Whether a gain is likely to be more than test-set noise, from two scores.

    Put a negative score after the options and --, as in: --metric Pearson -- 12 -3
    """
    from sigaudit.api.gain import judge_gain

    result = judge_gain(system, baseline, metric=metric, n=n, unit=unit)
    hint = "These were read as points out of 100. If they are shares of 1, multiply them by 100." * (
        max(abs(system), abs(baseline)) <= 1
    )
    blocks = Paragraph(hint) if hint else None, Paragraph(result.reason)
    show(result, lambda: section_of(f"{system:g} against {baseline:g} ({metric})", *blocks), as_json=as_json)
