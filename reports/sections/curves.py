"""The section on null CDFs fitted to reported gains and p-values."""

from collections.abc import Iterator

from sigaudit.analysis.curves.fit import PAIRING_ALLOWANCE, TOO_FEW
from sigaudit.analysis.curves.results import Curve, CurvesAudit
from sigaudit.analysis.gains.questions import claim_text
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Section
from sigaudit.reports.phrases import basis_note, decimal, digits, places_for, span, with_counts, with_interval

REFERENCES = (
    "Berg-Kirkpatrick, T., Burkett, D. and Klein, D. (2012). An empirical investigation of statistical "
    "significance in NLP. Proceedings of EMNLP-CoNLL, 995–1005.",
)

_TITLE = "Null CDFs"
_UNNAMED = "All claims"
_CLAIMED = "a p-value or a mark of significance"
_MOST_PANELS = 6
_MOST_ROWS = 12
_IDEA = (
    "On one test set and metric, 1 − p plotted against the gain traces the cumulative distribution (CDF) of "
    "gains that chance alone produces. Its width σ says how large a gain has to be before it is significant."
)


def headline(result: CurvesAudit) -> str | None:
    """One paper's own curve says nothing about a venue."""
    best = next((curve for curve in result.curves if (curve.papers or 1) > 1), None)
    if best is None:
        return None
    where = _name(best, anonymous=True)
    gain = with_interval(best.significant_gain, _places(best))
    off = sum(claim.curve_id == best.curve_id for claim in result.off_curve)
    return (
        f"On {where}, the {best.claims:,} reported tests imply that a gain{_in_unit(best)} must reach {gain} "
        f"to be significant. {off or 'None'} of them {'is' if off < 2 else 'are'} far out of line with the "
        "rest."
    )


def section(result: CurvesAudit, *, anonymous: bool = False) -> Section:
    if not result.curves:
        return Section(_TITLE, (Paragraph(f"{_IDEA} {_why_none(result)} {result.basis.shortfall}"),))
    names = {curve.curve_id: _name(curve, anonymous) for curve in result.curves}
    return Section(
        _TITLE,
        (
            Paragraph(f"{_IDEA} {_overview(result, names)}"),
            _chart(result, names, anonymous),
            _grid(result.curves, names),
            *_groups(result.curves[:_MOST_ROWS], names),
            *_off_curve(result, names, anonymous),
            basis_note(result.basis, "claim"),
        ),
    )


def _why_none(result: CurvesAudit) -> str:
    if not result.given:
        return f"No gain comes with {_CLAIMED}."
    opening = f"No curve can be fitted to the {count(result.given, 'gain')} with {_CLAIMED}"
    if set(result.basis.dropped) == {TOO_FEW}:  # the shortfall says it
        return f"{opening}."
    reasons = with_counts(result.basis.dropped)
    return f"{opening}: {reasons}."


def _in_unit(curve: Curve) -> str:
    return f" in {curve.unit}" if curve.unit else ""


def _places(curve: Curve) -> int:
    return places_for(curve.sigma.value)


def _name(curve: Curve, anonymous: bool) -> str:
    """A test set that only one paper uses can give that paper away."""
    if anonymous and (curve.papers or 1) == 1:
        return f"Test set {curve.curve_id}"
    details = [*filter(None, (curve.dataset, curve.metric, curve.source))] or [_UNNAMED]
    return details[0] + (f" ({', '.join(details[1:])})" if details[1:] else "")


def _overview(result: CurvesAudit, names: dict[int, str]) -> str:
    best = result.curves[0]
    where = "Here" if names[best.curve_id] == _UNNAMED else f"For {names[best.curve_id]},"
    alone = " Those all come from one paper." if result.basis.papers == 1 else ""
    return (
        f"Of {count(result.given, 'gain')} with {_CLAIMED}, {result.basis.used:,} give "
        f"{count(len(result.curves), 'curve')}.{alone} {where} σ{_in_unit(best)} is "
        f"{with_interval(best.sigma, _places(best))}, so a typical pair of systems needs a gain of "
        f"{decimal(best.significant_gain.value, _places(best))} to reach two-sided p = .05."
    )


