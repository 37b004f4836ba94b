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
    "stated_pairs": "Those whose label says “ours”",
    "cited_rivals": "Against cited baselines only",
    "baseline_pairs": "Placebo: baseline against baseline",
    "shuffled_roles": "Placebo: roles shuffled",
}


def headline(patterns: GainPatterns | None) -> Paragraph | None:
    if patterns is None:
        return None
    pattern = patterns.narrow_wins
    if pattern.p is None:
        return Paragraph("Too little data to tell whether narrow losses are missing.")
    step = pattern.steps["all_pairs"]
    near = f"{count(step.over, 'narrow win')} and {count(step.under, 'narrow loss', 'narrow losses')}"
    size = (
        step.missing
        and says_something(step.missing)
        and f"With papers weighed equally, an estimated "
        f"{with_interval(step.missing, percent)} of the narrowest "
        f"losses are missing."
    )
    if pattern.verdict != SelectionVerdict.EVIDENCE:
        text = f"No evidence that narrow losses are missing, among {near}."
    elif _noisy_placebo(pattern):
        text = f"Unclear: there is a step between {near}, but a placebo shows one too."
    else:
        text = prose(f"Evidence that narrow losses are missing, among {near}.", size)
    rows = _narrow(pattern)
    return Paragraph(
        text, links=(Link(near, group_of("A narrow win or loss", rows.get("comparison_id", ()))),)
    )


def methods(patterns: GainPatterns | None) -> Iterator[Citing]:
    if patterns and patterns.narrow_wins.p is not None:
        text = (
            "Missing losses were estimated from the step at zero in the density of gains, "
            "with papers weighed "
            "equally and three patterns adjusted together (Holm 1979)."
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
        has_others = patterns.implied_z.p is not None or patterns.testing_by_gain.p is not None
        return section_of(TITLE, short, details(*others) if has_others else None)
    is_found = narrow.verdict == SelectionVerdict.EVIDENCE
    return section_of(
        TITLE,
        Paragraph(
            _finding(narrow), lead="Unclear." if is_found and _noisy_placebo(narrow) else _lead(narrow)
        ),
        gain_patterns_chart(patterns),
        Paragraph("", lead="Any of these could explain it.") if is_found else None,
        Bullets(tuple(map(curl_apostrophes, narrow.explanations))) if is_found else None,
        details(_steps(narrow), Paragraph(_wins(narrow)), basis_note(narrow.basis, "gain"), *others),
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
        "If every result were printed, a system would lose by a hair about as often as it "
        "wins by one: progress "
        "tilts the gains, but makes no step at zero.",
        f"Here there is {'such a' if is_found else 'no clear'} step (adjusted {p_is(pattern.adjusted_p)})"
        + (", which does not show that nothing is missing." if not is_found else "."),
        "A placebo has a step too, so the test cannot be trusted on these tables."
        * (is_found and _noisy_placebo(pattern)),
        f"“Narrow” means under {_window(pattern):.2g} units. A unit is the test set’s σ where that is known "
        f"({pattern.counts['in_sigma']:,} of {pattern.basis.used:,} gains), and otherwise the "
        "mean gap between the table’s baselines, up to a twentieth of the best one’s score.",
        len(sizes := _narrow(pattern)["percent"].abs().dropna())
        and f"So the median narrow gap is {digits(sizes.median())}% of its baseline’s score, and the widest "
        f"{digits(sizes.max())}%. The figure’s data give each gain and its unit.",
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
        "The same test on other pairs, with 95% intervals and unadjusted p. The placebos should show no "
        "step. The share missing allows for the slope and weighs papers equally, so it does not follow from "
        "the two counts. A negative share means more narrow losses than expected."
    )
    return grid_of(caption, (row(name, step) for name, step in pattern.steps.items()))


def _wins(pattern: Pattern) -> str:
    return (
        f"In the average paper, own systems win "
        f"{with_interval(pattern.estimates['win_share'], percent)} of their untied comparisons. "
        f"Were all a table’s systems equally good, luck would give them "
        f"{percent(pattern.estimates['win_share_from_lift'].value)}, their share of its rows."
    )


def _other(title: str, pattern: Pattern, finding: str) -> Iterator[Block]:
    lead = f"{title}: {in_words(pattern.verdict)}."
    yield Paragraph(finding or pattern.basis.shortfall or "", lead=lead)
    if pattern.verdict == SelectionVerdict.EVIDENCE:
        yield Paragraph(" ".join(pattern.explanations), lead="What else could explain it.", aside=True)


def _implied_z(pattern: Pattern) -> str:
    if pattern.p is None:
        return ""
    step = "a step" if pattern.verdict == SelectionVerdict.EVIDENCE else "no clear step"
    return (
        f"Within {_window(pattern):.2g} σ of 1.96 σ, {pattern.counts['just_over']:,} gains lie over it and "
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
