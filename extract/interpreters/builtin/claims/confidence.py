"""The chance that a contest's best own system and best rival are the right pair."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import (
    CONTEST,
    MEASURE,
    NEITHER,
    OWN,
    RIVAL,
    Line,
    Sheet,
    Study,
)
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.models import Case, Chances, summary
from sigaudit.extract.interpreters.builtin.roles.partitions import size_of


def cases(study: Study) -> list[Case]:
    found, before = [], 0.0
    clearest = max((sheet.designs[CONTEST] for sheet in study.sheets), default=0)
    for sheet, contests in by_sheet(study).items():
        of_sheet = [
            *sheet.designs,
            abs(sheet.transposed - 0.5),
            sheet.transposed,
            *sheet.grouping,
            len(sheet.groups),
            clearest,
            before,
        ]
        before += sheet.designs[CONTEST]
        fields: dict[tuple[Line, ...], list[float]] = {}
        for contest in contests if sheet.design == CONTEST else ():
            field = tuple(contest.numbers)
            if {OWN, RIVAL} <= {line.role for line in field}:
                if field not in fields:
                    fields[field] = _field_signs(field, sheet)
                signs = [
                    *(
                        *of_sheet,
                        *fields[field],
                        sheet.results[contest.line, contest.part],
                        contest.line.guess[MEASURE],
                    ),
                    *(contest.chances[name] for name in ("metric", "dataset", "higher")),
                    *(
                        contest.higher is None,
                        contest.higher is False,
                        contest.part,
                        len(field) / len(contest.group.lines),
                    ),
                    max(contest.line.guess[OWN], contest.line.guess[RIVAL]),
                ]
                found.append(Case(contest, signs, (bag(sheet.around.opening),)))
    return found


def settle(_: Study, contests: Sequence[Contest], chances: Chances) -> None:
    for contest, chance in zip(contests, chances[:, 1].tolist(), strict=True):
        contest.confidence = round(chance, 3)


def _field_signs(field: Sequence[Line], sheet: Sheet) -> list[float]:
    sure = {
        camp: [max(line.chances) for line in field if line.role == camp] for camp in (OWN, RIVAL, NEITHER)
    }
    rivals = [line for line in field if line.role == RIVAL]
    return [
        prod(max(line.chances) for line in field),
        *(sign for chances in sure.values() for sign in (*summary(chances), len(chances))),
        # Rivals near the own systems in the table are the likeliest to be the best.
        rivals[-1].chances[RIVAL],
        max(line.chances[OWN] for line in rivals),
        sum(line.chances[OWN] for line in rivals),
        max(line.chances[NEITHER] for line in rivals),
        sum(line.is_cited for line in rivals) / len(rivals),
        1 - len(Counter(line.name for line in field)) / len(field),
        1 - len(Counter(line.labels for line in field)) / len(field),
        len({line.block for line in field}),
        len({line.variant for line in field}),
        len({size_of(line) for line in field} - {""}),
        # The chances that a system picked at random from each camp has the right role.
        sum(sure[OWN]) / len(sure[OWN]) * sum(sure[RIVAL]) / len(sure[RIVAL]) * sheet.designs[CONTEST],
        sum(line.chances[NEITHER] for line in rivals),
        max((1 - line.chances[NEITHER] for line in field if line.role == NEITHER), default=0),
        len(field) / len(sheet.systems.lines),
    ]
