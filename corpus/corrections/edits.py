"""What a correction's fields do to a record and to the records that share them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from sigaudit.corpus.corrections.additions import column_contest, line_of, runs_across
from sigaudit.corpus.corrections.match import Number
from sigaudit.corpus.printed_p import p_interval
from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.records.legends import MarkClaim
from sigaudit.corpus.records.schema import typed
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.records.statements import PValue
from sigaudit.corpus.registry.benchmarks import benchmark_id
from sigaudit.corpus.registry.lexicon import system_key
from sigaudit.corpus.registry.metrics import look_up_metric, scale_of
from sigaudit.corpus.terms import PValueFlag, PValueKind, Role, ScoreKind, SizeSource

Changes = Mapping[str, Any]
_CORRECTED = Decision(Rule.CORRECTION, "correction")
# A role belongs to a system and a test size to a test set, so one decision serves the row or column.
_OF_SYSTEM = ("system", "role")
_OF_CONTEST = ("dataset", "metric", "domain", "n", "higher_is_better", "kind")


def changed_pvalue(pvalue: PValue, changes: Changes) -> PValue:
    new = _set(pvalue, _picked(changes, "comparator", "kind") | _reading(pvalue, changes))
    if new.value is not None and "value" in changes:
        new = replace(new, flag=None if 0 <= new.value <= 1 else PValueFlag.IMPOSSIBLE, repair=None)
    reread = (new.comparator, new.value, new.decimals) != (pvalue.comparator, pvalue.value, pvalue.decimals)
    if reread and new.value is not None:
        new = replace(new, text=f"p {new.comparator} {new.value:.{new.decimals or 0}f}")
    return new


def changed_claim(claim: MarkClaim, pvalue: PValue) -> MarkClaim | None:
    """What a corrected cell of a p-value column still says of its two scores."""
    if pvalue.value is None or pvalue.flag or pvalue.kind != PValueKind.RESULT:
        return None
    low, high = p_interval(pvalue.comparator, pvalue.value, pvalue.decimals)
    return replace(claim, p_low=low, p_high=high)


def changed_scores(
    scores: Mapping[str, Score], target: Score, changes: Changes, version: int
) -> dict[str, Score]:
    """A paper's scores, by id, after one correction of `target` in this version of the format."""
    fields = dict(changes)
    if "better" in fields:
        fields["higher_is_better"] = fields["better"] and fields["better"] == "higher"
    in_table = [score for score in scores.values() if score.table_id == target.table_id]
    system = _system_of(target, in_table, version)
    if "baseline" in fields:
        fields["role"] = Role.BASELINE
        system = system if version == 1 else {target.score_id}
    rivals = [score.value for score in in_table if _same_contest(score, target)]
    changed = {one.score_id: _share(one, target, fields, rivals, one.score_id in system) for one in in_table}
    chosen = changed[target.score_id] = _reread(changed[target.score_id], fields)
    if "baseline" in fields:
        changed |= {key: _set(s, {"role": Role.OTHER}) for key, s in changed.items() if _outranks(s, chosen)}
    # Someone who corrects a role or a design has looked at its contests, so our doubt about them ends.
    seen = {
        changed[key].contest
        for key in (changed if "design" in fields else system if "role" in fields else ())
    }
    changed |= {
        key: replace(one, confidence=1.0) for key, one in changed.items() if one.contest in seen - {None}
    }
    return {**scores, **{key: score.with_runs() for key, score in changed.items()}}


def _system_of(target: Score, in_table: Sequence[Score], version: int) -> set[str]:
    """The scores that share the target's role: those of its row, or its column if transposed."""
    if version == 1:
        return {score.score_id for score in in_table if _has_same_name(score, target)}
    across = runs_across(in_table)
    in_line = (score for score in in_table if line_of(score, across) == line_of(target, across))
    return {score.score_id for score in in_line if _has_same_name(score, target)}


def _decimals_of(value: float) -> int:
    """The fewest decimal places that show the value."""
    return max(-int(Decimal(repr(value)).normalize().as_tuple().exponent), 0)


def _share(
    score: Score, target: Score, changes: Changes, values: Sequence[float], is_its_system: bool
) -> Score:
    """The score with those of the target's changes that hold for it too. `values` are its contest's."""
    shared = _picked(changes, *_OF_SYSTEM) if is_its_system else {}
    if _same_contest(score, target):
        shared |= _picked(changes, *_OF_CONTEST)
    if "n" in shared:
        score = replace(score, n_source=SizeSource.CORRECTION if shared["n"] else None)
    if shared.get("kind") == ScoreKind.RESULT and not score.contest:
        score = replace(score, contest=column_contest(score))
    return _set(replace(score, **_looked_up(score, shared, values)), shared)


def _looked_up(score: Score, changes: Changes, values: Sequence[float]) -> dict[str, Any]:
    """What the registry says of corrected names. An unknown metric has no family or direction."""
    found: dict[str, Any] = {}
    if "role" in changes:
        found["role_probability"] = 1.0 if changes["role"] else None
    if "system" in changes:
        found["system_key"] = system_key(changes["system"])
    if "dataset" in changes:
        found["benchmark_id"] = changes["dataset"] and benchmark_id(changes["dataset"])
    if "metric" in changes:
        metric = look_up_metric(changes["metric"] or "")
        if metric.family or changes["metric"] != score.metric:
            scale = scale_of(values, metric, percent=score.scale == 100 or score.unit == "%")
            found |= {"metric_id": metric.id, "metric_family": metric.family, "scale": scale}
            found["higher_is_better"] = metric.higher_is_better
        # A direction that the user gave earlier outlasts a new name.
        if (why := score.decision_on("higher_is_better")) and why.rule == Rule.CORRECTION:
            found.pop("higher_is_better", None)
    return found


def _reread(score: Score, changes: Changes) -> Score:
    new = _set(score, _picked(changes, "spread") | _reading(score, changes))
    if score.text and (new.value, new.decimals, new.spread) == (score.value, score.decimals, score.spread):
        return new
    spread = "" if new.spread is None else f"±{new.spread:g}"
    return replace(new, text=f"{new.value:.{new.decimals}f}{spread}{new.marks}", repair=None)


def _reading(record: Score | PValue, changes: Changes) -> dict[str, Any]:
    if "value" not in changes:
        return _picked(changes, "decimals")
    value = float(changes["value"])
    # A spreadsheet drops trailing zeros, so only the decimals column can ask for more than the value shows.
    decimals = changes.get("decimals", record.decimals if value == record.value else None)
    return {"value": value, "decimals": max(decimals or 0, _decimals_of(value))}


def _same_contest(score: Score, target: Score) -> bool:
    return (score.contest or column_contest(score)) == (target.contest or column_contest(target))


def _has_same_name(score: Score, target: Score) -> bool:
    if score.system != target.system:
        return False
    if score is target:
        return True
    # Two scores of one contest are rivals, even under one name.
    return not _same_contest(score, target) and (target.system is not None or score.row == target.row)


def _outranks(score: Score, chosen: Score) -> bool:
    """Whether another baseline would take the chosen one's place in the primary comparison."""
    if (
        score is chosen
        or score.role != Role.BASELINE
        or not chosen.contest
        or score.contest != chosen.contest
    ):
        return False
    return score.merit >= chosen.merit


def _picked(changes: Changes, *names: str) -> dict[str, Any]:
    return {name: changes[name] for name in names if name in changes}


def _set(record: Number, fields: Changes) -> Number:
    """The record with new fields, whose cues now name the correction."""
    if not fields:
        return record
    return record.decided([(name, _CORRECTED) for name in fields], **typed(type(record), fields))
