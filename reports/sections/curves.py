"""The section on null CDFs fitted to reported gains and p-values."""

from collections.abc import Iterator, Sequence

from sigaudit.analysis.curves.fit import PAIRING_ALLOWANCE
from sigaudit.analysis.curves.results import Curve, CurvesAudit, NoCurve
from sigaudit.analysis.findings import claim_text
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import (
    Block,
    Chart,
    Grid,
    Group,
    Link,
    Paragraph,
    Row,
    Section,
    grid_of,
    section_of,
)
from sigaudit.reports.figures.curves import draw_curves
from sigaudit.reports.numbers import Show, decimal, digits, places_for, span, to_places, with_interval
from sigaudit.reports.phrases import basis_note, prose, with_counts
from sigaudit.reports.references import Citing

_TITLE = "Null CDFs"
_CLAIMED = "a p-value or a mark of significance"
_MOST_PANELS = 6
_MOST_ROWS = 12
IDEA = (
    "On one test set and metric, 1 − p plotted against the gain traces the cumulative distribution (CDF) of "
    "gains that chance alone produces. Its width σ says how large a gain has to be before it is significant."
)


def methods(result: CurvesAudit) -> Iterator[Citing]:
    if result.curves:
        yield (
            "Normal null CDFs were fitted to reported gains and p-values (after Berg-Kirkpatrick et al. "
            "2012), by a censored likelihood with weak priors; σ is its posterior median.",
            "berg2012",
        )


def section(result: CurvesAudit) -> Section:
    return section_of(_TITLE, Paragraph(IDEA), *fitted_blocks(result))


def fitted_blocks(result: CurvesAudit) -> list[Block | None]:
    if not result.curves:
        return [Paragraph(f"{_why_none(result)} {result.basis.shortfall}")]
    tables = _grid(result.curves), _groups(result.curves[:_MOST_ROWS])
    return [
        Paragraph(_overview(result)),
        _chart(result),
        *tables,
        *_off_curve(result),
        basis_note(result.basis, "claim"),
    ]


def _why_none(result: CurvesAudit) -> str:
    if not result.given:
        return f"No gain comes with {_CLAIMED}."
    dropped = result.basis.dropped
    reasons = "" if set(dropped) == {NoCurve.TOO_FEW} else f". Left out: {with_counts(dropped)}"
    return f"No curve can be fitted to the {count(result.given, 'gain')} with {_CLAIMED}{reasons}."


def _in_unit(curve: Curve) -> str:
    return f" in {curve.unit}" if curve.unit else ""


def _show(curve: Curve) -> Show:
    return to_places(places_for(curve.sigma.value))


def _name(curve: Curve) -> str:
    first, *details = [*filter(None, (curve.dataset, curve.metric, curve.source))] or ["All claims"]
    return f"{first} ({', '.join(details)})" if details else first


def _overview(result: CurvesAudit) -> str:
    best = result.curves[0]
    where = f"For {_name(best)}," if best.dataset or best.metric or best.source else "Here"
    alone = " Those all come from one paper." if result.basis.papers == 1 else ""
    return (
        f"Of {count(result.given, 'gain')} with {_CLAIMED}, {result.basis.used:,} give "
        f"{count(len(result.curves), 'curve')}.{alone} {where} σ{_in_unit(best)} is "
        f"{with_interval(best.sigma, _show(best))}, so a typical pair of systems needs a gain of "
        f"{_show(best)(best.significant_gain.value)} to reach two-sided p = .05."
    )


def _chart(result: CurvesAudit) -> Chart:
    curves = result.curves[:_MOST_PANELS]
    data = result.points[result.points["curve_id"] <= len(curves)].sort_values(["curve_id", "gain"])
    which = "" if len(curves) == len(result.curves) else f"The {len(curves)} curves with the most claims. "
    return Chart(
        name="curves-null-cdfs",
        caption=f"{which}A dot is an exact p-value, and a vertical line is the range that a bound or a mark "
        "allows. A claim above the curve is more significant than is usual for its gain. Gains beyond the "
        "axis are drawn at its end.",
        alt=f"{count(len(curves), 'rising curve')} of 1 − p against the gain, with {len(data):,} claims.",
        data=data,
        draw=lambda: draw_curves(curves, [_name(curve) for curve in curves], data),
    )


def _grid(curves: Sequence[Curve]) -> Grid | None:
    caption = (
        "σ is the standard error of the median pair's gain, and scatter is the standard deviation of log σ "
        "between pairs. A test of unstated sidedness is read as two-sided, except under “If one-sided”."
    )
    if len(curves) > _MOST_ROWS:
        caption += f" The JSON results hold {count(len(curves) - _MOST_ROWS, 'more curve')}."
    return grid_of(caption, map(_row, curves[:_MOST_ROWS]))


def _row(curve: Curve) -> Row:
    return {
        "Test set": _name(curve),
        "Claims (exact)": f"{curve.claims:,} ({curve.exact:,})",
        "Papers": curve.papers or "–",
        "σ (95% interval)": span(curve.sigma, _show(curve)),
        "If one-sided": digits(curve.sigma_if_one_sided.value) if curve.sigma_if_one_sided else "–",
        "Scatter": decimal(curve.spread),
        "Gain at .05": _show(curve)(curve.significant_gain.value),
    }


def _groups(curves: Sequence[Curve]) -> Grid | None:
    rows = tuple(
        (_name(curve), label, f"{part.claims:,}", span(part.sigma, _show(curve)))
        for curve in curves
        for label, part in (("Same group", curve.same_group), ("Different groups", curve.different_group))
        if part and curve.same_group
    )
    caption = "Systems from one group often make the same errors, which gives their pairs a smaller σ."
    return Grid(caption, ("Test set", "Pairs", "Claims", "σ (95% interval)"), rows) if rows else None


def _off_curve(result: CurvesAudit) -> Iterator[Block | None]:
    claims = result.off_curve
    rule = (
        "A claim is far off its curve when, however it is rounded or sided, the σ that it implies differs "
        f"from the curve's by a factor of over {PAIRING_ALLOWANCE:.0f} and lies beyond the others' scatter."
    )
    found = (
        f"That holds for {count(len(claims), 'claim')}, left out of the fit. Nearly identical systems, a "
        "test over runs instead of items, or another version of the test set could explain one."
    )
    yield Paragraph(prose(rule, found if claims else "There is no such claim."), lead="Claims off the curve.")
    rows: Iterator[Row] = (
        {
            "Source": Link(_source(claim.claim_id, claim.paper_id), Group("", (claim.claim_id,))),
            "Test set": _name(result.curves[claim.curve_id - 1]),
            "Gain": f"{claim.gain:g}",
            "Claim": claim_text(claim.p_low, claim.p_high),
            "Implied σ": f"{'≤' if claim.side == 'above' else '≥'} {digits(claim.implied_sigma)}",
            "Curve's σ": digits(claim.curve_sigma),
        }
        for claim in claims[:_MOST_ROWS]
        if claim.claim_id  # a redacted one has none
    )
    which = f": the first {_MOST_ROWS}" if len(claims) > _MOST_ROWS else ""
    yield grid_of(f"Claims far off their curve{which}.", rows)


def _source(claim_id: str, paper_id: str | None) -> str:
    """Where a claim comes from. A dataset's ids start with their paper's; a table's are line numbers."""
    if paper_id is None:
        return claim_id
    return paper_id if claim_id.startswith(f"{paper_id}:") else f"{paper_id}, {claim_id}"
