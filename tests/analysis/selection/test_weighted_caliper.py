from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigaudit import analyse_pvalues
from sigaudit.analysis.selection import weighted_caliper
from sigaudit.analysis.selection.audit import count_values
from sigaudit.analysis.selection.values import bound_ranges
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs.pvalues import read_reported
from support.reporting import Habits, as_values, honest_bins, simulate_pvalues

HARDEST = Habits(effects="all 3", levels_only=0, bound_if_significant=0, ns_otherwise=0)


def p_of(values):
    return weighted_caliper.primary_p(weighted_caliper.score_papers(values), count_values(values))


def venue(papers, habits, seed=0):
    return as_values(simulate_pvalues(papers, habits, np.random.default_rng(seed)))


def table(*papers):
    rows = [(f"paper {number}", cell) for number, cells in enumerate(papers) for cell in cells]
    return pd.DataFrame(rows, columns=["paper_id", "p"])


@pytest.mark.parametrize("weights", [weighted_caliper.WEIGHTS, weighted_caliper.COARSE_WEIGHTS])
@pytest.mark.parametrize("kind", [{}, {"sides": 1}, {"df": 30}, {"df": 100}])
def test_no_true_effect_has_a_positive_expected_score(weights, kind):
    assert (weights @ honest_bins(weighted_caliper.EDGES, np.linspace(0, 9, 901), **kind)).max() <= 0


@pytest.mark.parametrize(
    "change",
    [
        {"two_decimals": 1},
        {"two_decimals": 0},
        {"ns_otherwise": 0.6},
        {"bound_if_significant": 0.5},
        {"levels_only": 0.5},
        {"stray_bounds": 0.3},
        {"resamples": 200, "one_sided": True},
        {"effects": "all null"},
    ],
    ids=str,
)
def test_habits_of_printing_raise_no_alarm_even_in_a_huge_venue(change):
    assert p_of(venue(15_000, replace(HARDEST, **change))) > 0.02


def test_the_level_holds_with_unequal_papers_whose_tests_agree():
    habits = replace(HARDEST, correlation=0.99, size_spread=1.5)
    assert np.mean([p_of(venue(60, habits, seed)) < 0.05 for seed in range(150)]) <= 0.06


@pytest.mark.parametrize("habits", [Habits(withheld=0.7), Habits(hacked=0.5)], ids=["withheld", "hacked"])
def test_selection_in_400_papers_is_found(habits):
    assert np.mean([p_of(venue(400, habits, seed)) < 0.05 for seed in range(30)]) >= 0.8


def test_the_missing_share_is_a_lower_bound_that_is_not_far_off():
    values = venue(8000, Habits(withheld=0.7))
    check = weighted_caliper.primary_check(
        values, weighted_caliper.score_papers(values), count_values(values), ()
    )
    missing = check.estimates["missing_at_least"]
    assert 0.4 < missing.low < missing.value < 0.7


def test_power_grows_with_the_venue_while_the_papers_needed_stay_put():
    small, large = (
        weighted_caliper.power(weighted_caliper.score_papers(values), count_values(values))
        for values in (venue(100, Habits()), venue(2000, Habits()))
    )
    assert 0.3 < small.power < 0.8 < large.power
    assert small.papers_needed == pytest.approx(large.papers_needed, rel=0.4)


def test_forty_bounds_from_one_paper_are_one_cluster_and_no_spike():
    group = analyse_pvalues(table(["p < .05"] * 40)).groups[0]
    assert (group.counts.bounds, group.counts.exact, group.counts.papers) == (40, 0, 1)
    assert group.verdict == "too_little_data"
    assert all(test.p is None for test in group.tests)


def test_fifty_values_with_four_in_the_window_get_no_verdict():
    cells = [".02", ".03", ".04", ".06", *(f"{p:.3f}" for p in np.linspace(0.2, 0.9, 46))]
    group = analyse_pvalues(pd.DataFrame({"p": cells})).groups[0]
    assert (group.verdict, group.primary.p) == ("too_little_data", None)
    assert "50 given, 4 usable" in group.basis.shortfall
    assert "at least 20" in group.basis.shortfall


def test_one_paper_full_of_narrow_successes_cannot_convict_a_venue():
    group = analyse_pvalues(table([".045"] * 300, *[[".03", ".09", ".4"]] * 12)).groups[0]
    assert group.verdict == "no_evidence"
    assert group.influence.largest_share == pytest.approx(300 / 324)


def test_a_verdict_that_hangs_on_one_paper_says_so():
    narrow = [[".041", ".032"]] * 12
    firm, fragile = (analyse_pvalues(table(*narrow, *more)).groups[0] for more in ([], [[".055"] * 7]))
    assert (firm.verdict, firm.influence.one_paper_decides) == ("evidence", False)
    assert (fragile.verdict, fragile.influence.one_paper_decides) == ("no_evidence", True)


def test_results_called_not_significant_are_not_missing():
    assert analyse_pvalues(table(*[[".041", ".032", "n.s.", "n.s."]] * 30)).groups[0].verdict == "no_evidence"


@pytest.mark.parametrize(
    ("cells", "low"),
    [
        (["<.05", "<.01", "<.001"], 0.01),
        (["<.05", "<.01"], 0),
        (["<.05", "<.01", "<.001", ".03"], 0),
        (["<.1"], 0.05),
    ],
)
def test_a_bound_is_narrowed_only_by_convention(cells, low):
    assert bound_ranges(read_reported(read_user_table(table(cells))).rows)[0][0] == low


@pytest.mark.parametrize(("other", "high"), [("0.03", 0.005), ("0.031", 0.0005)])
def test_a_bare_zero_is_as_coarse_as_its_paper(other, high):
    assert bound_ranges(read_reported(read_user_table(table(["0.0", other]))).rows)[1][0] == high


CELLS = st.sampled_from(
    ["0", "1", ".05", ".050", ".04", ".0312", ".07", "1e-300", "<.05", "<0", ">1", ">.01", "ns"]
)


@settings(max_examples=25)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=4), st.sampled_from([1, 60]))
@pytest.mark.filterwarnings("error")
def test_ties_and_extremes_give_proper_p_values(papers, copies):
    group = analyse_pvalues(table(*papers * copies)).groups[0]
    assert group.counts.given == copies * sum(map(len, papers))
    for check in (group.primary, *group.tests):
        assert check.p is None or 0 <= check.p <= 1
        assert all(np.isfinite(estimate.value) for estimate in check.estimates.values())
