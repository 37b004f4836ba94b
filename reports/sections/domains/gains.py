"""Gains out of domain: the share retained, the signs kept, and the papers pooled."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from sigaudit.analysis.domains.meta_analysis import MOST_HIDDEN_RUNS
from sigaudit.analysis.domains.results import (
    DomainResults,
    Forest,
    MetricGains,
    Pooled,
    Predictors,
    Retention,
    RetentionVerdict,
    Signs,
)
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Grid, Paragraph, Row, grid_of
from sigaudit.reports.figures.domains import draw_forest, draw_gains
from sigaudit.reports.numbers import (
    decimal,
    percent,
    places_for_size,
    says_something,
    some,
    span,
    with_interval,
)
from sigaudit.reports.phrases import prose, sentence_case, shorten
from sigaudit.reports.sections.domains.scores import MOST_PANELS, MOST_ROWS, has_names, shift

_INTERNAL = ["contest", "system_row", "baseline_row", "system_score_id", "baseline_score_id"]
_TOO_FEW = f"To estimate how much of a gain survives takes {FEWEST_PAPERS} papers with one kind of metric."
_READINGS = {
    RetentionVerdict.SHRINKS: (
        f"They shrink by more than reporting the best of {MOST_HIDDEN_RUNS} runs would explain."
    ),
    RetentionVerdict.SHRINKS_OR_PICKED: (
        "This need not be shrinkage: picking winners in domain has the same effect, and there are too few "
        "test sizes, spreads or clear gains to allow for it."
    ),
    RetentionVerdict.NO_SHRINKAGE_SHOWN: (
        "That shows neither that gains shrink nor that they are kept in full."
    ),
    RetentionVerdict.GROWS: "They are larger out of domain, where scores often have more room to differ.",
    RetentionVerdict.UNDETERMINED: "",
}
_FEWEST_GAINS = 10
_MOST_FROM_ONE = 2 / 3
_NEGLIGIBLE = 0.02  # in area under the curve
_MOST_KINDS = 4
_UNITS = {"probit": "in probits", "log_ratio": "as a log ratio", "printed": "in its own unit"}
_DIAMOND = " A diamond spans the interval of the pooled gain, and its dotted line the prediction interval."
_PROBIT_GUIDE = "For scale, 0.1 in probits is the step from 80% to 82.7%."


def gain_blocks(result: DomainResults, at_length: bool) -> Iterator[Block | None]:
    has_roles = result.gain_kind == "own_over_baseline"
    if result.gains.empty:
        lacking = "both an own system and a baseline" if has_roles else "two systems"
        yield Paragraph(f"No pair of data sets has {lacking}, so there is no gain to follow.", lead="Gains.")
        return
    pooled = [kind for kind in result.metrics[:_MOST_KINDS] if kind.retention]
    first = (
        _retention(result, pooled[0], at_length)
        if pooled
        else _TOO_FEW
        if has_roles
        else _share_from_slope(result)
    )
    yield Paragraph(prose(first, flips_sentence(result)))
    yield _chart(result, at_length)
    yield _retention_grid(pooled) if pooled else _leading_grid(result.leading_gains)


def retained(found: Retention) -> tuple[Estimate, int] | None:
    """The best estimate that has limits, and the papers behind it."""
    estimates = ((found.adjusted, found.adjusted_papers), (found.as_printed, found.papers))
    return next(((share, papers) for share, papers in estimates if share and share.low is not None), None)


def telling_share(result: DomainResults, kind: MetricGains) -> tuple[Estimate, int] | None:
    """The share retained and its papers, unless its interval says nothing or one paper carries it."""
    share = retained(kind.retention) if kind.retention else None
    return share if share and says_something(share[0]) and not _carried(result, kind) else None


def _carried(result: DomainResults, kind: MetricGains) -> float | None:
    """The share of all the in-domain gain that one paper gives, if that is most of it."""
    gains = result.gains[result.gains["kind"] == kind.metric]
    sizes = gains["in_gain"].groupby(_papers_of(gains).to_numpy()).mean().abs()
    return float(sizes.max() / sizes.sum()) if sizes.max() > _MOST_FROM_ONE * sizes.sum() else None


def _retention(result: DomainResults, kind: MetricGains, at_length: bool) -> str:
    assert kind.retention
    text = prose(retention_sentence(kind.metric, kind.retention), *_reading(kind.retention))
    share = retained(kind.retention) and _carried(result, kind)
    carried = f"One of them gives {percent(share)} of the gain in domain." if share else ""
    if not at_length and retained(kind.retention) and not telling_share(result, kind):
        papers = count(kind.papers, "paper")
        return prose(
            f"The {papers} with gains on {kind.metric} cannot say how much of a gain survives.", carried
        )
    text = prose(text, carried)
    if not (most := kind.dominant):
        return text
    rest = most.retention_without and retained(most.retention_without)
    without = (
        f"without them, gains keep {with_interval(rest[0], percent)}"
        if rest
        else "the others are too few for an estimate"
    )
    return (
        f"{text} {most.dataset} is the in-domain set of {most.papers:,} of the "
        f"{kind.papers:,} papers; {without}."
    )


def _retention_grid(kinds: list[MetricGains]) -> Grid | None:
    has_adjusted = any(kind.retention and kind.retention.adjusted for kind in kinds[1:])
    rows: list[Row] = [
        {
            "Metric": _kind_title(kind.metric),
            "Papers": found.papers,
            "As printed": span(found.as_printed, percent),
            "Allowing for picked winners": span(found.adjusted, percent) if has_adjusted else None,
            "Main data set": f"{kind.dominant.dataset} ({kind.dominant.papers:,})" if kind.dominant else "–",
        }
        for kind in kinds[1:]
        if (found := kind.retention)
    ]
    return grid_of("The share of a gain that is kept on other kinds of metric, with any 95% interval.", rows)


def flips_sentence(result: DomainResults) -> str:
    if (flips := result.flips) is None:
        return "All the systems compared tie in domain."
    own = result.gain_kind == "own_over_baseline"
    between = "between an own system and a baseline" if own else "between two systems"
    papers = len(set(_papers_of(result.gains[result.gains["in_gain"] != 0])) - {""})
    where = f" in {count(papers, 'paper')}" if papers else ""
    rate = percent(flips.share.value) if flips.share.low is None else with_interval(flips.share, percent)
    rate = "" if from_too_few_papers(result) else f": {rate}"
    largest = _papers_of(result.gains[result.gains["in_gain"] != 0]).value_counts().max()
    where += ", on any metric" * (len(result.metrics) > 1)
    alone = f" One paper gives {largest:,} of the differences." * bool(
        papers > 1 and 3 * largest > flips.gains
    )
    return (
        f"Of {count(flips.gains, 'in-domain difference')} {between}{where}, {some(flips.count)} "
        f"{'changes' if flips.count <= 1 else 'change'} sign out of domain{rate}.{alone}"
    )


def retention_sentence(metric: str, found: Retention) -> str:
    if found.adjusted and found.adjusted.low is not None:
        return (
            f"On {metric}, in {count(found.adjusted_papers, 'paper')}, gains keep "
            f"{with_interval(found.adjusted, percent)} of their size out of domain, allowing for winners "
            "having been picked in domain."
        )
    if found.as_printed and found.as_printed.low is not None:
        return (
            f"On {metric}, in {count(found.papers, 'paper')}, gains keep "
            f"{with_interval(found.as_printed, percent)} of their size out of domain."
        )
    return (
        f"On {metric}, the in-domain gains of {count(found.papers, 'paper')} are too small, or fare too "
        "differently, to set any limit on the share retained."
    )


def _reading(found: Retention) -> Iterator[str]:
    if found.adjusted and found.adjusted.low is not None and found.as_printed:
        among = "" if found.papers == found.adjusted_papers else f" in all {found.papers:,} papers"
        yield f"As printed{among} they keep {span(found.as_printed, percent)}."
    if runs := found.runs_to_explain:
        yield f"This need not be shrinkage: reporting the best of {runs} runs in domain could account for it."
    else:
        yield _READINGS[found.verdict]


def _share_from_slope(result: DomainResults) -> str:
    fit = result.fits[0]
    if fit.corrected_slope is None or fit.corrected_slope_interval is None:
        return (
            "The share of a gain that is retained needs test sizes or spreads, and systems that differ in "
            "domain by more than their noise."
        )
    share = with_interval(Estimate(fit.corrected_slope, *fit.corrected_slope_interval), percent)
    where = "In the first pairing, allowing" if len(result.fits) > 1 else "Allowing"
    return f"{where} for noise in domain, a gain keeps {share} of its size."


def _chart(result: DomainResults, at_length: bool) -> Chart:
    kinds = [kind.metric for kind in _kinds_to_draw(result, at_length)]
    gains = result.gains[result.gains["kind"].isin(kinds)]
    point = "an own system's gain over a baseline" if result.gain_kind == "own_over_baseline" else "a gain"
    caption = (
        f"Each point is {point}, in points out of 100 where the metric has such a scale. On the dashed "
        "diagonal it is fully retained; between that and zero it has shrunk; across zero it has changed sign."
    )
    if len(gains) < len(result.gains):
        caption += f" Not drawn: {count(len(result.gains) - len(gains), 'gain')} on other metrics."
    if gains.loc[gains["leading"].astype(bool), "in_se"].notna().any():
        caption += " Bars are 95% intervals."
    return Chart(
        name="domains-gains",
        caption=caption,
        alt=f"{sentence_case(count(len(gains), 'gain'))} out of domain against the same gains in domain.",
        data=gains.drop(columns=_INTERNAL, errors="ignore"),
        draw=lambda: draw_gains(_panels(gains, kinds, result.gain_kind == "all_pairs")),
    )


def _panels(gains: pd.DataFrame, kinds: list[str], by_pairing: bool) -> dict[str, pd.DataFrame]:
    """The gains for each panel. A leaderboard's few pairings each make a cloud of their own."""
    if by_pairing:
        pairings = gains.groupby(["in_dataset", "out_dataset", "metric"], sort=False)
        panels = {f"{metric}: {shift(inside, outside)}": rows for (inside, outside, metric), rows in pairings}
        if len(panels) == pairings.ngroups <= MOST_PANELS:
            return panels
    return {_kind_title(kind): gains[gains["kind"] == kind] for kind in kinds}


