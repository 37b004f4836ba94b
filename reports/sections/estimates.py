"""Whether gains are likely real or likely noise: the opening of the section on gains."""

from collections.abc import Iterator

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.noise.audit import Group as PaperGroup
from sigaudit.analysis.noise.audit import NoiseAudit, Shares
from sigaudit.analysis.noise.model import Likelihood
from sigaudit.analysis.results import Estimate
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Group, Link, Paragraph, Row, grid_of, group_of
from sigaudit.reports.figures.noise import draw_estimates
from sigaudit.reports.numbers import decimal, percent, some, span, with_interval
from sigaudit.reports.phrases import basis_note, in_words, prose, sentence_case

FEWEST_PAPERS = 5  # for a share to say anything of a venue
SHARES = "After a count comes its share in the average paper, with a 95% interval."
_FEWEST_TO_DRAW = 10
_KINDS = {"headline": "Headline gain", "all_gains": "Gain", "development": "Development-set gain"}


def gains_with(noise: NoiseAudit, kind: str, estimate: str) -> Group:
    """The gains that one of the audit's shares counts."""
    rows = noise.points[noise.points["estimate"] == estimate]
    rows = rows[rows["development"] == (kind == "development")]
    rows = rows[rows["headline"]] if kind == "headline" else rows
    return group_of(f"{_KINDS[kind]} {in_words(estimate)}", rows.get("comparison_id", ()), "Verdict")


def headline(audit: AuditResults) -> Paragraph:
    noise, top, wins = audit.noise, audit.noise.headline, audit.noise.all_gains
    if wins.papers >= FEWEST_PAPERS:
        text = (
            f"In the average paper, {with_interval(wins.shares[Likelihood.LIKELY_REAL], percent)} of the "
            "wins over the best baseline are likely real: a test would probably find them significant. "
            f"That goes by the {wins.papers:,} papers whose wins can be set against test-set noise."
        )
        links = [Link("likely real", gains_with(noise, "all_gains", Likelihood.LIKELY_REAL))]
        if top.papers >= FEWEST_PAPERS:
            real, unsure, chance = (f"{top.counts[kind]:,} {in_words(kind)}" for kind in Likelihood)
            text += f" Their {top.gains:,} headline gains divide into {real}, {unsure} and {chance}."
            links += map(
                Link, (real, unsure, chance), (gains_with(noise, "headline", kind) for kind in Likelihood)
            )
        return Paragraph(text, links=tuple(links))
    if not audit.gains.comparisons:
        return Paragraph("No paper was seen to compare its own system with a baseline.")
    found = f"{count(audit.gains.comparisons, 'main comparison')} in {count(audit.gains.papers, 'paper')}"
    return Paragraph(
        f"Of {found}, {some(noise.basis.used)} can be set "
        f"against test-set noise." + " That is too few papers for a share." * bool(noise.basis.used),
        links=(Link(found, all_comparisons(audit)),),
    )


def all_comparisons(audit: AuditResults) -> Group:
    return group_of("Has a main comparison", audit.gain_table["comparison_id"], "Verdict")


def finding(noise: NoiseAudit) -> Iterator[Block | None]:
    shares = noise.all_gains
    if shares.papers >= FEWEST_PAPERS:
        real, unsure, chance = (
            f"{percent(shares.shares[kind].value)} {in_words(kind)}" for kind in Likelihood
        )
        groups = (gains_with(noise, "all_gains", kind) for kind in Likelihood)
        yield Paragraph(
            f"For {shares.gains:,} wins on test sets, in {shares.papers:,} papers, the noise can be "
            f"estimated. Weighing the papers equally gives {real}, {unsure} and {chance}. A paired test on "
            "the test items would probably succeed for the first kind and fail for the last; for an open "
            "win, only the systems’ outputs could tell.",
            links=tuple(map(Link, (real, unsure, chance), groups)),
        )
    data = noise.points.dropna(subset="points").drop(columns=["curve", "p_low", "p_high"])
    if len(data) >= _FEWEST_TO_DRAW:
        yield Chart(
            name="gains-estimates",
            caption="Each mark is a win, on a test or development set. Its noise, the standard error σ, is "
            "predicted from the metric, the two scores and the size of the set. Near the dashed line, the "
            "answer depends on how alike the two systems are.",
            alt=f"Scatter plot of {len(data):,} gains against their test sets’ noise, marked by estimate.",
            data=data,
            draw=lambda: draw_estimates(data),
        )


def detail(noise: NoiseAudit) -> Iterator[Block | None]:
    rows = (_row(noise, kind) for kind in _KINDS if getattr(noise, kind).gains)
    caption = prose(
        "Wins by estimate.",
        SHARES * (max(noise.all_gains.papers, noise.development.papers) >= FEWEST_PAPERS),
        "A headline gain is the one on which the abstract’s claim seems to rest.",
    )
    yield grid_of(caption, rows)
    if noise.median_needed is not None:
        yield Paragraph(
            f"For {count(noise.with_needed_size, 'win')} the test set’s size was not found. In the median "
            f"paper, such a gain would need about {float(f'{noise.median_needed:.2g}'):,.0f} "
            f"items to be likely real.",
            lead="Without a test size.",
        )
    if noise.judged.papers and noise.unjudged.papers:
        caption = (
            "Papers with an estimate are no random sample. This is how they differ from "
            "the others with a win."
        )
        yield grid_of(
            caption, [_papers("With an estimate", noise.judged), _papers("Without", noise.unjudged)]
        )
    yield basis_note(noise.basis, "estimate") if noise.basis.used else None


def count_and_share(number: int, share: Estimate, papers: int) -> str:
    return f"{number:,}" + f": {span(share, percent)}" * (papers >= FEWEST_PAPERS)


def _row(noise: NoiseAudit, kind: str) -> Row:
    found: Shares = getattr(noise, kind)
    cells = {
        sentence_case(in_words(estimate)): Link(
            count_and_share(found.counts[estimate], found.shares[estimate], found.papers),
            gains_with(noise, kind, estimate),
        )
        for estimate in Likelihood
    }
    name = {"headline": "Headline", "all_gains": "All on test sets", "development": "On development sets"}
    return {"Wins": name[kind], "Papers": found.papers, **cells}


def _papers(name: str, group: PaperGroup) -> Row:
    return {
        "Papers": name,
        "Number": group.papers,
        "Median win": decimal(group.median_gain, 1),
        "Median year": "–" if group.median_year is None else f"{group.median_year:.0f}",
        "On a known benchmark": percent(group.share_on_known_benchmarks),
    }