def _chart(result: CurvesAudit, names: dict[int, str], anonymous: bool) -> Chart:
    from sigaudit.reports.figures.curves import draw_curves

    curves = result.curves[:_MOST_PANELS]
    titles = [names[curve.curve_id] for curve in curves]
    data = result.points[result.points["curve_id"] <= len(curves)].sort_values(["curve_id", "gain"])
    data = data.drop(columns=["claim_id", "paper_id"] if anonymous else [])
    which = "" if len(curves) == len(result.curves) else f"The {len(curves)} curves with the most claims. "
    return Chart(
        name="curves-null-cdfs",
        caption=f"{which}A dot is an exact p-value, and a vertical line is the range that a bound or a mark "
        "allows. A claim above the curve is more significant than is usual for its gain. Gains beyond the "
        "axis are drawn at its end.",
        alt=f"{count(len(curves), 'rising curve')} of 1 − p against the gain, with {len(data):,} claims.",
        data=data,
        draw=lambda: draw_curves(curves, titles, data),
    )


def _grid(curves: tuple[Curve, ...], names: dict[int, str]) -> Grid:
    rest = len(curves) - _MOST_ROWS
    return Grid(
        "σ is the standard error of the median pair's gain, and scatter is the standard deviation of log σ "
        "between pairs. A test of unstated sidedness is read as two-sided, except under “If one-sided”."
        + (f" The JSON results hold {count(rest, 'more curve')}." if rest > 0 else ""),
        (
            "Test set",
            "Claims (exact)",
            "Papers",
            "σ (95% interval)",
            "If one-sided",
            "Scatter",
            "Gain at .05",
        ),
        tuple(
            (
                names[curve.curve_id],
                f"{curve.claims:,} ({curve.exact:,})",
                f"{curve.papers:,}" if curve.papers else "–",
                span(curve.sigma, _places(curve)),
                digits(curve.sigma_if_one_sided.value) if curve.sigma_if_one_sided else "–",
                f"{curve.spread:.2f}",
                decimal(curve.significant_gain.value, _places(curve)),
            )
            for curve in curves[:_MOST_ROWS]
        ),
    )


def _groups(curves: tuple[Curve, ...], names: dict[int, str]) -> Iterator[Block]:
    rows = tuple(
        (names[curve.curve_id], label, f"{part.claims:,}", span(part.sigma, _places(curve)))
        for curve in curves
        for label, part in (("Same group", curve.same_group), ("Different groups", curve.different_group))
        if part and curve.same_group
    )
    if rows:
        caption = "Systems from one group often make the same errors, which gives their pairs a smaller σ."
        yield Grid(caption, ("Test set", "Pairs", "Claims", "σ (95% interval)"), rows)


def _off_curve(result: CurvesAudit, names: dict[int, str], anonymous: bool) -> Iterator[Block]:
    rule = (
        "A claim is far off its curve when, however it is rounded or sided, the σ that it implies differs "
        f"from the curve's by a factor of over {PAIRING_ALLOWANCE:.0f} and lies beyond the others' scatter."
    )
    claims = result.off_curve
    if not claims:
        yield Paragraph(f"{rule} There is no such claim.", lead="Claims off the curve.")
        return
    yield Paragraph(
        f"{rule} That holds for {count(len(claims), 'claim')}, left out of the fit. Nearly identical "
        "systems, a test over runs instead of items, or another version of the test set could explain one.",
        lead="Claims off the curve.",
    )
    if anonymous:
        return
    yield Grid(
        "Claims far off their curve" + (f": the first {_MOST_ROWS}." if len(claims) > _MOST_ROWS else "."),
        ("Source", "Test set", "Gain", "Claim", "Implied σ", "Curve's σ"),
        tuple(
            (
                _source(claim.claim_id, claim.paper_id),
                names[claim.curve_id],
                f"{claim.gain:g}",
                claim_text(claim.p_low, claim.p_high),
                f"{'≤' if claim.side == 'above' else '≥'} {digits(claim.implied_sigma)}",
                digits(claim.curve_sigma),
            )
            for claim in claims[:_MOST_ROWS]
        ),
    )


def _source(claim_id: str, paper_id: str | None) -> str:
    """A dataset's ids start with their paper's; a spreadsheet's are line numbers."""
    if paper_id is None:
        return claim_id
    return paper_id if claim_id.startswith(f"{paper_id}:") else f"{paper_id}, {claim_id}"