def _leading_grid(gains: pd.DataFrame) -> Grid | None:
    papers = _papers_of(gains).reset_index(drop=True)
    turns = papers.groupby(papers).cumcount().sort_values(kind="stable")
    shown = gains.iloc[turns.index[:MOST_ROWS].sort_values()].to_dict("records")
    caption = (
        "The best own system over the best baseline, as ranked in domain, which favours the gain there. The "
        "share retained has a 95% interval only if that gain clearly exceeds its standard error. Rows "
        "with the same names differ in their setting."
    )
    if len(gains) > MOST_ROWS:
        caption += f" {MOST_ROWS} of {len(gains):,} are shown."
    return grid_of(caption, (_leading_row(gain, place) for place, gain in enumerate(shown, start=1)))


def _leading_row(gain: Mapping[str, Any], place: int) -> Row:
    systems, datasets = f"Gain {place}", "–"
    if has_names(gain):
        names = " over ".join(shorten(str(gain[side]), 24) for side in ("system", "baseline"))
        systems = ": ".join(filter(None, [gain["paper_id"], names]))
        datasets = shift(gain["in_dataset"], gain["out_dataset"], 24)
    places = places_for_size(max(abs(gain["in_gain"]), abs(gain["out_gain"])))
    return {
        "Systems": systems,
        "Data sets": datasets,
        "Metric": shorten(gain["metric"], 20) if isinstance(gain["metric"], str) else "–",
        "Gain in": decimal(gain["in_gain"], places),
        "Gain out": decimal(gain["out_gain"], places),
        "Retained": span(Estimate(gain["retained"], gain["retained_low"], gain["retained_high"]), percent),
    }


