"""Practice, venue against venue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from sigaudit.analysis.practice.profiles import outcomes
from sigaudit.analysis.practice.rates import Rate, rate_of
from sigaudit.analysis.results import Basis
from sigaudit.corpus.dataset.dataset import Dataset

# Fixed in advance, so that the comparisons shown are not the ones that happened to differ.
COMPARED = ("test", "several_runs", "spread", "test_size", "several_datasets", "code_released")
MIN_PAPERS = 5  # eligible ones, for a venue to enter a test
_RESAMPLES = 9999


@dataclass(frozen=True, slots=True, kw_only=True)
class Venue:
    name: str
    named_by: str  # metadata, folder
    papers: int
    first_year: int | None
    last_year: int | None
    rates: Mapping[str, Rate]


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """A test that one practice is equally common at every venue."""

    venues: int
    p: float | None
    adjusted_p: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class VenueComparison:
    venues: tuple[Venue, ...]  # largest first
    differences: Mapping[str, Difference]
    basis: Basis


def venue_labels(dataset: Dataset) -> pd.DataFrame:
    """By paper_id: year, venue and named_by. Folders stand in where the metadata tells nothing apart."""
    labels = dataset.papers.set_index("paper_id")[["year", "venue"]].assign(named_by="metadata")
    if len(dataset.folders) < 2:
        return labels
    names = _folder_names(dataset.folders)
    folders = pd.Series(
        {paper: names[folder] for paper, folder in dataset.paper_folders().items()}, dtype=str
    )
    unnamed = labels["venue"].isna() | (labels["venue"].nunique(dropna=False) < 2)
    return labels.assign(
        venue=labels["venue"].mask(unnamed, folders), named_by=labels["named_by"].mask(unnamed, "folder")
    )


def _folder_names(folders: Sequence[Path]) -> dict[Path, str]:
    """The shortest ends of their paths that tell them all apart."""
    parts = {folder: folder.resolve().parts for folder in folders}
    depth = 1
    while len({one[-depth:] for one in parts.values()}) < len(set(parts.values())):
        depth += 1
    return {folder: "/".join(one[-depth:]) for folder, one in parts.items()}


def compare_venues(profiles: pd.DataFrame, labels: pd.DataFrame, seed: int) -> VenueComparison | None:
    """None where there is only one venue."""
    named = profiles.join(labels).dropna(subset="venue")
    if named["venue"].nunique() < 2:
        return None
    venues = [_venue(str(name), papers) for name, papers in named.groupby("venue")]
    tables = {practice: _counts(named, practice) for practice in COMPARED}
    p = {practice: homogeneity(table, seed) for practice, table in tables.items() if len(table) >= 2}
    adjusted = holm(p)
    return VenueComparison(
        venues=tuple(sorted(venues, key=lambda venue: -venue.papers)),
        differences={
            practice: Difference(venues=len(table), p=p.get(practice), adjusted_p=adjusted.get(practice))
            for practice, table in tables.items()
        },
        basis=Basis(
            used=len(named),
            dropped={"no venue known": len(profiles) - len(named)},
            assumptions=(
                "Venues also differ in topic, years and page limits; no test here allows for that.",
            ),
            settings={"min_papers": MIN_PAPERS, "resamples": _RESAMPLES, "adjustment": "holm"},
            seed=seed,
        ),
    )


def holm(p: Mapping[str, float]) -> dict[str, float]:
    adjusted = multipletests(list(p.values()), method="holm")[1] if p else []
    return {name: float(value) for name, value in zip(p, adjusted, strict=True)}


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


def _counts(named: pd.DataFrame, practice: str) -> pd.DataFrame:
    counts = outcomes(named, practice).groupby(named["venue"]).agg(["sum", "size"])
    return counts[counts["size"] >= MIN_PAPERS]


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
