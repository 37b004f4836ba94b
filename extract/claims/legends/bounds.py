"""Marks turned into bounds on the p-values of just the comparisons that their legend names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Role, ScoreKind
from sigaudit.extract.claims.language.patterns import patterns
from sigaudit.extract.claims.language.sentences import sentences
from sigaudit.extract.claims.legends.meanings import Meaning, against_in, levels_in
from sigaudit.extract.claims.legends.rivals import rivals_of
from sigaudit.extract.document import Table

_PATTERNS = patterns("legends")


class Bound(NamedTuple):
    score: Score
    against: Score
    low: float
    high: float
    legend: str
    pvalue_id: str | None = None


@dataclass(frozen=True)
class MarkedTable:
    grid: Table
    scores: Sequence[Score]
    marks: Mapping[str, tuple[str, ...]]  # by score id
    meanings: Mapping[str, Meaning]  # by mark; only those about a test
    contests: Mapping[str, list[Score]]

    def meanings_of(self, score: Score) -> list[Meaning]:
        return [self.meanings[mark] for mark in self.marks[score.score_id] if mark in self.meanings]

    def rivals(self, score: Score, meaning: Meaning) -> list[Score]:
        return (
            rivals_of(score, meaning, self.contests[score.contest or ""], self.grid)
            if score.contest in self.contests
            else []
        )


def contests_of(scores: Sequence[Score]) -> dict[str, list[Score]]:
    contests = defaultdict(list)
    for score in scores:
        if score.kind == ScoreKind.RESULT and score.contest:
            contests[score.contest].append(score)
    return dict(contests)


def is_misread(table: MarkedTable) -> bool:
    """A mark for "differs from the best" on a contest's best, shows that the contests are not the paper's."""
    return any(
        meaning.sense == "significant"
        and meaning.direction != "better"
        and _is_against_the_best(meaning)
        and all(
            score.merit > other.merit for other in table.contests[score.contest or ""] if other is not score
        )
        for score in table.scores
        if score.contest in table.contests
        for meaning in table.meanings_of(score)
    )


def bounds_from_marks(table: MarkedTable) -> Iterator[Bound]:
    for score in table.scores:
        for meaning in table.meanings_of(score):
            if (interval := _interval(meaning, table)) is not None:
                rivals = table.rivals(score, meaning)
                # "Not better than all of them" does not say which one it failed against.
                if meaning.sense == "significant" or len(rivals) == 1:
                    agreeing = (rival for rival in rivals if _agrees(score, rival, meaning))
                    yield from (Bound(score, rival, *interval, meaning.legend) for rival in agreeing)


def tested_but_unmarked(table: MarkedTable) -> Iterator[tuple[Score, Meaning, list[Score]]]:
    """Scores that lack a mark for which their system and metric were evidently tested, with their rivals."""
    for meaning in _loosest_levels(table):
        marked = [
            score for score in table.scores if any(_same_test(meaning, m) for m in table.meanings_of(score))
        ]
        if len(marked) == 1 and (meaning.level or 1) < 0.001:
            continue  # one comparison's outcome, not a level applied to all
        systems = {score.system or score.row_label for score in marked}
        metrics = {(score.metric, score.split) for score in marked}
        contests = {score.contest for score in marked}
        against_best = meaning.against is not None and _is_against_the_best(meaning)
        for score in table.scores:
            if score.contest not in table.contests or score in marked:
                continue
            if against_best:
                tested = score.contest in contests and score.role != Role.OTHER
            else:
                tested = (score.system or score.row_label) in systems and (
                    score.metric,
                    score.split,
                ) in metrics
            if tested and (rivals := table.rivals(score, meaning)):
                yield score, meaning, rivals


def bound_without_mark(score: Score, meaning: Meaning, rivals: list[Score]) -> Bound | None:
    """No mark for "better" says nothing of a score that is worse, nor of which rival it failed against."""
    if meaning.level is None or len(rivals) != 1 or not _agrees(score, rivals[0], meaning):
        return None
    if meaning.sense == "tied":
        return Bound(score, rivals[0], 0.0, meaning.level, meaning.legend)
    if meaning.direction is None and score.merit < rivals[0].merit and not _is_against_the_best(meaning):
        return None
    return Bound(score, rivals[0], meaning.level, 1.0, meaning.legend)


def bounds_from_caption(table: Table, contests: Mapping[str, list[Score]]) -> Iterator[Bound]:
    """A caption like "all gains over BERT are significant (p < .01)" needs no marks."""
    for sentence in sentences(table.caption):
        lower = sentence.lower
        if (
            "significant" not in lower
            or not _PATTERNS["all_significant"].search(lower)
            or _PATTERNS["hedged"].search(lower)
        ):
            continue
        levels, against = levels_in(lower), against_in(lower)
        if len(levels) != 1 or against is None:
            continue
        meaning = Meaning(sense="significant", legend=sentence.text, against=against.partition(" are ")[0])
        for contest in contests.values():
            if own := max(
                (score for score in contest if score.role == Role.PROPOSED),
                key=lambda score: score.merit,
                default=None,
            ):
                beaten = (
                    rival for rival in rivals_of(own, meaning, contest, table) if own.merit > rival.merit
                )
                yield from (Bound(own, rival, 0.0, levels[0], sentence.text) for rival in beaten)


def _interval(meaning: Meaning, table: MarkedTable) -> tuple[float, float] | None:
    """With * for .05 and ** for .01, one star means between the two."""
    if meaning.exact or meaning.level is None:
        return meaning.exact
    if meaning.sense != "significant":
        return meaning.level, 1.0
    levels = [other.level for other in table.meanings.values() if other.level and _same_test(meaning, other)]
    return max((level for level in levels if level < meaning.level), default=0.0), meaning.level


def _same_test(first: Meaning, second: Meaning) -> bool:
    directions = {first.direction, second.direction} - {None}
    return first.sense == second.sense and first.against == second.against and len(directions) < 2


def _loosest_levels(table: MarkedTable) -> list[Meaning]:
    """One meaning for each test that marks its successes."""
    loosest: list[Meaning] = []
    for meaning in sorted(table.meanings.values(), key=lambda meaning: -(meaning.level or 0)):
        is_general = meaning.sense != "not_significant" and meaning.exact is None
        if is_general and not any(_same_test(meaning, other) for other in loosest):
            loosest.append(meaning)
    return loosest


def _is_against_the_best(meaning: Meaning) -> bool:
    words = meaning.against or ""
    is_narrower = any(_PATTERNS[cue].search(words) for cue in ("rival_second_best", "rival_best_baseline"))
    return _PATTERNS["rival_best"].search(words) is not None and not is_narrower


def _agrees(score: Score, rival: Score, meaning: Meaning) -> bool:
    """A mark for "better" on the lower score shows that the rival was misread."""
    if meaning.sense != "significant" or meaning.direction is None or score.higher_is_better is None:
        return True
    if score.role == Role.BASELINE and rival.role == Role.PROPOSED and rival.merit > score.merit:
        return meaning.direction == "worse" or _PATTERNS["rival_ours"].search(meaning.words) is not None
    return score.merit >= rival.merit if meaning.direction == "better" else score.merit <= rival.merit
