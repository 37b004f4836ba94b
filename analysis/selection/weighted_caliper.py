"""The primary test: a weighted caliper that no mixture of honest tests can tip.

Each p-value scores the weight of its bin. The weights are fixed so that the expected score is at most
zero whatever the true effect, and so for any mixture of effects. A positive total means that results
just under .05 outnumber what the rest allow. benchmarks/selection_weights.py derives them.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import scipy
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.selection.results import Counts, Influence, Power, SensitivityTest
from sigaudit.analysis.selection.values import SMALL, bound_ranges, paper_codes
from sigaudit.analysis.stats import Flags, Floats
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.tails import p_from_z, z_from_p
from sigaudit.corpus.text import count

# Apart from .001 and .05, where authors put their bounds, every edge is one of two-decimal rounding.
EDGES = np.array([0, 0.001, 0.015, 0.025, 0.035, 0.05, 0.065, 0.085, 0.105, 0.145, 0.205, 0.505, 1])
WEIGHTS = np.array([0, -0.107, 0.55, 0.8, 1, -1.33, -0.92, -0.61, -0.32, -0.06, 0.11, 0])
# For a corpus whose small values often cannot be told from .001, as with "p < .01" and "p = 0.00".
COARSE_WEIGHTS = np.array([-0.027, -0.027, 0.4, 0.74, 1, -1.55, -1.04, -0.65, -0.31, -0.02, 0.14, 0])
_COARSE_FROM = 0.25  # share of the values under .015
WINDOW = (SMALL, 0.145)
MIN_USABLE, MIN_PAPERS = 20, 10
FULL_WEIGHT_UP_TO = 20  # results in a paper; beyond it, the paper's weight grows as their square root
WITHHELD, TARGET_POWER = 0.7, 0.8
NAME = "weighted_caliper"
ASSUMES = (
    "The test assumes z-tests, or t-tests with about 30 or more degrees of freedom, one- or two-sided, "
    "and that a bound hides values like those printed exactly."
)

_SIGNIFICANT = EDGES[1:] <= ALPHA
_JUST_SIGNIFICANT = _SIGNIFICANT & (EDGES[:-1] >= SMALL)
_UNSEEN_NEAR_MISSES = 4.0  # variance that keeps the limit honest when there are next to none to count
_REFERENCE_SPREAD = math.sqrt(1 + 2.5**2)  # of z, when true effects are normal around 0 with sd 2.5


@dataclass(frozen=True, slots=True)
class Scores:
    """Each paper's contribution, from its significant and its other results."""

    significant: Floats
    other: Floats
    doubt: float  # added variance, where bounds have few exact values to lean on
    effective_size: float  # independent just-significant values that would be worth as much
    coarse: bool  # which weights were used

    @property
    def totals(self) -> Floats:
        return self.significant + self.other


def usable_rows(values: pd.DataFrame) -> Flags:
    return np.asarray(values["exact"] & values["p"].between(*WINDOW))


def shortfall(counts: Counts) -> str | None:
    if counts.usable >= MIN_USABLE and counts.papers_with_usable >= MIN_PAPERS:
        return None
    return (
        f"A verdict needs at least {MIN_USABLE} exact p-values between .015 and .145, from at least "
        f"{MIN_PAPERS} papers: {counts.given:,} given, {counts.usable:,} usable, from "
        f"{count(counts.papers_with_usable, 'paper')}."
    )


def bin_shares(low: Floats, high: Floats, edges: Floats) -> Floats:
    """The share of each range that falls in each bin, spread evenly on the z scale."""
    top, bottom = z_from_p(low)[:, None], z_from_p(high)[:, None]
    below = np.clip((top - z_from_p(edges)) / np.maximum(top - bottom, 1e-12), 0, 1)
    below[:, edges <= 0] = 0
    below[high[:, None] <= edges] = 1
    return np.diff(below, axis=1)


def score_papers(values: pd.DataFrame) -> Scores:
    low, high = bound_ranges(values)
    papers = paper_codes(values)
    paper_weights = np.minimum(1, np.sqrt(FULL_WEIGHT_UP_TO / np.bincount(papers)))[papers]
    known = values["exact"].to_numpy(bool) | (high <= SMALL)
    unplaced = known & (low == 0) & (high > EDGES[1])
    low[unplaced] = EDGES[1]  # the reading least favourable to an alarm
    coarse = bool(unplaced.sum() > _COARSE_FROM * np.sum(high <= SMALL))
    weights = COARSE_WEIGHTS if coarse else WEIGHTS
    shares = bin_shares(low, high, EDGES) * (known * paper_weights)[:, None]
    scores, doubt = shares * weights, 0.0
    independent = float(np.sum(scores.sum(axis=1) ** 2))

    lenders, pulls = shares.sum(axis=0), np.zeros(len(weights))
    wide = pd.DataFrame({"low": low, "high": high})[~known]
    for (start, stop), rows in wide.groupby(["low", "high"]).groups.items():
        bounds = paper_weights[rows]
        mix, pull, variance = _stand_in(lenders, weights, start, stop)
        scores[rows] = bounds[:, None] * mix * weights
        pulls += bounds.sum() * pull
        doubt += bounds.sum() ** 2 * variance
    scores += shares * pulls  # the lenders carry the stand-ins' uncertainty

    significant = np.bincount(papers, scores[:, _SIGNIFICANT].sum(axis=1)).astype(float)
    other = np.bincount(papers, scores[:, ~_SIGNIFICANT].sum(axis=1)).astype(float)
    near = shares[:, _JUST_SIGNIFICANT].sum(axis=1)
    inflation = max(float(np.sum((significant + other) ** 2) + doubt) / max(independent, 1e-12), 1)
    size = float(near.sum() ** 2 / max(near @ paper_weights, 1e-12))
    return Scores(significant, other, doubt, size / inflation, coarse)


