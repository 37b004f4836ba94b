"""McNemar's test, and what two accuracies alone say about it. Everything here takes arrays.

`lead` is how many more items one system gets right; `discordant` is how many items exactly one of
the two gets right. The test depends on nothing else.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA, Z_95


def at_least(successes: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    """The binomial's upper tail. scipy.stats has it too, but takes a second to import."""
    k = np.asarray(successes, dtype=float)
    tail = special.betainc(np.maximum(k, 1), np.maximum(np.subtract(trials, k) + 1, 1), chance)
    return np.select([k <= 0, k > np.asarray(trials)], [1.0, 0.0], tail)


def upper_tail(lead: ArrayLike, discordant: ArrayLike, *, mid: bool = False) -> Floats:
    """The one-sided p of a lead at least this large. The mid-p counts half of the observed lead's chance."""
    wins = np.add(discordant, lead) / 2
    tail = at_least(wins, discordant, 0.5)
    return (tail + at_least(wins + 1, discordant, 0.5)) / 2 if mid else tail


def two_sided(lead: ArrayLike, discordant: ArrayLike, *, mid: bool = False) -> Floats:
    size = np.abs(lead)
    # Exactly 1, not the tail's 0.9999999999999999, where no lead could be smaller.
    return np.where(size > (0 if mid else 1), 2 * upper_tail(size, discordant, mid=mid), 1.0)


def most_discordant(correct_a: ArrayLike, correct_b: ArrayLike, n: ArrayLike) -> Floats:
    both = np.add(correct_a, correct_b)
    return np.asarray(np.minimum(both, np.multiply(2, n) - both), dtype=float)


def p_bounds(correct_a: ArrayLike, correct_b: ArrayLike, n: ArrayLike) -> tuple[Floats, Floats]:
    """The least and greatest exact two-sided p over every way of pairing the two systems' answers."""
    lead = np.abs(np.subtract(correct_a, correct_b))
    return two_sided(lead, lead), two_sided(lead, most_discordant(correct_a, correct_b, n))


def agreement_needed(correct_a: ArrayLike, correct_b: ArrayLike, n: ArrayLike) -> Floats:
    """The least share of items with both right or both wrong that gives p ≤ .05; NaN if none does."""
    lead = np.abs(np.subtract(correct_a, correct_b))
    # p rises with the number of items that only the weaker system gets right, so bisect on that.
    low = np.zeros(lead.shape)
    high = (most_discordant(correct_a, correct_b, n) - lead) // 2
    while np.any(low < high):
        middle = np.ceil((low + high) / 2)
        passes = two_sided(lead, lead + 2 * middle) <= ALPHA
        low, high = np.where(passes, middle, low), np.where(passes, high, middle - 1)
    return np.where(two_sided(lead, lead) <= ALPHA, 1 - (lead + 2 * low) / np.asarray(n), np.nan)


def power(gain: ArrayLike, disagreement: ArrayLike, n: ArrayLike) -> Floats:
    """The chance that the exact test finds a true gain; gain and disagreement are shares of the items.

    The test rejects about when lead - 1 exceeds 1.96 √discordant. That margin is taken to be normal,
    with the delta method's variance, which holds even when one system's errors contain the other's.
    """
    lead, discordant = np.multiply(n, gain), np.multiply(n, disagreement)
    agreement = np.subtract(1, disagreement)
    slope = Z_95 / (2 * np.sqrt(discordant))
    variance = discordant - lead * np.asarray(gain) + agreement * (slope**2 * discordant - 2 * slope * lead)
    margin = lead - 1 - Z_95 * np.sqrt(discordant)
    return np.asarray(special.ndtr(margin / np.sqrt(np.maximum(variance, 1e-12))))
