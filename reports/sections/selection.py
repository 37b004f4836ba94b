"""The section on p-values and selective reporting."""

from collections.abc import Iterator

import pandas as pd

from sigaudit.analysis.selection.results import (
    GroupResult,
    Power,
    SelectionResult,
    SelectionVerdict,
    SensitivityTest,
)
from sigaudit.analysis.selection.weighted_caliper import MIN_PAPERS, MIN_USABLE, TARGET_POWER
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.corpus.text import count, listing
from sigaudit.reports.blocks import (
    Block,
    Bullets,
    Grid,
    Group,
    Link,
    Paragraph,
    Section,
    details,
    group_of,
    section_of,
)
from sigaudit.reports.figures.pvalues import MOST_PANELS, groups_chart, histogram_charts, largest_papers
from sigaudit.reports.numbers import p_is, p_value, percent, some, with_interval
from sigaudit.reports.phrases import basis_note, be, in_words, sentence_case, small_print
from sigaudit.reports.references import Citing
from sigaudit.reports.sections import gain_patterns

_TITLE = "p-values"
_FEWEST_TO_DRAW = 20
_FEWEST_TO_PROJECT = 3  # papers, before their habits are taken for a field's
_MOST_ROWS = 40
_MOST_POWER = 0.99  # that is estimated or shown
_LIMITS = Paragraph(
    "The same step would arise if authors gave numbers for significant results and only words for the "
    "rest, or if reviewers turned down papers without significant results. It concerns the papers together, "
    "and says nothing of any one of them.",
    lead="What else could explain it.",
)
_CHECKS = {
    "caliper": ("Caliper", "more just over z = 1.96 than just under"),
    "binomial": ("Binomial", "more in .045–.05 than in .04–.045"),
    "fisher": ("Fisher", "a rise between .04 and .05"),
    "concave_majorant": ("Concave majorant", "a rise anywhere under .15"),
    "cox_shi_monotone": ("Cox-Shi, monotone", "a bar higher than the one before"),
    "cox_shi_bounded": ("Cox-Shi, bounded", "a shape that z-tests cannot give"),
    "discontinuity": ("Discontinuity", "a jump at .05, up or down"),
    "pcurve_full": ("p-curve, full", "real effects behind p < .05"),
    "pcurve_half": ("p-curve, half", "real effects behind p < .025"),
    "zcurve": ("z-curve", ""),
}
_SOURCES: dict[Citing, tuple[str, ...]] = {
    ("Elliott et al. (2022)", "elliott2022"): ("binomial", "fisher", "concave_majorant"),
    ("Cox and Shi (2023)", "cox2023"): ("cox_shi_monotone", "cox_shi_bounded"),
    ("Cattaneo et al. (2020)", "cattaneo2020"): ("discontinuity",),
    ("Simonsohn et al. (2014, 2015)", "simonsohn2014", "simonsohn2015"): ("pcurve_full",),
    ("Bartoš and Schimmack (2022)", "bartos2022"): ("zcurve",),
}


def needs(result: SelectionResult) -> str | None:
    """Without a verdict, a report still shows a histogram to which many papers contribute."""
    group, counts = result.groups[0], result.groups[0].counts
    is_worth_drawing = counts.exact >= _FEWEST_TO_DRAW and counts.papers_with_exact >= MIN_PAPERS
    return None if is_worth_drawing or group.verdict != SelectionVerdict.TOO_LITTLE_DATA else _lack(group)


def _lack(group: GroupResult) -> str:
    usable, papers = group.counts.usable, count(group.counts.papers_with_usable, "paper")
    return (
        f"A test for selective reporting takes {MIN_USABLE} exact p-values near .05, from {MIN_PAPERS} "
        f"papers. There {be(usable)} {some(usable)}{f', from {papers}' * bool(usable)}."
    )


