"""The section on marks of selection in the gains, above all on narrow losses that are missing."""

from collections.abc import Iterator

import pandas as pd

from sigaudit.analysis.selection.gain_patterns import PLACEBOS
from sigaudit.analysis.selection.results import GainPatterns, Pattern, SelectionVerdict, Step
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import (
    Block,
    Bullets,
    Link,
    Paragraph,
    Row,
    Section,
    details,
    grid_of,
    group_of,
    section_of,
)
from sigaudit.reports.figures.gains import gain_patterns_chart
from sigaudit.reports.numbers import digits, p_is, p_value, percent, says_something, span, with_interval
from sigaudit.reports.phrases import basis_note, curl_apostrophes, in_words, prose, sentence_case
from sigaudit.reports.references import Citing

TITLE = "Missing losses"
_SAMPLES = {
    "all_pairs": "All main comparisons",
    "stated_pairs": "Own system labelled “ours”",
    "cited_rivals": "Against cited baselines only",
    "baseline_pairs": "Control: baseline against baseline",
    "shuffled_roles": "Control: roles shuffled",
}


def needs(patterns: GainPatterns) -> str | None:
    is_tested = any(
        one.p is not None for one in (patterns.narrow_wins, patterns.implied_z, patterns.testing_by_gain)
    )
    return None if is_tested else patterns.narrow_wins.basis.shortfall


def headline(patterns: GainPatterns) -> Paragraph:
    pattern = patterns.narrow_wins
    if pattern.p is None:
        return Paragraph(pattern.basis.shortfall or "", aside=True)
    step = pattern.steps["all_pairs"]
    near = f"{count(step.over, 'narrow win')} and {count(step.under, 'narrow loss', 'narrow losses')}"
    if pattern.verdict != SelectionVerdict.EVIDENCE:
        text = (
            f"No evidence that narrow losses are missing. With each of {count(step.papers, 'paper')} counted "
            f"once, chance and progress could explain the {near}."
        )
    elif _noisy_placebo(pattern):
        text = f"Unclear. There are {near}, but such a step also shows where nothing can be missing."
    else:
        text = prose(
            f"Evidence that narrow losses are missing: there are {near}.",
            step.missing
            and says_something(step.missing)
            and f"Of the narrowest losses, an estimated {with_interval(step.missing, percent)} are missing.",
        )
    ids = _narrow(pattern).get("comparison_id", ())
    return Paragraph(text, links=(Link(near, group_of("A narrow win or loss", ids)),))


def methods(patterns: GainPatterns) -> Iterator[Citing]:
    if patterns.narrow_wins.p is not None:
        text = (
            "Missing losses were estimated from the step at zero in the density of gains, "
            "with papers weighed equally and three patterns adjusted together (Holm 1979)."
        )
        yield text, "holm1979"


def section(patterns: GainPatterns | None) -> Section | None:
    if patterns is None:
        return None
    narrow = patterns.narrow_wins
    others = (
        *_other("Gains just over significance", patterns.implied_z, _implied_z(patterns.implied_z)),
        *_other(
            "Testing only the larger gains", patterns.testing_by_gain, _testing(patterns.testing_by_gain)
        ),
    )
    if narrow.p is None:
        short = Paragraph(narrow.basis.shortfall or "", lead="Too little data.")
        return section_of(TITLE, short, *others)
    is_found = narrow.verdict == SelectionVerdict.EVIDENCE
    return section_of(
        TITLE,
        Paragraph(
            _finding(narrow), lead="Unclear." if is_found and _noisy_placebo(narrow) else _lead(narrow)
        ),
        gain_patterns_chart(patterns),
        Paragraph("Any of these could explain it:") if is_found else None,
        Bullets(tuple(map(curl_apostrophes, narrow.explanations))) if is_found else None,
        details(
            Paragraph(_units(narrow)),
            _steps(narrow),
            Paragraph(_wins(narrow)),
            basis_note(narrow.basis, "gain"),
            *others,
        ),
    )


def _lead(pattern: Pattern) -> str:
    return f"{sentence_case(in_words(pattern.verdict))} of missing losses."


