"""Each contest's best own system against its best baseline, and the pairs that legends test."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from sigaudit.corpus.derived.granularity import contradict_size
from sigaudit.corpus.derived.primary import headline_pair, main_pairs
from sigaudit.corpus.records.derived import Comparison
from sigaudit.corpus.records.legends import MarkClaim
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Comparator, Role, ScoreKind, SpreadKind

# No main comparison is made in a contest with less confidence than this.
LEAST_CONFIDENCE = 0.65

_CAMPS = (Role.PROPOSED, Role.BASELINE)
_OF_BLOCK = ("setting", "confidence", "prominence")
_Value = TypeVar("_Value")
# Which of two systems stands as "the system" when a legend compares them.
_OWNERSHIP = {Role.PROPOSED: 3, Role.OTHER: 2, None: 1, Role.BASELINE: 0}


def comparisons(
    scores: Sequence[Score], mark_claims: Sequence[MarkClaim] = (), no_contests: Container[str] = ()
) -> list[Comparison]:
    """The best own system against the best baseline in each contest, and each pair that a legend tests.

    The tables whose ids are in `no_contests` have another design, so they give no main comparison.
    """
    results = {score.score_id: score for score in scores if is_result(score)}
    contests = contests_of(results.values())
    claims = _claims_by_pair(results, mark_claims)
    pairs: dict[tuple[str, str], tuple[Score, Score]] = {}
    for entries in contests.values():
        if entries[0].table_id not in no_contests and (pair := _best_pair(entries, claims)):
            pairs.setdefault((pair[0].score_id, pair[1].score_id), pair)
    main = main_pairs(list(pairs.values()))
    primary_pairs = {(system.score_id, baseline.score_id) for system, baseline in main}
    headline = headline_pair(main)
    for system_id, baseline_id in claims:
        pairs.setdefault((system_id, baseline_id), (results[system_id], results[baseline_id]))
    return [
        _comparison(
            *pair,
            primary=ids in primary_pairs,
            headline=pair is headline,
            contest=contests[pair[0].contest or ""],
            claims=claims.get(ids, []),
        )
        for ids, pair in pairs.items()
    ]


def ranked_pair(leader: Score, runner_up: Score) -> Comparison:
    """The first two of an evaluation's contest, where neither is the authors' own."""
    return _comparison(leader, runner_up, primary=False, headline=False, contest=(), claims=())


def contests_of(scores: Iterable[Score]) -> dict[str, list[Score]]:
    """The results that compete, by contest. One that several share takes each one's conditions there."""
    contests = defaultdict(list)
    shared_scores = []
    for score in scores:
        if score.kind == ScoreKind.RESULT and score.contest:
            contests[score.contest].append(score)
            shared_scores += [(f"{score.table_id}:{name}", score) for name in score.also_in]
    for contest, score in shared_scores:
        host = next(iter(contests[contest]), score)
        contests[contest].append(
            replace(score, contest=contest, **{name: getattr(host, name) for name in _OF_BLOCK})
        )
    return dict(contests)


def is_result(score: Score) -> bool:
    return (
        score.kind == ScoreKind.RESULT and score.comparator == Comparator.EQUAL and score.contest is not None
    )


def _claims_by_pair(
    results: dict[str, Score], mark_claims: Iterable[MarkClaim]
) -> dict[tuple[str, str], list[MarkClaim]]:
    claims: dict[tuple[str, str], list[MarkClaim]] = defaultdict(list)
    for claim in mark_claims:
        marked, against = results.get(claim.score_id), results.get(claim.against_id)
        if marked is None or against is None or marked is against or marked.metric != against.metric:
            continue
        system, baseline = sorted((marked, against), key=_standing, reverse=True)
        claims[system.score_id, baseline.score_id].append(claim)
    return claims


def _standing(score: Score) -> tuple[int, float, str]:
    return _OWNERSHIP.get(score.role, 1), score.merit, score.score_id


def _best_pair(entries: Sequence[Score], claims: Container[tuple[str, str]]) -> tuple[Score, Score] | None:
    """Among tied scores, a pair that the paper tested comes first."""
    own, baselines = _best(entries, Role.PROPOSED), _best(entries, Role.BASELINE)
    if not own or not baselines or any(map(is_doubted, entries)):
        return None
    if own[0].higher_is_better is None and sum(one.role in _CAMPS for one in entries) > 2:
        return None  # with no direction, there is no best
    tested = ((one, other) for one in own for other in baselines if (one.score_id, other.score_id) in claims)
    return next(tested, (own[0], baselines[0]))


