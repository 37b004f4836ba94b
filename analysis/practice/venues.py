"""Practice compared: venue against venue, and over the years by logistic regression."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.stats.proportion import confint_proportions_2indep

from sigaudit.analysis.practice.rates import outcomes, rate, rate_of
from sigaudit.analysis.practice.results import (
    COMPARED,
    MIN_OF_EACH,
    MIN_PAPERS,
    MIN_YEARS,
    POPULATIONS,
    Difference,
    Extremes,
    Trend,
    Trends,
    Venue,
    VenueComparison,
)
from sigaudit.analysis.practice.venue_measures import measure_difference
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats.multiplicity import holm
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.files import cache_folder

_PLAIN_NAMES = ("pdf", "pdfs", "papers", "tex", "xml", "data", "files")
_RESAMPLES = 9999
_CONFOUNDED = "Venues also differ in topic, years and page limits; no test here allows for that."


def venue_labels(dataset: Dataset) -> pd.DataFrame:
    """By paper_id: year, venue and named_by. Folders stand in where the metadata tells nothing apart."""
    labels = dataset.papers.set_index("paper_id")[["year", "venue"]].assign(named_by="metadata")
    spellings = labels["venue"].groupby(labels["venue"].str.casefold())
    labels["venue"] = spellings.transform("first").astype("str")
    if len(dataset.folders) < 2:
        return labels
    names = _folder_names(dataset.folders)
    unnamed = labels["venue"].isna() | (labels["venue"].nunique(dropna=False) < 2)
    labels.loc[unnamed, "venue"] = pd.Series(dataset.paper_folders()).map(names).astype(str)
    labels.loc[unnamed, "named_by"] = "folder"
    return labels


def collection_name(dataset: Dataset) -> str | None:
    """The name of the one folder that holds all the papers' files, which is often the venue's."""
    local = dataset.papers[dataset.papers["source_url"].isna()]
    files = local[["bound_from", "source_path"]].dropna().to_numpy()
    folders = {Path(next(iter(bound_from), path)).parent for bound_from, path in files}
    if len(folders) != 1 or len(local) < len(dataset.papers) or cache_folder() in min(folders).parents:
        return None
    return next(
        (name for name in reversed(folders.pop().parts[1:]) if name.lower() not in _PLAIN_NAMES), None
    )


def _folder_names(folders: Sequence[Path]) -> dict[Path, str]:
    """The shortest ends of their paths that tell them all apart."""
    parts = {folder: folder.resolve().parts for folder in folders}
    depth = 1
    while len({one[-depth:] for one in parts.values()}) < len(set(parts.values())):
        depth += 1
    return {folder: "/".join(one[-depth:]) for folder, one in parts.items()}


def compare_venues(
    profiles: pd.DataFrame, labels: pd.DataFrame, seed: int, measures: Mapping[str, pd.Series] = {}
) -> VenueComparison | None:
    """Each venue's rates, and tests that they are the same everywhere. None for a single venue."""
    named = profiles.join(labels).dropna(subset="venue")
    if named["venue"].nunique() < 2:
        return None
    venues = [_venue(str(name), papers) for name, papers in named.groupby("venue")]
    counts = {one: outcomes(named, one).groupby(named["venue"]).agg(["sum", "size"]) for one in COMPARED}
    tables = {practice: table[table["size"] >= MIN_PAPERS] for practice, table in counts.items()}
    p = {practice: homogeneity(table, seed) for practice, table in tables.items() if len(table) >= 2}
    adjusted = holm(p)
    measured = {name: measure_difference(values, named["venue"]) for name, values in measures.items()}
    for name, corrected in holm({name: one.p for name, one in measured.items()}).items():
        measured[name] = replace(measured[name], adjusted_p=corrected)
    return VenueComparison(
        venues=tuple(sorted(venues, key=lambda venue: -venue.papers)),
        differences={
            practice: Difference(
                venues=len(table),
                p=p.get(practice),
                adjusted_p=adjusted.get(practice),
                extremes=_extremes(table),
            )
            for practice, table in tables.items()
        },
        measures=measured,
        basis=Basis(
            used=len(named),
            dropped={"no venue known": len(profiles) - len(named)},
            assumptions=(_CONFOUNDED,),
            settings={"min_papers": MIN_PAPERS, "resamples": _RESAMPLES, "adjustment": "holm"},
            seed=seed,
        ),
    )


def _extremes(counts: pd.DataFrame) -> Extremes | None:
    """With Newcombe's interval."""
    if len(counts) < 2:
        return None
    shares = (counts["sum"] / counts["size"]).sort_values(kind="stable")
    lowest, *_, highest = shares.index
    low, high = confint_proportions_2indep(*counts.loc[highest], *counts.loc[lowest], method="newcomb")
    gap = Estimate(float(shares[highest] - shares[lowest]), float(low), float(high))
    return Extremes(highest, float(shares[highest]), lowest, float(shares[lowest]), gap)


def _venue(name: str, papers: pd.DataFrame) -> Venue:
    years = papers["year"].dropna()
    return Venue(
        name=name,
        named_by=papers["named_by"].iloc[0],
        papers=len(papers),
        first_year=int(years.min()) if len(years) else None,
        last_year=int(years.max()) if len(years) else None,
        rates={practice: rate_of(papers, practice) for practice in COMPARED},
    )


def homogeneity(counts: pd.DataFrame, seed: int) -> float:
    """Fisher's exact test for two venues; for more, Pearson's statistic among tables of those margins."""
    found, sizes = counts["sum"].to_numpy(int), counts["size"].to_numpy(int)
    if found.sum() in (0, sizes.sum()):
        return 1.0
    if len(found) == 2:
        return float(stats.fisher_exact([found, sizes - found]).pvalue)
    drawn = np.random.default_rng(seed).multivariate_hypergeometric(sizes, found.sum(), size=_RESAMPLES)
    # With the margins fixed, this sum orders tables as Pearson's statistic does.
    observed, null = (found**2 / sizes).sum(), (drawn**2 / sizes).sum(axis=1)
    return float((1 + (null >= observed * (1 - 1e-12)).sum()) / (1 + _RESAMPLES))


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
                "Older PDFs can be harder to read, which would look like a rise.",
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
