"""Out-of-domain against in-domain scores: a line for each pair of data sets and metric."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.domains.results import FEWEST_SYSTEMS, Fit
from sigaudit.analysis.domains.scales import from_probit, probit
from sigaudit.analysis.frames import numbers
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import around, finite, t_interval

MOST_FITS = 1000
_BAND_POINTS = 50
_OF_BENCHMARK = ["in_dataset", "out_dataset", "metric", "sign"]
_POINT_COLUMNS = [
    *("paper_id", "in_score_id", "out_score_id", "system", "role"),
    *("in_value", "out_value", "in_se", "out_se"),
]


def fit_benchmarks(pairs: pd.DataFrame) -> tuple[Fit, ...]:
    """A fit for each benchmark, those with the most systems first."""
    # What can be is done for all at once: each step on a frame costs the same however few rows it has.
    rows = pairs[~pairs["copy"]]
    groups = rows.groupby("benchmark", sort=False)
    largest = groups.size().sort_values(ascending=False, kind="stable").index[:MOST_FITS]
    firsts = rows.drop_duplicates("benchmark").set_index("benchmark")[_OF_BENCHMARK]
    about = firsts.assign(bounded=groups["bounded"].all()).loc[largest].to_dict("index")
    papers = pairs["paper_id"].astype(object).groupby(pairs["benchmark"]).unique()
    drops = groups["sign"].transform("first") * (numbers(rows["in_value"]) - numbers(rows["out_value"]))
    points = rows[_POINT_COLUMNS].assign(
        drop=numbers(drops), effective_robustness=np.nan, probit_effective_robustness=np.nan
    )
    return tuple(
        _fit(about[one], points.take(groups.indices[one]).reset_index(drop=True), papers[one])
        for one in largest
    )


def _fit(about: dict[str, Any], points: pd.DataFrame, paper_ids: Iterable[str]) -> Fit:
    x, y, drops = (numbers(points[column]) for column in ("in_value", "out_value", "drop"))
    fit = Fit(
        in_dataset=_name(about["in_dataset"]),
        out_dataset=_name(about["out_dataset"]),
        metric=_name(about["metric"]),
        paper_ids=tuple(filter(None, paper_ids)),
        systems=len(points),
        higher_is_better=bool(about["sign"] > 0),
        mean_drop=float(drops.mean()),
        mean_drop_interval=t_interval(drops) if len(points) > 1 else (None, None),
        points=points,
    )
    if len(points) < FEWEST_SYSTEMS:
        return replace(fit, shortfall=f"A line needs {FEWEST_SYSTEMS} systems; there are {len(points)}.")
    if np.ptp(x) == 0:
        return replace(fit, shortfall="A line needs systems whose in-domain scores differ.")
    fit = _with_lines(fit, x, y)
    return _with_probit_line(fit, x, y) if about["bounded"] else fit


def _name(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _design(x: Floats) -> Floats:
    return np.column_stack([np.ones_like(x), x])


def _line(x: Floats, y: Floats) -> tuple[Any, tuple[float, float], float | None]:
    from statsmodels.regression.linear_model import OLS  # slow to import

    line = OLS(y, _design(x), hasconst=True).fit()
    low, high = line.conf_int()[1]
    return line, (float(low), float(high)), finite(line.rsquared) if np.ptp(y) else None


def _with_lines(fit: Fit, x: Floats, y: Floats) -> Fit:
    """Add the ordinary line, and two slopes that allow for noise in the in-domain scores."""
    line, interval, r2 = _line(x, y)
    grid = np.linspace(x.min(), x.max(), _BAND_POINTS)
    predicted = line.get_prediction(_design(grid))
    low, high = predicted.conf_int().T
    in_errors, out_errors = numbers(fit.points["in_se"]), numbers(fit.points["out_se"])
    deming = deming_slope(x, y, finite(np.mean(out_errors**2) / np.mean(in_errors**2)) or 1.0)
    corrected = corrected_slope(x, y, in_errors)
    return replace(
        fit,
        ols_intercept=float(line.params[0]),
        ols_slope=float(line.params[1]),
        ols_slope_interval=interval,
        r2=r2,
        deming_slope=deming.value if deming else None,
        deming_slope_interval=(deming.low, deming.high) if deming else None,
        deming_intercept=float(y.mean() - deming.value * x.mean()) if deming else None,
        corrected_slope=corrected.value if corrected else None,
        corrected_slope_interval=(corrected.low, corrected.high) if corrected else None,
        pearson=float(np.corrcoef(x, y)[0, 1]) if np.ptp(y) else None,
        spearman=float(scipy.stats.spearmanr(x, y).statistic) if np.ptp(y) else None,
        kendall=float(scipy.stats.kendalltau(x, y).statistic) if np.ptp(y) else None,
        points=fit.points.assign(effective_robustness=_oriented(fit, line.resid)),
        band=pd.DataFrame({"in_value": grid, "line": predicted.predicted_mean, "low": low, "high": high}),
    )


def _with_probit_line(fit: Fit, x: Floats, y: Floats) -> Fit:
    moved_x, moved_y = probit(x), probit(y)
    usable = np.isfinite(moved_x + moved_y)
    if usable.sum() < FEWEST_SYSTEMS or np.ptp(moved_x[usable]) == 0:
        return fit
    line, interval, r2 = _line(moved_x[usable], moved_y[usable])
    intercept, slope = map(float, line.params)
    above = y - from_probit(intercept + slope * moved_x)
    return replace(
        fit,
        probit_systems=int(usable.sum()),
        probit_intercept=intercept,
        probit_slope=slope,
        probit_slope_interval=interval,
        probit_r2=r2,
        points=fit.points.assign(probit_effective_robustness=_oriented(fit, above)),
        band=fit.band.assign(probit=from_probit(intercept + slope * probit(fit.band["in_value"].to_numpy()))),
    )


def _oriented(fit: Fit, above: Floats) -> Floats:
    return above if fit.higher_is_better else -above


def deming_slope(x: Floats, y: Floats, variance_ratio: float) -> Estimate | None:
    """Deming's slope, for y's error variance over x's, with a jackknife interval."""
    n = len(x)
    dx, dy = x - x.mean(), y - y.mean()
    products = np.array([dx * dx, dy * dy, dx * dy])
    sums = products.sum(axis=1, keepdims=True)
    # The first column is the whole sample; each other one leaves out a system.
    xx, yy, xy = np.hstack([sums, sums - products * n / (n - 1)])
    excess = yy - variance_ratio * xx
    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = (excess + np.sqrt(excess**2 + 4 * variance_ratio * xy**2)) / (2 * xy)
    if abs(xy[0]) <= 1e-12 * np.sqrt(xx[0] * yy[0]):
        return None
    slope = float(slopes[0])
    if not np.isfinite(slopes).all():
        return Estimate(slope, None, None)
    return around(slope, np.sqrt((n - 1) * slopes[1:].var()), n - 2)


def corrected_slope(x: Floats, y: Floats, x_errors: Floats) -> Estimate | None:
    """The moment estimator for known error variances, which lets systems differ in true robustness.

    None unless the in-domain scores differ by more than their noise: then no slope can be ruled out.
    """
    n = len(x)
    dx, dy = x - x.mean(), y - y.mean()
    noise = float(np.mean(x_errors**2))
    if not dx @ dx > noise * scipy.stats.chi2.ppf(0.975, n - 1):
        return None
    signal = dx @ dx - (n - 1) * noise
    slope = float(dx @ dy / signal)
    residuals = dy - slope * dx
    variance = (dx @ dx * (residuals @ residuals) / (n - 2) + (n - 1) * (slope * noise) ** 2) / signal**2
    return around(slope, np.sqrt(variance), n - 2)
