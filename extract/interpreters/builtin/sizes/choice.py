"""Choosing a contest's test size among its options, or none."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.terms import SizeSource, Split
from sigaudit.extract.interpreters.builtin.context.labels import size_in
from sigaudit.extract.interpreters.builtin.context.paper import CAPTION, LABEL
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, Size
from sigaudit.extract.interpreters.builtin.models import Case, Chances, summary
from sigaudit.extract.interpreters.builtin.sizes.counts import unit_rank
from sigaudit.extract.interpreters.builtin.sizes.granularity import is_ruled_out
from sigaudit.extract.interpreters.builtin.sizes.options import Option, agree
from sigaudit.extract.language.patterns import has

_LEAST_CHANCE = 0.6
_LEAST_CHANCE_UNOPPOSED = 0.3
_RESTS_ON = re.compile(  # "accuracy on 500 sentences"
    r"(?<!trained )(?<!training )(?<!tuned )\b(?:on|over) (?:the )?(\d[\d,]*\d) "
    r"(?:(?:random|randomly|sampled|selected|test|held-out) ){0,3}([a-z]+s)\b"
)


def review_cases(study: Study) -> list[Case]:
    """A second look at the likelier options, beside their rivals and the paper's other contests."""
    options: list[tuple[Option, float]] = [pair for pair in study.sizes if pair[1] > 0.02 or pair[0].entry]
    by_contest: dict[Contest, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    by_size: dict[int, list[tuple[Contest, float]]] = defaultdict(list)
    for option, chance in options:
        by_contest[option.contests[0]][option.n].append(chance)
        by_size[option.n].append((option.contests[0], chance))
    found = []
    for option, chance in options:
        contest, own = option.contests[0], by_contest[option.contests[0]]
        rivals = [max(chances) for n, chances in own.items() if not agree(n, option.n)]
        same, others = (
            [
                its
                for other, its in by_size[option.n][:60]
                if other is not contest and (other.dataset == contest.dataset) == is_same
            ]
            for is_same in (True, False)
        )
        signs = [
            chance,
            max(own[option.n]),
            sum(own[option.n]),
            max(rivals, default=0),
            sum(rivals),
            *summary(same),
            *summary(others),
        ]
        found.append(
            Case(
                option,
                [
                    *signs,
                    option.is_plain,
                    option.entry is not None,
                    option.share,
                    option.n,
                    len(contest.subset.split()),
                ],
            )
        )
    return found


def keep_chances(study: Study, options: Sequence[Option], chances: Chances) -> None:
    study.sizes = list(zip(options, chances[:, 1].tolist(), strict=True))


def settle(study: Study, options: Sequence[Option], chances: Chances) -> None:
    keep_chances(study, options, chances)
    for option, chance in sorted(study.sizes, key=lambda pair: pair[1]):  # the likeliest comes last
        entry, split = option.entry, option.contests[0].split or Split.TEST
        is_users = entry and entry.split == split and study.context.catalogue.is_users(entry.dataset)
        least = _LEAST_CHANCE_UNOPPOSED if option.is_unopposed else _LEAST_CHANCE
        is_likely = chance >= least and not option.has_a_twin
        for contest in option.contests:
            if is_users or (is_likely and not is_ruled_out(option.n, contest)):
                contest.size, contest.why["n"] = _size_of(option)


def take_stated_sizes(study: Study) -> None:
    """Give each contest the size that its label or caption states, which leaves nothing to decide."""
    for contest in study.contests:
        if n := contest.facets.n or _size_in_caption(contest):
            contest.size, contest.why["n"] = (
                Size(n, None, SizeSource.TABLE),
                LABEL if contest.facets.n else CAPTION,
            )


def _size_in_caption(contest: Contest) -> int | None:
    caption = contest.sheet.around.caption
    if has("part_label", contest.subset):
        return None
    said = _RESTS_ON.search(caption.lower())
    return size_in(caption) or (
        int(said[1].replace(",", "")) if said and unit_rank(said[2]) in (0, 1) else None
    )


def _size_of(option: Option) -> tuple[Size, Decision]:
    if entry := option.entry:
        cue = f"{entry.dataset} {entry.split} set, from {entry.source}"
        return Size(entry.n, entry.unit, SizeSource.CATALOGUE), Decision(Rule.REGISTRY, cue)
    count = option.count
    assert count
    how = f"{option.share:.0%} of {count.n:,}" if option.share < 1 else f"{count.n:,}"
    return Size(option.n, count.unit, count.source), Decision(Rule.PROSE, f"{how}, in {count.place}")