def section(result: SelectionResult, *, full: bool = False) -> Section:
    """`full` is for the command: it shows every figure and check, verdict or not.

    Only `full` names papers in a figure. In a report it would read as blame.
    """
    blocks = [*(_split(result) if result.by else _whole(result.groups[0], full))]
    if result.by and len(values := pd.concat([group.values for group in result.groups], ignore_index=True)):
        blocks += histogram_charts(values, full=full)
    return section_of(_TITLE, *blocks, gain_patterns.section(result.gain_patterns) if full else None)


def methods(result: SelectionResult) -> Iterator[Citing]:
    if result.groups[0].verdict == SelectionVerdict.TOO_LITTLE_DATA:
        return
    text = (
        "Selective reporting was judged for the papers together, by a weighted caliper test at p = .05 "
        "(after Gerber and Malhotra 2008) that was fixed in advance and allows for dependence within papers."
    )
    yield text, "gerber2008"
    ran = {check.name for check in result.groups[0].tests if check.shortfall is None}
    if sources := [source for source, names in _SOURCES.items() if ran & set(names)]:
        keys = (key for source in sources for key in source[1:])
        yield f"Sensitivity checks follow {listing([source[0] for source in sources])}.", *keys


def headline(result: SelectionResult) -> Paragraph:
    group = result.groups[0]
    source = f"{count(group.counts.given, 'p-value')} in {count(group.counts.papers, 'paper')}"
    text = {
        SelectionVerdict.EVIDENCE: "Evidence of selective reporting, from {}.",
        SelectionVerdict.NO_EVIDENCE: "No evidence of selective reporting, from {}.",
        SelectionVerdict.TOO_LITTLE_DATA: "Of {}, too few lie near .05 to test for selective reporting.",
    }[group.verdict].format(source)
    if group.verdict == SelectionVerdict.EVIDENCE:
        text += f" {sentence_case(_missing(group))}."
    elif group.verdict == SelectionVerdict.NO_EVIDENCE and group.power and group.power.power < TARGET_POWER:
        text += " With so few, even strong selection could be missed."
    is_short = group.verdict == SelectionVerdict.TOO_LITTLE_DATA
    return Paragraph(text, aside=is_short, links=(Link(source, _reported(group)),))


def _reported(group: GroupResult) -> Group:
    return group_of("Reports a p-value", group.values["pvalue_id"])


def _whole(group: GroupResult, full: bool) -> Iterator[Block | None]:
    counts, judged = group.counts, group.verdict != SelectionVerdict.TOO_LITTLE_DATA
    lead = f"{in_words(group.verdict).capitalize()}{' of selective reporting' if judged else ''}."
    lack = group.basis.shortfall if full else _lack(group)
    text = f"{_inventory(group)} {_finding(group, full) if judged else lack}"
    yield Paragraph(text, lead=lead, links=(Link(count(counts.papers, "paper"), _reported(group)),))
    if counts.given and (full or counts.exact >= _FEWEST_TO_DRAW):
        charts = histogram_charts(group.values, full=full)
        # Without a verdict, a close-up would invite the reader to supply one.
        yield from charts if judged or full else charts[:1]
    if group.verdict == SelectionVerdict.EVIDENCE:
        yield _LIMITS
    strength = " ".join(_strength(group))
    yield details(
        Paragraph(strength) if strength else None,
        _key(group.values) if not full and counts.exact >= _FEWEST_TO_DRAW else None,
        *(_checks_blocks(group, full=full) if judged or full else ()),
        basis_note(group.basis, "p-value") if counts.given or any(group.basis.dropped.values()) else None,
    )


def _key(values: pd.DataFrame) -> Paragraph | None:
    """Which papers the figures colour. Redacted values have no ids, and get no key."""
    papers = largest_papers(values) if values["pvalue_id"].notna().any() else []
    links = tuple(Link(paper, Group("", (paper,))) for paper in papers)
    names = listing([f"{letter} is {paper}" for letter, paper in zip("ABCD", papers, strict=False)])
    text = f"Paper {names}. They are coloured only because they print the most p-values."
    return Paragraph(text, aside=True, links=links) if papers else None


