"""One null CDF for each test set and metric that has enough claims."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.curves.likelihood import (
    Fit,
    Intervals,
    fit,
    intervals_for_fit,
    lower_limits,
    one_sided,
    widening_for_clusters,
    widest_intervals,
)
from sigaudit.analysis.curves.results import (
    MIN_CLAIMS,
    WIDEST_INTERVAL,
    Claim,
    Curve,
    CurvesAudit,
    GroupCurve,
    NoCurve,
    OffCurve,
)
from sigaudit.analysis.frames import numbers, shaped
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ALPHA, Z_95
from sigaudit.analysis.stats.null_cdf import fit_sigma, gain_at

# Close pairing alone takes σ down to 0.4 of the curve's among WMT24 systems, so less is no surprise.
PAIRING_ALLOWANCE = 3.0
_SAME_GROUP_ALLOWANCE = 6.0
_OUTLIER_ROUNDS = 5
_WIDEST_SPREAD = 1.0
_ASSUMPTIONS = (
    "Each pair's null distribution is taken to be normal, with a σ that is log-normal between pairs.",
    "If only significant results were reported, σ is too small.",
)
_POINT_COLUMNS = ["curve_id", "claim_id", "paper_id", "gain", "cdf_low", "cdf_high", "exact", "same_group"]


@dataclass(frozen=True, slots=True)
class _Evidence:
    """Claims as arrays, which are far cheaper than a frame to cut into thousands of curves."""

    two_sided: Intervals
    one_sided: Intervals
    widest: Intervals
    columns: Mapping[str, np.ndarray]

    def __getitem__(self, chosen: np.ndarray) -> "_Evidence":
        columns = {name: column[chosen] for name, column in self.columns.items()}
        return _Evidence(self.two_sided[chosen], self.one_sided[chosen], self.widest[chosen], columns)


def fit_claims(
    claims: pd.DataFrame, dropped: Mapping[str, int], *, seed: int | None = None, notes: tuple[str, ...] = ()
) -> CurvesAudit:
    """Fit a curve to each group of claims, which are rows of Claim. `dropped` counts those left out."""
    given = len(claims) + sum(dropped.values())
    left_out = Counter(dropped)
    left_out["a gain of zero"] += int((claims["gain"] == 0).sum())
    claims = shaped(claims[claims["gain"] != 0], Claim).reset_index(drop=True)
    evidence = _evidence(claims)
    curves: list[Curve] = []
    off_curve: list[OffCurve] = []
    curve_ids, sides = np.zeros(len(claims), dtype=int), np.zeros(len(claims), dtype=int)
    groups = sorted(claims.groupby("curve").indices.values(), key=len, reverse=True)
    for rows in groups:
        outcome = _fit_curve(evidence[rows], len(curves) + 1) if len(rows) >= MIN_CLAIMS else NoCurve.TOO_FEW
        if isinstance(outcome, NoCurve):
            left_out[outcome] += len(rows)
            continue
        curve, sides[rows] = outcome
        curve_ids[rows] = curve.curve_id
        curves.append(curve)
        off_curve += [_off_curve(evidence, row, sides[row], curve) for row in rows[sides[rows] != 0]]
    points = pd.DataFrame({**evidence.columns, "curve_id": curve_ids})[_POINT_COLUMNS]
    points = points.assign(off_curve=sides != 0)[curve_ids > 0].reset_index(drop=True)
    basis = Basis(
        used=len(points),
        dropped={reason: number for reason, number in left_out.items() if number},
        papers=points["paper_id"].nunique() if claims["paper_id"].notna().any() else None,
        assumptions=(*notes, *_ASSUMPTIONS),
        settings={"minimum_claims": MIN_CLAIMS, "pairing_allowance": PAIRING_ALLOWANCE},
        seed=seed,
        shortfall=None if curves else _shortfall(len(groups[0]) if groups else 0),
    )
    return CurvesAudit(
        basis=basis, given=given, curves=tuple(curves), off_curve=tuple(off_curve), findings=(), points=points
    )


def _evidence(claims: pd.DataFrame) -> _Evidence:
    low, high = one_sided(claims, 2, lower_limits(claims), numbers(claims["p_high"]))
    texts = ("claim_id", "paper_id", "dataset", "metric", "unit", "source")
    columns = {
        **{name: claims[name].to_numpy(dtype=object, na_value=None) for name in texts},
        **{name: numbers(claims[name]) for name in ("p_low", "p_high", "sides")},
        "gain": np.abs(numbers(claims["gain"])),
        "cdf_low": 1 - high,
        "cdf_high": 1 - low,
        "exact": claims["exact"].to_numpy(dtype=bool),
        "same_group": claims["same_group"].to_numpy(dtype=bool, na_value=False),
    }
    fits = intervals_for_fit(claims, 2), intervals_for_fit(claims, 1)
    return _Evidence(*fits, widest_intervals(claims), columns)


def _fit_curve(evidence: _Evidence, curve_id: int) -> tuple[Curve, np.ndarray] | NoCurve:
    """The curve and each claim's side of it, or why there is none."""
    if not evidence.two_sided.bounded:
        return NoCurve.ONE_WAY
    columns = evidence.columns
    fitted, side = _fit_without_outliers(evidence.two_sided, evidence.widest, columns["same_group"])
    kept = evidence[side == 0]
    sigma = _sigma(kept.two_sided, kept, fitted)
    if fitted.spread > _WIDEST_SPREAD:
        return NoCurve.SCATTERED
    if not _is_firm(sigma):
        return NoCurve.VAGUE
    unstated = np.isnan(kept.columns["sides"]).any() and kept.one_sided.bounded
    same = kept.columns["same_group"]
    curve = Curve(
        curve_id=curve_id,
        **{name: columns[name][0] for name in ("dataset", "metric", "unit", "source")},
        claims=len(side),
        exact=int(columns["exact"].sum()),
        papers=len(set(columns["paper_id"]) - {None}) or None,
        sigma=sigma,
        sigma_if_one_sided=_sigma(kept.one_sided, kept) if unstated else None,
        spread=fitted.spread,
        significant_gain=gain_at(sigma, Z_95),
        least_squares_sigma=_least_squares(evidence),
        same_group=_group_curve(kept[same]) if same.any() else None,
        different_group=_group_curve(kept[~same]) if same.any() else None,
    )
    return curve, side


