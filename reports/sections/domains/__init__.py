"""The Domains section: scores, gains and their signs out of domain, and the papers pooled."""

from sigaudit.analysis.domains.results import DomainResults
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Bullets, Paragraph, Section
from sigaudit.reports.phrases import basis_note, listing
from sigaudit.reports.sections.domains.differences import difference_blocks
from sigaudit.reports.sections.domains.gains import flips_sentence, gain_blocks, retention_sentence
from sigaudit.reports.sections.domains.pooled import pooled_blocks
from sigaudit.reports.sections.domains.scores import score_blocks
from sigaudit.reports.sections.domains.signs import sign_blocks

__all__ = ["REFERENCES", "headline", "section"]

REFERENCES = (
    "Fieller, E. C. (1954). Some problems in interval estimation. Journal of the Royal Statistical "
    "Society, Series B, 16(2), 175–185.",
    "Knapp, G. and Hartung, J. (2003). Improved tests for a random effects meta-regression with a single "
    "covariate. Statistics in Medicine, 22(17), 2693–2710.",
    "Paule, R. C. and Mandel, J. (1982). Consensus values and weighting factors. Journal of Research of "
    "the National Bureau of Standards, 87(5), 377–385.",
    "Stein, C. M. (1981). Estimation of the mean of a multivariate normal distribution. The Annals of "
    "Statistics, 9(6), 1135–1151.",
    "Taori, R., Dave, A., Shankar, V., Carlini, N., Recht, B. and Schmidt, L. (2020). Measuring robustness "
    "to natural distribution shifts in image classification. Advances in Neural Information Processing "
    "Systems, 33.",
)

_TITLE = "Domains"
_MOST_PAPERS_NAMED = 12
_LIMITS = (
    "Papers choose their own out-of-domain tests and may leave out those that went badly, so these figures "
    "describe what is reported, not how systems fare on new data."
)


def section(result: DomainResults, *, anonymous: bool = False, at_length: bool = False) -> Section:
    """`at_length` is for the command, which need not leave room for other sections."""
    blocks: list[Block] = [*difference_blocks(result.differences, anonymous)]
    if result.basis.used:
        blocks += [
            *score_blocks(result.fits, anonymous, at_length),
            *gain_blocks(result, anonymous, at_length),
            *sign_blocks(result, at_length),
            *pooled_blocks(result, anonymous, at_length),
            *_small_print(result, anonymous),
        ]
    elif not blocks:
        blocks.append(Paragraph(f"No scores were found both in and out of domain. {result.basis.shortfall}"))
        if result.basis.dropped:
            blocks.append(basis_note(result.basis, "score pair"))
    if result.notes and not anonymous:
        blocks += [Paragraph("", lead="How the file was read."), Bullets(result.notes)]
    return Section(_TITLE, tuple(blocks))


def headline(result: DomainResults) -> str | None:
    for kind in result.metrics:
        if kind.retention and kind.retention.verdict == "shrinks":
            return retention_sentence(kind)
    if result.flips and result.flips.share.low is not None and result.gains["paper_id"].nunique() > 2:
        return flips_sentence(result)
    return None


def _small_print(result: DomainResults, anonymous: bool) -> list[Block]:
    blocks: list[Block] = [Paragraph(result.basis.shortfall)] if result.basis.shortfall else []
    papers = sorted({paper for fit in result.fits for paper in fit.paper_ids})
    if papers and not anonymous:
        others = (result.basis.papers or 0) - _MOST_PAPERS_NAMED
        names = papers[:_MOST_PAPERS_NAMED] + [count(others, "other")] * (others > 0)
        blocks.append(Paragraph(f"{listing(names)}.", lead="Papers.", aside=True))
    if papers:
        blocks.append(Paragraph(_LIMITS, lead="Limits.", aside=True))
    return [*blocks, basis_note(result.basis, "score pair")]
