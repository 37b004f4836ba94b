"""Practice over the years, by logistic regression."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.practice.rates import outcomes, rate
from sigaudit.analysis.practice.results import COMPARED, MIN_OF_EACH, MIN_YEARS, POPULATIONS, Trend, Trends
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats.multiplicity import holm


def fit_trends(profiles: pd.DataFrame, labels: pd.DataFrame) -> Trends | None:
    """The trend in each practice that is compared. None for a single year."""
    dated = profiles.join(labels).dropna(subset="year").fillna({"venue": ""})
    if dated["year"].nunique() < 2:
        return None
    trends = {practice: _trend(dated, practice) for practice in COMPARED}
    adjusted = holm({practice: trend.p for practice, trend in trends.items()})
    return Trends(
        practices={name: replace(trend, adjusted_p=adjusted.get(name)) for name, trend in trends.items()},
        first_year=int(dated["year"].min()),
        last_year=int(dated["year"].max()),
        basis=Basis(
            used=len(dated),
            dropped={"no year known": len(profiles) - len(dated)},
            assumptions=(
                "The log odds are taken to change at a steady rate.",
                "Older files can be harder to read, which would look like a rise.",
                "If the papers were chosen differently in different years, that too looks like a trend.",
            ),
            settings={"min_years": MIN_YEARS, "min_of_each": MIN_OF_EACH, "adjustment": "holm"},
        ),
    )


def _trend(dated: pd.DataFrame, practice: str) -> Trend:
    by_volume = outcomes(dated, practice).groupby([dated["venue"], dated["year"].astype(int)])
    cells = by_volume.agg(found="sum", papers="size").reset_index().astype({"year": int})
    totals = cells.groupby("year")[["found", "papers"]].sum()
    years = {int(y): rate(int(k), int(n), POPULATIONS[practice]) for y, k, n in totals.itertuples()}
    if shortfall := _shortfall(cells):
        return Trend(years=years, shortfall=shortfall)
    centre = cells["year"].mean()
    fit = regress(cells, np.ones((len(cells), 1)))
    grid = np.linspace(cells["year"].min(), cells["year"].max(), 41)
    band = fit.get_prediction(np.column_stack([grid - centre, np.ones_like(grid)]))
    low, high = band.conf_int().T
    return Trend(
        years=years,
        odds_ratio=_odds_ratio(fit),
        p=float(fit.pvalues[0]),
        odds_ratio_within_venues=_within_venues(cells),
        fitted=pd.DataFrame({"year": grid, "share": band.predicted_mean, "low": low, "high": high}),
    )


def _shortfall(cells: pd.DataFrame) -> str | None:
    found, papers = cells["found"].sum(), cells["papers"].sum()
    if cells["year"].nunique() < MIN_YEARS:
        return f"one needs eligible papers from {MIN_YEARS} years"
    if min(found, papers - found) < MIN_OF_EACH:
        return f"one needs {MIN_OF_EACH} papers with the practice and {MIN_OF_EACH} without"
    return "the years with and without the practice do not overlap" if _is_separated([cells]) else None


def _is_separated(groups: list[pd.DataFrame]) -> bool:
    """Whether, in every group, one year parts the papers with it from those without: no slope is finite."""
    sides = [(one["year"][one["found"] > 0], one["year"][one["found"] < one["papers"]]) for one in groups]
    rising = all(without.max() <= having.min() for having, without in sides)
    return rising or all(having.max() <= without.min() for having, without in sides)


def _within_venues(cells: pd.DataFrame) -> Estimate | None:
    # A venue with one year, or one outcome, says nothing about the slope.
    telling = [
        venue
        for _, venue in cells.groupby("venue")
        if len(venue) > 1 and 0 < venue["found"].sum() < venue["papers"].sum()
    ]
    if cells["venue"].nunique() < 2 or _is_separated(telling) or _shortfall(kept := pd.concat(telling)):
        return None
    return _odds_ratio(regress(kept, pd.get_dummies(kept["venue"]).to_numpy(float)))


def regress(cells: pd.DataFrame, intercepts: Any) -> Any:
    """Fit the line. Its intervals widen, but never narrow, if volumes scatter more than chance allows."""
    from statsmodels.genmod.families import Binomial  # slow to import
    from statsmodels.genmod.generalized_linear_model import GLM

    counts = np.column_stack([cells["found"], cells["papers"] - cells["found"]]).astype(float)
    design = np.column_stack([cells["year"] - cells["year"].mean(), intercepts])
    model = GLM(counts, design, family=Binomial())
    fit = model.fit(method="newton", max_start_irls=0, maxiter=200, disp=False)
    if fit.df_resid and (dispersion := fit.pearson_chi2 / fit.df_resid) > 1:
        return model.fit(method="newton", max_start_irls=0, start_params=fit.params, scale=float(dispersion))
    return fit


def _odds_ratio(fit: Any) -> Estimate:
    low, high = np.exp(fit.conf_int()[0])
    return Estimate(float(np.exp(fit.params[0])), float(low), float(high))
