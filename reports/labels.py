"""What the report calls each practice, group of papers and test, and how it puts a rate into words."""

from functools import partial

from sigaudit.analysis.practice.results import Rate
from sigaudit.reports.numbers import limits, percent, says_something
from sigaudit.reports.phrases import in_words, sentence_case

PRACTICES = {
    "test": "Significance test",
    "test_of_gains": "Test, where systems are compared",
    "correction": "Correction for multiple tests",
    "exact_p": "Exact p-value",
    "several_runs": "Several runs",
    "spread": "Spread over runs",
    "confidence_interval": "Confidence interval",
    "any_uncertainty": "Any test, spread or interval",
    "test_size": "Size of the test set",
    "standard_split": "Standard split",
    "random_split": "Random split or cross-validation",
    "several_datasets": "More than one data set",
    "out_of_domain": "Out-of-domain scores",
    "language": "Language named",
    "code_released": "Code released",
    "outputs_released": "Outputs released",
    "significant_without_test": "“Significant” with no test",
    "nonsignificance_as_equivalence": "Non-significance read as no difference",
    "difference_in_significance": "Significant set against non-significant",
    "p_as_probability": "p read as a hypothesis’s probability",
}
# One of them, many of them, and a table's short form.
POPULATIONS = {
    "read": ("paper read", "papers read", "all read"),
    "scoring": ("paper with a table of results", "papers with a table of results", "with results"),
    "comparing": (
        "paper seen to compare its own system with a baseline",
        "papers seen to compare their own system with a baseline",
        "with a baseline",
    ),
    "testing": ("paper that runs a test", "papers that run a test", "with a test"),
    "not_testing": ("paper in which no test was found", "papers in which no test was found", "with no test"),
    "assessed": (
        "paper with a gain that could be assessed",
        "papers with a gain that could be assessed",
        "with an assessable gain",
    ),
}
_TESTS = {
    "t": "t-test",
    "z": "z-test",
    "wilcoxon": "Wilcoxon",
    "mann_whitney": "Mann–Whitney",
    "sign": "sign test",
    "mcnemar": "McNemar",
    "chi2": "chi-squared",
    "fisher_exact": "Fisher’s exact",
    "anova": "ANOVA",
    "kruskal_wallis": "Kruskal–Wallis",
    "friedman": "Friedman",
    "tukey": "Tukey",
    "delong": "DeLong",
    "ks": "Kolmogorov–Smirnov",
}
_FINE_ABOVE = 2000  # papers; beyond this, whole percentages would hide the interval


def name_test(test: str) -> str:
    return _TESTS.get(test, in_words(test))


def out_of(rate: Rate) -> str:
    return f"{rate.count:,} of {rate.eligible:,}" if rate.eligible else "–"


def share_and_range(rate: Rate) -> tuple[str, str]:
    show = partial(percent, places=int(rate.eligible > _FINE_ABOVE))
    return (show(rate.share.value), limits(rate.share, show)) if rate.share else ("–", "–")


def tally(rate: Rate, *, interval: bool = True) -> str:
    """A rate of two or more papers in words."""
    share, span = share_and_range(rate)
    whole = f"the {rate.eligible:,} {POPULATIONS[rate.population][1]}"
    amount = {0: "none", rate.eligible: "each"}.get(rate.count)
    remark = "; ".join([share] * (amount is None) + [f"95% interval {span}"] * interval)
    remark *= not interval or bool(rate.share and says_something(rate.share))
    return f"{amount or f'{rate.count:,}'} of {whole}" + (f" ({remark})" if remark else "")


def found_in(thing: str, rate: Rate, *, interval: bool = True) -> str:
    """A sentence that holds for any number of papers, or nothing if none is eligible. `thing` is singular."""
    if rate.eligible == 1:
        paper = f"the one {POPULATIONS[rate.population][0]}"
        return sentence_case(f"{thing} was {'' if rate.count else 'not '}found in {paper}.")
    papers = tally(rate, interval=interval)
    return sentence_case(f"{thing} was found in {papers}.") if rate.eligible else ""
