"""The few findings that matter, and what to change."""

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.practice.results import MIN_ELIGIBLE, Recommendation
from sigaudit.corpus.text import count
from sigaudit.reports.analyses import ANALYSES
from sigaudit.reports.blocks import Paragraph, Section, section_of
from sigaudit.reports.labels import tally
from sigaudit.reports.phrases import prose

# For each change: its name, the guideline, and the evidence, where {} is a tally of papers.
_CHANGES = {
    "welcome_null_results": (
        "Review the design, not the outcome.",
        "Ask for every test that was run, and tell reviewers that no threshold decides acceptance.",
        "The p-values of these papers, taken together, show signs of selective reporting.",
    ),
    "report_uncertainty": (
        "Give every headline gain an interval.",
        "Ask for a confidence interval or a paired test on the difference from the best baseline.",
        "In {}, no test, spread or interval was found.",
    ),
    "repeat_runs": (
        "Report several runs.",
        "Where training is random, ask for the number of runs, and for their mean and spread.",
        "In {}, no sign of repeated runs was found.",
    ),
    "state_test_size": (
        "State the size of each test set.",
        "Ask for it in the table or its caption: without it, a reader cannot judge a gain.",
        "In {}, no such size was found.",
    ),
    "correct_for_multiplicity": (
        "Say how many tests were run.",
        "Where several different hypotheses are tested, ask for a correction such as Holm’s.",
        "In {}, no correction was found.",
    ),
    "reserve_significant": (
        "Keep “significant” for tested results.",
        "Ask authors to name the test whenever they use the word.",
        "A result is called significant in {}.",
    ),
    "test_equivalence": (
        "Show “no difference” with an interval.",
        "Ask for an interval or an equivalence test wherever two systems are said not to differ.",
        "Non-significance seems to be read as no difference in {}.",
    ),
    "plan_test_size": (
        "Size the evaluation for the gain.",
        "Ask for the smallest gain that the test set and the number of runs could detect.",
        "At least one gain is too small to reach significance in {}.",
    ),
    "print_exact_p": (
        "Print exact p-values.",
        "Ask for the value itself, significant or not, in place of stars and bounds.",
        "In {}, no exact p-value was found.",
    ),
    "release_outputs": (
        "Release the per-item outputs.",
        "With them, anyone can run a paired test against the system later.",
        "In {}, no release of outputs was found.",
    ),
    "use_several_datasets": (
        "Evaluate on more than one data set.",
        "Several data sets say more about a method than several splits of one.",
        "In {}, no second data set was found.",
    ),
}


def section(results: AuditResults) -> Section:
    read = results.coverage.read
    if not read:
        return section_of("Summary", Paragraph("No paper could be read, so there is nothing to report."))
    topics = (topic for one in ANALYSES for topic in one.headlines(one.pick(results)).items())
    caveat = (
        f"The {'papers were' if read > 1 else 'paper was'} read by software, which can miss things; "
        "the report gives its error rates under Coverage. Nothing here is a judgement of any author."
    )
    return section_of(
        "Summary",
        *(Paragraph(text, lead=lead) for lead, text in topics if text),
        Paragraph(_questions(results), lead="Questions."),
        _advice(results),
        Paragraph(caveat, aside=True),
    )


def _questions(results: AuditResults) -> str:
    asked, read = len(results.findings), results.coverage.read
    if not asked:
        return "The checks raise no question for the authors."
    papers = len({finding.paper_id for finding in results.findings})
    whom = "the authors" if read == 1 else f"the authors of {count(papers, 'paper')}"
    each = "It" if asked == 1 else "Each"
    return f"The checks raise {count(asked, 'question')} for {whom}. {each} may have an innocent answer."


def _advice(results: AuditResults) -> Section | Paragraph | None:
    changes = results.recommendations
    if not changes:
        if results.coverage.read == 1:
            return None
        return Paragraph(
            f"The data supports no change to the author guidelines. That takes at least {MIN_ELIGIBLE} "
            "eligible papers, and a gap that is clearly common among them.",
            lead="Guidelines.",
        )
    number = {1: "One change", 2: "Two changes", 3: "Three changes"}[len(changes)]
    paragraphs = (_change(at, change) for at, change in enumerate(changes, start=1))
    return section_of(f"{number} to the author guidelines", *paragraphs)


def _change(number: int, change: Recommendation) -> Paragraph:
    name, guideline, evidence = _CHANGES[change.change]
    papers = tally(change.affected) if change.affected else ""
    return Paragraph(prose(guideline, evidence.format(papers)), lead=f"{number}. {name}")
