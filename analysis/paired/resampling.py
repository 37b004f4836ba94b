"""The paired bootstrap and approximate randomization, for all pairs from one set of resamples."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA

_KEPT_NULL_GAINS = 2_000_000
_TIE = 1e-11  # relative to the scores: sums in another order differ in their last digits


class Tails(NamedTuple):
    """For each pair, the p of a gain this high, this low, and this far from zero."""

    upper: Floats
    lower: Floats
    both: Floats
    null_gains: Floats | None = None  # some resamples by pairs, for the empirical null CDF
    interval: Floats | None = None  # the bootstrap's low and high by pairs


def bootstrap(
    design: Design, a: np.ndarray, b: np.ndarray, resamples: int, rng: np.random.Generator
) -> Tails:
    """Resampled gains, shifted to have no true gain (Berg-Kirkpatrick et al. 2012)."""
    shifts = _bootstrap_scores(design, resamples, rng) - design.scores
    if design.repeated:
        variance, freedom = design.run_variances()
        shifts += np.sqrt(variance / design.runs) * rng.standard_t(freedom, shifts.shape)
    batches = (
        shifts[rows][:, a] - shifts[rows][:, b] for rows in design.batches(resamples, len(a), "Counting")
    )
    tails, units = _count(design, a, b, batches, resamples), design.units
    widened = _widen(tails.upper, units), _widen(tails.lower, units), 2 * _widen(tails.both / 2, units)
    level = expanded_level(units)
    by_system = np.ascontiguousarray(shifts.T)
    pairs = design.track(np.c_[a, b].tolist(), "Intervals")
    ends = np.array([np.quantile(by_system[i] - by_system[j], [level, 1 - level]) for i, j in pairs])
    return Tails(*widened, tails.null_gains, design.scores[a] - design.scores[b] + ends.T)


def _bootstrap_scores(design: Design, resamples: int, rng: np.random.Generator) -> Floats:
    scores, units = np.empty((resamples, len(design.runs))), design.units
    for rows in design.batches(resamples, units, "Resampling"):
        weights = np.empty((rows.stop - rows.start, units))
        for row in weights:
            row[:] = np.bincount(rng.integers(units, size=units), minlength=units)
        scores[rows] = design.score_systems(weights @ design.statistics, weights @ design.sizes)
    return scores


def _widen(p: Floats, units: int) -> Floats:
    """Read p as a t-test would, since the plain bootstrap is too narrow on few units (Hesterberg 2015)."""
    return np.asarray(special.stdtr(units - 1, special.ndtri(p) * np.sqrt((units - 1) / units)))


def expanded_level(units: int) -> float:
    """The percentile at which a 95% interval starts, widened in the same way."""
    return float(special.ndtr(special.stdtrit(units - 1, ALPHA / 2) * np.sqrt(units / (units - 1))))


def randomization(
    design: Design, a: np.ndarray, b: np.ndarray, resamples: int, rng: np.random.Generator
) -> Tails:
    """Gains after swapping the two systems' outputs on a random half of the units. One run each."""
    sizes = (
        rows.stop - rows.start for rows in design.batches(resamples, max(design.units, len(a)), "Resampling")
    )
    swaps = (rng.integers(2, size=(size, design.units), dtype=bool).astype(float) for size in sizes)
    return _count(design, a, b, (_swapped_gains(design, a, b, swap) for swap in swaps), resamples)


def _swapped_gains(design: Design, a: np.ndarray, b: np.ndarray, swaps: Floats) -> Floats:
    moved = swaps @ design.statistics
    items = np.full(len(swaps), float(design.items))
    if design.measured.linear:
        signed = design.score_systems(design.sums - 2 * moved, items)
        return signed[:, a] - signed[:, b]
    # Statistics first, so that the metric's arithmetic runs over contiguous resamples.
    shape = (-1, design.measured.width, len(swaps))
    given = np.ascontiguousarray(moved.T).reshape(shape)
    kept = design.sums.reshape(*shape[:2], 1) - given
    run_of, score = np.argsort(design.run_systems), design.measured.score
    gains = [
        score((kept[i] + given[j]).T, items) - score((kept[j] + given[i]).T, items)
        for i, j in zip(run_of[a], run_of[b], strict=True)
    ]
    return design.sign * np.array(gains).T


def _count(design: Design, a: np.ndarray, b: np.ndarray, batches: Iterator[Floats], resamples: int) -> Tails:
    """Count the tails. Ties count against the gain, and so does the observed sample, so p is never 0."""
    gain, tie = design.scores[a] - design.scores[b], _TIE * np.abs(design.scores).max()
    counts = np.ones((3, len(a)))
    kept: list[Floats] = []
    room = max(1, _KEPT_NULL_GAINS // len(a))
    for null in batches:
        counts[0] += (null >= gain - tie).sum(axis=0)
        counts[1] += (null <= gain + tie).sum(axis=0)
        counts[2] += (np.abs(null) >= np.abs(gain) - tie).sum(axis=0)
        kept.append(null[:room].copy())
        room -= len(kept[-1])
    upper, lower, both = counts / (resamples + 1)
    return Tails(upper, lower, both, np.concatenate(kept))
