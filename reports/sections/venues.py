"""Venue against venue, and trends by year."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.practice.results import (
    COMPARED,
    MIN_OF_EACH,
    MIN_PAPERS,
    MIN_YEARS,
    Difference,
    Trend,
    Trends,
    Venue,
    VenueComparison,
)
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Paragraph, Row, Section, grid_of, section_of
from sigaudit.reports.figures.practice import trends_chart, venues_chart
from sigaudit.reports.labels import PRACTICES, out_of
from sigaudit.reports.numbers import p_is, p_value, span, with_interval
from sigaudit.reports.phrases import basis_note, listing, prose, shorten

_MOST_VENUES = 12
_IN_PROSE = {
    "test": "significance tests",
    "several_runs": "repeated runs",
    "spread": "spreads",
    "test_size": "stated test sizes",
    "several_datasets": "several data sets",
    "code_released": "released code",
}


def section(audit: AuditResults) -> Section | None:
    venues = section_of("Venues", *_venue_blocks(audit.venues)) if audit.venues else None
    trends = section_of("Trends", *_trend_blocks(audit.trends)) if audit.trends else None
    if venues and trends:
        return section_of("Venues and years", replace(venues, title="Venue against venue"), trends)
    return venues or trends


def headlines(audit: AuditResults) -> dict[str, str | None]:
    lines: dict[str, str | None] = {}
    if audit.venues and any(one.p is not None for one in audit.venues.differences.values()):
        lines["Venues."] = _differences(audit.venues)
    if audit.trends and any(map(_stands_out, audit.trends.practices.values())):
        lines["Trends."] = _changes(audit.trends)
    return lines


def _stands_out(test: Difference | Trend) -> bool:
    return test.adjusted_p is not None and test.adjusted_p < ALPHA


def _differences(comparison: VenueComparison) -> str:
    tested = {name: one for name, one in comparison.differences.items() if one.adjusted_p is not None}
    if not tested:
        return f"Testing for a difference needs two venues with {MIN_PAPERS} eligible papers each."
    if clear := {name: one.adjusted_p for name, one in tested.items() if _stands_out(one)}:
        practices = [f"{_IN_PROSE[name]} (adjusted {p_is(p)})" for name, p in clear.items()]
        return f"The venues differ in the share of papers with {listing(practices)}."
    return (
        f"Across the {count(len(tested), 'practice')} tested, no difference between the venues stands out "
        "from chance, which does not show that they are alike."
    )


def _venue_blocks(comparison: VenueComparison) -> list[Block]:
    shown, total = comparison.venues[:_MOST_VENUES], len(comparison.venues)
    cap = f"The {len(shown)} largest of the {total:,} venues are shown; the tests are not limited to them."
    return [
        Paragraph(prose(_differences(comparison), cap * (total > len(shown)))),
        venues_chart(shown),
        _venue_grid(shown, comparison),
        basis_note(comparison.basis, "paper"),
    ]


def _venue_grid(shown: Sequence[Venue], comparison: VenueComparison) -> Grid:
    rows = [(_with_years(venue), *map(out_of, venue.rates.values())) for venue in shown]
    tests = ("Adjusted p", *(p_value(comparison.differences[name].adjusted_p) for name in COMPARED))
    return Grid(
        "Papers with each practice, of those eligible. The last row tests that the share is the same at "
        f"every venue with at least {MIN_PAPERS} eligible papers, with Holm’s adjustment across practices.",
        ("Venue", *(PRACTICES[name] for name in COMPARED)),
        (*rows, tests),
    )


def _with_years(venue: Venue) -> str:
    years = "–".join(dict.fromkeys(str(year) for year in (venue.first_year, venue.last_year) if year))
    return shorten(venue.name, 40) + (f" ({years})" if years and years not in venue.name else "")


def _changes(trends: Trends) -> str:
    period = f"From {trends.first_year} to {trends.last_year}"
    fitted = {name: one for name, one in trends.practices.items() if one.adjusted_p is not None}
    clear = [
        f"{_IN_PROSE[name]} {'rose' if one.odds_ratio.value > 1 else 'fell'}, with a yearly odds ratio of "
        f"{with_interval(one.odds_ratio)}"
        for name, one in sorted(fitted.items(), key=lambda item: item[1].p or 0.0)
        if one.odds_ratio and _stands_out(one)
    ]
    if not clear:
        return (
            f"{period}, no trend stands out from chance in the {count(len(fitted), 'practice')} that could "
            "be fitted, which does not show that nothing changed."
        )
    others = f"A trend also stands out in {count(len(clear) - 1, 'other practice')}." * (len(clear) > 1)
    return prose(f"{period}, the share of papers with {clear[0]}.", others)


def _trend_blocks(trends: Trends) -> list[Block | None]:
    chart = trends_chart(trends)
    if chart is None:
        need = (
            f"No trend could be fitted. One needs papers from {MIN_YEARS} years, {MIN_OF_EACH} with "
            f"a practice and {MIN_OF_EACH} without it, and some overlap between their years."
        )
        return [Paragraph(need)]
    within = any(one.odds_ratio_within_venues for one in trends.practices.values())
    rows = (_trend_row(name, trend, within) for name, trend in trends.practices.items() if trend.odds_ratio)
    caption = prose(
        "The yearly change in the odds of each practice, with 95% intervals; 1 means no change.",
        "The last column gives each venue its own level, to allow for a changing mix of venues." * within,
    )
    finding = Paragraph(prose(_changes(trends), *_unfitted(trends)))
    return [finding, chart, grid_of(caption, rows), basis_note(trends.basis, "paper")]


def _unfitted(trends: Trends) -> list[str]:
    by_reason = defaultdict(list)
    for name, trend in trends.practices.items():
        if trend.shortfall:
            by_reason[trend.shortfall].append(_IN_PROSE[name])
    return [f"There is no fit for {listing(names, 'or')}: {why}." for why, names in by_reason.items()]


def _trend_row(name: str, trend: Trend, within: bool) -> Row:
    return {
        "Practice": PRACTICES[name],
        "Papers": sum(rate.eligible for rate in trend.years.values()),
        "Odds ratio a year": span(trend.odds_ratio),
        "Adjusted p": p_value(trend.adjusted_p),
        "Within venues": span(trend.odds_ratio_within_venues) if within else None,
    }
