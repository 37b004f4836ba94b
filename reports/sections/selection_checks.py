"""The table of sensitivity checks, with what p-curve and z-curve estimate."""

from collections.abc import Iterator

from sigaudit.analysis.selection.results import GroupResult, SensitivityTest
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.reports.blocks import Block, Bullets, Grid, Paragraph
from sigaudit.reports.phrases import p_is, p_value, with_interval

VERDICTS = {"evidence": "evidence", "no_evidence": "no evidence", "too_little_data": "too little data"}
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


def checks_blocks(group: GroupResult, *, full: bool) -> Iterator[Block]:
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
            yield Paragraph(f"{names}.", lead="Too few values for:", aside=True)
    # Shares of bounds and of rounding differ from window to window; the widest window speaks for all.
    widest = max(ran, key=lambda check: (check.name == "concave_majorant", check.used))
    sided = (caution for check in ran for caution in check.cautions if "one-sided" in caution)
    own = [caution for caution in widest.cautions if caution not in group.primary.cautions]
    notes = [*group.primary.cautions, *([f"In the checks: {' '.join(own)}"] if own else [])]
    notes += [caution for caution in dict.fromkeys(sided) if caution not in own]
    if notes:
        yield Paragraph(" ".join(notes), lead="Cautions.", aside=True)


def _estimates(check: SensitivityTest) -> Iterator[str]:
    shown = {name: with_interval(estimate, as_percent=True) for name, estimate in check.estimates.items()}
    if check.name == "pcurve_full":
        flat = check.details["p_33"]
        yield (
            f"p-curve puts the power of the significant results at {shown['power']}, a figure that runs high "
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
