"""A step in the density of some values at zero, with each paper weighing the same."""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.selection.results import Step
from sigaudit.analysis.stats.intervals import ratio_of_means, share_by_paper

MIN_NEAR, MIN_PAPERS = 20, 10


def narrowed(width: float, x: pd.Series, enough: int) -> float:
    """A window that shrinks once it holds more than enough values, so that their shape cannot mislead."""
    return float(width * min(1, (enough / max((x.abs() <= width).sum(), 1)) ** 0.25))


def find_step(rows: pd.DataFrame, width: float) -> Step:
    """Test for a step up at x = 0, among the rows (`paper_id`, `x`) within `width` of it.

    The density on each side is a local linear estimate, so a slope or a bend makes no step.
    """
    near = rows[rows["x"].abs().between(0, width - 1e-9, "neither")]
    is_over, papers = near["x"] > 0, near["paper_id"]
    counts = int(is_over.sum()), int((~is_over).sum()), papers.nunique()
    share_over = share_by_paper(is_over, papers) if len(near) else None
    if len(near) < MIN_NEAR or papers.nunique() < MIN_PAPERS:
        return Step(*counts, None, share_over)
    distance = near["x"].abs() / width
    kernel = (1 - distance) * (1 - 2 * distance)
    over, under = ((kernel * side).groupby(papers).mean().to_numpy(float) for side in (is_over, ~is_over))
    lead = over - under
    p = special.stdtr(len(lead) - 1, -lead.sum() / np.sqrt(max(lead @ lead, 1e-12)))
    return Step(*counts, float(p), share_over, _missing(ratio_of_means(under, over)))


def _missing(ratio: Estimate | None) -> Estimate | None:
    """The share by which the lower side falls short. It is negative where that side is the higher."""
    if ratio is None or ratio.low is None or ratio.high is None:
        return None
    return Estimate(*(min(1.0, 1 - end) for end in (ratio.value, ratio.high, ratio.low)))
