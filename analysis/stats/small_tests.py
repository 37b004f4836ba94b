"""Small calculations from counts and p-values, for when there are no per-item outputs."""

import math
from dataclasses import dataclass

from scipy import special

from sigaudit.analysis.stats import mcnemar
from sigaudit.analysis.stats.intervals import finite
from sigaudit.analysis.stats.levels import Verdict, verdict_between
from sigaudit.analysis.stats.tails import p_from_z


@dataclass(frozen=True, slots=True, kw_only=True)
class McNemarTest:
    """Two-sided p-values, but for `p_one_sided`, which asks whether a is better than b."""

    p: float
    p_one_sided: float
    mid_p: float
    chi2_p: float  # with the continuity correction


@dataclass(frozen=True, slots=True, kw_only=True)
class GainBounds:
    verdict: Verdict
    p_min: float
    p_max: float
    p_unpaired: float
    agreement_needed: float | None  # the share of items with both right or both wrong that gives p ≤ .05


@dataclass(frozen=True, slots=True, kw_only=True)
class PosteriorBound:
    min_bayes_factor: float  # for the null
    max_probability: float  # of a real effect


def mcnemar_from_counts(only_a: int, only_b: int) -> McNemarTest:
    lead, discordant = only_a - only_b, only_a + only_b
    return McNemarTest(
        p=float(mcnemar.two_sided(lead, discordant)),
        p_one_sided=float(mcnemar.upper_tail(lead, discordant)),
        mid_p=float(mcnemar.two_sided(lead, discordant, mid=True)),
        chi2_p=float(special.chdtrc(1, max(abs(lead) - 1, 0) ** 2 / max(discordant, 1))),
    )


def bounds_from_counts(correct_a: int, correct_b: int, n: int) -> GainBounds:
    p_min, p_max = mcnemar.p_bounds(correct_a, correct_b, n)
    variance = sum(correct * (n - correct) / n for correct in (correct_a, correct_b))
    return GainBounds(
        verdict=Verdict(verdict_between(p_min, p_max).item()),
        p_min=float(p_min),
        p_max=float(p_max),
        p_unpaired=float(p_from_z((correct_a - correct_b) / max(math.sqrt(variance), 1e-100))),
        agreement_needed=finite(mcnemar.agreement_needed(correct_a, correct_b, n)),
    )


def bound_posterior(p: float, prior: float) -> PosteriorBound:
    factor = float(math.e * special.entr(p)) if p < 1 / math.e else 1.0
    posterior = prior / (prior + (1 - prior) * factor) if prior else 0.0
    return PosteriorBound(min_bayes_factor=factor, max_probability=posterior)
