"""Out-of-domain against in-domain scores: a line for each pair of data sets and metric."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.linear_model import OLS

from sigaudit.analysis.domains.results import FEWEST_SYSTEMS, Fit
from sigaudit.analysis.domains.scales import from_probit, probit
from sigaudit.analysis.domains.slopes import corrected_slope, deming_slope
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.intervals import finite, t_interval

MOST_FITS = 1000
_BAND_POINTS = 50
_POINT_COLUMNS = ["paper_id", "system", "role", "in_value", "out_value", "in_se", "out_se"]


def fit_benchmarks(pairs: pd.DataFrame) -> tuple[Fit, ...]:
    """The benchmarks with the most systems come first."""
    originals = pairs[~pairs["copy"]]
    sizes = originals.groupby("benchmark", sort=False).size()
    largest = sizes.sort_values(ascending=False, kind="stable").index[:MOST_FITS]
    groups = pairs.groupby("benchmark")
    return tuple(_fit(groups.get_group(benchmark)) for benchmark in largest)


def _fit(rows: pd.DataFrame) -> Fit:
    papers = tuple(paper for paper in rows["paper_id"].unique() if paper)
    rows = rows[~rows["copy"]]
    first = rows.iloc[0]
    x, y = rows["in_value"].to_numpy(float), rows["out_value"].to_numpy(float)
    drops = first["sign"] * (x - y)
    points = rows[_POINT_COLUMNS].reset_index(drop=True)
    fit = Fit(
        in_dataset=_name(first["in_dataset"]),
        out_dataset=_name(first["out_dataset"]),
        metric=_name(first["metric"]),
        paper_ids=papers,
        systems=len(rows),
        higher_is_better=bool(first["sign"] > 0),
        mean_drop=float(drops.mean()),
        mean_drop_interval=t_interval(drops) if len(rows) > 1 else (None, None),
        points=points.assign(drop=drops, effective_robustness=np.nan, probit_effective_robustness=np.nan),
    )
    if len(rows) < FEWEST_SYSTEMS:
        return replace(fit, shortfall=f"A line needs {FEWEST_SYSTEMS} systems; there are {len(rows)}.")
    if np.ptp(x) == 0:
        return replace(fit, shortfall="A line needs systems whose in-domain scores differ.")
    fit = _with_correlations(_with_errors_in_variables(_with_ordinary_line(fit, x, y), x, y), x, y)
    return _with_probit_line(fit, x, y) if rows["bounded"].all() else fit


def _name(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _design(x: Floats) -> Floats:
    return np.column_stack([np.ones_like(x), x])


def _line(x: Floats, y: Floats) -> tuple[Any, tuple[float, float], float | None]:
    line = OLS(y, _design(x), hasconst=True).fit()
    low, high = line.conf_int()[1]
    return line, (float(low), float(high)), finite(line.rsquared) if np.ptp(y) else None


def _with_ordinary_line(fit: Fit, x: Floats, y: Floats) -> Fit:
    line, interval, r2 = _line(x, y)
    grid = np.linspace(x.min(), x.max(), _BAND_POINTS)
    predicted = line.get_prediction(_design(grid))
    low, high = predicted.conf_int().T
    return replace(
        fit,
        ols_intercept=float(line.params[0]),
        ols_slope=float(line.params[1]),
        ols_slope_interval=interval,
        r2=r2,
        points=fit.points.assign(effective_robustness=_oriented(fit, line.resid)),
        band=pd.DataFrame({"in_value": grid, "line": predicted.predicted_mean, "low": low, "high": high}),
    )


def _with_errors_in_variables(fit: Fit, x: Floats, y: Floats) -> Fit:
    in_errors, out_errors = (fit.points[column].to_numpy(float) for column in ("in_se", "out_se"))
    ratio = finite(np.mean(out_errors**2) / np.mean(in_errors**2)) or 1.0
    if deming := deming_slope(x, y, ratio):
        fit = replace(
            fit,
            deming_slope=deming.value,
            deming_slope_interval=(deming.low, deming.high),
            deming_intercept=float(y.mean() - deming.value * x.mean()),
        )
    if slope := corrected_slope(x, y, in_errors):
        fit = replace(fit, corrected_slope=slope.value, corrected_slope_interval=(slope.low, slope.high))
    return fit


def _with_correlations(fit: Fit, x: Floats, y: Floats) -> Fit:
    if np.ptp(y) == 0:
        return fit
    return replace(
        fit,
        pearson=float(np.corrcoef(x, y)[0, 1]),
        spearman=float(stats.spearmanr(x, y).statistic),
        kendall=float(stats.kendalltau(x, y).statistic),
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