def _narrow(pattern: Pattern) -> pd.DataFrame:
    rows = pattern.values[pattern.values["kind"] == "own"]
    return rows[rows["x"].abs().between(0, _window(pattern) - 1e-9, "neither")]


def _window(pattern: Pattern) -> float:
    return float(str(pattern.basis.settings["window"]))


def _noisy_placebo(pattern: Pattern) -> bool:
    return any((p := pattern.steps[name].p) is not None and p < ALPHA / len(PLACEBOS) for name in PLACEBOS)


def _finding(pattern: Pattern) -> str:
    is_found = pattern.verdict == SelectionVerdict.EVIDENCE
    return prose(
        "If every result were printed, a system would lose by a hair about as often as it wins by one. "
        "Progress tilts the gains, but makes no step at zero.",
        f"Here there is such a step (adjusted {p_is(pattern.adjusted_p)})."
        if is_found
        else f"Counting each paper once, there is no clear step (adjusted {p_is(pattern.adjusted_p)}). That "
        "does not show that nothing is missing.",
        "A control has a step too, so the test cannot be trusted on these tables."
        * (is_found and _noisy_placebo(pattern)),
    )


def _units(pattern: Pattern) -> str:
    sizes = _narrow(pattern)["percent"].abs().dropna()
    return prose(
        f"“Narrow” means under {_window(pattern):.2g} units. A unit is the gain’s standard error where that "
        f"is known ({pattern.counts['in_sigma']:,} of {pattern.basis.used:,} gains), and otherwise the mean "
        "gap between the table’s baselines, up to a twentieth of the best one’s score.",
        len(sizes)
        and f"Half of the narrow gains are within {digits(sizes.median())}% of their baseline’s score, and "
        f"nine in ten within {digits(sizes.quantile(0.9))}%.",
    )


def _steps(pattern: Pattern) -> Block | None:
    def row(name: str, step: Step) -> Row:
        counts = {"Narrow wins": step.over, "Narrow losses": step.under, "Papers": step.papers}
        return {
            "Pairs": _SAMPLES[name],
            **counts,
            "Losses missing": span(step.missing, percent),
            "p": p_value(step.p),
        }

    caption = (
        "The same test on other pairs, with 95% intervals and unadjusted p. The controls should show no "
        "step. The share missing allows for progress and weighs papers equally, so it does not follow from "
        "the two counts. Below zero, there are more narrow losses than expected."
    )
    return grid_of(caption, (row(name, step) for name, step in pattern.steps.items() if step.p is not None))


def _wins(pattern: Pattern) -> str:
    return (
        f"In the average paper, own systems win "
        f"{with_interval(pattern.estimates['win_share'], percent)} of their untied comparisons. "
        "If all the systems in a table were equally good, they would win "
        f"{percent(pattern.estimates['win_share_from_lift'].value)}."
    )


def _other(title: str, pattern: Pattern, finding: str) -> Iterator[Block]:
    if finding:
        yield Paragraph(finding, lead=f"{title}: {in_words(pattern.verdict)}.")
    if pattern.verdict == SelectionVerdict.EVIDENCE:
        yield Paragraph(" ".join(pattern.explanations), lead="What else could explain it.", aside=True)


def _implied_z(pattern: Pattern) -> str:
    if pattern.p is None:
        return ""
    step = "a step" if pattern.verdict == SelectionVerdict.EVIDENCE else "no clear step"
    return (
        f"Near the threshold of 1.96 standard errors, {pattern.counts['just_over']:,} gains lie over it and "
        f"{pattern.counts['just_under']:,} under it. Allowing for the slope, there is {step} (adjusted "
        f"{p_is(pattern.adjusted_p)})."
    )


def _testing(pattern: Pattern) -> str:
    if pattern.p is None:
        return ""
    larger, smaller = (
        with_interval(pattern.estimates[f"tested_with_{size}_gain"], percent)
        for size in ("larger", "smaller")
    )
    return (
        f"Of the {count(pattern.counts['papers_with_larger_gain'], 'paper')} with the larger "
        f"relative gains, {larger} "
        f"report a test; of the other {pattern.counts['papers_with_smaller_gain']:,}, "
        f"{smaller} do (rank test, "
        f"adjusted {p_is(pattern.adjusted_p)})."
    )
