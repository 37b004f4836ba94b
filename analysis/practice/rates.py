"""Which practices each paper has, and how common each is."""

from collections.abc import Iterable

import pandas as pd

from sigaudit.analysis.practice.results import POPULATIONS, PracticeResult, Rate
from sigaudit.analysis.results import Basis
from sigaudit.analysis.stats.intervals import wilson
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import Comparator, PaperStatus, PracticeName, PValueKind, ScoreKind, SizeSource

# A size from the catalogue of benchmarks, or from a correction, is not one that the paper was seen to state.
STATED_SIZES = (SizeSource.PROSE, SizeSource.TABLE)
PROMISED = "promised"  # "we will release the code" is not yet a release
_MOST_NAMES = 50


def profile_papers(dataset: Dataset) -> pd.DataFrame:
    """A row for each paper that was read, by paper_id, with a flag for each practice and population."""
    papers = dataset.papers[dataset.papers["status"] == PaperStatus.OK]
    index = pd.Index(papers["paper_id"])

    def among(paper_ids: Iterable[str]) -> pd.Series:
        return pd.Series(True, index=pd.Index(paper_ids).unique()).reindex(index, fill_value=False)

    said = dataset.table("practices", ["paper_id", "practice", "detail"])
    said = said[said["detail"] != PROMISED]
    flags = {name: among(said.loc[said["practice"] == name, "paper_id"]) for name in POPULATIONS}
    for name, paper_ids in _seen_in_numbers(dataset).items():
        flags[name] = among(paper_ids) | flags.get(name, False)

    datasets = said[said["practice"] == PracticeName.DATASET].groupby("paper_id")["detail"].nunique()
    flags["several_datasets"] = among(datasets.index[datasets >= 2])
    testing = among(papers.loc[papers["uses_test"].fillna(False), "paper_id"])
    flags |= {"test": testing, "test_of_gains": testing, "testing": testing, "not_testing": ~testing}
    flags["any_uncertainty"] = (
        testing | flags["spread"] | flags["confidence_interval"] | flags.pop("printed_spread")
    )
    flags["read"] = among(index)
    return pd.DataFrame(flags, index=index)


def _seen_in_numbers(dataset: Dataset) -> dict[str, pd.Series]:
    scores = dataset.table("scores", ["paper_id", "kind", "n_source", "spread"])
    is_result = scores["kind"] == ScoreKind.RESULT
    comparisons = dataset.table("comparisons", ["paper_id", "primary"])
    pvalues = dataset.table("pvalues", ["paper_id", "kind", "comparator", "value", "flag"])
    return {
        "scoring": scores.loc[is_result, "paper_id"],
        "printed_spread": scores.loc[is_result & scores["spread"].notna(), "paper_id"],
        "test_size": scores.loc[is_result & scores["n_source"].isin(STATED_SIZES), "paper_id"],
        "comparing": comparisons.loc[comparisons["primary"], "paper_id"],
        "exact_p": pvalues.loc[is_exact(pvalues), "paper_id"],
        "out_of_domain": dataset.table("domain_pairs", ["paper_id"])["paper_id"],
    }


def is_exact(pvalues: pd.DataFrame) -> pd.Series:
    is_number = (pvalues["comparator"] == Comparator.EQUAL) & pvalues["value"].notna()
    return is_number & pvalues["flag"].isna() & (pvalues["kind"] == PValueKind.RESULT)


def outcomes(profiles: pd.DataFrame, practice: str) -> pd.Series:
    """Whether it was found, for each paper that it could be expected of."""
    return profiles.loc[profiles[POPULATIONS[practice]], practice]


def rate(count: int, eligible: int, population: str) -> Rate:
    if not eligible:
        return Rate(0, 0, population, None)
    return Rate(count, eligible, population, wilson(count / eligible, eligible))


def rate_of(profiles: pd.DataFrame, practice: str) -> Rate:
    found = outcomes(profiles, practice)
    return rate(int(found.sum()), len(found), POPULATIONS[practice])


def audit_practice(dataset: Dataset) -> PracticeResult:
    profiles = profile_papers(dataset)
    papers = dataset.papers
    tests = papers.loc[papers["uses_test"].fillna(False), "tests"].explode()
    said = dataset.table("practices", ["paper_id", "practice", "detail"])
    languages = said[said["practice"] == PracticeName.LANGUAGE].drop_duplicates()["detail"]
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
