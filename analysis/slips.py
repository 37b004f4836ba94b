"""The questions that slips raise, and how many papers have each kind."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sigaudit.analysis.findings import Finding, FindingKind, location_of
from sigaudit.analysis.practice.rates import rate
from sigaudit.analysis.practice.results import Rate
from sigaudit.analysis.results import NOT_IN_JSON
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import SlipForm, SlipKind
from sigaudit.corpus.text import count, listing

_MOST_PARTS = 12  # that a question lists
_FORMULAS = {
    SlipForm.MEAN: "the mean of {}",
    SlipForm.TOTAL: "the sum of {}",
    SlipForm.F1: "the harmonic mean of {}",
    SlipForm.DIFFERENCE: "the difference between {}",
    SlipForm.POINTS: "the difference between {}",
    SlipForm.RELATIVE_GAIN: "the relative change, in per cent, between {}",
}
_IN_A_PART = "The slip may be in one of the parts, and this number right."
_EXPLANATIONS: Mapping[SlipForm | SlipKind, Sequence[str]] = {
    SlipForm.MEAN: (_IN_A_PART, "It may be weighted, or copied from a paper that averaged other parts."),
    SlipForm.TOTAL: (_IN_A_PART, "The parts may overlap, or one may be left out of the table."),
    SlipForm.F1: (_IN_A_PART, "It may be a mean over runs or classes, or copied from another paper."),
    SlipKind.WRONG_ARITHMETIC: (_IN_A_PART, "This one gain may be over another baseline."),
    SlipKind.BOLD_NOT_BEST: (
        "The better score may be mistyped, or its system out of the contest.",
        "Bold may mean something else here.",
    ),
    SlipForm.COPIED_ROW: ("The two systems may give the same outputs, or be one system under two names.",),
    SlipKind.SCORES_DISAGREE: (
        "The tables may differ in a run, a split or a setting that the labels leave out.",
    ),
    SlipForm.WINS: ("The sentence may count fewer rivals, or count near ties as wins.",),
    SlipKind.CLAIM_CONTRADICTED: (
        "The sentence may mean other scores, or a run that no table shows.",
        "The slip may be in a score, and the sentence right.",
    ),
}


@dataclass(frozen=True, slots=True)
class SlipsAudit:
    rates: Mapping[str, Rate]  # by kind: the papers with such a slip, among those that were searched
    findings: tuple[Finding, ...] = field(metadata=NOT_IN_JSON, repr=False)


class _Cell(NamedTuple):
    table: str  # "Table 2 (page 5)"
    row: str
    column: str
    value: str


def audit_slips(dataset: Dataset) -> SlipsAudit:
    searched = int(dataset.table("papers", ["slips_sought"])["slips_sought"].sum())
    with_one = dataset.slips.groupby("kind")["paper_id"].nunique()
    rates = {str(kind): rate(int(with_one.get(kind, 0)), searched, "searched") for kind in SlipKind}
    return SlipsAudit(rates, slip_findings(dataset))


def slip_findings(dataset: Dataset) -> tuple[Finding, ...]:
    slips = dataset.slips
    if slips.empty:
        return ()
    papers = set(slips["paper_id"])
    numbers = dataset.table("tables", ["table_id", "number"], papers).set_index("table_id")["number"]
    scores = dataset.table("scores", ["score_id", "table_id", "page", "locator"], papers)
    needed = {one for slip in slips.itertuples() for one in _score_ids(slip)}
    tables = {
        score.score_id: f"Table {numbers[score.table_id]} ({location_of(score)})"
        for score in scores[scores["score_id"].isin(needed)].itertuples()
    }
    return tuple(_finding(slip, [tables[one] for one in _score_ids(slip)]) for slip in slips.itertuples())


def by_a_model(finding: Finding) -> Finding:
    """A question about a claim, where a language model chose the cells."""
    doubt = "A language model linked the sentence to these cells, and may be wrong."
    return replace(finding, explanations=(doubt, *finding.explanations))


def _score_ids(slip: Any) -> tuple[str, ...]:
    return tuple(f"{slip.paper_id}:{cell}" for cell in slip.cells)


def _finding(slip: Any, tables: Sequence[str]) -> Finding:
    cells = [_Cell(*cell) for cell in zip(tables, slip.rows, slip.columns, slip.values, strict=False)]
    is_claim = slip.kind == SlipKind.CLAIM_CONTRADICTED
    has_own = slip.form in _EXPLANATIONS and (slip.form == SlipForm.WINS or not is_claim)
    explanations = _EXPLANATIONS[slip.form if has_own else slip.kind]
    question = _about_claim(slip, cells) if is_claim else _about_table(slip, cells)
    return Finding(
        finding_id=slip.slip_id,
        paper_id=slip.paper_id,
        kind=FindingKind(slip.kind),
        question=re.sub(r"(?<= )-(?=\d)", "−", question),
        explanations=tuple(explanations),
        score_ids=_score_ids(slip),
        slip_ids=(slip.slip_id,) * is_claim,
        printed=slip.printed,
        expected=slip.expected or None,
    )


def _about_table(slip: Any, cells: Sequence[_Cell]) -> str:
    first, other = cells[0], cells[-1]
    opening = f"{first.table} prints {slip.printed} for {_name(first)}"
    match slip.form:
        case SlipForm.BEST:
            return (
                f"{opening} in bold, but {_name(other)} has {slip.expected}. In {slip.agreeing} other places "
                "the table bolds the best score. Is the right one bold?"
            )
        case SlipForm.REPEATED_SCORE:
            return (
                f"{opening}, and {other.table} prints {slip.expected} for {_name(other)}. Beside it, "
                f"the two tables agree on {slip.agreeing} other scores. Which is right?"
            )
        case SlipForm.COPIED_ROW:
            return (
                f"{first.table} gives “{first.row}” and “{other.row}” the same {slip.agreeing} scores, from "
                f"{slip.printed} to {other.value}. Was a row copied?"
            )
    if first.value != slip.printed and slip.form in (SlipForm.DIFFERENCE, SlipForm.RELATIVE_GAIN):
        opening = f"{first.table} prints a change of {slip.printed} for {_name(first)}"
    parts = [cell.value for cell in cells[1:]]
    spans = " to " if len(parts) > 2 else " and "
    ends = (
        cell.column if cell.row == first.row == other.row == cells[1].row else cell.row
        for cell in (cells[1], other)
    )
    return (
        f"{opening}, but {_formula(slip.form, parts)} ({spans.join(f'“{end}”' for end in ends)}) is "
        f"{slip.expected}. The same formula fits {count(slip.agreeing, 'other cell')}. Is one mistyped?"
    )


def _about_claim(slip: Any, cells: Sequence[_Cell]) -> str:
    opening = f"The text ({location_of(slip)}) says"
    if slip.form == SlipForm.WINS:
        own, rival = cells[:2]
        return (
            f"{opening} that it wins on “{slip.printed}”, but {own.table} gives {slip.expected}: "
            f"{_name(own)} has {own.value}, and {_name(rival)} has {rival.value}. "
            "Does the sentence need to change?"
        )
    if slip.form == SlipForm.QUOTED_SCORE:
        given = f"{cells[0].table} has {slip.expected} for {_name(cells[0])}"
        return f"{opening} {slip.printed}, but {given}. Which is right?"
    named = [f"{cell.value} for {_name(cell)}" for cell in cells] or list(slip.values)
    given = f"{f'in {cells[0].table} ' if cells else ''}{_formula(slip.form, named)} is {slip.expected}"
    if slip.form == SlipForm.POINTS:
        return f"{opening} {slip.printed} points, but {given}. Is a relative gain meant?"
    if slip.form == SlipForm.DIFFERENCE and f"{slip.printed}%" in slip.quotation:
        low, high = sorted(map(float, slip.values))
        given += f", or {100 * (high / low - 1):.1f}% of the lower" if low > 0 else ""
    return f"{opening} {slip.printed}, but {given}. Which is right?"


def _formula(form: SlipForm, parts: Sequence[str]) -> str:
    return _FORMULAS[form].format(listing(parts) if len(parts) <= _MOST_PARTS else f"its {len(parts)} parts")


def _name(cell: _Cell) -> str:
    return f"“{cell.row}” under “{cell.column}”"