def sign_blocks(result: DomainResults, at_length: bool) -> Iterator[Block]:
    for kind in () if from_too_few_papers(result) else result.metrics[: _MOST_KINDS if at_length else 1]:
        if (signs := kind.signs) and signs.flips.gains >= _FEWEST_GAINS and signs.flips.share.low is not None:
            if signs.predictors:
                yield Paragraph(_predictors(kind.metric, signs.predictors), lead="Size or p-value?")
            yield _signs_grid(kind.metric, signs)


def _predictors(metric: str, found: Predictors) -> str:
    lead = found.difference
    verdict = "neither is shown to be the better guide"
    if lead.low is not None and lead.high is not None and max(-lead.low, lead.high) < _NEGLIGIBLE:
        verdict = "they are about equally good guides"
    elif lead.low is not None and lead.low > 0:
        verdict = "size is the better guide"
    elif lead.high is not None and lead.high < 0:
        verdict = "the p-value is the better guide"
    return (
        f"Among {count(found.gains, 'gain')} on {metric} with a p-value, size tells those that keep their "
        f"sign from the rest with an area under the ROC curve of {decimal(found.size_auc)}, and the p-value "
        f"with {decimal(found.p_auc)}; chance is 0.5. The difference is {with_interval(lead)}, so {verdict}."
    )


