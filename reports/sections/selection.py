"""The section on p-values and selective reporting."""

from collections.abc import Iterator, Sequence

import pandas as pd

from sigaudit.analysis.selection.results import GroupResult, SelectionResult
from sigaudit.analysis.selection.weighted_caliper import MIN_PAPERS, MIN_USABLE, TARGET_POWER
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Paragraph, Section
from sigaudit.reports.figures.pvalues import MOST_PANELS, groups_chart, histogram_charts
from sigaudit.reports.phrases import basis_note, p_is, p_value, percent
from sigaudit.reports.sections.gain_patterns import gain_patterns_block, narrow_wins_headline
from sigaudit.reports.sections.selection_checks import VERDICTS, checks_blocks

TITLE = "p-values and selective reporting"
REFERENCES = (
    "Bartoš, F. and Schimmack, U. (2022). Z-curve 2.0: Estimating replication rates and discovery rates. "
    "Meta-Psychology, 6.",
    "Cattaneo, M. D., Jansson, M. and Ma, X. (2020). Simple local polynomial density estimators. Journal of "
    "the American Statistical Association, 115(531), 1449–1455.",
    "Cox, G. and Shi, X. (2023). Simple adaptive size-exact testing for full-vector and subvector inference "
    "in moment inequality models. The Review of Economic Studies, 90(1), 201–228.",
    "Elliott, G., Kudrin, N. and Wüthrich, K. (2022). Detecting p-hacking. Econometrica, 90(2), 887–906.",
    "Gerber, A. and Malhotra, N. (2008). Do statistical reporting standards affect what is published? "
    "Publication bias in two leading political science journals. Quarterly Journal of Political Science, "
    "3(3), 313–326.",
    "Simonsohn, U., Nelson, L. D. and Simmons, J. P. (2014). P-curve: A key to the file-drawer. Journal of "
    "Experimental Psychology: General, 143(2), 534–547.",
    "Simonsohn, U., Simmons, J. P. and Nelson, L. D. (2015). Better p-curves: Making p-curve analysis more "
    "robust to errors, fraud, and ambitious p-hacking. Journal of Experimental Psychology: General, 144(6), "
    "1146–1152.",
)
_FEWEST_TO_DRAW = 20
_FEWEST_TO_PROJECT = 3  # papers, before their habits are taken for a field's
_MOST_ROWS = 40
_LIMITS = Paragraph(
    "This concerns the papers together, and says nothing of any one of them. The same step would arise if "
    "authors gave numbers for significant results and only words for the rest, or if reviewers turned down "
    "papers without significant results.",
    lead="What else could explain it.",
)


def section(result: SelectionResult, *, anonymous: bool = False, full: bool = False) -> Section:
    """`full` is for the command: it shows every figure and check that the data allow, verdict or not.

    A report never names papers here, since a name beside a verdict on the corpus would read as blame.
    """
    anonymous = anonymous or not full
    blocks = [*(_split(result) if result.by else _whole(result.groups[0], anonymous, full))]
    if result.by:
        values = pd.concat([group.values for group in result.groups], ignore_index=True)
        blocks += histogram_charts(values, anonymous=anonymous, apart=full) if len(values) else []
    if result.gain_patterns:
        blocks.append(gain_patterns_block(result.gain_patterns))
    return Section(TITLE, tuple(blocks))


def headline(result: SelectionResult) -> str | None:
    group = result.groups[0]
    gains = narrow_wins_headline(result.gain_patterns) if result.gain_patterns else None
    if result.by:
        return _tally(result)
    source = f"{count(group.counts.given, 'p-value')} of {count(group.counts.papers, 'paper')}"
    if group.verdict == "evidence":
        return f"The {source} show signs of selective reporting: {_missing(group)}."
    if gains or not group.counts.given:
        return gains
    if group.verdict == "no_evidence":
        chance = f", though {_chance(group)}" if group.power and group.power.power < TARGET_POWER else ""
        return f"The {source} give no evidence of selective reporting ({p_is(group.primary.p)}){chance}."
    return (
        "There are too few exact p-values near .05 to test for selective reporting: "
        f"{group.counts.usable:,}, in {count(group.counts.papers_with_usable, 'paper')}. "
        f"A test takes at least {MIN_USABLE}, in {MIN_PAPERS} papers."
    )


def _whole(group: GroupResult, anonymous: bool, full: bool) -> Iterator[Block]:
    counts, judged = group.counts, group.verdict != "too_little_data"
    lead = f"{VERDICTS[group.verdict].capitalize()}{' of selective reporting' if judged else ''}."
    yield Paragraph(f"{_inventory(group)} {_finding(group) if judged else group.basis.shortfall}", lead=lead)
    if strength := " ".join(_strength(group)):
        yield Paragraph(strength)
    if counts.given and (full or counts.exact >= _FEWEST_TO_DRAW):
        charts = histogram_charts(group.values, anonymous=anonymous, apart=full)
        # Without a verdict, a close-up would invite the reader to supply one.
        yield from charts if judged or full else charts[:1]
    if group.verdict == "evidence":
        yield _LIMITS
    if judged or full:
        yield from checks_blocks(group, full=full)
    if counts.given or any(group.basis.dropped.values()):
        yield basis_note(group.basis, "p-value")


