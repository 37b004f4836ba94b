"""The Domains section: scores, gains and their signs out of domain, and the papers pooled."""

from collections.abc import Iterator

from sigaudit.analysis.domains.results import DomainResults
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Bullets, Link, Paragraph, Section, details, group_of, section_of
from sigaudit.reports.numbers import percent, with_interval
from sigaudit.reports.phrases import basis_note, prose, small_print
from sigaudit.reports.references import Citing
from sigaudit.reports.sections.domains.differences import difference_blocks
from sigaudit.reports.sections.domains.gains import (
    gain_blocks,
    pooled_blocks,
    sign_blocks,
    telling_share,
)
from sigaudit.reports.sections.domains.scores import score_blocks
from sigaudit.reports.sections.wins import FEWEST_PAPERS

_NONE = "No scores were found both in and out of domain."
_LIMITS = (
    "Papers choose their own out-of-domain tests and may leave out those that went badly, so these figures "
    "describe what is reported, not how systems fare on new data."
)


def needs(result: DomainResults) -> str | None:
    return None if result.basis.used else "No system was seen to be scored both in and out of domain."


def section(result: DomainResults, *, at_length: bool = False) -> Section:
    """The section. `at_length` is for the command, which need not leave room for others."""
    blocks: list[Block | None] = [*difference_blocks(result.differences)]
    if result.basis.used:
        gains, rest = [*gain_blocks(result, at_length)], [*score_blocks(result.fits, at_length)]
        if at_length or any(kind.papers >= FEWEST_PAPERS for kind in result.metrics):
            rest += [*sign_blocks(result, at_length), *pooled_blocks(result, at_length)]
        rest += _small_print(result)
        blocks += [*gains[:2], details(*gains[2:], *rest)]
    elif not blocks:
        blocks.append(Paragraph(f"{_NONE} {result.basis.shortfall}"))
        blocks.append(basis_note(result.basis, "score pair") if result.basis.dropped else None)
    if result.notes:
        blocks += [Paragraph("", lead="How the file was read."), Bullets(result.notes)]
    return section_of("Domains", *blocks)


def headline(result: DomainResults) -> Paragraph:
    """The share retained on the kind of metric that most papers use."""
    kind = result.metrics[0] if result.metrics else None
    share = kind and telling_share(result, kind)
    if not kind or not share:
        papers = count(result.basis.papers or 0, "paper")
        ids = *result.gains.get("system_score_id", ()), *(one for fit in result.fits for one in fit.paper_ids)
        return Paragraph(
            f"Scores both in and out of domain were found in {papers}, but they cannot say how much of a "
            "gain survives.",
            aside=True,
            links=(Link(papers, group_of("Has scores in and out of domain", ids)),),
        )
    kept, used = share
    papers = count(kind.papers, "paper")
    text = prose(
        f"On {kind.metric}, gains keep {with_interval(kept, percent)} of their size out of domain, going by "
        f"{f'{used:,} of the ' * (used < kind.papers)}{papers} with such gains.",
        kind.dominant and f"Many of them use one data set, {kind.dominant.dataset}.",
    )
    gains = result.gains[result.gains["kind"] == kind.metric].get("system_score_id", ())
    return Paragraph(text, links=(Link(papers, group_of("Has a gain in and out of domain", gains)),))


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
    if result.basis.papers:
        yield small_print("Limits.", _LIMITS)
    yield basis_note(result.basis, "score pair")
