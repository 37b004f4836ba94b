"""One paper's questions, gains and checklist, for its author or reviewer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sigaudit.analysis.findings import Question
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.gains.results import JudgedGain
from sigaudit.analysis.paper_check import PaperCheck
from sigaudit.analysis.passed_over import PassedOver
from sigaudit.analysis.practice.results import ChecklistItem
from sigaudit.corpus.location import line_of
from sigaudit.corpus.terms import BUILTIN
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import Block, Bullets, Grid, Paragraph, Section, section_of
from sigaudit.reports.labels import PRACTICES, name_test
from sigaudit.reports.phrases import prose, shorten
from sigaudit.reports.sections.comparisons import compact_grid, foremost, headline_sentence, is_lower_better
from sigaudit.reports.sections.interpreters import interpreted_by
from sigaudit.reports.sections.questions import question_blocks

_MOST_ROWS = 20
_MOST_LEADS = 10
_MOST_DETAILS = 4
_LOWER = "↓ marks a metric of which less was taken to be better."
_NOT_FOUND = Paragraph("Software can miss things, so “no” means “not found”.", aside=True)
_ADVICE = {
    "test": "If you compare systems, test the difference or give its interval.",
    "correction": "Needed only if several hypotheses are tested.",
    "exact_p": "Print the values, not only bounds or stars.",
    "several_runs": "If training is random, repeat it.",
    "spread": "Give one with each mean, and say which kind.",
    "confidence_interval": "Best on the gain itself.",
    "test_size": "State it in the table or its caption.",
    "out_of_domain": "They show whether a gain carries over.",
    "code_released": "Link to it.",
    "several_datasets": "A second one says more than more splits.",
    "language": "Name it, even if it is English.",
    "outputs_released": "They let others run paired tests.",
}


def section(check: PaperCheck) -> Section:
    headline = [gain for gain in check.comparisons if gain.headline]
    return section_of(
        check.title or check.paper_id,
        Paragraph(_coverage(check)),
        section_of("Questions", *_questions(check.questions)),
        section_of("Headline gain", *map(headline_sentence, headline)) if headline else None,
        _others([gain for gain in check.comparisons if not gain.headline], has_headline=bool(headline)),
        _rankings(check.rankings),
        section_of("Passed over", _passed_over(check.passed_over)) if check.passed_over else None,
        section_of("Not read", Bullets(check.gaps)) if check.gaps else None,
        section_of("Not answered", Bullets(check.answer_faults)) if check.answer_faults else None,
        section_of("Checklist", _checklist(check.checklist), _NOT_FOUND),
        section_of("Remarks", Bullets(check.remarks)) if check.remarks else None,
    )


def _questions(questions: Sequence[Question]) -> Iterator[Block]:
    if not questions:
        yield Paragraph("None. The checks cover only what could be extracted.")
    for number, question in enumerate(questions, start=1):
        if line_of(question.locator):  # as compilers write it, so that an editor can jump there
            yield Paragraph(question.kind, lead=f"{question.locator}:")
        is_told = number > 1 and questions[number - 2].explanations == question.explanations
        shown = replace(question, explanations=("As above.",)) if is_told else question
        yield from question_blocks(shown, f"{number}.", is_brief=True)


def _others(gains: Sequence[JudgedGain], *, has_headline: bool) -> Section | None:
    shown = foremost(gains, _MOST_ROWS)
    note = prose(
        f"These are {len(shown)} of {len(gains):,}, with wins chosen first." * (len(shown) < len(gains)),
        _LOWER * any(map(is_lower_better, shown)),
        "--json gives each one’s reason.",
        "Where the answer is unknown, --n or --runs may settle it."
        * any(one.answer == Answer.UNKNOWN for one in gains),
    )
    title = "Other comparisons" if has_headline else "Comparisons"
    return section_of(title, compact_grid(shown), Paragraph(note, aside=True)) if gains else None


def _rankings(leads: Sequence[JudgedGain]) -> Section | None:
    shown = foremost(leads, _MOST_LEADS)
    note = prose(
        "No system of these tables seems to be yours, so each leader is set against its runner-up.",
        "If one is, name it with --ours.",
        _LOWER * any(map(is_lower_better, shown)),
        f"These are {len(shown)} of {len(leads):,}; --json has them all." * (len(shown) < len(leads)),
    )
    grid = compact_grid(shown, ("Leader", "Runner-up", "Lead"))
    return section_of("Rankings", grid, Paragraph(note, aside=True)) if leads else None


def _passed_over(tables: Sequence[PassedOver]) -> Bullets:
    numbers = defaultdict(list)
    for one in sorted(tables, key=lambda one: (len(one.table or ""), one.table or "")):
        numbers[one.reason].append(one.table or "?")
    return Bullets(
        tuple(f"Table{'s' * (len(some) > 1)} {listing(some)}: {reason}" for reason, some in numbers.items())
    )


def _coverage(check: PaperCheck) -> str:
    held = {"table": check.tables, "p-value": check.pvalues, "main comparison": len(check.comparisons)}
    return prose(
        f"Read {check.file}.",
        *check.notes,
        "This paper has been retracted." if check.retracted else "",
        f"Found {listing([count(number, noun) for noun, number in held.items()])}.",
        check.tables and interpreted_by({check.interpreter: 1}),
        "We have not measured its error rates. To do so, audit some papers with it and run "
        "“sigaudit review DIR --sample 50”." * (check.interpreter != BUILTIN),
    )


def _checklist(items: Sequence[ChecklistItem]) -> Grid:
    rows = tuple(
        (PRACTICES[item.practice], "yes", _where(item))
        if item.status == "found"
        else (PRACTICES[item.practice], "no", _where(item) or _ADVICE.get(item.practice, ""))
        for item in items
        if item.status != "not_applicable"
    )
    return Grid("", ("Practice", "Found", "Note"), rows)


def _where(item: ChecklistItem) -> str:
    details = [name_test(one) if item.practice == "test" else one for one in item.details if one != "other"]
    shown = [shorten(one, 30) for one in details[:_MOST_DETAILS]] + ["…"] * (len(details) > _MOST_DETAILS)
    return "; ".join(filter(None, [", ".join(shown), item.place]))
