"""The chance that a gain keeps its sign, by its size and by its p-value."""

from sigaudit.analysis.domains.results import DomainResults, Signs
from sigaudit.corpus.text import count
from sigaudit.reports.blocks import Block, Grid, Paragraph
from sigaudit.reports.phrases import decimal, with_interval
from sigaudit.reports.sections.domains.words import MOST_KINDS, from_too_few_papers, ranged_share

_FEWEST_GAINS = 10
_NEGLIGIBLE = 0.02  # in area under the curve


def sign_blocks(result: DomainResults, at_length: bool) -> list[Block]:
    if from_too_few_papers(result):
        return []
    blocks: list[Block] = []
    for kind in result.metrics[: MOST_KINDS if at_length else 1]:
        signs = kind.signs
        if signs and signs.flips.gains >= _FEWEST_GAINS and signs.flips.share.low is not None:
            blocks += [*_predictors(kind.metric, signs), _grid(kind.metric, signs)]
    return blocks


def _predictors(metric: str, signs: Signs) -> list[Block]:
    if (found := signs.predictors) is None:
        return []
    lead = found.difference
    verdict = "neither is shown to be the better guide"
    if lead.low is not None and lead.high is not None and max(-lead.low, lead.high) < _NEGLIGIBLE:
        verdict = "they are about equally good guides"
    elif lead.low is not None and lead.low > 0:
        verdict = "size is the better guide"
    elif lead.high is not None and lead.high < 0:
        verdict = "the p-value is the better guide"
    text = (
        f"Among {count(found.gains, 'gain')} on {metric} with a p-value, size tells those that keep their "
        f"sign from the rest with an area under the ROC curve of {decimal(found.size_auc)}, and the p-value "
        f"with {decimal(found.p_auc)}; chance is 0.5. The difference is {with_interval(lead)}, so {verdict}."
    )
    return [Paragraph(text, lead="Size or p-value?")]


def _grid(metric: str, signs: Signs) -> Grid:
    rows = tuple(
        (f"{measure} {share.label}", f"{share.gains:,}", f"{share.count:,}", ranged_share(share.share))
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
