"""The null CDF of a test set, from all pairs of systems on it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.paired.results import Groups, NullCdf
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats, Integers
from sigaudit.analysis.stats.levels import ALPHA, Z_95, t_95
from sigaudit.analysis.stats.null_cdf import MIN_INFORMATIVE, fit_sigma, gain_at, informative, null_cdf

SHORTFALL = (
    f"A null CDF needs at least {MIN_INFORMATIVE} pairs of systems that are close enough to have a one-sided "
    "p over .001, and so at least 4 systems."
)
_SHUFFLES = 2000


def toward_gain(pairs: pd.DataFrame) -> Floats:
    """Each pair's one-sided p in the direction of its gain."""
    return np.asarray(pairs["upper"].where(pairs["gain"] >= 0, pairs["lower"]), dtype=float)


def has_curve(pairs: pd.DataFrame) -> bool:
    return bool(informative(pairs["gain"].abs().to_numpy(), toward_gain(pairs)).sum() >= MIN_INFORMATIVE)


def fit_null_cdf(
    pairs: pd.DataFrame, null_gains: Floats, names: Sequence[str], groups: Integers, rng: np.random.Generator
) -> NullCdf | None:
    """Fit the curve. `groups` has a code for each system, which no other shares if it has no group."""
    distinct = (pairs["differing"] > 0).to_numpy()
    pairs, null_gains = pairs[distinct], null_gains[:, distinct]
    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    gain, p = pairs["gain"].abs().to_numpy(), toward_gain(pairs)
    sigma = fit_sigma(gain, p)
    if sigma is None:
        return None
    low, high = _interval(sigma, gain, p, a, b)
    useful, errors = informative(gain, p), 1 - null_cdf(gain, sigma) - p
    explained = 1 - np.mean(errors[useful] ** 2) / np.var(p[useful]) if np.ptp(p[useful]) else None
    labels, same = np.array(names, dtype=object), groups[a] == groups[b]
    points = pd.DataFrame({"a": labels[a], "b": labels[b], "gain": gain, "cdf": 1 - p, "same_group": same})
    unpaired = special.ndtr(-gain / np.maximum(pairs["se_unpaired"].to_numpy(), 1e-100))
    return NullCdf(
        sigma=sigma,
        low=low,
        high=high,
        pairs=len(pairs),
        informative=int(useful.sum()),
        r_squared=None if explained is None else float(explained),
        largest_error=float(np.abs(errors[gain > 0]).max()),
        wrong_side=int(np.sum((p <= ALPHA) != (p + errors <= ALPHA))),
        significant_gain=gain_at(Estimate(sigma, low, high), Z_95),
        significant_gain_one_sided=gain_at(Estimate(sigma, low, high), float(special.ndtri(1 - ALPHA))),
        unpaired_sigma=fit_sigma(gain, unpaired),
        groups=_groups(pairs, gain, p, groups, rng) if same.any() and not same.all() else None,
        points=points,
        empirical=_empirical(null_gains[:, useful], sigma),
    )


def _interval(
    sigma: float, gain: Floats, p: Floats, a: np.ndarray, b: np.ndarray
) -> tuple[float | None, float | None]:
    """The interval of σ. Pairs share systems, so the jackknife leaves out a system with all its pairs."""
    systems = np.union1d(a, b)
    refits = [fit_sigma(gain[kept], p[kept], minimum=1) for kept in ((a != i) & (b != i) for i in systems)]
    if None in refits:
        return None, None
    useful = informative(gain, p)
    freedom = len(np.union1d(a[useful], b[useful])) - 1
    half = t_95(freedom) * np.sqrt((len(systems) - 1) * np.var(np.log(np.array(refits))))
    return float(sigma * np.exp(-half)), float(sigma * np.exp(half))


def _empirical(null_gains: Floats, sigma: float) -> pd.DataFrame:
    """The CDF of the resampled gains, made symmetric, since the order within a pair is arbitrary."""
    sizes = np.sort(np.abs(null_gains), axis=None)
    gains = np.linspace(0, 8 * sigma, 161)
    return pd.DataFrame({"gain": gains, "cdf": 0.5 + np.searchsorted(sizes, gains) / len(sizes) / 2})


def _groups(
    pairs: pd.DataFrame, gain: Floats, p: Floats, groups: np.ndarray, rng: np.random.Generator
) -> Groups:
    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    ratio = (pairs["se"] / pairs["se_unpaired"]).fillna(1.0).to_numpy()

    def likeness(codes: np.ndarray) -> float:
        chosen = ratio[codes[a] == codes[b]]
        return float(np.median(chosen)) if len(chosen) else -np.inf

    same, observed = groups[a] == groups[b], likeness(groups)
    as_alike = sum(likeness(rng.permutation(groups)) <= observed for _ in range(_SHUFFLES))
    return Groups(
        pairs=int(same.sum()),
        same_sigma=fit_sigma(gain[same], p[same]),
        different_sigma=fit_sigma(gain[~same], p[~same]),
        same_ratio=observed,
        different_ratio=float(np.median(ratio[~same])),
        p=(as_alike + 1) / (_SHUFFLES + 1),
    )
