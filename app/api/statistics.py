"""Small calculations from counts and p-values, for when there are no per-item outputs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import special

from sigaudit.analysis.gains.verdicts import verdict_of
from sigaudit.analysis.stats import mcnemar
from sigaudit.analysis.stats.multiplicity import Adjustment, adjust, correction_named
from sigaudit.corpus.errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class McNemarTest:
    """Two-sided p-values, but for `p_one_sided`, which asks whether a is better than b."""

    p: float
    p_one_sided: float
    mid_p: float
    chi2_p: float  # with the continuity correction


@dataclass(frozen=True, slots=True, kw_only=True)
class GainBounds:
    verdict: str  # supported, depends_on_pairing or too_small
    p_min: float
    p_max: float
    p_unpaired: float
    agreement_needed: float | None  # the share of items with both right or both wrong that gives p ≤ .05


@dataclass(frozen=True, slots=True, kw_only=True)
class PosteriorBound:
    min_bayes_factor: float  # for the null
    max_probability: float  # of a real effect


def sign_test(wins: int, trials: int) -> float:
    """The exact two-sided p of so many wins when each trial is a fair coin. Leave ties out of `trials`."""
    _check_counts(trials, wins=wins, trials=trials)
    return float(mcnemar.two_sided(2 * wins - trials, trials))


def mcnemar_test(only_a: int, only_b: int) -> McNemarTest:
    """McNemar's test, from the numbers of items that only system a, and only system b, gets right."""
    _check_counts(math.inf, only_a=only_a, only_b=only_b)
    lead, discordant = only_a - only_b, only_a + only_b
    return McNemarTest(
        p=float(mcnemar.two_sided(lead, discordant)),
        p_one_sided=float(mcnemar.upper_tail(lead, discordant)),
        mid_p=float(mcnemar.two_sided(lead, discordant, mid=True)),
        chi2_p=float(special.chdtrc(1, max(abs(lead) - 1, 0) ** 2 / max(discordant, 1))),
    )


def mcnemar_bounds(correct_a: int, correct_b: int, n: int) -> GainBounds:
    """The range of McNemar's two-sided p, from only each system's count of right (or of wrong) answers."""
    _check_counts(n, correct_a=correct_a, correct_b=correct_b, n=n)
    if n == 0:
        raise InputError("n is 0. Give the number of items in the test set.")
    p_min, p_max = mcnemar.p_bounds(correct_a, correct_b, n)
    needed = float(mcnemar.agreement_needed(correct_a, correct_b, n))
    variance = sum(correct * (n - correct) / n for correct in (correct_a, correct_b))
    return GainBounds(
        verdict=str(verdict_of(p_min, p_max)),
        p_min=float(p_min),
        p_max=float(p_max),
        p_unpaired=float(2 * special.ndtr(-abs(correct_a - correct_b) / max(math.sqrt(variance), 1e-100))),
        agreement_needed=None if math.isnan(needed) else needed,
    )


def adjust_pvalues(p: Iterable[float], *, method: str = "holm", alpha: float = 0.05) -> Adjustment:
    """Correct for many tests (holm, bh or bonferroni), and warn if that wipes out a consistent result."""
    values = list(p)
    if not values:
        raise InputError("There are no p-values to adjust. Give at least one.")
    _check_probabilities(alpha=alpha, **{f"p[{index}]": value for index, value in enumerate(values)})
    return adjust(np.array(values, dtype=float), correction_named(method), alpha)


def false_alarm_chance(tests: int, *, alpha: float = 0.05) -> float:
    """The chance that at least one of so many independent tests of true nulls is significant."""
    _check_counts(math.inf, tests=tests)
    _check_probabilities(alpha=alpha)
    return 1 - (1 - alpha) ** tests


def posterior_bound(p: float, *, prior: float = 0.5) -> PosteriorBound:
    """The most that a p-value can raise the `prior` chance of an effect (Sellke et al. 2001)."""
    _check_probabilities(p=p, prior=prior)
    factor = float(math.e * special.entr(p)) if p < 1 / math.e else 1.0
    posterior = prior / (prior + (1 - prior) * factor) if prior else 0.0
    return PosteriorBound(min_bayes_factor=factor, max_probability=posterior)


def _check_counts(most: float, **counts: int) -> None:
    for name, value in counts.items():
        if not (isinstance(value, int | float | np.number) and 0 <= value <= most and value % 1 == 0):
            limit = "0 or more" if most == math.inf else f"from 0 to {most}"
            raise InputError(f"{name} is {value!r}. Give a whole number, {limit}.")


def _check_probabilities(**values: float) -> None:
    for name, value in values.items():
        if not (isinstance(value, int | float | np.number) and 0 <= value <= 1):
            raise InputError(f"{name} is {value!r}. Give a number from 0 to 1.")
