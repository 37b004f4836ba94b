"""How common each practice is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd
from statsmodels.stats.proportion import proportion_confint

from sigaudit.analysis.practice.profiles import POPULATIONS, outcomes, profile_papers
from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.corpus.dataset.dataset import Dataset

_MOST_NAMES = 50


@dataclass(frozen=True, slots=True)
class Rate:
    """So many of the eligible papers, with Wilson's interval. With none eligible there is no share."""

    count: int
    eligible: int
    population: str
    share: Estimate | None


@dataclass(frozen=True, slots=True, kw_only=True)
class PracticeResult:
    rates: Mapping[str, Rate]
    # Papers that name each one, most common first.
    tests: Mapping[str, int]
    languages: Mapping[str, int]
    basis: Basis
    profiles: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)


def rate(count: int, eligible: int, population: str) -> Rate:
    if not eligible:
        return Rate(0, 0, population, None)
    low, high = proportion_confint(count, eligible, method="wilson")
    # The formula leaves rounding dust at the ends.
    share = Estimate(count / eligible, float(low) if count else 0.0, float(high) if count < eligible else 1.0)
    return Rate(count, eligible, population, share)


def rate_of(profiles: pd.DataFrame, practice: str) -> Rate:
    found = outcomes(profiles, practice)
    return rate(int(found.sum()), len(found), POPULATIONS[practice])


def audit_practice(dataset: Dataset) -> PracticeResult:
    profiles = profile_papers(dataset)
    papers = dataset.papers
    tests = papers.loc[papers["uses_test"].fillna(False), "tests"].explode()
    said = dataset.table("practices", ["paper_id", "practice", "detail"])
    languages = said[said["practice"] == "language"].drop_duplicates()["detail"]
    return PracticeResult(
        rates={practice: rate_of(profiles, practice) for practice in POPULATIONS},
        tests=most_common(tests),
        languages=most_common(languages),
        basis=Basis(
            used=len(profiles),
            dropped={"could not be read": len(papers) - len(profiles)},
            assumptions=(
                "Intervals treat the papers as independent draws from what the venue might publish, "
                "and do not cover the extractor's errors.",
            ),
            settings={"interval": "wilson"},
        ),
        profiles=profiles,
    )


def most_common(names: pd.Series) -> dict[str, int]:
    counts = sorted(names.dropna().value_counts().items(), key=lambda item: (-item[1], item[0]))
    return {str(name): int(count) for name, count in counts[:_MOST_NAMES]}
