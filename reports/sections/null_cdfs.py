"""The section on test sets: how large a gain must be on each, by its predicted or fitted null CDF."""

from collections.abc import Iterator
from typing import Any

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.findings import FindingKind
from sigaudit.analysis.noise.audit import FEWEST_PAPERS, NoiseAudit
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import (
    Block,
    Chart,
    Link,
    Paragraph,
    Row,
    Section,
    details,
    grid_of,
    group_of,
    section_of,
)
from sigaudit.reports.figures.noise import draw_predicted
from sigaudit.reports.numbers import digits
from sigaudit.reports.phrases import prose, shorten
from sigaudit.reports.sections import curves
from sigaudit.reports.sections.questions import questions_of_kind

TITLE = "Test sets"
_MOST_PANELS, _MOST_ROWS = 6, 10


def needs(audit: AuditResults) -> str | None:
    if len(audit.noise.curves) or _has_fitted(audit):
        return None
    return f"To say how large a gain must be takes {FEWEST_PAPERS} papers on one test set of known size."


def section(audit: AuditResults) -> Section:
    if audit.noise.curves.empty:
        return section_of(TITLE, *curves.section(audit.curves).blocks)
    fitted = section_of("Curves fitted to the papers’ own p-values", *curves.fitted_blocks(audit.curves))
    return section_of(TITLE, *_predicted(audit), details(fitted if _has_fitted(audit) else None))


def _has_fitted(audit: AuditResults) -> bool:
    """Curves from a paper or two say nothing of a venue, unless those papers are all that there is."""
    papers = audit.curves.basis.papers or 0
    return bool(audit.curves.curves) and papers >= min(FEWEST_PAPERS, audit.gains.papers)


def _predicted(audit: AuditResults) -> Iterator[Block | None]:
    noise, top = audit.noise, audit.noise.curves.iloc[0]
    asked = sum(finding.kind == FindingKind.OFF_CURVE for finding in audit.findings)
    claims = count(asked, "claim")
    yield Paragraph(
        prose(
            "How large a gain must be depends on its test set. "
            f"On {top['dataset']} ({top['metric']}), two typical systems must differ by "
            f"{digits(Z_95 * top['sigma'])} points to reach p = .05, and the median win is "
            f"{digits(top['median_gain'])}.",
            f"The gain seems too small for {claims} of significance." * bool(asked),
        ),
        links=(Link(claims, questions_of_kind(audit, FindingKind.OFF_CURVE)),) * bool(asked),
    )
    caption = (
        "The test sets on which the most papers have a win"
        f"{f': {_MOST_ROWS} of {len(noise.curves):,}' * (len(noise.curves) > _MOST_ROWS)}. "
        "The gain needed is in points, with the range that holds for 95% of pairs of systems. A test set has "
        "a row for each metric."
    )
    yield grid_of(caption, (_row(one, noise) for one in noise.curves.head(_MOST_ROWS).itertuples()))
    shown = noise.curves.head(_MOST_PANELS)
    data = noise.points[noise.points["curve"].isin(shown["curve"])]
    yield Chart(
        name="curves-predicted",
        caption=prose(
            "Each curve is a null CDF: how often the choice of test items alone gives less than that gain. "
            "Above the dotted line, a win would be significant for a typical pair of systems. Its answer "
            "also allows for other pairs, rounding and runs, so it may not be “real”. Wins beyond the axis "
            "are drawn at its end.",
            "A claim well above its curve is more significant than its gain usually allows."
            * bool(data["p_high"].notna().any()),
        ),
        alt=f"{count(len(shown), 'rising curve')} of 1 − p against the gain, with {len(data):,} gains.",
        data=data.merge(shown[["curve", "dataset", "metric"]], on="curve"),
        draw=lambda: draw_predicted(shown, data),
    )


def _row(curve: Any, noise: NoiseAudit) -> Row:
    name = f"{shorten(curve.dataset, 40)} ({curve.metric})"
    gains = noise.points[noise.points["curve"] == curve.curve].get("comparison_id", ())
    needed, low, high = (digits(Z_95 * sigma) for sigma in (curve.sigma, curve.sigma_low, curve.sigma_high))
    return {
        "Test set": name,
        "Items": int(curve.n),
        "Papers": Link(f"{curve.papers:,}", group_of(f"A win on {name}", gains)),
        "Median win": digits(curve.median_gain),
        "Gain needed": f"{needed} ({low} to {high})",
    }