def _signs_grid(metric: str, signs: Signs) -> Grid:
    rows = tuple(
        (f"{measure} {share.label}", f"{share.gains:,}", f"{share.count:,}", span(share.share, percent))
        for measure, shares in (("Size", signs.by_size), ("p", signs.by_p))
        for share in shares
    )
    caption = (
        f"The chance that a gain on {metric} keeps its sign out of domain. The 95% intervals allow for "
        "gains that share a paper or a system."
    )
    if ties := signs.flips.gains - signs.flips.count - sum(share.count for share in signs.by_size):
        caption += f" A tie out of domain ({ties:,} here) neither keeps the sign nor changes it."
    if signs.by_p and not (signs.p_reported and signs.p_computed):
        source = "as reported" if signs.p_reported else "computed from test sizes or spreads"
        caption += f" The p-values are {source}."
    elif signs.by_p:
        caption += (
            f" Of the p-values, {signs.p_reported:,} are as reported and {signs.p_computed:,} are computed "
            "from test sizes or spreads."
        )
    return Grid(caption, ("In domain", "Gains", "Sign kept", "Chance"), rows)


def _papers_of(rows: pd.DataFrame) -> pd.Series:
    """Each row's paper: its id or, in redacted results, the number in the index."""
    return pd.Series(rows.get("paper_id", rows.index))


def _kind_title(kind: str) -> str:
    """A kind of metric as a title. A metric keeps its own capitals, as in chrF."""
    return sentence_case(kind) if kind.islower() else kind


def _kinds_to_draw(result: DomainResults, at_length: bool) -> list[MetricGains]:
    """The kinds that get a panel. In a report, one paper's own gives way to those that several use."""
    common = [kind for kind in result.metrics if kind.papers > 1]
    return list(result.metrics[:MOST_PANELS] if at_length else (common or result.metrics)[: MOST_PANELS // 2])


def from_too_few_papers(result: DomainResults) -> bool:
    """Whether the gains come from a paper or two, which are no sample of a venue, however many systems."""
    return result.gain_kind == "own_over_baseline" and _papers_of(result.gains).nunique() < FEWEST_PAPERS


def pooled_blocks(result: DomainResults, at_length: bool) -> list[Block]:
    forests = {kind.metric: kind.forest for kind in _kinds_to_draw(result, at_length) if kind.forest}
    papers = len({paper for forest in forests.values() for paper in _papers_of(forest.effects)})
    rows = [row for metric, forest in forests.items() for row in _pooled_rows(metric, forest)]
    if papers < 2 or not (rows or at_length):
        return []
    caption = prose(
        "The best own system's gain over the best baseline, averaged across papers. Random effects need "
        "standard errors, so they take only the papers that have them.",
        _PROBIT_GUIDE * any(forest.scale == "probit" for forest in forests.values()),
    )
    too_few = f"No kind of metric has the {FEWEST_PAPERS} papers that pooling needs."
    return [
        grid_of(caption, rows) or Paragraph(too_few, lead="Across papers."),
        _forest_chart(forests, papers),
    ]


def _pooled_rows(metric: str, forest: Forest) -> Iterator[Row]:
    for inside, outside in ((forest.in_gain, forest.out_gain), (None, forest.out_gain_with_errors)):
        if outside:
            yield {
                "Metric; method": f"{_kind_title(metric)}, {_UNITS[forest.scale]}; {_method(outside)}",
                "Papers": outside.papers,
                "In domain": decimal(inside.mean.value if inside else None),
                "Out of domain (95% interval)": span(outside.mean),
                "Range for a new paper": " to ".join(map(decimal, outside.prediction_interval)),
            }


def _method(pooled: Pooled) -> str:
    if pooled.tau2 is None or pooled.i2 is None:
        return "bootstrap"
    return f"random effects (τ = {decimal(pooled.tau2**0.5)}, I² = {percent(pooled.i2)})"


def _forest_chart(forests: dict[str, Forest], papers: int) -> Chart:
    data = [forest.effects.assign(metric=metric, scale=forest.scale) for metric, forest in forests.items()]
    caption = (
        "Each row is a paper's gain out of domain, averaged over its data sets, with a 95% interval where "
        "its standard error is known. The ring is the same gain in domain, where the two systems were "
        "picked as best. Kinds of metric are kept apart."
    )
    if any(forest.out_gain for forest in forests.values()):
        caption += _DIAMOND
    titled = {_kind_title(metric): forest for metric, forest in forests.items()}
    return Chart(
        name="domains-forest",
        caption=caption,
        alt=f"Forest plot of the out-of-domain gains of {count(papers, 'paper')}.",
        data=pd.concat(data, ignore_index=True),
        draw=lambda: draw_forest(titled),
    )
