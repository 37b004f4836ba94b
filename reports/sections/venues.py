"""Venue against venue, and trends by year."""

from collections import defaultdict
from collections.abc import Mapping

from sigaudit.analysis.practice.rates import Rate
from sigaudit.analysis.practice.trends import MIN_OF_EACH, MIN_YEARS, Trend, Trends
from sigaudit.analysis.practice.venues import COMPARED, MIN_PAPERS, Venue, VenueComparison
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Paragraph, Section, section_of
from sigaudit.reports.figures.practice import trends_chart, venues_chart
from sigaudit.reports.labels import PRACTICES
from sigaudit.reports.phrases import basis_note, listing, p_is, p_value, prose, shorten, span, with_interval

REFERENCES = (
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
    "Scandinavian Journal of Statistics, 6(2), 65–70.",
)
_MOST_VENUES = 12
_IN_PROSE = {
    "test": "significance tests",
    "several_runs": "repeated runs",
    "spread": "spreads",
    "test_size": "stated test sizes",
    "several_datasets": "several data sets",
    "code_released": "released code",
}


def section(venues: VenueComparison | None, trends: Trends | None, *, anonymous: bool = False) -> Section:
    if venues and trends:
        return section_of(
            "Venues and years",
            section_of("Venue against venue", *_venue_blocks(venues, anonymous)),
            section_of("Trends", *_trend_blocks(trends)),
        )
    if venues:
        return section_of("Venues", *_venue_blocks(venues, anonymous))
    return section_of("Trends", *(_trend_blocks(trends) if trends else ()))


def venues_headline(comparison: VenueComparison) -> str | None:
    return (
        _differences(comparison)
        if any(one.p is not None for one in comparison.differences.values())
        else None
    )


def trends_headline(trends: Trends) -> str | None:
    adjusted = (one.adjusted_p for one in trends.practices.values())
    return _changes(trends) if any(p is not None and p < ALPHA for p in adjusted) else None


def _differences(comparison: VenueComparison) -> str:
    tested = {
        name: one.adjusted_p for name, one in comparison.differences.items() if one.adjusted_p is not None
    }
    if not tested:
        return f"Testing for a difference needs two venues with {MIN_PAPERS} eligible papers each."
    if clear := [f"{_IN_PROSE[name]} (adjusted {p_is(p)})" for name, p in tested.items() if p < ALPHA]:
        return f"The venues differ in the share of papers with {listing(clear)}."
    return (
        f"Across the {count(len(tested), 'practice')} tested, no difference between the venues stands out "
        "from chance, which does not show that they are alike."
    )


def _venue_blocks(comparison: VenueComparison, anonymous: bool) -> list[Block]:
    shown = {
        # A folder may be named after a paper.
        f"Collection {at}" if anonymous and venue.named_by == "folder" else venue.name: venue
        for at, venue in enumerate(comparison.venues[:_MOST_VENUES], start=1)
    }
    total = len(comparison.venues)
    cap = f"The {len(shown)} largest of the {total:,} venues are shown; the tests are not limited to them."
    return [
        Paragraph(prose(_differences(comparison), cap * (total > len(shown)))),
        venues_chart(shown),
        _venue_grid(shown, comparison),
        basis_note(comparison.basis, "paper"),
    ]


def _venue_grid(shown: Mapping[str, Venue], comparison: VenueComparison) -> Grid:
    def cell(rate: Rate) -> str:
        return f"{rate.count:,} of {rate.eligible:,}" if rate.eligible else "–"

    rows = [(_with_years(name, one), *map(cell, one.rates.values())) for name, one in shown.items()]
    tests = ("Adjusted p", *(p_value(comparison.differences[name].adjusted_p) for name in COMPARED))
    return Grid(
        "Papers with each practice, of those eligible. The last row tests that the share is the same at "
        f"every venue with at least {MIN_PAPERS} eligible papers, with Holm’s adjustment across practices.",
        ("Venue", *(PRACTICES[name] for name in COMPARED)),
        (*rows, tests),
    )


def _with_years(name: str, venue: Venue) -> str:
    years = "–".join(dict.fromkeys(str(year) for year in (venue.first_year, venue.last_year) if year))
    return shorten(name, 40) + (f" ({years})" if years and years not in name else "")


def _changes(trends: Trends) -> str:
    period = f"From {trends.first_year} to {trends.last_year}"
    fitted = {name: one for name, one in trends.practices.items() if one.adjusted_p is not None}
    clear = [
        f"{_IN_PROSE[name]} {'rose' if one.odds_ratio.value > 1 else 'fell'}, with a yearly odds ratio of "
        f"{with_interval(one.odds_ratio)}"
        for name, one in sorted(fitted.items(), key=lambda item: item[1].p or 0.0)
        if one.odds_ratio and one.adjusted_p is not None and one.adjusted_p < ALPHA
    ]
    if not clear:
        return (
            f"{period}, no trend stands out from chance in the {count(len(fitted), 'practice')} that could "
            "be fitted, which does not show that nothing changed."
        )
    others = f"A trend also stands out in {count(len(clear) - 1, 'other practice')}." * (len(clear) > 1)
    return prose(f"{period}, the share of papers with {clear[0]}.", others)


def _trend_blocks(trends: Trends) -> list[Block]:
    chart = trends_chart(trends)
    if chart is None:
        need = (
            f"No trend could be fitted. One needs papers from {MIN_YEARS} years, {MIN_OF_EACH} with "
            f"a practice and {MIN_OF_EACH} without it, and some overlap between their years."
        )
        return [Paragraph(need)]
    within = any(one.odds_ratio_within_venues for one in trends.practices.values())
    header = ("Practice", "Papers", "Odds ratio a year", "Adjusted p", *["Within venues"] * within)
    rows = [_trend_row(name, one)[: len(header)] for name, one in trends.practices.items() if one.odds_ratio]
    caption = prose(
        "The yearly change in the odds of each practice, with 95% intervals; 1 means no change.",
        "The last column gives each venue its own level, to allow for a changing mix of venues." * within,
    )
    return [
        Paragraph(prose(_changes(trends), *_unfitted(trends))),
        chart,
        Grid(caption, header, tuple(rows)),
        basis_note(trends.basis, "paper"),
    ]


def _unfitted(trends: Trends) -> list[str]:
    by_reason = defaultdict(list)
    for name, trend in trends.practices.items():
        if trend.shortfall:
            by_reason[trend.shortfall].append(_IN_PROSE[name])
    return [f"There is no fit for {listing(names, 'or')}: {why}." for why, names in by_reason.items()]


def _trend_row(name: str, trend: Trend) -> tuple[str, ...]:
    def ratio(odds: Estimate | None) -> str:
        return span(odds, 2) if odds else "–"

    papers = sum(rate.eligible for rate in trend.years.values())
    overall, within = ratio(trend.odds_ratio), ratio(trend.odds_ratio_within_venues)
    return PRACTICES[name], f"{papers:,}", overall, p_value(trend.adjusted_p), within