def is_doubted(score: Score) -> bool:
    return score.confidence is not None and score.confidence < LEAST_CONFIDENCE


def _best(entries: Sequence[Score], role: Role) -> list[Score]:
    rivals = [score for score in entries if score.role == role]
    top = max((score.merit for score in rivals), default=None)
    return [score for score in rivals if score.merit == top]


def _comparison(
    system: Score,
    baseline: Score,
    *,
    primary: bool,
    headline: bool,
    contest: Sequence[Score],
    claims: Sequence[MarkClaim],
) -> Comparison:
    p_low, p_high = _p_range(claims)
    claim = min(claims, key=lambda claim: claim.p_high - claim.p_low) if p_low is not None else None
    n = None if contradict_size(contest) else shared(system.n, baseline.n)
    roles = Counter(score.role for score in contest)
    is_quoted = baseline.runs is None and baseline.spread is None
    return Comparison(
        comparison_id=joint_id(system, baseline),
        paper_id=system.paper_id,
        table_id=system.table_id,
        page=system.page,
        locator=system.locator,
        contest=system.contest or "",
        system_score_id=system.score_id,
        baseline_score_id=baseline.score_id,
        system=system.system,
        baseline=baseline.system,
        dataset=system.dataset,
        benchmark_id=system.benchmark_id,
        metric=system.metric,
        metric_id=system.metric_id,
        metric_family=shared(system.metric_family, baseline.metric_family),
        higher_is_better=system.higher_is_better,
        scale=shared(system.scale, baseline.scale),
        split=system.split,
        setting=system.setting,
        domain=system.domain,
        n=n,
        n_unit=system.n_unit if n is not None else None,
        n_source=system.n_source if n is not None else None,
        runs=system.runs if is_quoted else shared(system.runs, baseline.runs),
        averaged=system.averaged or baseline.averaged or shared(system.averaged, baseline.averaged),
        spread_kind=system.spread_kind or baseline.spread_kind,
        system_value=system.value,
        baseline_value=baseline.value,
        system_spread=system.spread,
        baseline_spread=baseline.spread,
        system_error=_error_over_items(system),
        baseline_error=_error_over_items(baseline),
        decimals=min(system.decimals, baseline.decimals),
        gain=None if system.higher_is_better is None else round(system.merit - baseline.merit, 12) + 0.0,
        primary=primary,
        confidence=system.confidence if primary else None,
        headline=headline,
        roles_stated=system.role_stated,
        own_variants=roles[Role.PROPOSED],
        baselines=roles[Role.BASELINE],
        system_role=system.role,
        baseline_role=baseline.role,
        p_low=p_low,
        p_high=p_high,
        test=claim.test if claim else None,
        sides=claim.sides if claim else None,
        correction=claim.correction if claim else None,
    )


def _error_over_items(score: Score) -> float | None:
    """From a bootstrap's deviation, or from a 95% interval in a paper that has no runs for it to be over."""
    if score.spread_kind == SpreadKind.BOOTSTRAP:
        return score.spread
    if score.averaged is not False:
        return None
    if score.interval_low is not None and score.interval_high is not None:
        return (score.interval_high - score.interval_low) / 2 / 1.96
    return score.spread / 1.96 if score.spread and score.spread_kind == SpreadKind.CI95 else None


def _p_range(claims: Sequence[MarkClaim]) -> tuple[float | None, float | None]:
    """What all the claims allow; nothing if they contradict each other."""
    if not claims:
        return None, None
    low, high = max(claim.p_low for claim in claims), min(claim.p_high for claim in claims)
    only_touch = low == high and all(claim.p_low < claim.p_high for claim in claims)
    return (None, None) if low > high or only_touch else (low, high)


def shared(first: _Value | None, second: _Value | None) -> _Value | None:
    return first if first == second else None


def joint_id(first: Score, second: Score) -> str:
    return f"{first.score_id}~{second.score_id.removeprefix(f'{second.paper_id}:')}"
