"""Which axis holds a table's systems, and what the table compares."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.registry.metrics import find_metrics
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import (
    ABLATION,
    MEASURE,
    NEITHER,
    OWN,
    RIVAL,
    Axis,
    Sheet,
    Study,
)
from sigaudit.extract.interpreters.builtin.models import Case, Chances, Vector, summary, vector

_PHRASES = (
    ("we propose", "we present", "we develop", "we design"),
    ("we introduce",),
    ("our method", "our approach", "our model", "our framework", "our system", "our algorithm"),
    ("proposed", "novel"),
    ("we evaluate", "we investigate", "we compare", "we study", "we examine", "we explore"),
    ("our dataset", "our corpus", "our benchmark", "annotators", "annotated"),
    ("baseline", "baselines"),
    ("ablation", "ablations"),
    ("shared task",),
)


def axis_cases(study: Study) -> list[Case]:
    return [
        Case(
            sheet,
            vector(
                _guesses(sheet.rows),
                _guesses(sheet.columns),
                sheet.signs,
                [len(sheet.rows.titles), len(sheet.columns.titles)],
            ),
            ((*bag(" ".join(sheet.rows.titles), "title "), *bag(sheet.around.opening)),),
        )
        for sheet in study.sheets
    ]


def settle_axes(_: Study, sheets: Sequence[Sheet], chances: Chances) -> None:
    for sheet, chance in zip(sheets, chances[:, 1].tolist(), strict=True):
        sheet.transposed = chance


def design_cases(study: Study) -> list[Case]:
    context = study.context
    contrasts = [_contrast(sheet.systems) for sheet in study.sheets]
    of_paper = [
        *(context.mentions.count(*phrases) for phrases in _PHRASES),
        max(contrasts),
        len(study.sheets),
    ]
    front = (*bag(context.front[:2500], pairs=True), *bag(context.document.title or "", "title "))
    tables_with = _tables_by_name(study.sheets)
    found = []
    for at, sheet in enumerate(study.sheets):
        around, lines = sheet.around, sheet.systems.lines
        reference = around.references[0].passage if around.references else sheet.table.caption
        elsewhere = [
            [own for other, own in tables_with[key_of(line.name)] if other is not sheet] for line in lines
        ]
        known = [sum(chances) / len(chances) for chances in elsewhere if chances]
        signs = [
            *(contrasts[at], sheet.transposed, at, at / len(study.sheets), len(around.references)),
            *(*summary(known), len(known) / len(lines), sum(chance < 0.2 for chance in known)),
            *(
                len(find_metrics(around.opening)),
                len(sheet.pvalues),
                len(re.findall(r"[↑↓]", around.caption)),
            ),
        ]
        means = [
            np.mean([line.signs for line in axis.lines], axis=0) for axis in (sheet.systems, sheet.measures)
        ]
        words = (
            (*bag(around.opening, pairs=True), *bag(around.caption[len(around.opening) : 500], "later ")),
            (
                *bag(" ".join(one.text for one in around.references[:2]), pairs=True),
                *bag(reference.section, "heading "),
            ),
            (
                *_label_words(sheet.systems, ""),
                *_label_words(sheet.measures, "measure "),
                *bag(" ".join(sheet.rows.titles), "title "),
            ),
            front,
        )
        found.append(
            Case(
                sheet,
                vector(signs, of_paper, _guesses(sheet.systems), _guesses(sheet.measures), *means),
                words,
            )
        )
    return found


def settle_designs(_: Study, sheets: Sequence[Sheet], chances: Chances) -> None:
    for sheet, designs in zip(sheets, chances.tolist(), strict=True):
        sheet.designs = designs
        # Outside a contest all systems are of one camp. In a contest, the next step decides.
        for line in sheet.systems.lines:
            neither = line.guess[NEITHER]
            line.decide([1 - neither, 0, neither] if sheet.design == ABLATION else [0, 1 - neither, neither])


def _guesses(axis: Axis) -> Vector:
    guesses = np.array([line.guess for line in axis.lines])
    counts = [(guesses[:, kind] > 0.5).sum() for kind in (OWN, RIVAL, MEASURE)]
    return vector(guesses.min(axis=0), guesses.mean(axis=0), guesses.max(axis=0), counts)


def _contrast(axis: Axis) -> float:
    """How surely the axis has both an own system and a rival."""
    return min(max(line.guess[kind] for line in axis.lines) for kind in (OWN, RIVAL))


def _label_words(axis: Axis, prefix: str) -> tuple[str, ...]:
    return bag(" ".join(dict.fromkeys(label for line in axis.lines for label in line.labels))[:600], prefix)


def _tables_by_name(sheets: Sequence[Sheet]) -> dict[str, list[tuple[Sheet, float]]]:
    """The chance of being the authors' own that each name has in each sheet."""
    found = defaultdict(list)
    for sheet in sheets:
        for name, own in {key_of(line.name): line.guess[OWN] for line in sheet.systems.lines}.items():
            found[name].append((sheet, own))
    return found
