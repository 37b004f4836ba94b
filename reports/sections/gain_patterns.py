"""The part of the section on selective reporting that looks at gains instead of p-values."""

from collections.abc import Callable, Iterator

from sigaudit.analysis.selection.results import GainPatterns, Pattern, SelectionVerdict
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Paragraph, section_of
from sigaudit.reports.figures.gains import gain_patterns_chart
from sigaudit.reports.numbers import p_is, percent, with_interval
from sigaudit.reports.phrases import basis_note, in_words

_INTRODUCTION = (
    "Papers print few p-values but many scores, so three patterns are sought in the gains of each paper's "
    "best own system over its best baseline. Each is a separate test at the 5% level, of the papers together."
)


def gain_patterns_block(patterns: GainPatterns) -> Block:
    parts: list[tuple[str, Pattern, Callable[[Pattern], str]]] = [
        ("Narrow wins", patterns.narrow_wins, _narrow_wins),
        ("Implied z-values", patterns.implied_z, _implied_z),
        ("Testing when the gain is large", patterns.testing_by_gain, _testing),
    ]
    if all(pattern.p is None for _, pattern, _ in parts):
        text = "The tables' scores are too few to search for selection in the gains."
        return Paragraph(f"{text} That needs {patterns.narrow_wins.needs}.")
    blocks = [block for part in parts for block in _pattern(*part)]
    return section_of(
        "Patterns in the gains", Paragraph(_INTRODUCTION), *blocks, gain_patterns_chart(patterns)
    )


def narrow_wins_headline(patterns: GainPatterns) -> str | None:
    pattern = patterns.narrow_wins
    if pattern.verdict != SelectionVerdict.EVIDENCE:
        return None
    return (
        f"Narrow wins outnumber narrow losses by {pattern.counts['narrow_wins']:,} to "
        f"{pattern.counts['narrow_losses']:,}, a share of {_share(pattern, 'narrow_win_share')}, with a step "
        "at zero which suggests that losses go unpublished."
    )


def _pattern(title: str, pattern: Pattern, describe: Callable[[Pattern], str]) -> Iterator[Block]:
    lead = f"{title}: {in_words(pattern.verdict)}."
    if pattern.p is None:
        yield Paragraph(pattern.basis.shortfall or "", lead=lead)
        return
    yield Paragraph(describe(pattern), lead=lead)
    if pattern.verdict == SelectionVerdict.EVIDENCE:
        yield Paragraph(" ".join(pattern.explanations), lead="What else could explain it.")
    yield basis_note(pattern.basis, "gain")


def _narrow_wins(pattern: Pattern) -> str:
    counts = pattern.counts
    step = (
        "Progress and the choice among variants tilt the gains smoothly, and cannot explain the step at zero"
        if pattern.verdict == SelectionVerdict.EVIDENCE
        else "A smooth tilt, as from progress and the choice among variants, could explain this"
    )
    lift = percent(pattern.estimates["win_share_from_lift"].value)
    wins, losses = count(counts["narrow_wins"], "win"), count(counts["narrow_losses"], "loss", "losses")
    return (
        f"Own systems win {_share(pattern, 'win_share')} of their untied comparisons; variants no better "
        f"than the baselines would win {lift}, since the best is taken. Closest to zero are {wins} and "
        f"{losses}, beside {counts['baseline_narrow_wins']:,} and {counts['baseline_narrow_losses']:,} among "
        f"the same tables' baselines. {step} ({p_is(pattern.p)})."
    )


def _implied_z(pattern: Pattern) -> str:
    step = "a step" if pattern.verdict == SelectionVerdict.EVIDENCE else "no clear step"
    over, under = count(pattern.counts["just_over"], "accuracy gain"), pattern.counts["just_under"]
    return (
        f"Taken as unpaired z-tests, {over} would be just over 1.96 and {under:,} just under it, a share of "
        f"{_share(pattern, 'share_over')}. Allowing for the slope, there is {step} at 1.96 "
        f"({p_is(pattern.p)})."
    )


def _testing(pattern: Pattern) -> str:
    counts = pattern.counts
    return (
        f"Of the {count(counts['papers_with_larger_gain'], 'paper')} with the larger relative gains, "
        f"{_share(pattern, 'tested_with_larger_gain')} report a test; of the other "
        f"{counts['papers_with_smaller_gain']:,}, {_share(pattern, 'tested_with_smaller_gain')} do "
        f"(rank test of the gains, one-sided {p_is(pattern.p)})."
    )


def _share(pattern: Pattern, name: str) -> str:
    return with_interval(pattern.estimates[name], percent)
