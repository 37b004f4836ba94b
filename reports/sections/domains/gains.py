"""Gains out of domain against the same gains in domain, and the share retained."""

import pandas as pd

from sigaudit.analysis.domains.results import DomainResults, MetricGains, Retention
from sigaudit.analysis.domains.retention import MOST_HIDDEN_RUNS
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph
from sigaudit.reports.figures.domains import draw_gains
from sigaudit.reports.phrases import decimal, percent, sentence_case, shorten, with_interval
from sigaudit.reports.sections.domains.words import (
    MOST_KINDS,
    MOST_PANELS,
    MOST_ROWS,
    from_too_few_papers,
    kind_title,
    kinds_to_draw,
    places_for_size,
    ranged_share,
    shareable,
    shift,
)

_INTERNAL = ["contest", "system_row", "baseline_row", "system_score_id", "baseline_score_id"]


def gain_blocks(result: DomainResults, anonymous: bool, at_length: bool) -> list[Block]:
    if result.gains.empty:
        lacking = "two systems" if result.gain_kind == "all_pairs" else "both an own system and a baseline"
        return [
            Paragraph(f"No pair of data sets has {lacking}, so there is no gain to follow.", lead="Gains.")
        ]
    pooled = [kind for kind in result.metrics[:MOST_KINDS] if kind.retention]
    text = [
        flips_sentence(result),
        *(f"{retention_sentence(kind)} {_reading(kind)}".strip() for kind in pooled),
    ]
    if len(result.gains) > len(result.leading_gains) and pooled:
        text.append("A share retained takes in the gains over all baselines, weak ones too.")
    if not pooled and result.gain_kind == "all_pairs":
        text.append(_share_from_slope(result))
    elif not pooled:
        text.append(
            f"To estimate how much of a gain survives takes {FEWEST_PAPERS} papers with one kind of metric."
        )
    blocks: list[Block] = [
        Paragraph(" ".join(text).strip(), lead="Gains."),
        _chart(result, anonymous, at_length),
    ]
    if not pooled and len(result.leading_gains):
        blocks.append(_leading_grid(result.leading_gains, anonymous))
    return blocks


def flips_sentence(result: DomainResults) -> str:
    if (flips := result.flips) is None:
        return "All the systems compared tie in domain."
    own = result.gain_kind == "own_over_baseline"
    between = "between an own system and a baseline" if own else "between two systems"
    papers = result.gains.loc[result.gains["in_gain"] != 0, "paper_id"].replace("", None).nunique()
    where = f" in {count(papers, 'paper')}" if papers else ""
    share, changed = flips.share, f"{flips.count:,}" if flips.count else "none"
    rate = percent(share.value) if share.low is None else with_interval(share, as_percent=True)
    rate = "" if from_too_few_papers(result) else f": {rate}"
    return (
        f"Of {count(flips.gains, 'in-domain difference')} {between}{where}, {changed} "
        f"{'changes' if flips.count <= 1 else 'change'} sign out of domain{rate}."
    )


def retention_sentence(kind: MetricGains) -> str:
    found = kind.retention
    assert found is not None
    if _bounded(found.adjusted):
        assert found.adjusted is not None
        return (
            f"On {kind.metric}, in {count(found.adjusted_papers, 'paper')}, gains keep "
            f"{with_interval(found.adjusted, as_percent=True)} of their size out of domain, allowing for "
            "winners having been picked in domain."
        )
    if not _bounded(found.as_printed):
        return (
            f"On {kind.metric}, the in-domain gains of {count(found.papers, 'paper')} are too small, or fare "
            "too differently, to set any limit on the share retained."
        )
    assert found.as_printed is not None
    return (
        f"On {kind.metric}, in {count(found.papers, 'paper')}, gains as printed keep "
        f"{with_interval(found.as_printed, as_percent=True)} of their size out of domain."
    )


def _bounded(share: Estimate | None) -> bool:
    return share is not None and share.low is not None


def _reading(kind: MetricGains) -> str:
    found = kind.retention
    assert found is not None
    among = "" if found.papers == found.adjusted_papers else f" in all {found.papers:,} papers"
    as_printed = f"As printed{among} they keep {ranged_share(found.as_printed)}. "
    return (as_printed if _bounded(found.adjusted) and found.as_printed else "") + _verdict(found)


