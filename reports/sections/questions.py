"""A question about a paper, with what stands behind it."""

from dataclasses import asdict, dataclass, field
from hashlib import sha256

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.results import NOT_IN_JSON
from sigaudit.reports.blocks import Block, Crop, Paragraph, Quotation
from sigaudit.reports.phrases import curl_apostrophes, shorten

_LONGEST_QUOTATION = 600


@dataclass(frozen=True, slots=True, kw_only=True)
class Question(Finding):
    # confirmed: pdfplumber read the same numbers; unconfirmed; no_numbers: it rests on words alone
    status: str
    reason: str | None = None  # why it is unconfirmed, or has no crop
    quotations: tuple[Quotation, ...] = ()
    crops: tuple[tuple[int, bytes], ...] = field(default=(), metadata=NOT_IN_JSON, repr=False)  # page, PNG


def not_shown(finding: Finding) -> Question:
    if not (finding.score_ids or finding.pvalue_ids):
        return Question(**asdict(finding), status="no_numbers")
    reason = "It is not among the questions that the report shows."
    return Question(**asdict(finding), status="unconfirmed", reason=reason)


def question_blocks(question: Question, lead: str) -> list[Block]:
    blocks: list[Block] = [Paragraph(curl_apostrophes(question.question), lead=lead)]
    blocks += [Quotation(shorten(one.text, _LONGEST_QUOTATION), one.source) for one in question.quotations]
    for page, png in question.crops:
        alt = f"Part of page {page}, with the evidence highlighted."
        blocks.append(Crop(f"crop-{sha256(png).hexdigest()[:12]}", alt, png))
    if explanations := question.explanations:
        text = " ".join(one if one.endswith((".", "?")) else f"{one}." for one in explanations)
        blocks.append(Paragraph(curl_apostrophes(text), lead="Innocent explanations.", aside=True))
    if question.status == "confirmed":
        blocks.append(Paragraph("The second reader found the same numbers.", lead="Confirmed.", aside=True))
    if question.status == "unconfirmed":
        blocks.append(Paragraph(f"{question.reason} Check the page.", lead="Unconfirmed.", aside=True))
    elif question.reason:
        blocks.append(Paragraph(question.reason, lead="No crop.", aside=True))
    return blocks
