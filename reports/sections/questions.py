"""A question about a paper, with what stands behind it."""

from hashlib import sha256
from typing import TYPE_CHECKING

from sigaudit.analysis.findings import Finding, FindingKind, Question, QuestionStatus
from sigaudit.analysis.practice.results import MISREADINGS
from sigaudit.reports.blocks import Block, Crop, Grid, Group, Paragraph, Quotation, group_of
from sigaudit.reports.labels import PRACTICES
from sigaudit.reports.phrases import curl_apostrophes, shorten, small_print

if TYPE_CHECKING:  # it brings in every analysis, and `check` needs few
    from sigaudit.analysis.audit_results import AuditResults

_LONGEST_QUOTATION = 600
KINDS = {
    FindingKind.CLAIM_CONTRADICTED: "Claim that the paper’s numbers contradict",
    FindingKind.SCORES_DISAGREE: "Score with two values, or a copied row",
    FindingKind.WRONG_ARITHMETIC: "Average, total, F1 or gain that its parts do not give",
    FindingKind.BOLD_NOT_BEST: "Bold score that is not the best",
    FindingKind.P_MISMATCH: "p-value that does not match its statistic",
    FindingKind.IMPOSSIBLE_P: "p-value outside 0 to 1",
    FindingKind.IMPOSSIBLE_ACCURACY: "Accuracy that no count of items gives",
    FindingKind.P_BELOW_FLOOR: "p-value below what the test set allows",
    FindingKind.GAIN_TOO_SMALL: "Gain too small for its test set",
    FindingKind.OFF_CURVE: "Claim far off its null CDF",
    **{name: PRACTICES[name] for name in MISREADINGS},
}


def is_question(finding: Finding) -> bool:
    """In a report, the everyday word “significant” is only remarked on."""
    return finding.kind != FindingKind.SIGNIFICANT_WITHOUT_TEST


def questions_of_kind(audit: "AuditResults", kind: FindingKind) -> Group:
    return group_of(KINDS[kind], (one.finding_id for one in audit.findings if one.kind == kind), "Question")


def question_blocks(question: Question, lead: str, *, is_brief: bool = False) -> list[Block]:
    blocks: list[Block] = [
        Paragraph(curl_apostrophes(question.question), lead=lead, record_id=question.finding_id)
    ]
    blocks += [Quotation(shorten(one.text, _LONGEST_QUOTATION), one.source) for one in question.quotations]
    for page, png in question.crops:
        alt = f"Part of page {page}, with the evidence highlighted."
        blocks.append(Crop(f"crop-{sha256(png).hexdigest()[:12]}", alt, png))
    if view := question.table:
        marked = {view.places.get(score_id) for score_id in question.score_ids}
        rows = (
            tuple(f"» {cell} «" if (down, across) in marked else cell for across, cell in enumerate(row))
            for down, row in enumerate(view.rows)
        )
        blocks += [
            Paragraph(shorten(view.caption, _LONGEST_QUOTATION), aside=True),
            Grid("", view.header, tuple(rows)),
        ]
    blocks.append(small_print("Innocent explanations.", *map(curl_apostrophes, question.explanations)))
    if question.status == QuestionStatus.CONFIRMED and not is_brief:
        blocks.append(Paragraph("The second reader found the same numbers.", lead="Confirmed.", aside=True))
    if question.status == QuestionStatus.UNCONFIRMED:
        blocks.append(Paragraph(f"{question.reason} Check the paper.", lead="Unconfirmed.", aside=True))
    elif question.reason:
        blocks.append(Paragraph(question.reason, lead="No crop.", aside=True))
    return blocks
