"""How common each practice is."""

from collections.abc import Mapping
from functools import partial

from sigaudit.analysis.practice.profiles import MISREADINGS
from sigaudit.analysis.practice.rates import PracticeResult, Rate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Grid, Paragraph, Section, section_of
from sigaudit.reports.figures.practice import rates_chart
from sigaudit.reports.labels import POPULATIONS, PRACTICES, found_in, name_test, share_and_range
from sigaudit.reports.phrases import basis_note, listing, prose

REFERENCES = (
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. "
    "Journal of the American Statistical Association, 22(158), 209–212.",
)
_MIN_FOR_FIGURE = 5
_MOST_NAMES = 5
_MIN_ANONYMOUS = 3  # a language that fewer papers name could give one of them away


def section(result: PracticeResult, *, anonymous: bool = False) -> Section:
    rates, read = result.rates, result.basis.used
    if not read:
        return section_of("Practice", Paragraph("No paper was read, so there are no rates."))
    if read == 1:
        return section_of("Practice", _one_paper_grid(rates), _limits(rates))
    languages = {name: n for name, n in result.languages.items() if n >= _MIN_ANONYMOUS or not anonymous}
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
            _names("language", languages),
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
        (
            PRACTICES[name],
            POPULATIONS[rate.population][2],
            f"{rate.count:,} of {rate.eligible:,}",
            *share_and_range(rate),
        )
        for name, rate in rates.items()
        if rate.eligible
    )
    return Grid(
        "Each practice, among the papers that it could be expected of. Papers “with results” have a table "
        "of results, and those “with a baseline” compare their own system with one.",
        ("Practice", "Eligible papers", "Found in", "Share", "95% interval"),
        rows,
    )


def _one_paper_grid(rates: Mapping[str, Rate]) -> Grid:
    rows = tuple(
        (PRACTICES[name], "found" if rate.count else "not found")
        for name, rate in rates.items()
        if rate.eligible and name not in ("test_of_gains", *MISREADINGS)
    )
    return Grid("The practices that could be expected of this paper.", ("Practice", "In the paper"), rows)


def _limits(rates: Mapping[str, Rate]) -> Paragraph:
    return Paragraph(
        prose(
            "Not every study needs every practice: a single test needs no correction, a deterministic system "
            "no repeated runs, and work on images no language.",
            "Practices are recognised by their wording, so unusual phrasing is missed.",
            "“Significant” may be meant in its everyday sense."
            * bool(rates["significant_without_test"].count),
        ),
        lead="Limits.",
        aside=True,
    )
