import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from sigaudit import compare_systems
from sigaudit.analysis.paired.pairs import TESTS
from sigaudit.analysis.stats.null_cdf import fit_sigma
from support.systems import NULLS, correctness, rejection_rates


def only_pair(table, **options):
    (pair,) = compare_systems(table, **options).pairs.itertuples()
    return pair


@pytest.fixture
def scores():
    rng = np.random.default_rng(1)
    old = rng.normal(size=60)
    return pd.DataFrame({"old": old, "new": old + rng.normal(0.1, 0.5, 60), "doc": np.arange(60) // 5})


@pytest.mark.parametrize("sides", [1, 2])
@pytest.mark.parametrize("test", TESTS)
def test_case_27_identical_systems_give_p_of_one(test, sides):
    table = correctness(1, 200).assign(copy=lambda rows: rows["s0"])
    pair = only_pair(table, test=test, sides=sides, resamples=200)
    assert (pair.gain, pair.se, pair.p) == (0, 0, 1)


@pytest.mark.parametrize("null", NULLS)
def test_no_test_rejects_a_true_null_too_often(null):
    rates = rejection_rates(null, 600, resamples=199)
    assert max(rates.values()) <= stats.binom.isf(0.005, 600, 0.05) / 600
    assert max(rates.values()) > 0.02


def test_z_is_the_paired_t_test(scores):
    pair, theirs = only_pair(scores, test="z"), stats.ttest_rel(scores["new"], scores["old"])
    assert (pair.p, pair.low, pair.high) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()))
    assert pair.se_unpaired == pytest.approx(np.hypot(scores["new"].sem(), scores["old"].sem()))


def test_randomization_is_the_exact_permutation_test(scores):
    few = scores.head(12)
    exact = stats.permutation_test([few["new"] - few["old"]], np.mean, permutation_type="samples").pvalue
    assert only_pair(few, test="randomization").p == pytest.approx(exact, abs=0.015)


def test_bootstrap_agrees_with_the_t_test_on_normal_scores(scores):
    resampled, plain = only_pair(scores, test="bootstrap"), only_pair(scores, test="z")
    assert (resampled.p, resampled.low, resampled.high) == pytest.approx(
        (plain.p, plain.low, plain.high), abs=0.012
    )


def test_clusters_give_the_cluster_robust_error(scores):
    fit = sm.OLS(scores["new"] - scores["old"], np.ones(60)).fit(
        cov_type="cluster", cov_kwds={"groups": scores["doc"]}
    )
    assert only_pair(scores, cluster="doc", test="z").se == pytest.approx(fit.bse.iloc[0])


@pytest.mark.parametrize("test", ["bootstrap", "z"])
def test_a_constant_lead_on_three_items_is_not_significant(test):
    assert only_pair(pd.DataFrame({"a": [0.1, 0.5, 0.3], "b": [0.2, 0.6, 0.4]}), test=test).p == 0.25


def test_runs_alone_give_welchs_test():
    old, new = [0.0, 0.3, -0.2], [0.5, 0.9, 0.4, 1.2]
    items = np.linspace(0, 5, 50)
    runs = {
        f"{name}_seed{i}": items + shift
        for name, each in (("old", old), ("new", new))
        for i, shift in enumerate(each)
    }
    pair = only_pair(pd.DataFrame(runs))
    assert (pair.a, pair.b) == ("new", "old")
    assert pair.p == pytest.approx(stats.ttest_ind(new, old, equal_var=False).pvalue)
    assert (pair.se_items, pair.se_runs) == pytest.approx(
        (0, np.hypot(stats.sem(old), stats.sem(new))), abs=1e-6
    )


def test_a_one_sided_test_takes_its_direction_from_the_order_not_the_scores(scores):
    two_sided = only_pair(scores, test="z").p
    assert only_pair(scores, test="z", sides=1).p == pytest.approx(two_sided / 2)
    reversed_pair = only_pair(scores, test="z", sides=1, baseline="new")
    assert reversed_pair.gain < 0
    assert reversed_pair.p == pytest.approx(1 - two_sided / 2)


@pytest.mark.parametrize("test", TESTS)
def test_errors_that_are_lower_is_better_match_their_accuracies(test):
    right = correctness(3, step=0.1).set_index("item")
    expected = compare_systems(right, test=test, resamples=300).pairs
    found = compare_systems(1 - right, test=test, resamples=300, lower_is_better=True).pairs
    pd.testing.assert_frame_equal(found, expected)


def test_least_squares_recovers_sigma_and_needs_pairs_on_the_slope():
    gain = np.linspace(0.1, 5, 40)
    assert fit_sigma(gain, stats.norm.sf(gain / 0.7)) == pytest.approx(0.7, rel=1e-4)
    assert fit_sigma(gain, stats.norm.sf(gain / 0.05)) is None


def test_curve_finds_same_group_pairs_closer():
    rng = np.random.default_rng(0)
    families = rng.normal(size=(500, 4)).repeat(4, axis=1)
    table = pd.DataFrame(families + rng.normal(0, 0.5, (500, 16)), columns=[f"s{i}" for i in range(16)])
    curve = compare_systems(table, test="z", groups={f"s{i}": f"lab {i // 4}" for i in range(16)}).curve
    assert curve.low < curve.sigma < curve.high
    assert curve.groups.same_sigma == pytest.approx(np.sqrt(0.5 / 500), rel=0.1)
    assert curve.groups.different_sigma == pytest.approx(np.sqrt(2.5 / 500), rel=0.1)
    assert curve.groups.p < 0.01
