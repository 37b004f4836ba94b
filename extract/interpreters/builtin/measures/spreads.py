"""What a table's ± is: a standard deviation, a standard error, an interval or a bootstrap's."""

import re
from collections import Counter
from collections.abc import Sequence

from sigaudit.corpus.interpretation.model import Spread
from sigaudit.extract.interpreters.builtin.context.paper import TableContext
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, by_sheet
from sigaudit.extract.interpreters.builtin.models import Case, Chances
from sigaudit.extract.language.sentences import Sentence, sentences_with

_SPREADS: dict[Spread, re.Pattern[str]] = {
    "sd": re.compile(r"standard deviations?|\bstd(?!\.? ?err)|\bs\.d\.|\bsds?\b"),
    "se": re.compile(r"standard errors?|\bs\.e\.|\bsem\b|\bstderr|std\.? err|± ?se\b"),
    "ci": re.compile(r"confidence interval|95 ?% (?:\w+ )?(?:confidence|cis?\b)"),
    "bootstrap": re.compile(r"bootstrap"),
}
_AS_WIDE_AS_AN_INTERVAL = re.compile(r"1\.96 ?[×*·]|\b(?:two|2|twice the) standard errors?")
_REPORTS = re.compile(r"report|mean|averag|±|runs|seeds")
_OF_A_FIGURE = re.compile(r"\bfig(?:ures?|\.)|plot|shad|gaussian|noise")
SPREAD_CHOICES: tuple[Spread | None, ...] = (None, "sd", "se", "ci", "bootstrap")


def cases(study: Study) -> list[Case]:
    """For each table that prints spreads, what the nearest words and the whole paper call them."""
    said = list(
        sentences_with(
            study.context.passages, "standard dev", "standard err", "confidence int", "std", "bootstrap"
        )
    )
    reported = {kind for one in said if _is_of_tables(one) for kind in spreads_in(one.lower)}
    in_paper = Counter(kind for one in said for kind in spreads_in(one.lower))
    found = []
    for sheet, contests in by_sheet(study).items():
        if has_spread(contests):
            texts = (sheet.around.caption, " ".join(one.text for one in sheet.around.references))
            named = [kind in spreads_in(text.lower()) for text in texts for kind in SPREAD_CHOICES[1:]]
            signs = [*named, *(in_paper[kind] for kind in SPREAD_CHOICES if kind), contests[0].runs or 0]
            options = _spreads_offered(sheet.around, reported)
            found.append(Case((contests, options), signs, (bag(sheet.around.caption[:500], pairs=True),)))
    return found


def _is_of_tables(sentence: Sentence) -> bool:
    """Whether it may say how scores are reported, and is not about a figure or added noise."""
    is_of_a_figure = sentence.passage.kind == "figure_caption" or _OF_A_FIGURE.search(sentence.lower)
    return not is_of_a_figure and _REPORTS.search(sentence.lower) is not None


def _spreads_offered(around: TableContext, reported: set[Spread]) -> list[Spread]:
    """The kinds that the caption names; else the sentences about the table; else the paper's only kind."""
    caption = around.caption.lower()
    if _AS_WIDE_AS_AN_INTERVAL.search(caption) and "bootstrap" not in caption:
        return ["ci"]
    in_references = spreads_in(" ".join(one.lower for one in around.references))
    return spreads_in(caption) or in_references or (list(reported) if len(reported) == 1 else [])


def settle(_: Study, about: Sequence[tuple[list[Contest], list[Spread]]], chances: Chances) -> None:
    for (contests, options), its in zip(about, chances.tolist(), strict=True):
        for contest in contests:
            contest.spread = max(
                options, key=dict(zip(SPREAD_CHOICES, its, strict=True)).__getitem__, default=None
            )
            if (
                contest.spread in ("bootstrap", "ci")
                and not contest.runs
                and "bootstrap" in contest.sheet.around.caption.lower()
            ):
                contest.averaged = False  # the spread is over resampled items


def spread_named(label: str) -> Spread | None:
    return next(iter(spreads_in(label.lower())), None)


def has_spread(contests: Sequence[Contest]) -> bool:
    return any(
        one.spread is not None or one.interval for contest in contests for one in contest.numbers.values()
    )


def spreads_in(text: str) -> list[Spread]:
    return [kind for kind, pattern in _SPREADS.items() if pattern.search(text)]
