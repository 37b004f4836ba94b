"""Why a table gives no main comparison."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from sigaudit.corpus.derived.comparisons import contests_of, is_doubted
from sigaudit.corpus.records.papers import Extraction, TableRecord
from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Design, Role, TableKind, TableStatus

_NO_RESULTS = {
    TableKind.STATISTICS: "The numbers seem to be statistics, not systems’ scores.",
    TableKind.HYPERPARAMETERS: "The numbers seem to be settings.",
    TableKind.PVALUES: "The numbers are p-values.",
    TableKind.TEXT: "The cells hold words, not scores.",
}
_NO_CONTEST = {
    Design.ABLATION: "All the systems seem to be your own variants.",
    Design.EVALUATION: "None of the systems seems to be yours. If one is, name it with --ours.",
    Design.OTHER: "No systems seem to be compared. If some are, name yours with --ours.",
}


@dataclass(frozen=True, slots=True)
class PassedOver:
    table: str  # its number, as printed
    reason: str


def passed_over(paper: Extraction, ranked: Container[str] = ()) -> tuple[PassedOver, ...]:
    """The tables that were read, but give no main comparison, and whose numbers are not among the ranked."""
    used = {one.table_id for one in paper.comparisons if one.primary}
    return tuple(
        PassedOver(
            table.number, _reason(table, [one for one in paper.scores if one.table_id == table.table_id])
        )
        for table in paper.tables
        if table.status == TableStatus.READ and table.table_id not in used and table.number not in ranked
    )


def _reason(table: TableRecord, scores: Sequence[Score]) -> str:
    if table.kind != TableKind.RESULTS:
        return _NO_RESULTS.get(table.kind or TableKind.TEXT, "")
    if table.design and table.design != Design.CONTEST:
        return _NO_CONTEST[table.design]
    contests = contests_of(scores).values()
    sure = [
        one for one in contests if not any(map(is_doubted, one)) and any(s.role == Role.PROPOSED for s in one)
    ]
    if not sure:
        return "It is unclear which systems are yours. Name them with --ours."
    met = [one for one in sure if any(score.role == Role.BASELINE for score in one)]
    if not met:
        return "Your systems and their rivals have no measure in common."
    if all(one[0].higher_is_better is None for one in met):
        return "It is unclear whether higher or lower is better. An arrow in the heading would tell."
    return "The scores are on training data, or only mirror others."
