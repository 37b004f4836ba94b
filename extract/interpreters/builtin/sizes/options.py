"""The sizes that a contest might have: printed counts, their tested shares, and the catalogue's."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.benchmarks import Benchmark
from sigaudit.corpus.registry.metrics import MetricKind
from sigaudit.corpus.terms import Split
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext
from sigaudit.extract.interpreters.builtin.context.words import bag
from sigaudit.extract.interpreters.builtin.layout.sheets import Study
from sigaudit.extract.interpreters.builtin.measures.contests import Contest, contests_in, splits_in
from sigaudit.extract.interpreters.builtin.models import Case
from sigaudit.extract.interpreters.builtin.sizes.counts import Count, unit_rank
from sigaudit.extract.interpreters.builtin.sizes.doubts import (
    is_judged_by_people,
    is_of_a_side_study,
    is_on_a_part,
    is_other_count,
)
from sigaudit.extract.interpreters.builtin.sizes.granularity import fit_of
from sigaudit.extract.interpreters.builtin.sizes.listed import listed_sizes
from sigaudit.extract.interpreters.builtin.sizes.ties import FAR, Tie, Ties, kinships, subset_of
from sigaudit.extract.language.patterns import has

_MOST_COUNTS = 5
_KINDS = (None, *MetricKind)
_SPLITS = (Split.TRAIN, Split.DEV, Split.TEST, None)
_OF_EACH = re.compile(r"\b(?:each|per|every)\b")
_LITTLE_OPPOSITION = 0.3
_TIE_SIGNS = 30


@dataclass(slots=True)
class Option:
    contests: list[Contest]
    n: int
    count: Count | None = None
    share: float = 1
    entry: Benchmark | None = None
    is_plain: bool = False  # the standard set, or the only count of the right split beside the set's name
    has_a_twin: bool = False
    is_unopposed: bool = False  # a standard set with no other likely size, or the only cell that fits the set


def cases(study: Study) -> list[Case]:
    alike: dict[tuple[object, ...], list[Contest]] = defaultdict(list)
    for one in (one for one in contests_in(study) if one.split != Split.TRAIN):
        one.subset = subset_of(one)
        alike[one.sheet, one.dataset, one.split, one.subset, one.facets.mean].append(one)
    beside: dict[tuple[object, ...], list[Contest]] = defaultdict(list)
    for contest, *_ in alike.values():
        beside[contest.sheet, contest.dataset].append(contest)
    ties = Ties(study)
    return [
        case
        for same in alike.values()
        for case in _cases(same, beside[same[0].sheet, same[0].dataset], ties, study.context)
    ]


def _cases(
    same: list[Contest], beside: Sequence[Contest], ties: Ties, context: PaperContext
) -> Iterator[Case]:
    """The options of some contests that must have one size. `beside` are the table's others on their data."""
    contest = same[0]
    is_part, wanted = is_on_a_part(contest, beside), _SPLITS.index(contest.split or Split.TEST)
    listed = listed_sizes(contest, context, is_part=is_part)
    fitting = [
        one
        for one in ties.to(contest)
        if not is_part or one.overlap or _OF_EACH.search(f"{one.count.before} {one.count.after}")
        if not is_other_count(one.count, contest, context)
    ]
    plain = [one for one in fitting if one.count.split == wanted and one.is_nearest]
    if not (ranked := fitting[:_MOST_COUNTS]) and not listed:
        return
    plainest = {one.count.n for one in _plainest(plain)}
    kin = dict(zip(ranked, kinships([one.count for one in ranked], contest, context.mentions), strict=True))
    named = [one.count for one in ranked if one.is_nearest and one.near[0] < FAR]
    shared = [
        *(*_contest_signs(contest, context), *_scope_signs(contest, beside), is_part),
        *(ties.datasets, len(context.tested_shares), len(listed), len(named)),
        *(len({one.count.n for one in its if one.count.split == wanted}) for its in (plain, fitting)),
        max((one.tested for one in named), default=0),
    ]
    options: list[tuple[Option, Tie | None]] = [(Option(same, one.n, entry=one), None) for one in listed]
    options += [
        (option, one) for one in ranked for option in _options(same, one.count, list(context.tested_shares))
    ]
    for option, tie in options:
        agreeing = [one.count.tested for one in ranked if agree(one.count.n, option.n)]
        opposed = sum(
            one.count.tested for one in fitting if one.is_nearest and not agree(one.count.n, option.n)
        )
        if entry := option.entry:
            standard = context.catalogue.standard_set(entry.dataset, contest.split)
            is_variant = entry != context.catalogue.look_up(entry.dataset, entry.split)
            option.is_plain = entry == standard or (is_variant and contest.split in (None, entry.split))
            option.is_unopposed = (
                option.is_plain and opposed < _LITTLE_OPPOSITION and (is_variant or not contest.subset)
            )
        elif tie:
            option.is_plain = plainest == {option.n}
            option.is_unopposed = option.is_plain and tie.is_its_label and not contest.subset
            option.has_a_twin = _has_a_twin(tie, plain) or _may_be_of_either_split(tie, fitting, contest)
        signs = [
            *(
                *shared,
                *_option_signs(option, listed),
                sum(agreeing),
                len(agreeing),
                opposed,
                option.is_plain,
            ),
            *(_tie_signs(tie, kin, plain) if tie else [-1] * _TIE_SIGNS),
            context.tested_shares[option.share],
        ]
        yield Case(option, signs, _words(option))


def agree(n: int, other: int) -> bool:
    return abs(n - other) <= 0.03 * other


