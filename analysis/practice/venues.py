"""Practice compared venue against venue."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy

from sigaudit.analysis.practice.rates import outcomes, rate_of
from sigaudit.analysis.practice.results import (
    COMPARED,
    MIN_PAPERS,
    Difference,
    Extremes,
    Venue,
    VenueComparison,
)
from sigaudit.analysis.practice.venue_measures import measure_difference
from sigaudit.analysis.results import Basis, Estimate
from sigaudit.analysis.stats.multiplicity import holm

_RESAMPLES = 9999
_CONFOUNDED = "Venues also differ in topic, years and page limits; no test here allows for that."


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
    """Find the highest and the lowest venue, with Newcombe's interval for their gap."""
    from statsmodels.stats.proportion import confint_proportions_2indep  # slow to import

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
        return float(scipy.stats.fisher_exact([found, sizes - found]).pvalue)
    drawn = np.random.default_rng(seed).multivariate_hypergeometric(sizes, found.sum(), size=_RESAMPLES)
    # With the margins fixed, this sum orders tables as Pearson's statistic does.
    observed, null = (found**2 / sizes).sum(), (drawn**2 / sizes).sum(axis=1)
    return float((1 + (null >= observed * (1 - 1e-12)).sum()) / (1 + _RESAMPLES))