def _inventory(group: GroupResult) -> str:
    counts = group.counts
    if not counts.given:
        return "No p-value is reported as the result of a test."
    values = (
        f"{count(counts.exact, 'exact p-value')} and {count(counts.bounds, 'bound')}"
        + " such as p < .05" * bool(counts.bounds)
    )
    if group.basis.settings.get("paper_column", "paper_id") is None:
        return f"The table has {values}, and no paper_id column, so each is taken as a paper of its own."
    return f"{count(counts.papers, 'paper')} {'gives' if counts.papers == 1 else 'give'} {values}."


def _finding(group: GroupResult, full: bool) -> str:
    details = group.primary.details
    seen = (
        f"Of the exact values, {details['just_under']:,} lie just under .05 (down to .015) and "
        f"{details['just_over']:,} just over it (up to .145). The test gives less weight to each value of a "
        "paper that prints many."
    )
    test, missing = f"weighted caliper test, one-sided {p_is(group.primary.p)}", _missing(group)
    if group.verdict == SelectionVerdict.EVIDENCE:
        return (
            f"{seen} The drop at .05 is steeper than complete reporting is likely to give "
            f"({test}){f': {missing}' * full}."
        )
    return f"{seen} Complete reporting could give such values ({test}), which does not show that it did."


def _missing(group: GroupResult) -> str:
    share = group.primary.estimates["missing_at_least"]
    return (
        f"an estimated {percent(share.value)} or more of the narrowly non-significant results are missing, "
        f"though the 95% limit allows as little as {percent(share.low or 0)}"
    )


def _chance(power: Power) -> str:
    often = "over 99%" if power.power > _MOST_POWER else f"about {percent(power.power)}"
    often = f"only {often}" if power.power < TARGET_POWER else often
    return f"{_loss(power)} would be detected {often} of the time at this size"


def _loss(power: Power) -> str:
    return f"the loss of {percent(power.withheld)} of non-significant results"


def _strength(group: GroupResult) -> Iterator[str]:
    if group.power and group.influence:
        yield sentence_case(f"{_chance(group.power)}.")
    if group.power and group.counts.papers_with_usable >= _FEWEST_TO_PROJECT:
        loss = "that" if group.influence else _loss(group.power)
        yield (
            f"It would take about {group.power.papers_needed:,} papers that print p-values as these do to "
            f"detect {loss}, with {percent(TARGET_POWER)} power."
        )
    if influence := group.influence:
        low, high = p_value(influence.p_low), p_value(influence.p_high)
        span = p_is(influence.p_low) if low == high else f"p from {low} to {high}"
        who = (
            "One paper can change the verdict"
            if _is_fragile(group)
            else "No single paper decides the verdict"
        )
        yield f"{who}: leaving out each in turn gives {span}."


def _is_fragile(group: GroupResult) -> bool:
    return bool(group.influence and group.influence.one_paper_decides)


def _split(result: SelectionResult) -> Iterator[Block]:
    groups = result.groups
    yield Paragraph(_tally(result))
    shown = groups if len(groups) <= _MOST_ROWS else sorted(groups, key=lambda group: group.primary.p or 1)
    caption = "The primary test in each group. Power is against the loss of 70% of non-significant results."
    if len(groups) > _MOST_ROWS:
        caption += f" These are the {_MOST_ROWS} smallest p of {len(groups):,} groups; --json has them all."
    header = (str(result.by), "Papers", "Usable", "p", "Holm p", "Power", "Verdict")
    yield Grid(caption, header, tuple(map(_row, shown[:_MOST_ROWS])))
    if any(map(_is_fragile, shown[:_MOST_ROWS])):
        yield Paragraph("* Leaving out one paper can change this verdict.", aside=True)
    if short := next((group for group in groups if group.basis.shortfall), None):
        yield Paragraph(f"{short.basis.shortfall}", lead=f"Too little data, as in {short.group}.", aside=True)
    largest = {one.group for one in sorted(groups, key=lambda group: -group.counts.usable)[:MOST_PANELS]}
    if drawn := [group for group in groups if group.group in largest and group.counts.usable]:
        yield groups_chart(drawn)
    if any(group.verdict == SelectionVerdict.EVIDENCE for group in groups):
        yield _LIMITS
    assumptions = groups[0].basis.assumptions
    yield small_print("Basis.", *assumptions, "Each group's sensitivity checks are in --json.")


