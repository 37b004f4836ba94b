"""Which practices were found in each paper, and which papers each practice could be expected of."""

from collections.abc import Iterable

import pandas as pd

from sigaudit.corpus.dataset.dataset import Dataset

# Each practice, and the papers over which its rate is taken.
POPULATIONS = {
    "test": "read",
    "test_of_gains": "comparing",
    "correction": "testing",
    "exact_p": "testing",
    "several_runs": "scoring",
    "spread": "scoring",
    "confidence_interval": "scoring",
    "any_uncertainty": "comparing",
    "test_size": "scoring",
    "standard_split": "scoring",
    "random_split": "scoring",
    "several_datasets": "scoring",
    "out_of_domain": "scoring",
    "language": "read",
    "code_released": "scoring",
    "outputs_released": "scoring",
    "significant_without_test": "not_testing",
    "nonsignificance_as_equivalence": "testing",
    "difference_in_significance": "testing",
    "p_as_probability": "testing",
}
MISREADINGS = (
    "significant_without_test",
    "nonsignificance_as_equivalence",
    "difference_in_significance",
    "p_as_probability",
)
# A size from the catalogue of benchmarks, or from a correction, is not one that the paper was seen to state.
STATED_SIZES = ("prose", "table")
PROMISED = "promised"  # "we will release the code" is not yet a release


def profile_papers(dataset: Dataset) -> pd.DataFrame:
    """A row for each paper that was read, by paper_id, with a flag for each practice and population."""
    papers = dataset.papers[dataset.papers["status"] == "ok"]
    index = pd.Index(papers["paper_id"])

    def among(paper_ids: Iterable[str]) -> pd.Series:
        return pd.Series(True, index=pd.Index(paper_ids).unique()).reindex(index, fill_value=False)

    said = dataset.table("practices", ["paper_id", "practice", "detail"])
    said = said[said["detail"] != PROMISED]
    flags = {name: among(said.loc[said["practice"] == name, "paper_id"]) for name in POPULATIONS}
    for name, paper_ids in _seen_in_numbers(dataset).items():
        flags[name] = among(paper_ids) | flags.get(name, False)

    datasets = said[said["practice"] == "dataset"].groupby("paper_id")["detail"].nunique()
    flags["several_datasets"] = among(datasets.index[datasets >= 2])
    testing = among(papers.loc[papers["uses_test"].fillna(False), "paper_id"])
    flags |= {"test": testing, "test_of_gains": testing, "testing": testing, "not_testing": ~testing}
    flags["any_uncertainty"] = testing | flags["spread"] | flags["confidence_interval"]
    flags["read"] = among(index)
    return pd.DataFrame(flags, index=index)


def _seen_in_numbers(dataset: Dataset) -> dict[str, pd.Series]:
    scores = dataset.table("scores", ["paper_id", "kind", "n_source"])
    is_result = scores["kind"] == "result"
    comparisons = dataset.table("comparisons", ["paper_id", "primary"])
    pvalues = dataset.table("pvalues", ["paper_id", "kind", "comparator", "value", "flag"])
    return {
        "scoring": scores.loc[is_result, "paper_id"],
        "test_size": scores.loc[is_result & scores["n_source"].isin(STATED_SIZES), "paper_id"],
        "comparing": comparisons.loc[comparisons["primary"], "paper_id"],
        "exact_p": pvalues.loc[is_exact(pvalues), "paper_id"],
        "out_of_domain": dataset.table("domain_pairs", ["paper_id"])["paper_id"],
    }


def is_exact(pvalues: pd.DataFrame) -> pd.Series:
    is_number = (pvalues["comparator"] == "=") & pvalues["value"].notna() & pvalues["flag"].isna()
    return is_number & (pvalues["kind"] == "result")


def outcomes(profiles: pd.DataFrame, practice: str) -> pd.Series:
    """Whether it was found, for each paper that it could be expected of."""
    return profiles.loc[profiles[POPULATIONS[practice]], practice]
