"""The analyses of an audit, in the report's order, and what each one adds to the report."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.selection.results import GainPatterns, SelectionResult
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Chart, Link, Paragraph, Section, rewrite
from sigaudit.reports.numbers import says_something, some
from sigaudit.reports.references import Citing
from sigaudit.reports.sections import (
    benchmarks,
    curves,
    domains,
    gain_patterns,
    gains,
    null_cdfs,
    practice,
    selection,
    venues,
    wins,
)
from sigaudit.reports.sections.misreading import corrected


class Analysis(NamedTuple):
    """Each function is given the part of the results that `pick` returns. None leaves the analysis out."""

    title: str
    pick: Callable[[AuditResults], Any]
    section: Callable[[Any], Section | None]
    methods: Callable[[Any], Iterable[Citing]]  # its sentences of the Methods paragraph
    headline: Callable[[Any], Paragraph | None] = lambda _: None  # its finding, in the summary
    needs: Callable[[Any], str | None] = lambda _: None  # what it lacks, if it has nothing to show


def parts_of(audit: AuditResults) -> list[tuple[Analysis, Any]]:
    """The analyses that apply to these papers, each with its results."""
    picked = ((analysis, analysis.pick(audit)) for analysis in ANALYSES if audit.coverage.read)
    return [(analysis, part) for analysis, part in picked if part is not None]


def _whole(audit: AuditResults) -> AuditResults:
    return audit


def _selection(audit: AuditResults) -> SelectionResult | None:
    """Selective reporting is never judged for one paper."""
    return audit.selection if audit.coverage.read > 1 else None


def _with_gains(audit: AuditResults) -> AuditResults | None:
    return audit if audit.gains.comparisons else None


def _patterns(audit: AuditResults) -> GainPatterns | None:
    return audit.selection.gain_patterns if audit.coverage.read > 1 and audit.gains.comparisons else None


def _gains(audit: AuditResults) -> Section:
    """A figure of a few papers' gains would pass for a venue's, so those are shown paper by paper only."""
    has_few = audit.gains.papers < wins.FEWEST_PAPERS
    return rewrite(gains.section(audit), lambda one: [] if has_few and isinstance(one, Chart) else [one])


def _gains_finding(audit: AuditResults) -> Paragraph:
    every = audit.wins.all_gains
    share = every.papers >= wins.FEWEST_PAPERS and (
        corrected(audit, "wins_real") or every.shares[Answer.REAL]
    )
    if (share and says_something(share)) or audit.gains.papers < 2:
        return wins.headline(audit)
    papers = count(audit.gains.papers, "paper")
    text = (
        f"{papers} were seen to compare their own system with a baseline. In {some(every.papers)} of them, "
        "enough was found to tell a win from noise."
    ) + " That is too few to say how many wins are real." * bool(every.papers)
    return Paragraph(text, links=(Link(papers, wins.all_comparisons(audit)),))


def _gains_need(audit: AuditResults) -> str | None:
    is_empty = not audit.gains.comparisons and not audit.rankings.contests
    return "No table was seen to set a paper’s own system against a baseline." if is_empty else None


ANALYSES = (
    Analysis("Practice", _whole, practice.section, practice.methods, practice.headline),
    Analysis("Gains", _whole, _gains, gains.methods, _gains_finding, _gains_need),
    Analysis("Venues", attrgetter("venues"), venues.section, lambda _: (), venues.headline),
    Analysis("Trends", attrgetter("trends"), venues.trends_section, lambda _: (), needs=venues.trends_need),
    Analysis(
        gain_patterns.TITLE,
        _patterns,
        gain_patterns.section,
        gain_patterns.methods,
        gain_patterns.headline,
        gain_patterns.needs,
    ),
    Analysis(
        "p-values", _selection, selection.section, selection.methods, selection.headline, selection.needs
    ),
    Analysis(
        null_cdfs.TITLE,
        _with_gains,
        null_cdfs.section,
        lambda audit: curves.methods(audit.curves),
        needs=null_cdfs.needs,
    ),
    Analysis(
        "Benchmarks", attrgetter("benchmarks"), benchmarks.section, benchmarks.methods, needs=benchmarks.needs
    ),
    Analysis(
        "Domains", attrgetter("domains"), domains.section, domains.methods, domains.headline, domains.needs
    ),
)