def _stand_in(counts: Floats, weights: Floats, start: float, stop: float) -> tuple[Floats, Floats, float]:
    """How a bound spreads over the bins, each lender's pull on its score, and a phantom lender's variance.

    The phantom sits in the bin least favourable to an alarm, and matters only when real lenders are few.
    """
    covered = bin_shares(EDGES[:-1], EDGES[1:], np.array([start, stop]))[:, 0]
    if not covered.any():
        return covered, covered, 0.0
    worst = int(np.argmin(np.where(covered > 0, weights, np.inf)))
    lenders = counts * covered
    lenders[worst] += 1
    mix = lenders / lenders.sum()
    deviation = (weights - mix @ weights) / lenders.sum()
    return mix, covered * deviation, float(deviation[worst] ** 2)


def _statistic(totals: Floats, doubt: float) -> float:
    """The total over its uncentred error: one large paper widens the error as much as it moves the total."""
    return float(totals.sum() / math.sqrt(max(float(totals @ totals) + doubt, 1e-12)))


def primary_p(scores: Scores, counts: Counts) -> float:
    return float(special.stdtr(counts.papers_with_usable - 1, -_statistic(scores.totals, scores.doubt)))


def primary_check(
    values: pd.DataFrame, scores: Scores | None, counts: Counts, cautions: tuple[str, ...]
) -> SensitivityTest:
    if (lacking := shortfall(counts)) or scores is None:
        used, papers = counts.usable, counts.papers_with_usable
        return SensitivityTest(name=NAME, used=used, papers=papers, assumes=ASSUMES, shortfall=lacking)
    near = values["p"][usable_rows(values)]
    return SensitivityTest(
        name=NAME,
        used=counts.given,
        papers=counts.papers,
        statistic=_statistic(scores.totals, scores.doubt),
        p=primary_p(scores, counts),
        estimates={"missing_at_least": _missing_share(scores, counts.papers_with_usable - 1)},
        details={
            "just_under": int((near < ALPHA).sum()),
            "at_threshold": int((near == ALPHA).sum()),
            "just_over": int((near > ALPHA).sum()),
            "coarse_weights": scores.coarse,
        },
        assumes=ASSUMES,
        cautions=cautions,
    )


def _missing_share(scores: Scores, df: int) -> Estimate:
    """The share of non-significant results that must be missing, with its one-sided lower limit."""

    def share_at(critical: float) -> float:
        def excess(share: float) -> float:
            doubt = scores.doubt + share * _UNSEEN_NEAR_MISSES
            return _statistic((1 - share) * scores.significant + scores.other, doubt) - critical

        if excess(0) <= 0:
            return 0.0
        return 1.0 if excess(1 - 1e-4) >= 0 else float(scipy.optimize.brentq(excess, 0, 1 - 1e-4))

    return Estimate(share_at(0), share_at(-special.stdtrit(df, ALPHA)), None)


def influence(values: pd.DataFrame, scores: Scores, counts: Counts) -> Influence | None:
    if shortfall(counts):
        return None
    totals, p = scores.totals, primary_p(scores, counts)
    usable = np.bincount(paper_codes(values), usable_rows(values))
    without = (totals.sum() - totals) / np.sqrt(np.maximum(totals @ totals - totals**2 + scores.doubt, 1e-12))
    left = special.stdtr(np.count_nonzero(usable) - 1 - (usable > 0), -without)
    return Influence(
        p_low=float(left.min()),
        p_high=float(left.max()),
        one_paper_decides=bool(np.any((left < ALPHA) != (p < ALPHA))),
        largest_share=float(usable.max() / usable.sum()),
    )


def power(scores: Scores, counts: Counts) -> Power | None:
    """The power against withholding, scaled by the just-significant values, which it leaves alone."""
    if scores.effective_size < 1:
        return None
    shift = _shift_per_value(scores.coarse) * math.sqrt(scores.effective_size)
    critical = -special.stdtrit(max(counts.papers_with_usable, MIN_PAPERS) - 1, ALPHA)
    growth = max(
        ((critical + special.ndtri(TARGET_POWER)) / shift) ** 2,
        MIN_PAPERS / max(counts.papers_with_usable, 1),
    )
    chance = 0.0 if shortfall(counts) else float(special.ndtr(shift - critical))
    return Power(withheld=WITHHELD, power=chance, papers_needed=math.ceil(counts.papers * growth))


@cache
def _shift_per_value(coarse: bool) -> float:
    weights = COARSE_WEIGHTS if coarse else WEIGHTS
    honest = np.diff(p_from_z(np.where(EDGES > 0, z_from_p(EDGES), np.inf) / _REFERENCE_SPREAD))
    seen = honest * np.where(_SIGNIFICANT, 1, 1 - WITHHELD) / honest[_JUST_SIGNIFICANT].sum()
    return float(seen @ weights / math.sqrt(seen @ weights**2))
