"""How common each practice is."""

from collections.abc import Iterator, Mapping
from functools import partial

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.practice.results import MISREADINGS, Rate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Grid, Paragraph, Section, section_of
from sigaudit.reports.figures.practice import rates_chart
from sigaudit.reports.labels import POPULATIONS, PRACTICES, found_in, name_test, out_of, share_and_range
from sigaudit.reports.phrases import basis_note, listing, prose, small_print
from sigaudit.reports.references import Citing

_MIN_FOR_FIGURE = 5
_MOST_NAMES = 5
_ESSENTIALS = {
    "test": "a significance test",
    "exact_p": "an exact p-value",
    "several_runs": "results over several runs",
    "spread": "a spread over runs",
    "confidence_interval": "a confidence interval",
    "test_size": "the size of a test set",
}


def headlines(audit: AuditResults) -> dict[str, str | None]:
    rates = audit.practice.rates
    if audit.coverage.read > 1:
        tests = found_in("a significance test", rates["test"])
        return {
            "Tests.": prose(tests, found_in("a test, spread or interval", rates["any_uncertainty"])),
            "Runs.": found_in("a report of several runs", rates["several_runs"]),
        }
    found = listing([words for name, words in _ESSENTIALS.items() if rates[name].count])
    absent = [words for name, words in _ESSENTIALS.items() if rates[name].eligible and not rates[name].count]
    missing = f"No sign was found of {listing(absent, 'or')}." if absent else ""
    return {"Practice.": prose(found and f"The paper gives {found}.", missing)}


def methods(audit: AuditResults) -> Iterator[Citing]:
    if audit.coverage.read > 1:
        text = "Rates of practice are shares of eligible papers, with the 95% intervals of Wilson (1927)."
        yield text, "wilson1927"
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
    found = partial(found_in, interval=False)  # the table has the intervals
    topics = {
        "Tests.": prose(
            found("a significance test", rates["test"]),
            _names("test", named_tests),
            found("a correction for multiple tests", rates["correction"]),
            found("an exact p-value", rates["exact_p"], same_papers=True),
        ),
        "Data.": prose(
            found("more than one data set", rates["several_datasets"]),
            found("the name of a language", rates["language"]),
            _names("language", result.languages),
        ),
        "Reading p-values.": prose(
            found("a result called “significant”", rates["significant_without_test"]),
            found("non-significance read as no difference", rates["nonsignificance_as_equivalence"]),
        ),
    }
    return section_of(
        "Practice",
        *(Paragraph(text, lead=lead) for lead, text in topics.items() if text),
        rates_chart(rates) if read >= _MIN_FOR_FIGURE else None,
        _rates_grid(rates),
        _limits(rates),
        basis_note(result.basis, "paper"),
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


def _rates_grid(rates: Mapping[str, Rate]) -> Grid:
    rows = tuple(
        (PRACTICES[name], POPULATIONS[rate.population][2], out_of(rate), *share_and_range(rate))
        for name, rate in rates.items()
        if rate.eligible
    )
    caption = (
        "Each practice, among the papers that it could be expected of. Papers “with results” have a table "
        "of results, and those “with a baseline” compare their own system with one."
    )
    return Grid(caption, ("Practice", "Eligible papers", "Found in", "Share", "95% interval"), rows)


def _one_paper_grid(rates: Mapping[str, Rate]) -> Grid:
    rows = tuple(
        (PRACTICES[name], "found" if rate.count else "not found")
        for name, rate in rates.items()
        if rate.eligible and name not in ("test_of_gains", *MISREADINGS)
    )
    return Grid("The practices that could be expected of this paper.", ("Practice", "In the paper"), rows)


def _limits(rates: Mapping[str, Rate]) -> Paragraph:
    return small_print(
        "Limits.",
        "Not every study needs every practice: a single test needs no correction, a deterministic system "
        "no repeated runs, and work on images no language. Practices are recognised by their wording, so "
        "unusual phrasing is missed.",
        "“Significant” may be meant in its everyday sense." * bool(rates["significant_without_test"].count),
    )
