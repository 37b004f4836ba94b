"""How common each practice is."""

from collections.abc import Iterator, Mapping
from functools import partial

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.practice.rates import outcomes
from sigaudit.analysis.practice.results import MISREADINGS, Rate
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import (
    Grid,
    Group,
    Link,
    Paragraph,
    Row,
    Section,
    details,
    grid_of,
    group_of,
    section_of,
)
from sigaudit.reports.figures.practice import rates_chart
from sigaudit.reports.labels import (
    POPULATIONS,
    PRACTICES,
    found_in,
    name_test,
    out_of,
    share_and_range,
    tally,
)
from sigaudit.reports.numbers import percent, with_interval
from sigaudit.reports.phrases import basis_note, prose, small_print
from sigaudit.reports.references import Citing
from sigaudit.reports.sections.misreading import corrected

_MIN_FOR_FIGURE = 5
_MOST_NAMES = 5
_ABSENCES = {
    "several_runs": "No repeated runs",
    "several_datasets": "No second data set",
    "test_size": "No test size",
}
_ESSENTIALS = {
    "test": "a significance test",
    "exact_p": "an exact p-value",
    "several_runs": "results over several runs",
    "spread": "a spread over runs",
    "confidence_interval": "a confidence interval",
    "test_size": "the size of a test set",
}


def papers_with(audit: AuditResults, practice: str, *, found: bool = True) -> Group:
    """The eligible papers in which a practice was found, or was not."""
    has_it = outcomes(audit.practice.profiles, practice)
    name = PRACTICES[practice]
    label = name if found else _ABSENCES.get(practice, f"No {name[0].lower()}{name[1:]}")
    return group_of(label, has_it.index[has_it == found], "Practice")


def headline(audit: AuditResults) -> Paragraph:
    rates = audit.practice.rates
    if audit.coverage.read > 1:
        things = {"test": "a significance test", "several_runs": "a report of several runs"}
        links = (Link(tally(rates[name]).partition(" (")[0], papers_with(audit, name)) for name in things)
        runs = corrected(audit, "several_runs")
        text = prose(
            *(found_in(thing, rates[name]) for name, thing in things.items()),
            runs and f"Corrected for misreading, that is {with_interval(runs, percent)}.",
        )
        return Paragraph(text, links=tuple(links))
    found = listing([words for name, words in _ESSENTIALS.items() if rates[name].count])
    absent = [words for name, words in _ESSENTIALS.items() if rates[name].eligible and not rates[name].count]
    missing = f"No sign was found of {listing(absent, 'or')}." if absent else ""
    return Paragraph(prose(found and f"The paper gives {found}.", missing))


def methods(audit: AuditResults) -> Iterator[Citing]:
    if audit.coverage.read > 1:
        text = "Rates of practice are shares of eligible papers, with the 95% intervals of Wilson (1927)."
        yield text, "wilson1927"
    if audit.corrected and audit.corrected.shares:
        text = (
            "The summary’s shares were corrected by a random sample of checked papers, with "
            "prediction-powered inference (Angelopoulos et al. 2023)."
        )
        yield text, "angelopoulos2023"
    steps = []
    if audit.venues and any(one.p is not None for one in audit.venues.differences.values()):
        steps.append("compared between venues by exact or permutation tests")
    if audit.trends and any(one.odds_ratio for one in audit.trends.practices.values()):
        steps.append("regressed on the year with a logistic link")
    if steps:
        yield f"They were {listing(steps)}, with p-values adjusted across practices (Holm 1979).", "holm1979"


def section(audit: AuditResults) -> Section:
    result, rates, read = audit.practice, audit.practice.rates, audit.coverage.read
    if read == 1:
        return section_of("Practice", _one_paper_grid(rates), _limits(rates))
    named_tests = {name_test(test): n for test, n in result.tests.items() if test != "other"}
    found = partial(found_in, interval=False)  # the figure and the table have the intervals
    loose = rates["significant_without_test"]
    opening = prose(
        found("a test, spread or interval", rates["any_uncertainty"]),
        found("an exact p-value", rates["exact_p"]),
        loose.count
        and loose.eligible > 1
        and f"The word “significant” is used of a result in {tally(loose, interval=False)}.",
        "“Not found” is weaker than “not done”: unusual wording is missed, and figures are not read.",
    )
    names = prose(_names("test", named_tests), _names("language", result.languages))
    groups = {PRACTICES[name]: papers_with(audit, name) for name in rates}
    return section_of(
        "Practice",
        Paragraph(opening),
        rates_chart(rates, groups) if read >= _MIN_FOR_FIGURE else None,
        details(
            _rates_grid(rates, groups),
            Paragraph(names) if names else None,
            _limits(rates),
            basis_note(result.basis, "paper"),
        ),
    )


def _names(noun: str, papers: Mapping[str, int]) -> str:
    # A name that ties with one left out is no more common than it.
    bar = max(list(papers.values())[_MOST_NAMES:], default=0)
    shown = [(name, n) for name, n in papers.items() if n > bar]
    if not shown:
        return ""
    names = [f"{name} ({f'{n:,}' if at else count(n, 'paper')})" for at, (name, n) in enumerate(shown)]
    subject = f"{noun}s named most often are" if len(names) > 1 else f"{noun} named most often is"
    return f"The {subject} {listing(names)}."


def _rates_grid(rates: Mapping[str, Rate], groups: Mapping[str, Group]) -> Grid | None:
    rows: list[Row] = [
        {
            "Practice": PRACTICES[name],
            "Eligible papers": POPULATIONS[rate.population][2],
            "Found in": Link(out_of(rate), groups[PRACTICES[name]]),
            **dict(zip(("Share", "95% interval"), share_and_range(rate), strict=True)),
        }
        for name, rate in rates.items()
        if rate.eligible and (rate.count or name not in MISREADINGS)
    ]
    caption = (
        "Each practice, among the papers that it could be expected of. Papers “with results” have a table "
        "of results, and those “with a baseline” have a main comparison."
    )
    return grid_of(caption, rows)


def _one_paper_grid(rates: Mapping[str, Rate]) -> Grid:
    rows = tuple(
        (PRACTICES[name], "found" if rate.count else "not found")
        for name, rate in rates.items()
        if rate.eligible and name not in ("test_of_gains", *MISREADINGS)
    )
    return Grid(
        "What could be expected of this paper. Unusual wording is missed, and figures are not read.",
        ("Practice", "In the paper"),
        rows,
    )


def _limits(rates: Mapping[str, Rate]) -> Paragraph:
    return small_print(
        "Limits.",
        "Not every study needs every practice: a single test needs no correction, a deterministic system "
        "no repeated runs, and work on images no language.",
        "“Significant” may be meant in its everyday sense." * bool(rates["significant_without_test"].count),
    )