def _sigma(intervals: Intervals, evidence: _Evidence, fitted: Fit | None = None) -> Estimate:
    fitted = fitted or fit(intervals)
    papers, _ = pd.factorize(evidence.columns["paper_id"], use_na_sentinel=False)
    return fitted.sigma(widening_for_clusters(intervals, fitted, papers))


def _is_firm(sigma: Estimate) -> bool:
    return sigma.low is not None and sigma.high is not None and sigma.high <= WIDEST_INTERVAL * sigma.low


def _group_curve(evidence: _Evidence) -> GroupCurve | None:
    if (claims := len(evidence.two_sided)) < MIN_CLAIMS or not evidence.two_sided.bounded:
        return None
    sigma = _sigma(evidence.two_sided, evidence)
    if not _is_firm(sigma):
        return None
    return GroupCurve(claims=claims, sigma=sigma, least_squares_sigma=_least_squares(evidence))


def _least_squares(evidence: _Evidence) -> float | None:
    columns = evidence.columns
    if not columns["exact"].all():
        return None
    return fit_sigma(columns["gain"], 1 - (columns["cdf_low"] + columns["cdf_high"]) / 2)


def _off_curve(evidence: _Evidence, row: int, side: int, curve: Curve) -> OffCurve:
    fields: dict[str, Any] = {name: evidence.columns[name][row] for name in ("claim_id", "paper_id")}
    fields |= {name: float(evidence.columns[name][row]) for name in ("gain", "p_low", "p_high")}
    return OffCurve(
        **fields,
        curve_id=curve.curve_id,
        side="above" if side > 0 else "below",
        implied_sigma=float(np.exp((evidence.widest.high if side > 0 else evidence.widest.low)[row])),
        curve_sigma=curve.sigma.value,
    )


def _shortfall(most: int) -> str:
    needed = (
        f"A curve needs at least {MIN_CLAIMS} gains with p-values on one test set and metric: "
        "exact values, or marks on both sides of a level."
    )
    return f"{needed} Here no test set and metric has more than {most}." if 0 < most < MIN_CLAIMS else needed


def _fit_without_outliers(
    intervals: Intervals, widest: Intervals, same_group: np.ndarray
) -> tuple[Fit, np.ndarray]:
    """The fit to the claims that agree, and each claim's side: 1 above the curve, -1 below it, 0 on it.

    A claim must be both beyond what pairing explains and improbable given the other claims' scatter.
    """
    allowance = np.log(np.where(same_group, _SAME_GROUP_ALLOWANCE, PAIRING_ALLOWANCE))
    side = np.zeros(len(intervals), dtype=int)
    fitted = fit(intervals)
    for _ in range(_OUTLIER_ROUNDS):
        distance = np.where(side == 0, np.maximum(*_gaps(fitted, widest)), -np.inf)
        others = side == 0
        others[np.argmax(distance)] = False
        # The suspect drags the curve towards itself, so look again at half the allowed distance.
        if distance.max() < allowance.min() / 2 or others.sum() < MIN_CLAIMS or not intervals[others].bounded:
            break
        found = np.where(side == 0, _sides(fit(intervals[others]), widest, allowance), side)
        if (found == side).all() or (found == 0).sum() < MIN_CLAIMS or not intervals[found == 0].bounded:
            break
        side, fitted = found, fit(intervals[found == 0])
    return fitted, side


def _gaps(fitted: Fit, widest: Intervals) -> tuple[Floats, Floats]:
    """How far, in log σ, each claim lies above the curve and below it."""
    return fitted.centre - widest.high, widest.low - fitted.centre


def _sides(fitted: Fit, widest: Intervals, allowance: Floats) -> np.ndarray:
    level = ALPHA / (2 * len(widest))  # for each curve, shared among its claims
    gap_above, gap_below = _gaps(fitted, widest)
    above, below = gap_above > allowance, gap_below > np.log(PAIRING_ALLOWANCE)
    above[above] = fitted.chance_below(widest.high[above]) < level
    below[below] = 1 - fitted.chance_below(widest.low[below]) < level
    return np.asarray(above.astype(int) - below)
