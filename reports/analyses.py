"""The analyses of an audit, in the report's order, and what each one adds to the report."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.reports.blocks import Section
from sigaudit.reports.references import Citing
from sigaudit.reports.sections import curves, domains, gains, practice, selection, venues


class Analysis(NamedTuple):
    """Each function is given the part of the results that `pick` returns."""

    pick: Callable[[AuditResults], Any]
    headlines: Callable[[Any], Mapping[str, str | None]]  # its lines of the summary, by their bold leads
    section: Callable[[Any], Section | None]
    methods: Callable[[Any], Iterable[Citing]]  # its sentences of the Methods paragraph


def _led(lead: str, headline: Callable[[Any], str | None]) -> Callable[[Any], Mapping[str, str | None]]:
    return lambda result: {lead: headline(result)}


def _selection(audit: AuditResults) -> SelectionResult | None:
    return audit.selection if audit.coverage.read > 1 else None


ANALYSES = (
    Analysis(lambda audit: audit, practice.headlines, practice.section, practice.methods),
    Analysis(attrgetter("gains"), _led("Gains.", gains.headline), gains.section, gains.methods),
    Analysis(attrgetter("curves"), _led("Null CDFs.", curves.headline), curves.section, curves.methods),
    Analysis(_selection, _led("p-values.", selection.headline), selection.section, selection.methods),
    Analysis(attrgetter("domains"), _led("Domains.", domains.headline), domains.section, domains.methods),
    Analysis(lambda audit: audit, venues.headlines, venues.section, lambda _: ()),
)
