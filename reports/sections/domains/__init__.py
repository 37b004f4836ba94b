"""The Domains section: scores, gains and their signs out of domain, and the papers pooled."""

from collections.abc import Iterator

from sigaudit.analysis.domains.results import DomainResults, RetentionVerdict
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Bullets, Paragraph, Section, section_of
from sigaudit.reports.phrases import basis_note, listing, small_print
from sigaudit.reports.references import Citing
from sigaudit.reports.sections.domains.differences import difference_blocks
from sigaudit.reports.sections.domains.gains import (
    flips_sentence,
    from_too_few_papers,
    gain_blocks,
    pooled_blocks,
    retention_sentence,
    sign_blocks,
)
from sigaudit.reports.sections.domains.scores import score_blocks

_MOST_PAPERS_NAMED = 12
_LIMITS = (
    "Papers choose their own out-of-domain tests and may leave out those that went badly, so these figures "
    "describe what is reported, not how systems fare on new data."
)


def section(result: DomainResults, *, at_length: bool = False) -> Section:
    """The section. `at_length` is for the command, which need not leave room for others."""
    blocks: list[Block | None] = [*difference_blocks(result.differences)]
    if result.basis.used:
        blocks += score_blocks(result.fits, at_length)
        for more_blocks in (gain_blocks, sign_blocks, pooled_blocks):
            blocks += more_blocks(result, at_length)
        blocks += _small_print(result)
    elif not blocks:
        blocks.append(Paragraph(f"No scores were found both in and out of domain. {result.basis.shortfall}"))
        blocks.append(basis_note(result.basis, "score pair") if result.basis.dropped else None)
    if result.notes:
        blocks += [Paragraph("", lead="How the file was read."), Bullets(result.notes)]
    return section_of("Domains", *blocks)


def headline(result: DomainResults) -> str | None:
    for kind in result.metrics:
        if kind.retention and kind.retention.verdict == RetentionVerdict.SHRINKS:
            return retention_sentence(kind.metric, kind.retention)
    has_interval = result.flips and result.flips.share.low is not None
    return flips_sentence(result) if has_interval and not from_too_few_papers(result) else None


def methods(result: DomainResults) -> Iterator[Citing]:
    if any(fit.ols_slope is not None for fit in result.fits):
        text = "Out-of-domain scores were regressed on in-domain scores (after Taori et al. 2020)."
        yield text, "taori2020"
    if any(kind.retention for kind in result.metrics):
        text = (
            "The share of gains retained has the interval of Fieller (1954), and allows for winners having "
            "been picked in domain (after Stein 1981)."
        )
        yield text, "fieller1954", "stein1981"
    if any(kind.forest and kind.forest.out_gain for kind in result.metrics):
        text = (
            "Gains were pooled over papers with random effects where standard errors were known (Paule and "
            "Mandel 1982; Knapp and Hartung 2003), and otherwise by a bootstrap."
        )
        yield text, "paule1982", "knapp2003"


def _small_print(result: DomainResults) -> Iterator[Block]:
    if result.basis.shortfall:
        yield Paragraph(result.basis.shortfall)
    if papers := sorted({paper for fit in result.fits for paper in fit.paper_ids}):
        others = (result.basis.papers or 0) - _MOST_PAPERS_NAMED
        names = papers[:_MOST_PAPERS_NAMED] + [count(others, "other")] * (others > 0)
        yield small_print("Papers.", f"{listing(names)}.")
    if result.basis.papers:
        yield small_print("Limits.", _LIMITS)
    yield basis_note(result.basis, "score pair")
