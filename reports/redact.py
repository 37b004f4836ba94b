"""A metric that only one paper uses may be that paper's invention, and so give it away."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sigaudit.analysis.domains.results import DomainResults
from sigaudit.analysis.domains.scales import F_SCORES, PROPORTIONS, UNNAMED


def hide_rare_metrics(result: DomainResults) -> DomainResults:
    """With "metric 1", "metric 2" and so on in their place."""
    uses = [(fit.metric, paper) for fit in result.fits for paper in fit.paper_ids]
    if not uses:
        return result
    for column in ("metric", "kind"):
        uses += zip(result.gains[column], result.gains["paper_id"], strict=True)
    aliases = _aliases(uses)
    return replace(
        result,
        fits=tuple(replace(fit, metric=aliases.get(fit.metric or "", fit.metric)) for fit in result.fits),
        metrics=tuple(replace(kind, metric=aliases.get(kind.metric, kind.metric)) for kind in result.metrics),
        gains=result.gains.replace({"metric": aliases, "kind": aliases}),
        leading_gains=result.leading_gains.replace({"metric": aliases}),
    )


def _aliases(uses: Iterable[tuple[object, object]]) -> dict[str, str]:
    papers = defaultdict(set)
    for name, paper in uses:
        if isinstance(name, str) and name not in (PROPORTIONS, F_SCORES, UNNAMED):
            papers[name].add(paper)
    rare = (name for name, users in papers.items() if len(users) < 2)
    return {name: f"metric {number}" for number, name in enumerate(rare, start=1)}