def _plainest(ties: Sequence[Tie]) -> list[Tie]:
    """Leave out each cell that only qualifies another: "Test, positive" beside "Test"."""
    return [
        tie
        for tie in ties
        if not any(
            one.count.table is tie.count.table and one.count.qualifiers < tie.count.qualifiers for one in ties
        )
    ]


def _may_be_of_either_split(tie: Tie, fitting: Sequence[Tie], contest: Contest) -> bool:
    """Whether the caption names both splits, which differ in size, and no label says which this is."""
    others = (one.count for one in fitting if one.is_nearest and {one.count.split, tie.count.split} == {1, 2})
    return (
        contest.split is None
        and len(splits_in(contest.sheet.around.opening)) > 1
        and any(not agree(one.n, tie.count.n) for one in others)
    )


def _has_a_twin(tie: Tie, plain: Sequence[Tie]) -> bool:
    """Whether another count fits just as well, as do those of a test set's two classes."""
    twins = (
        one
        for one in plain
        if (one.near[0], one.overlap, one.count.unit) == (tie.near[0], tie.overlap, tie.count.unit)
    )
    return tie in plain and any(
        not agree(one.count.n, tie.count.n) and one.count.qualifiers <= tie.count.qualifiers for one in twins
    )


def _tie_signs(tie: Tie, kin: dict[Tie, tuple[float, ...]], plain: Sequence[Tie]) -> list[float]:
    count, near, ranked = tie.count, tie.near[0], list(kin)
    return [
        *(*tie.near, tie.nearest, near - tie.nearest, tie.other_names, tie.is_its_label, tie.is_beside),
        *(tie.overlap, tie.worth, tie.worth / ranked[0].worth, ranked.index(tie), tie in plain),
        count.tested - max(one.count.tested for one in ranked if one.near[0] <= near + 20),
        sum(one.count.n > count.n for one in ranked if one.is_nearest),
        sum(one.count.tested for one in plain if one.count.n != count.n),
        sum(one.near[0] < near for one in plain),
        sum(0 <= unit_rank(one.count.unit) < unit_rank(count.unit) for one in plain),
        sum(one.count.qualifiers < count.qualifiers for one in plain if one.near[0] <= near),
        sum(one.overlap > tie.overlap for one in ranked),
        *kin[tie],
        *(own - max(its[at] for its in kin.values()) for at, own in enumerate(kin[tie][:2])),
        bool(_OF_EACH.search(f"{count.before[-30:]} {count.after[:60]}")),
        is_of_a_side_study(count),
    ]


def _options(contests: list[Contest], count: Count, shares: Sequence[float]) -> Iterator[Option]:
    yield Option(contests, count.n, count)
    for share in shares[:2] if count.total > 0.03 else ():
        yield Option(contests, max(round(count.n * share), 1), count, share)


def _contest_signs(contest: Contest, context: PaperContext) -> list[float]:
    metric = contest.metric
    return [
        *(
            _SPLITS.index(contest.split),
            contest.facets.mean,
            bool(contest.dataset),
            contest.chances["dataset"],
        ),
        *(
            len(contest.subset.split()),
            contest.domain is not None,
            _KINDS.index(metric.kind if metric else None),
        ),
        *(
            contest.why.get("dataset", Decision(Rule.PROSE, "")).rule == Rule.LABEL,
            *contest.sheet.designs[:3],
        ),
        is_judged_by_people(contest),
        context.mentions.count("validation set", "development set", "dev set", "val set"),
        context.mentions.count("randomly sample", "randomly select", "randomly sampled", "subset"),
    ]


def _scope_signs(contest: Contest, beside: Sequence[Contest]) -> list[float]:
    """Whether it is on a part of a test set. `beside` are the table's other subsets of the same data."""
    subset, subsets = contest.subset, {one.subset for one in beside}
    return [
        *(has(kind, subset) for kind in ("part_label", "whole_set")),
        has("part_of_test_set", contest.sheet.around.opening),
        len(subsets),
        any(one.facets.mean or has("whole_set", one.subset) for one in beside),
        any(map(str.isdigit, subset)),
    ]


def _option_signs(option: Option, listed: Sequence[Benchmark]) -> list[float]:
    contest, count, entry = option.contests[0], option.count, option.entry
    split = _SPLITS.index(entry.split) if entry else count.split if count else -1
    signs = [
        *(
            option.n,
            option.share,
            split,
            split == _SPLITS.index(contest.split or Split.TEST),
            bool(entry and entry.usual),
        ),
        min((abs(math.log(option.n / one.n)) for one in listed), default=-1),
        unit_rank(entry.unit if entry else count.unit if count else None),
        *fit_of(option.n, option.contests),
    ]
    if count is None:
        return [*signs, *[-1] * 6]
    distance = count.passage.position - contest.sheet.table.position
    return [
        *signs,
        count.tested,
        count.total,
        count.is_rounded,
        count.passage.kind == "caption",
        count.table is not None,
        distance,
    ]


def _words(option: Option) -> tuple[Sequence[str], ...]:
    contest, count = option.contests[0], option.count
    metric = (contest.metric and contest.metric.name.lower()) or "none"
    unit = option.entry.unit if option.entry else count and count.unit
    about = (
        f"{metric} {unit}",
        f"unit {unit}",
        *bag(contest.subset, "subset "),
        *bag(contest.sheet.around.opening, "caption "),
    )
    return about, bag(f"{count.before[-200:]} {count.after[:200]}") if count else (
        f"listed {contest.dataset}".lower(),
    )
