"""Whether gains keep their sign out of domain, and what foretells it."""

from itertools import pairwise

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.domains.results import FEWEST_SYSTEMS, Predictors, Signs, SignShare
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS, around, wilson
from sigaudit.analysis.stats.levels import ALPHA, Z_95, t_95

_POINT_EDGES = (0.5, 1.0, 2.0, 5.0)
_FEWEST_OF_EACH = 5  # gains that keep their sign, and gains that do not, to compare predictors


def flips(gains: pd.DataFrame) -> SignShare | None:
    gains = _with_units(gains)
    return _share("sign flips", gains, gains["in_gain"] * gains["out_gain"] < 0) if len(gains) else None


def signs(gains: pd.DataFrame, *, in_points: bool) -> Signs | None:
    if (flipped := flips(gains)) is None:
        return None
    gains = _with_units(gains).assign(kept=lambda rows: rows["in_gain"] * rows["out_gain"] > 0)
    size, low, high = gains["in_gain"].abs(), gains["p_low"], gains["p_high"]
    p_bins = {
        "≤ .001": high <= 0.001,
        ".001 to .05": (high > 0.001) & (high <= ALPHA),
        "> .05": (high > ALPHA) & (low >= ALPHA),
    }
    tested = gains[np.logical_or.reduce(list(p_bins.values()))]
    return Signs(
        flips=flipped,
        by_size=_kept_shares(gains, _size_bins(size, in_points)),
        by_p=_kept_shares(gains, p_bins),
        p_reported=int(tested["p_reported"].sum()),
        p_computed=int((~tested["p_reported"]).sum()),
        predictors=_predictors(tested),
    )


def _with_units(gains: pd.DataFrame) -> pd.DataFrame:
    """Gains that have a sign, each with the two units it depends on: its paper twice, or its two systems."""
    gains = gains[gains["in_gain"] != 0]
    if gains["paper_id"].nunique() >= FEWEST_PAPERS:
        papers = pd.factorize(gains["paper_id"])[0]
        return gains.assign(first=papers, second=papers)
    names = [gains["paper_id"] + ":" + gains[side].fillna("") for side in ("system", "baseline")]
    first, second = np.split(pd.factorize(pd.concat(names))[0], 2)
    return gains.assign(first=first, second=second)


def _size_bins(size: pd.Series, in_points: bool) -> dict[str, pd.Series]:
    quartiles = sorted({float(f"{edge:.2g}") for edge in size.quantile([0.25, 0.5, 0.75])})
    edges = _POINT_EDGES if in_points else quartiles
    return {
        f"< {edges[0]:g}": size < edges[0],
        **{f"{low:g} to {high:g}": (size >= low) & (size < high) for low, high in pairwise(edges)},
        f"≥ {edges[-1]:g}": size >= edges[-1],
    }


def _kept_shares(gains: pd.DataFrame, bins: dict[str, pd.Series]) -> tuple[SignShare, ...]:
    filled = {label: gains[inside] for label, inside in bins.items() if inside.any()}
    return tuple(_share(label, rows, rows["kept"]) for label, rows in filled.items())


def _share(label: str, gains: pd.DataFrame, hits: pd.Series) -> SignShare:
    """Wilson's interval, on the number of independent gains that these are worth."""
    share, total = float(hits.mean()), len(hits)
    variance, units = _variance((hits.to_numpy(float) - share) / total, gains)
    estimate = Estimate(share, None, None)
    if units:
        worth = share * (1 - share) / variance * (Z_95 / t_95(units - 1)) ** 2 if variance > 0 else units
        estimate = wilson(share, min(max(worth, units / 2), total))
    return SignShare(label=label, count=int(hits.sum()), gains=total, share=estimate)


def _variance(influence: Floats, gains: pd.DataFrame) -> tuple[float, int]:
    """The variance of a sum whose terms are dependent if they share a unit. 0 units means too few."""
    first, second = gains["first"].to_numpy(), gains["second"].to_numpy()
    apart = first != second
    members = np.concatenate([first, second[apart]])
    totals = np.bincount(members, np.concatenate([influence, influence[apart]]))
    units = len(np.unique(members))
    if units < (FEWEST_SYSTEMS if apart.any() else FEWEST_PAPERS):
        return np.nan, 0
    return float(totals @ totals) * units / (units - 1), units


def _predictors(gains: pd.DataFrame) -> Predictors | None:
    kept = gains["kept"].to_numpy(bool)
    if min(kept.sum(), (~kept).sum()) < _FEWEST_OF_EACH:
        return None
    size_auc, size_influence = _auc(gains["in_gain"].abs().to_numpy(float), kept)
    p_auc, p_influence = _auc(-(gains["p_low"] + gains["p_high"]).to_numpy(float), kept)
    variance, units = _variance(size_influence - p_influence, gains)
    lead = size_auc - p_auc
    difference = around(lead, np.sqrt(variance), units - 1) if units else Estimate(lead, None, None)
    return Predictors(gains=len(gains), size_auc=size_auc, p_auc=p_auc, difference=difference)


def _auc(evidence: Floats, kept: np.ndarray) -> tuple[float, Floats]:
    """The area under the ROC curve, and each gain's influence on it (DeLong's placements)."""
    ranks, hits, misses = scipy.stats.rankdata(evidence), kept.sum(), (~kept).sum()
    above_misses = (ranks[kept] - scipy.stats.rankdata(evidence[kept])) / misses
    below_hits = 1 - (ranks[~kept] - scipy.stats.rankdata(evidence[~kept])) / hits
    auc = float(above_misses.mean())
    influence = np.empty(len(kept))
    influence[kept], influence[~kept] = (above_misses - auc) / hits, (below_hits - auc) / misses
    return auc, influence
