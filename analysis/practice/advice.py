"""The changes to author guidelines that a venue's rates support."""

from collections.abc import Mapping

from sigaudit.analysis.practice.rates import rate
from sigaudit.analysis.practice.results import MIN_ELIGIBLE, Rate, Recommendation

MIN_SHARE = 0.1  # that the interval must lie above: a rare lapse does not call for a rule
_WANTED = 3
# A change, and the practice whose absence calls for it.
_MISSING = {
    "report_uncertainty": "any_uncertainty",
    "repeat_runs": "several_runs",
    "state_test_size": "test_size",
    "correct_for_multiplicity": "correction",
    "print_exact_p": "exact_p",
    "release_outputs": "outputs_released",
    "use_several_datasets": "several_datasets",
}
# A change, and the practice whose presence calls for it.
_PRESENT = {
    "reserve_significant": "significant_without_test",
    "test_equivalence": "nonsignificance_as_equivalence",
    "plan_test_size": "gain_too_small",
}
# These make no sense in a field whose papers do not compare systems.
_FOR_SYSTEMS = ("repeat_runs", "state_test_size", "release_outputs", "use_several_datasets")
# These help later readers; the others bear on whether a paper's own claims hold, and so rank first.
_SECONDARY = ("print_exact_p", "release_outputs", "use_several_datasets")


def recommend(
    rates: Mapping[str, Rate], *, selective_reporting: bool, sizes_are_missed: bool = False
) -> tuple[Recommendation, ...]:
    """Choose at most three changes, by the number of papers that each would surely reach.

    Where the interpreter misses many stated test sizes, not finding one is no ground for advice.
    """
    affected = {change: _complement(rates[practice]) for change, practice in _MISSING.items()}
    affected |= {change: rates[practice] for change, practice in _PRESENT.items()}
    if sizes_are_missed:
        del affected["state_test_size"]
    if rates["any_uncertainty"].eligible < MIN_ELIGIBLE:
        affected = {change: reach for change, reach in affected.items() if change not in _FOR_SYSTEMS}
    supported = [
        change
        for change, reach in affected.items()
        if reach.eligible >= MIN_ELIGIBLE and _least_share(reach) > MIN_SHARE
    ]
    supported.sort(key=lambda one: (one in _SECONDARY, -_least_share(affected[one]) * affected[one].eligible))
    first = [Recommendation("welcome_null_results", None)] if selective_reporting else []
    return (*first, *(Recommendation(change, affected[change]) for change in supported))[:_WANTED]


def _complement(found: Rate) -> Rate:
    return rate(found.eligible - found.count, found.eligible, found.population)


def _least_share(reach: Rate) -> float:
    return (reach.share and reach.share.low) or 0.0
