"""Each system's scores in and out of domain, paired."""

from collections import defaultdict
from collections.abc import Sequence

from sigaudit.corpus.derived.comparisons import is_doubted, is_result, joint_id, shared
from sigaudit.corpus.records.derived import DomainPair
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Domain, Split
from sigaudit.corpus.text import label_words


def domain_pairs(scores: Sequence[Score]) -> list[DomainPair]:
    """Each out-of-domain score with the same system's in-domain score on the same metric."""
    results = [score for score in scores if score.domain and is_result(score) and score.split != Split.TRAIN]
    inside: dict[tuple[str, str], list[Score]] = defaultdict(list)
    for score in results:
        if score.domain == Domain.IN:
            inside[_system_and_metric(score)].append(score)
    tables_with_inside = {score.table_id for score in results if score.domain == Domain.IN}
    pairs = []
    for outside in (score for score in results if score.domain == Domain.OUT):
        candidates = inside.get(_system_and_metric(outside), [])
        if outside.table_id in tables_with_inside:
            partner = _partner_in_table(outside, candidates)
        else:
            partner = _partner_elsewhere(outside, candidates)
        if partner is not None:
            pairs.append(_domain_pair(partner, outside))
    return pairs


def _system_and_metric(score: Score) -> tuple[str, str]:
    return (score.system or score.row_label).casefold(), (score.metric or "").casefold()


def _partner_in_table(outside: Score, candidates: Sequence[Score]) -> Score | None:
    """The in-domain score on the same line whose labels are most like this one's."""

    def likeness(inside: Score) -> tuple[bool, bool, int, bool, bool, int]:
        return (
            inside.setting == outside.setting,
            inside.row == outside.row,
            len(label_words(inside.dataset) & label_words(outside.dataset)),
            inside.split == outside.split,
            inside.split != Split.DEV,
            -abs(inside.row - outside.row) - abs(inside.column - outside.column),
        )

    on_line = [
        inside
        for inside in candidates
        if inside.table_id == outside.table_id
        and inside.bracketed == outside.bracketed
        and (inside.row == outside.row or inside.column == outside.column)
        # With no metric to go by, only the other words of the labels show that like meets like.
        and (outside.metric is not None or inside.setting == outside.setting)
    ]
    return max(on_line, key=likeness, default=None)


def _partner_elsewhere(outside: Score, candidates: Sequence[Score]) -> Score | None:
    """Across tables only names tie two scores together, so the match must be the only one."""
    if outside.metric is None or outside.system is None:
        return None
    alike = [
        inside
        for inside in candidates
        if (inside.setting, inside.scale) == (outside.setting, outside.scale) and inside.split != Split.DEV
    ]
    return alike[0] if len({inside.value for inside in alike}) == 1 else None


def _domain_pair(inside: Score, outside: Score) -> DomainPair:
    decision = outside.decision_on("domain") or inside.decision_on("domain")
    return DomainPair(
        pair_id=joint_id(inside, outside),
        paper_id=outside.paper_id,
        table_id=outside.table_id,
        page=outside.page,
        locator=outside.locator,
        in_score_id=inside.score_id,
        out_score_id=outside.score_id,
        in_contest=inside.contest or "",
        out_contest=outside.contest or "",
        system=outside.system,
        role=None
        if is_doubted(inside) and is_doubted(outside)
        else shared(inside.role or outside.role, outside.role or inside.role),
        metric=outside.metric,
        metric_family=shared(inside.metric_family, outside.metric_family),
        higher_is_better=shared(inside.higher_is_better, outside.higher_is_better),
        scale=shared(inside.scale, outside.scale),
        in_value=inside.value,
        out_value=outside.value,
        in_dataset=inside.dataset,
        out_dataset=outside.dataset,
        in_n=inside.n,
        out_n=outside.n,
        in_spread=inside.spread,
        out_spread=outside.spread,
        spread_kind=outside.spread_kind or inside.spread_kind,
        runs=shared(inside.runs, outside.runs),
        cue=decision.cue if decision else "set by a correction",
    )
