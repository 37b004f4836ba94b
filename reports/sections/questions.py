"""A question about a paper, with what stands behind it."""

from hashlib import sha256

from sigaudit.analysis.findings import Question, QuestionStatus
from sigaudit.reports.blocks import Block, Crop, Grid, Paragraph, Quotation
from sigaudit.reports.phrases import curl_apostrophes, shorten, small_print

_LONGEST_QUOTATION = 600


def question_blocks(question: Question, lead: str) -> list[Block]:
    blocks: list[Block] = [Paragraph(curl_apostrophes(question.question), lead=lead)]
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
    if question.status == QuestionStatus.CONFIRMED:
        blocks.append(Paragraph("The second reader found the same numbers.", lead="Confirmed.", aside=True))
    if question.status == QuestionStatus.UNCONFIRMED:
        blocks.append(Paragraph(f"{question.reason} Check the page.", lead="Unconfirmed.", aside=True))
    elif question.reason:
        blocks.append(Paragraph(question.reason, lead="No crop.", aside=True))
    return blocks
