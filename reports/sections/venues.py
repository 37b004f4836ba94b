"""Venue against venue, and trends by year."""

from collections import defaultdict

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
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import Block, Grid, Paragraph, Row, Section, details, grid_of, section_of
from sigaudit.reports.figures.practice import trends_chart, venues_chart
from sigaudit.reports.labels import PRACTICES, out_of
from sigaudit.reports.numbers import Show, p_is, p_value, percent, span, to_places, with_interval
from sigaudit.reports.phrases import basis_note, prose, shorten

_MOST_VENUES = 12
_TO_TEST = f"A test for a difference takes two venues with {MIN_PAPERS} papers each."
_IN_PROSE = {
    "test": "significance tests",
    "several_runs": "repeated runs",
    "spread": "spreads",
    "test_size": "stated test sizes",
    "several_datasets": "several data sets",
    "code_released": "released code",
    "gain": "the size of gains",
    "real": "gains that are real",
    "significant": "p-values under .05",
}
_MEASURES = {
    "gain": ("Mean of the papers’ median gains, in points", to_places(1)),
    "real": ("Gains that are real", percent),
    "significant": ("Exact p-values under .05", percent),
}


def section(comparison: VenueComparison) -> Section:
    return section_of("Venues", *_venue_blocks(comparison))


def headline(comparison: VenueComparison) -> Paragraph:
    tested = _tested(comparison)
    if not tested:
        return Paragraph(_TO_TEST, aside=True)
    names = [
        f"{_IN_PROSE[name]} (most at {one.extremes.highest})"
        for name, one in tested.items()
        if _stands_out(one) and one.extremes
    ]
    if not names:
        return Paragraph(f"They differ clearly in none of the {count(len(tested), 'respect')} compared.")
    return Paragraph(
        f"They differ clearly in {len(names)} of {count(len(tested), 'respect')}: {listing(names)}."
    )


def _tested(comparison: VenueComparison) -> dict[str, Difference]:
    return {name: one for name, one in _compared(comparison).items() if one.adjusted_p is not None}


def _compared(comparison: VenueComparison) -> dict[str, Difference]:
    return {**comparison.differences, **comparison.measures}


def _label(name: str) -> tuple[str, Show]:
    return _MEASURES.get(name) or (PRACTICES[name], percent)


def _stands_out(test: Difference | Trend) -> bool:
    return test.adjusted_p is not None and test.adjusted_p < ALPHA


def _differences(comparison: VenueComparison) -> str:
    tested = _tested(comparison)
    if not tested:
        return _TO_TEST
    sentences = [
        f"{label}: {show(ends.highest_value)} at {ends.highest}, against {show(ends.lowest_value)} at "
        f"{ends.lowest} (adjusted {p_is(one.adjusted_p)})."
        for name, one in tested.items()
        if _stands_out(one) and (ends := one.extremes)
        for label, show in [_label(name)]
    ]
    return (
        prose(*sentences)
        or "No difference stands out from chance, which does not show that the venues are alike."
    )


def _venue_blocks(comparison: VenueComparison) -> list[Block | None]:
    shown, total = comparison.venues[:_MOST_VENUES], len(comparison.venues)
    cap = f"The {len(shown)} largest of the {total:,} venues are shown; the tests are not limited to them."
    rows = tuple((_with_years(venue), *map(out_of, venue.rates.values())) for venue in shown)
    counts = Grid(
        "Papers with each practice, of those eligible.",
        ("Venue", *(PRACTICES[name] for name in COMPARED)),
        rows,
    )
    return [
        Paragraph(prose(_differences(comparison), cap * (total > len(shown)))),
        venues_chart(shown),
        basis_note(comparison.basis, "paper"),
        details(_extremes_grid(comparison), counts),
    ]


def _extremes_grid(comparison: VenueComparison) -> Grid | None:
    rows: list[Row] = [
        {
            "Compared": label,
            "Highest": f"{shorten(ends.highest, 24)}, {show(ends.highest_value)}",
            "Lowest": f"{shorten(ends.lowest, 24)}, {show(ends.lowest_value)}",
            "Gap (95% interval)": span(ends.gap, show),
            "Adjusted p": p_value(one.adjusted_p),
        }
        for name, one in _compared(comparison).items()
        if (ends := one.extremes)
        for label, show in [_label(name)]
    ]
    caption = (
        f"The highest and the lowest of the venues with {MIN_PAPERS} papers or more. Picking those two "
        "exaggerates the gap, so p tests all the venues together, with Holm’s adjustment. A gap between "
        "shares is in percentage points."
    )
    return grid_of(caption, rows)


def _with_years(venue: Venue) -> str:
    years = "–".join(dict.fromkeys(str(year) for year in (venue.first_year, venue.last_year) if year))
    return shorten(venue.name, 40) + (f" ({years})" if years and years not in venue.name else "")


def _is_from_the_mix(trend: Trend) -> bool:
    within = trend.odds_ratio_within_venues
    return bool(within and within.low and within.high and within.low < 1 < within.high)


def _changes(trends: Trends) -> str:
    period = f"From {trends.first_year} to {trends.last_year}"
    fitted = {name: one for name, one in trends.practices.items() if one.adjusted_p is not None}
    clear = [
        f"{_IN_PROSE[name]} {'rose' if one.odds_ratio.value > 1 else 'fell'}, with a yearly odds ratio of "
        f"{with_interval(one.odds_ratio)}{', but not clearly within venues' * _is_from_the_mix(one)}"
        for name, one in sorted(fitted.items(), key=lambda item: item[1].p or 0.0)
        if one.odds_ratio and _stands_out(one)
    ]
    if not clear:
        return (
            f"{period}, no trend stands out from chance in the {count(len(fitted), 'practice')} that could "
            "be fitted, which does not show that nothing changed."
        )
    return prose(
        f"{period}, the share of papers with {clear[0]}.", *(f"The share with {one}." for one in clear[1:])
    )


def trends_need(found: Trends) -> str | None:
    if any(one.fitted is not None for one in found.practices.values()):
        return None
    return (
        f"They take papers from {MIN_YEARS} years, {MIN_OF_EACH} with a practice and {MIN_OF_EACH} without "
        "it, in years that overlap."
    )


def trends_section(trends: Trends) -> Section:
    within = any(one.odds_ratio_within_venues for one in trends.practices.values())
    rows = (_trend_row(name, trend, within) for name, trend in trends.practices.items() if trend.odds_ratio)
    caption = prose(
        "The yearly change in the odds of each practice, with 95% intervals; 1 means no change.",
        "The last column gives each venue its own level, to allow for a changing mix of venues." * within,
    )
    finding = Paragraph(prose(_changes(trends), *_unfitted(trends)))
    folded = details(grid_of(caption, rows), basis_note(trends.basis, "paper"))
    return section_of("Trends", finding, trends_chart(trends), folded)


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