def _verdict(found: Retention) -> str:
    if found.verdict == "shrinks_or_picked" and found.runs_to_explain:
        return (
            f"This need not be shrinkage: reporting the best of {found.runs_to_explain} runs in domain "
            "could account for it."
        )
    return {
        "shrinks": f"They shrink by more than reporting the best of {MOST_HIDDEN_RUNS} runs would explain.",
        "shrinks_or_picked": (
            "This need not be shrinkage: picking winners in domain has the same effect, and there are too "
            "few test sizes, spreads or clear gains to allow for it."
        ),
        "no_shrinkage_shown": "That shows neither that gains shrink nor that they are kept in full.",
        "grows": "They are larger out of domain, where scores often have more room to differ.",
        "undetermined": "",
    }[found.verdict]


def _share_from_slope(result: DomainResults) -> str:
    fit = result.fits[0]
    if fit.corrected_slope is None or fit.corrected_slope_interval is None:
        return (
            "The share of a gain that is retained needs test sizes or spreads, and systems that differ in "
            "domain by more than their noise."
        )
    share = with_interval(Estimate(fit.corrected_slope, *fit.corrected_slope_interval), as_percent=True)
    where = "In the first pairing, allowing" if len(result.fits) > 1 else "Allowing"
    return f"{where} for noise in domain, a gain keeps {share} of its size."


def _chart(result: DomainResults, anonymous: bool, at_length: bool) -> Chart:
    kinds = [kind.metric for kind in kinds_to_draw(result, at_length)]
    gains = result.gains[result.gains["kind"].isin(kinds)].drop(columns=_INTERNAL)
    point = "an own system's gain over a baseline" if result.gain_kind == "own_over_baseline" else "a gain"
    caption = (
        f"Each point is {point}, in points out of 100 where the metric has such a scale. On the dashed "
        "diagonal it is fully retained; between that and zero it has shrunk; across zero it has changed sign."
    )
    if len(gains) < len(result.gains):
        caption += f" Other metrics have {count(len(result.gains) - len(gains), 'more gain')}."
    if gains.loc[gains["leading"].astype(bool), "in_se"].notna().any():
        caption += " Bars are 95% intervals."
    return Chart(
        name="domains-gains",
        caption=caption,
        alt=f"{sentence_case(count(len(gains), 'gain'))} out of domain against the same gains in domain.",
        data=shareable(gains, anonymous),
        draw=lambda: draw_gains(_panels(gains, kinds, result.gain_kind == "all_pairs" and not anonymous)),
    )


def _panels(gains: pd.DataFrame, kinds: list[str], by_pairing: bool) -> dict[str, pd.DataFrame]:
    """A leaderboard's few pairings, with all pairs of its systems, each make a cloud of their own."""
    if by_pairing:
        pairings = gains.groupby(["in_dataset", "out_dataset", "metric"], sort=False)
        panels = {f"{metric}: {shift(inside, outside)}": rows for (inside, outside, metric), rows in pairings}
        if len(panels) == pairings.ngroups <= MOST_PANELS:
            return panels
    return {kind_title(kind): gains[gains["kind"] == kind] for kind in kinds}


def _leading_grid(gains: pd.DataFrame, anonymous: bool) -> Grid:
    turns = gains.groupby("paper_id").cumcount().sort_values(kind="stable")
    rows = []
    for place, gain in enumerate(gains.loc[turns.index[:MOST_ROWS].sort_values()].itertuples(), start=1):
        places = places_for_size(max(abs(gain.in_gain), abs(gain.out_gain)))
        systems = " over ".join(shorten(str(name), 24) for name in (gain.system, gain.baseline))
        rows.append(
            (
                f"Gain {place}" if anonymous else ": ".join(filter(None, [gain.paper_id, systems])),
                "–" if anonymous else shift(gain.in_dataset, gain.out_dataset, 24),
                shorten(gain.metric, 20) if isinstance(gain.metric, str) else "–",
                decimal(gain.in_gain, places),
                decimal(gain.out_gain, places),
                ranged_share(Estimate(gain.retained, gain.retained_low, gain.retained_high)),
            )
        )
    caption = (
        "The best own system over the best baseline, as ranked in domain, which favours the gain there. The "
        "share retained has a 95% interval only if that gain clearly exceeds its standard error."
    )
    if len(gains) > MOST_ROWS:
        caption += f" {MOST_ROWS} of {len(gains):,} are shown."
    return Grid(caption, ("Systems", "Data sets", "Metric", "Gain in", "Gain out", "Retained"), tuple(rows))