def _tally(result: SelectionResult) -> str:
    verdicts = [group.verdict for group in result.groups]
    found, not_found, short = map(verdicts.count, SelectionVerdict)
    text = (
        f"Of {count(len(verdicts), 'group')} by {result.by}, there is evidence of selective reporting in "
        f"{found:,}, no evidence in {not_found:,} and too little data in {short:,}."
    )
    if found and found + not_found > 1:
        firm = sum(group.adjusted_p is not None and group.adjusted_p < ALPHA for group in result.groups)
        text += f" Chance alone can flag one group in twenty; Holm's correction leaves {firm:,}."
    return text


def _row(group: GroupResult) -> tuple[str, ...]:
    return (
        group.group,
        f"{group.counts.papers:,}",
        f"{group.counts.usable:,}",
        p_value(group.primary.p),
        p_value(group.adjusted_p),
        percent(min(group.power.power, _MOST_POWER)) if group.power and group.influence else "–",
        in_words(group.verdict) + "*" * _is_fragile(group),
    )


def _checks_blocks(group: GroupResult, *, full: bool) -> Iterator[Block]:
    ran = [check for check in group.tests if check.shortfall is None]
    if not ran:
        return
    rows = tuple(
        (*_CHECKS[check.name], f"{check.used:,}", f"{check.papers:,}", p_value(check.p))
        for check in ran
        if check.p is not None
    )
    caption = (
        "Sensitivity checks, allowing for rounding, bounds and dependence within papers. They do not decide "
        "the verdict: among so many, a small p can arise by chance."
    )
    if rows:
        yield Grid(caption, ("Test", "A small p points to", "Values", "Papers", "p"), rows)
    if estimates := " ".join(sentence for check in ran for sentence in _estimates(check)):
        yield Paragraph(estimates)
    if skipped := [check for check in group.tests if check.shortfall]:
        if full:
            yield Bullets(tuple(f"{_CHECKS[check.name][0]}: not run. {check.shortfall}" for check in skipped))
        else:
            names = "; ".join(_CHECKS[check.name][0] for check in skipped)
            yield Paragraph(f"{names}.", lead="Too little data for:", aside=True)
    # Shares of bounds and of rounding differ from window to window; the widest window speaks for all.
    widest = max(ran, key=lambda check: (check.name == "concave_majorant", check.used))
    sided = (caution for check in ran for caution in check.sides_cautions)
    own = [caution for caution in widest.cautions if caution not in group.primary.cautions]
    notes = [*group.primary.cautions, *([f"In the checks: {' '.join(own)}"] if own else [])]
    notes += [caution for caution in dict.fromkeys(sided) if caution not in own]
    if notes:
        yield small_print("Cautions.", *notes)


def _estimates(check: SensitivityTest) -> Iterator[str]:
    shown = {name: with_interval(estimate, percent) for name, estimate in check.estimates.items()}
    if check.name == "pcurve_full":
        flat = check.details["p_33"]
        is_capped = round(check.estimates["power"].low or 0, 2) >= _MOST_POWER
        power = f"{percent(_MOST_POWER)} or more" if is_capped else shown["power"]
        yield (
            f"p-curve puts the power of the significant results at {power}, a figure that runs high "
            "when true effects vary."
        )
        if flat is not None and flat < ALPHA:
            yield f"Their curve is flatter than 33% power would give ({p_is(flat)})."
    if check.name == "zcurve":
        yield (
            f"z-curve expects {shown['expected_replication_rate']} of the significant results to recur in an "
            f"exact replication, and {shown['expected_discovery_rate']} of all tests run to be significant; "
            f"of those reported, {shown['observed_discovery_rate']} are."
        )
