"""What a programme chair can use: the few findings that matter, and what to change."""

from dataclasses import replace

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.practice.results import MIN_ELIGIBLE, Recommendation
from sigaudit.corpus.text import count
from sigaudit.reports.analyses import Analysis, parts_of
from sigaudit.reports.blocks import Chart, Link, Paragraph, Section, group_of, section_of
from sigaudit.reports.figures.noise import COLOURS
from sigaudit.reports.figures.overview import PALE, Part, overview_chart
from sigaudit.reports.figures.style import BLUE
from sigaudit.reports.labels import PRACTICES, tally
from sigaudit.reports.phrases import prose, small_print
from sigaudit.reports.sections import misreading, wins
from sigaudit.reports.sections.practice import papers_with
from sigaudit.reports.sections.questions import is_question

# For each change: its name, and the guideline.
_CHANGES = {
    "welcome_null_results": (
        "Review the design, not the outcome.",
        "Ask for every test that was run, and tell reviewers that no threshold decides acceptance.",
    ),
    "report_uncertainty": (
        "Give every headline gain an interval.",
        "Ask for a confidence interval or a paired test on the difference from the best baseline.",
    ),
    "repeat_runs": (
        "Report several runs.",
        "Where training is random, ask for the number of runs, and for their mean and spread.",
    ),
    "state_test_size": (
        "State the size of each test set.",
        "Ask for it in the table or its caption: without it, a reader cannot judge a gain.",
    ),
    "correct_for_multiplicity": (
        "Say how many tests were run.",
        "Where several different hypotheses are tested, ask for a correction such as Holm’s.",
    ),
    "reserve_significant": (
        "Keep “significant” for tested results.",
        "Ask authors to name the test whenever they use the word.",
    ),
    "test_equivalence": (
        "Show “no difference” with an interval.",
        "Ask for an interval or an equivalence test wherever two systems are said not to differ.",
    ),
    "plan_test_size": (
        "Size the evaluation for the gain.",
        "Ask for the smallest gain that the test set and the number of runs could detect.",
    ),
    "print_exact_p": (
        "Print exact p-values.",
        "Ask for the value itself, significant or not, in place of stars and bounds.",
    ),
    "release_outputs": (
        "Release the per-item outputs.",
        "With them, anyone can run a paired test against the system later.",
    ),
    "use_several_datasets": (
        "Evaluate on more than one data set.",
        "Several data sets say more about a method than several splits of one.",
    ),
}


def section(results: AuditResults) -> Section:
    read = results.coverage.read
    if not read:
        return section_of("Summary", Paragraph("No paper could be read, so there is nothing to report."))
    lines = list(filter(None, (_line(analysis, part) for analysis, part in parts_of(results))))
    lacks = [line for line in lines if line.aside]
    if read > 1 and not results.recommendations:
        need = f"It takes {MIN_ELIGIBLE} papers or more, and a gap that is clearly common among them."
        lacks.append(small_print("Advice.", need))
    return section_of(
        "Summary",
        _chart(results) if read >= wins.FEWEST_PAPERS else None,
        *(line for line in lines if not line.aside),
        _titled("Questions", "Papers", _questions(results)),
        _advice(results),
        _caveat(results),
        section_of("Too little data", *lacks) if lacks else None,
    )


def _line(analysis: Analysis, part: object) -> Paragraph | None:
    """Its finding, or in small print what it would need."""
    if need := analysis.needs(part):
        return small_print(f"{analysis.title}.", need)
    return _titled(analysis.title, analysis.title, analysis.headline(part))


def _titled(title: str, leads_to: str, line: Paragraph | None) -> Paragraph | None:
    return line and replace(line, lead=f"{title}.", links=(Link(f"{title}.", leads_to), *line.links))


def _caveat(results: AuditResults) -> Paragraph:
    text = prose(
        f"Software read the paper{'s' * (results.coverage.read > 1)}, and it makes mistakes: see Coverage.",
        misreading.error_rate(results),
        misreading.correction_note(results),
        "Nothing here is a judgement of any author.",
    )
    return Paragraph(text, "How far to trust this.", aside=True, links=(Link("Coverage", "Coverage"),))


def _chart(results: AuditResults) -> Chart:
    bars, found = {}, results.wins
    for name in ("test", "several_runs"):
        if (rate := results.practice.rates[name]).eligible:
            bars[PRACTICES[name]] = [
                Part("found", rate.count, BLUE, papers_with(results, name)),
                Part("not found", rate.eligible - rate.count, PALE, papers_with(results, name, found=False)),
            ]
    if found.headline.papers >= wins.FEWEST_PAPERS:
        bars["Headline win"] = [
            Part(kind, found.headline.counts[kind], colour, wins.gains_with(found, "headline", kind))
            for kind, colour in (COLOURS | {Answer.UNKNOWN: PALE}).items()
        ]
    return overview_chart(bars)


def _questions(results: AuditResults) -> Paragraph:
    asked = [finding for finding in results.findings if is_question(finding)]
    if not asked:
        return Paragraph("The checks raise no question for the authors.")
    papers = count(len({finding.paper_id for finding in asked}), "paper")
    found = count(len(asked), "question") + f" about {papers}" * (results.coverage.read > 1)
    group = group_of("Any question", (finding.finding_id for finding in asked), "Question")
    each = "It" if len(asked) == 1 else "Each"
    return Paragraph(
        f"The checks raise {found}. {each} may have an innocent answer.", links=(Link(found, group),)
    )


def _advice(results: AuditResults) -> Section | None:
    changes = results.recommendations
    if not changes:
        return None
    number = {1: "One change", 2: "Two changes", 3: "Three changes"}[len(changes)]
    paragraphs = (_change(at, change) for at, change in enumerate(changes, start=1))
    return section_of(f"{number} to the author guidelines", *paragraphs)


def _change(number: int, change: Recommendation) -> Paragraph:
    name, guideline = _CHANGES[change.change]
    reach = change.affected and f"This concerns {tally(change.affected, interval=False)}."
    return Paragraph(prose(guideline, reach), lead=f"{number}. {name}")
