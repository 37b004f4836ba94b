"""`sigaudit compare`."""

from pathlib import Path
from typing import Annotated

import typer

from sigaudit.commands.options import DirectionOption, FiguresOption, JsonOption, SeedOption
from sigaudit.commands.output import section_for, show
from sigaudit.corpus.seeds import DEFAULT_SEED


def _text(metavar: str, about: str) -> object:
    return typer.Option(metavar=metavar, help=about)


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Per-item scores; lm-eval, Inspect or lighteval logs; or, with --reference, outputs.",
        ),
    ],
    reference: Annotated[
        list[Path] | None, _text("FILE", "The right outputs, or their column. Repeat it for several.")
    ] = None,
    metric: Annotated[
        str | None,
        _text("NAME", "With --reference: bleu, chrf, accuracy or f1. Else: the logged score or column."),
    ] = None,
    test: Annotated[
        str | None, _text("NAME", "bootstrap, randomization, mcnemar, mid-p or z. Default: an exact test.")
    ] = None,
    sides: Annotated[
        int, typer.Option(min=1, max=2, help="1 tests each system for a gain over those named before it.")
    ] = 2,
    baseline: Annotated[str | None, _text("SYSTEM", "List only the gains over this system.")] = None,
    correction: Annotated[str | None, _text("NAME", "holm, bh (Benjamini-Hochberg) or bonferroni.")] = None,
    cluster: Annotated[
        str | None, _text("COLUMN|FILE", "Resample whole documents, or other clusters of items.")
    ] = None,
    groups: Annotated[Path | None, _text("FILE", "A table with the columns system and group.")] = None,
    lower_is_better: DirectionOption = None,
    tokenize: Annotated[
        str | None, _text("NAME", "For BLEU: 13a, intl, char, zh or none. Default: by the script.")
    ] = None,
    positive: Annotated[str | None, _text("LABEL", "For f1: score this class. Default: macro-F1.")] = None,
    resamples: Annotated[int, typer.Option(help="For the bootstrap and randomization.")] = 10_000,
    seed: SeedOption = DEFAULT_SEED,
    as_json: JsonOption = False,
    out: FiguresOption = None,
) -> None:
    """Test all pairs of systems on their per-item outputs, and fit the null CDF."""
    # Every other flag is the keyword argument of the same name.
    options = {name: value for name, value in locals().items() if name not in ("files", "as_json", "out")}
    from sigaudit.api.compare import compare_systems

    result = compare_systems(files, **options, progress=True)
    show(result, section_for(result, "compare"), as_json=as_json, out=out)
