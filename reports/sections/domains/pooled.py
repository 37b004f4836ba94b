"""Gains pooled across papers, and their forest plot."""

import pandas as pd

from sigaudit.analysis.domains.results import DomainResults, Forest, Pooled
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Chart, Paragraph
from sigaudit.reports.figures.forest import draw_forest
from sigaudit.reports.phrases import decimal, percent, with_interval
from sigaudit.reports.sections.domains.words import kind_title, kinds_to_draw, shareable

_UNITS = {"probit": "on the probit scale", "log_ratio": "as a log ratio", "printed": "in its own unit"}
_PROBIT_GUIDE = "For scale, 0.1 in probits is the step from 80% to 82.7%."


def pooled_blocks(result: DomainResults, anonymous: bool, at_length: bool) -> list[Block]:
    forests = {kind.metric: kind.forest for kind in kinds_to_draw(result, at_length) if kind.forest}
    if len({paper for forest in forests.values() for paper in forest.effects["paper_id"]}) < 2:
        return []
    sentences = [_finding(metric, forest) for metric, forest in forests.items() if forest.out_gain]
    if not sentences and not at_length:
        return []
    if not sentences:
        sentences = [f"No kind of metric has the {FEWEST_PAPERS} papers that pooling needs."]
    if any(forest.scale == "probit" for forest in forests.values()):
        sentences.append(_PROBIT_GUIDE)
    return [Paragraph(" ".join(sentences), lead="Across papers."), _chart(forests, anonymous)]


def _finding(metric: str, forest: Forest) -> str:
    outside, inside = forest.out_gain, forest.in_gain
    assert outside is not None and inside is not None
    low, high = outside.prediction_interval
    text = (
        f"On {metric}, the gain out of domain, best against best, averages "
        f"{with_interval(outside.mean)} {_UNITS[forest.scale]} in {count(outside.papers, 'paper')}, against "
        f"{decimal(inside.mean.value)} as printed in domain. A new paper may be expected between "
        f"{decimal(low)} and {decimal(high)} ({_method(outside)})."
    )
    if some := forest.out_gain_with_errors:
        text += f" The {some.papers:,} that have them give {with_interval(some.mean)} under {_method(some)}."
    return text


def _method(pooled: Pooled) -> str:
    if pooled.tau2 is None or pooled.i2 is None:
        return "bootstrap over papers, as not all have standard errors"
    return f"random effects with τ = {decimal(pooled.tau2**0.5)} and I² = {percent(pooled.i2)}"


def _chart(forests: dict[str, Forest], anonymous: bool) -> Chart:
    data = pd.concat(
        [forest.effects.assign(metric=metric, scale=forest.scale) for metric, forest in forests.items()],
        ignore_index=True,
    )
    caption = (
        "Each row is a paper's gain out of domain, averaged over its data sets, with a 95% interval where "
        "its standard error is known. The ring is the same gain in domain, where the two systems were "
        "picked as best. Kinds of metric are kept apart."
    )
    if any(forest.out_gain for forest in forests.values()):
        caption += (
            " A diamond spans the interval of the pooled gain, and its dotted line the prediction interval."
        )
    titled = {kind_title(metric): forest for metric, forest in forests.items()}
    return Chart(
        name="domains-forest",
        caption=caption,
        alt=f"Forest plot of the out-of-domain gains of {count(data['paper_id'].nunique(), 'paper')}.",
        data=shareable(data, anonymous),
        draw=lambda: draw_forest(titled, named=not anonymous),
    )
