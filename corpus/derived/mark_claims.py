"""Legends turned into bounds on p-values, against the rivals that the scores' roles now give."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from sigaudit.corpus.derived.comparisons import contests_of
from sigaudit.corpus.derived.legend_rivals import excepted_by
from sigaudit.corpus.records.legends import Applies, Direction, Legend, MarkClaim, Rival, Sense
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Role

_Scores = Sequence[Score]


def mark_claims(scores: _Scores, legends: Iterable[Legend]) -> Iterator[MarkClaim]:
    by_id, contests = {score.score_id: score for score in scores}, contests_of(scores)
    for legend in legends:
        score = by_id.get(legend.score_id)
        if score is None or legend.p_low is None or legend.p_high is None:
            continue
        for rival in _tested(score, legend, contests.get(score.contest or "", [])):
            yield MarkClaim(
                claim_id=claim_id(score, rival, legend.p_low, legend.p_high),
                paper_id=score.paper_id,
                score_id=score.score_id,
                against_id=rival.score_id,
                p_low=legend.p_low,
                p_high=legend.p_high,
                test=legend.test,
                sides=legend.sides,
                correction=legend.correction,
                legend=legend.text,
                legend_id=legend.legend_id,
            )


def claim_id(score: Score, rival: Score, low: float, high: float) -> str:
    return f"{score.score_id}~r{rival.row}c{rival.column}.{rival.part}~{low:g}-{high:g}"


def rivals_of(score: Score, legend: Legend, contest: _Scores) -> list[Score]:
    """The scores that a legend points at; none where its words could mean more than one set."""
    if legend.applies == Applies.UNMARKED and legend.against_best and score.role == Role.OTHER:
        return []
    excepted = excepted_by(legend, score, contest)
    contest = [other for other in contest if other is score or other not in excepted]
    others = [other for other in contest if other is not score]
    if legend.rival == Rival.NAMED:
        return [other for cell in legend.named for other in others if other.cell == cell]
    if legend.rival in (Rival.THE_OTHER, Rival.UNSTATED) and len(others) == 1:
        is_match = {score.role, others[0].role} == {Role.PROPOSED, Role.BASELINE}
        return others if is_match or legend.rival == Rival.THE_OTHER else []
    described = _DESCRIBED[legend.rival](score, contest) if legend.rival in _DESCRIBED else []
    if rivals := [rival for rival in described if rival is not score]:
        return rivals
    # In "† marks baselines that our model significantly outperforms" the mark is on the loser.
    return _ours(score, contest) if score.role == Role.BASELINE and legend.about_ours else []


def _tested(score: Score, legend: Legend, contest: _Scores) -> list[Score]:
    """The rivals for which the legend's bounds hold."""
    rivals = rivals_of(score, legend, contest)
    if legend.applies == Applies.ALL_GAINS:
        is_claimed = any(score is own for own in _best(_with_role(contest, Role.PROPOSED)))
        return [rival for rival in rivals if is_claimed and score.merit > rival.merit]
    # "Not better than all of them" does not say which one it failed against.
    is_success = legend.applies == Applies.MARKED and legend.sense == Sense.SIGNIFICANT
    if not is_success and len(rivals) != 1:
        return []
    # The lack of a mark for "better" says nothing of a score that is worse.
    if legend.applies == Applies.UNMARKED and not (legend.direction or legend.against_best):
        rivals = [rival for rival in rivals if legend.sense == Sense.TIED or score.merit >= rival.merit]
    return [rival for rival in rivals if _agrees(score, rival, legend)]


def _agrees(score: Score, rival: Score, legend: Legend) -> bool:
    """A mark for "better" on the lower score shows that the rival was misread."""
    if legend.sense != Sense.SIGNIFICANT or legend.direction is None or score.higher_is_better is None:
        return True
    if score.role == Role.BASELINE and rival.role == Role.PROPOSED and rival.merit > score.merit:
        return legend.direction == Direction.WORSE or legend.about_ours
    return score.merit >= rival.merit if legend.direction == Direction.BETTER else score.merit <= rival.merit


def _best(scores: _Scores) -> list[Score]:
    return [max(scores, key=lambda score: score.merit)] if scores else []


def _with_role(contest: _Scores, role: Role) -> list[Score]:
    return [score for score in contest if score.role == role]


def _baselines(score: Score, contest: _Scores) -> list[Score]:
    return [other for other in _with_role(contest, Role.BASELINE) if other is not score]


def _others(score: Score, contest: _Scores) -> list[Score]:
    """Human and oracle rows are not tested."""
    return [other for other in contest if other.role != Role.OTHER and other is not score]


def _the_baseline(score: Score, contest: _Scores) -> list[Score]:
    called = [other for other in contest if re.search(r"\bbase(?:line)?\b", (other.system or "").lower())]
    candidates = called or _baselines(score, contest)
    return candidates if len(candidates) == 1 else []


def _ours(score: Score, contest: _Scores) -> list[Score]:
    own = _with_role(contest, Role.PROPOSED)
    full = [other for other in own if re.search(r"\b(?:full|ours?)\b", other.row_label.lower())]
    return own if len(own) == 1 else full if len(full) == 1 else []


def _first_row(score: Score, contest: _Scores) -> list[Score]:
    return [min(contest, key=lambda other: other.row)] if len({other.row for other in contest}) > 1 else []


_DESCRIBED: dict[Rival, Callable[[Score, _Scores], list[Score]]] = {
    Rival.UNDERLINED: lambda _, contest: _best([other for other in contest if other.underline]),
    Rival.ROW_ABOVE: lambda score, contest: [other for other in contest if other.row == score.row - 1],
    Rival.FIRST_ROW: _first_row,
    Rival.SECOND_BEST: lambda score, contest: _best(_others(score, contest)),
    Rival.BEST_BASELINE: lambda score, contest: _best(_baselines(score, contest)),
    Rival.ALL_BASELINES: _baselines,
    Rival.ALL_OTHERS: _others,
    Rival.OUR_BEST: lambda _, contest: _best(_with_role(contest, Role.PROPOSED)),
    Rival.BEST: lambda score, contest: _best([o for o in contest if o.role != Role.OTHER or o is score]),
    Rival.BASELINE: _the_baseline,
    Rival.OURS: _ours,
}