def _inventory(group: GroupResult) -> str:
    counts = group.counts
    if not counts.given:
        return "No p-value is reported as the result of a test."
    values = f"{count(counts.exact, 'exact p-value')} and {count(counts.bounds, 'bound')}"
    if group.basis.settings.get("paper_column", "paper_id") is None:
        return f"The table has {values}, and no paper_id column, so each is taken as a paper of its own."
    return f"{count(counts.papers, 'paper')} {'gives' if counts.papers == 1 else 'give'} {values}."


def _finding(group: GroupResult) -> str:
    details = group.primary.details
    seen = (
        f"Of the exact values, {details['just_under']:,} lie just under .05 (down to .015) and "
        f"{details['just_over']:,} just over it (up to .145)."
    )
    test = f"weighted caliper test, one-sided {p_is(group.primary.p)}"
    if group.verdict == "evidence":
        return (
            f"{seen} The drop at .05 is steeper than complete reporting can give ({test}): {_missing(group)}."
        )
    return f"{seen} Complete reporting could give such values ({test}), which does not show that it did."


def _missing(group: GroupResult) -> str:
    share = group.primary.estimates["missing_at_least"]
    return (
        f"an estimated {percent(share.value)} or more of the narrowly non-significant results are missing "
        f"(95% lower limit {percent(share.low or 0)})"
    )


def _chance(group: GroupResult) -> str:
    assert group.power is not None
    often = "over 99%" if group.power.power > 0.99 else f"about {percent(group.power.power)}"
    often = f"only {often}" if group.power.power < TARGET_POWER else often
    return (
        f"the loss of {percent(group.power.withheld)} of non-significant results would be detected {often} "
        "of the time at this size"
    )


def _strength(group: GroupResult) -> Iterator[str]:
    if group.power and group.influence:
        yield f"T{_chance(group)[1:]}."
    if group.power and group.counts.papers_with_usable >= _FEWEST_TO_PROJECT:
        loss = (
            "that"
            if group.influence
            else f"the loss of {percent(group.power.withheld)} of non-significant results"
        )
        yield (
            f"Detecting {loss} {percent(TARGET_POWER)} of the time takes about {group.power.papers_needed:,} "
            "papers that print p-values as these do."
        )
    if influence := group.influence:
        low, high = p_value(influence.p_low), p_value(influence.p_high)
        span = p_is(influence.p_low) if low == high else f"p from {low} to {high}"
        who = (
            "One paper can change the verdict"
            if influence.one_paper_decides
            else "No single paper decides it"
        )
        yield f"{who}: leaving out each in turn gives {span}."


def _split(result: SelectionResult) -> Iterator[Block]:
    groups = result.groups
    yield Paragraph(_tally(result))
    judged = [group for group in groups if group.primary.p is not None]
    shown = groups if len(groups) <= _MOST_ROWS else sorted(groups, key=lambda group: group.primary.p or 1)
    caption = "The primary test in each group. Power is against the loss of 70% of non-significant results."
    if len(groups) > _MOST_ROWS:
        caption += f" These are the {_MOST_ROWS} smallest p of {len(groups):,} groups; --json has them all."
    header = (str(result.by), "Papers", "Usable", "p", "Holm p", "Power", "Verdict")
    yield Grid(caption, header, tuple(map(_row, shown[:_MOST_ROWS])))
    if any(group.influence and group.influence.one_paper_decides for group in shown[:_MOST_ROWS]):
        yield Paragraph("* Leaving out one paper can change this verdict.", aside=True)
    if short := next((group for group in groups if group.basis.shortfall), None):
        yield Paragraph(f"{short.basis.shortfall}", lead=f"Too little data, as in {short.group}.", aside=True)
    if drawn := _largest([group for group in groups if group.counts.usable]):
        yield groups_chart(drawn)
    if any(group.verdict == "evidence" for group in judged):
        yield _LIMITS
    notes = " ".join(groups[0].basis.assumptions)
    yield Paragraph(f"{notes} Each group's sensitivity checks are in --json.", lead="Basis.", aside=True)


def _tally(result: SelectionResult) -> str:
    verdicts = [group.verdict for group in result.groups]
    found, short = verdicts.count("evidence"), verdicts.count("too_little_data")
    text = (
        f"Of {count(len(verdicts), 'group')} by {result.by}, there is evidence of selective reporting in "
        f"{found:,}, no evidence in {verdicts.count('no_evidence'):,} and too little data in {short:,}."
    )
    if found and len(verdicts) - short > 1:
        firm = sum(group.adjusted_p is not None and group.adjusted_p < ALPHA for group in result.groups)
        text += f" Chance alone can flag one group in twenty; Holm's correction leaves {firm:,}."
    return text


def _row(group: GroupResult) -> tuple[str, ...]:
    fragile = "*" if group.influence and group.influence.one_paper_decides else ""
    return (
        group.group,
        f"{group.counts.papers:,}",
        f"{group.counts.usable:,}",
        p_value(group.primary.p),
        p_value(group.adjusted_p),
        percent(min(group.power.power, 0.99)) if group.power and group.influence else "–",
        VERDICTS[group.verdict] + fragile,
    )


def _largest(groups: Sequence[GroupResult]) -> list[GroupResult]:
    names = {group.group for group in sorted(groups, key=lambda group: -group.counts.usable)[:MOST_PANELS]}
    return [group for group in groups if group.group in names]
