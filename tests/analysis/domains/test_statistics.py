import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import sigaudit
from sigaudit.analysis.domains.fits import corrected_slope, deming_slope
from sigaudit.analysis.domains.meta_analysis import bootstrap_papers, random_effects
from sigaudit.analysis.domains.signs import flips, signs
from sigaudit.analysis.stats.intervals import bootstrap_mean, fieller_limits, ratio_of_means
from support.domain_tables import covers, simulated_retentions, simulated_scores


def coverage(estimates, truth):
    return np.mean([covers(estimate, truth) for estimate in estimates])


def test_retention_intervals_cover_the_truth():
    found = simulated_retentions(np.random.default_rng(1), 200, retained=0.6, gain=3)
    assert 0.92 <= coverage([one.as_printed for one in found], 0.6) <= 0.98
    assert 0.92 <= coverage([one.adjusted for one in found], 0.6) <= 0.98
    assert np.mean([one.adjusted.low is not None for one in found]) > 0.95


@pytest.mark.parametrize("picking", [{"bar": 0}, {"bar": 1.96}, {"bar": 0, "baselines": 4}])
def test_picking_winners_is_not_shrinkage(picking):
    found = simulated_retentions(np.random.default_rng(1), 15, papers=150, gain=1.5, **picking)
    assert np.median([one.as_printed.value for one in found]) < 0.85
    assert np.median([one.adjusted.value for one in found]) == pytest.approx(1, abs=0.08)
    assert "shrinks" not in {one.verdict for one in found}


def test_unreported_runs_are_offered_as_the_cause():
    (found,) = simulated_retentions(np.random.default_rng(1), 1, papers=400, gain=1.5, bar=0, runs=5)
    assert found.verdict == "shrinks_or_picked"
    assert 3 <= found.runs_to_explain <= 7


def test_real_shrinkage_is_found():
    (found,) = simulated_retentions(np.random.default_rng(1), 1, retained=0.5, gain=4, n=20_000, bar=0)
    assert found.verdict == "shrinks"
    assert covers(found.adjusted, 0.5)


def test_without_test_sizes_shrinkage_is_never_claimed():
    scores = simulated_scores(np.random.default_rng(1), retained=0.3, gain=4).drop(columns="n")
    (kind,) = sigaudit.analyse_domains(scores).metrics
    assert (kind.retention.verdict, kind.retention.adjusted) == ("shrinks_or_picked", None)
    assert kind.forest.out_gain.method == "bootstrap"


def test_gains_near_zero_set_no_limit():
    share = ratio_of_means(np.array([0.3, 0.1, 0.2, 0.4]), np.array([0.5, -0.4, 0.3, -0.3]))
    assert (share.value, share.low, share.high) == (pytest.approx(10), None, None)
    assert ratio_of_means(np.ones(3), np.zeros(3)) is None


@given(st.floats(-10, 10), st.floats(5, 10), st.floats(0.1, 2), st.floats(0.1, 2))
def test_fiellers_limits_are_where_a_z_test_just_rejects(top, bottom, top_error, bottom_error):
    low, high = fieller_limits(top, bottom, (top_error**2, bottom_error**2), 1.96)
    z = [(top - limit * bottom) / np.hypot(top_error, limit * bottom_error) for limit in (low, high)]
    assert z == pytest.approx([1.96, -1.96])


def test_one_very_large_gain_does_not_void_the_interval():
    share = ratio_of_means(np.array([1.0, 0.7, 10.2, 0.4, 1.4]), np.array([2.1, 1.3, 20.0, 0.9, 3.0]))
    assert 0.4 < share.low < 0.5 < share.high < 0.6


def test_demings_slope_is_the_principal_axis_once_errors_are_equal():
    x, y = np.random.default_rng(1).multivariate_normal([0, 0], [[2, 1], [1, 3]], 40).T
    across, up = np.linalg.eigh(np.cov(x, y / 2))[1][:, -1]
    assert deming_slope(x, y, 4).value == pytest.approx(2 * up / across)
    assert deming_slope(x, np.ones(40), 1) is None


def test_slopes_that_allow_for_noise_cover_the_truth():
    rng = np.random.default_rng(1)
    truth = rng.normal(0, 2.5, (600, 25))
    draws = list(zip(truth + rng.normal(size=truth.shape), truth + rng.normal(size=truth.shape), strict=True))
    assert 0.92 <= coverage([deming_slope(x, y, 1) for x, y in draws], 1) <= 0.98
    assert 0.92 <= coverage([corrected_slope(x, y, np.ones(25)) for x, y in draws], 1) <= 0.98
    assert corrected_slope(*draws[0], np.full(25, 5.0)) is None


def test_pooled_and_prediction_intervals_cover_the_truth():
    rng = np.random.default_rng(1)
    variances = rng.uniform(0.1, 0.5, 12)
    pools = [random_effects(rng.normal(0, np.sqrt(1 + variances)), variances) for _ in range(500)]
    assert 0.92 <= coverage([pool.mean for pool in pools], 0) <= 0.98
    assert 0.92 <= np.mean([np.diff(stats.norm.cdf(pool.prediction_interval)) for pool in pools]) <= 0.98


def test_a_bootstrap_over_few_values_covers_the_truth():
    draws = np.random.default_rng(1).normal(size=(300, 5))
    assert 0.92 <= coverage([bootstrap_mean(values, 1) for values in draws], 0) <= 0.98


def test_identical_papers_have_no_heterogeneity():
    pooled = random_effects(np.full(4, 0.2), np.full(4, 0.01))
    assert (pooled.tau2, pooled.i2, pooled.se) == (0, 0, pytest.approx(0.05))
    assert pooled.mean.low < 0.1
    assert bootstrap_papers(np.full(4, 0.25), 1).prediction_interval == (0.25, 0.25)


def gains_frame(papers, in_gain, out_gain, p=np.nan):
    columns = {"paper_id": list(map(str, papers)), "in_gain": in_gain, "out_gain": out_gain}
    return pd.DataFrame(columns).assign(system="a", baseline="b", p_low=p, p_high=p, p_reported=True)


def test_many_gains_of_one_paper_count_as_one():
    outcomes = np.tile([-1, 1, 1, 1], 10)
    once = flips(gains_frame(range(40), 1, outcomes)).share
    repeated = flips(gains_frame(np.repeat(range(40), 30), 1, np.repeat(outcomes, 30))).share
    assert repeated.high == pytest.approx(once.high)
    assert (once.low, once.high) == pytest.approx(proportion_confint(10, 40, method="wilson"), abs=0.01)
    assert flips(gains_frame([1] * 40, 1, outcomes)).share.low is None


def test_ties_have_no_sign():
    assert flips(gains_frame([1, 2], 0, 1)) is None
    found = signs(gains_frame([1, 2, 3], [0, 1, -1], [1, 0, -1]), in_points=True)
    assert (found.flips.count, found.flips.gains, found.by_size[0].count) == (0, 2, 1)


def test_the_better_predictor_is_found():
    rng = np.random.default_rng(1)
    size = rng.exponential(1, 400)
    out_gain = size + rng.normal(size=400)
    found = signs(gains_frame(range(400), size, out_gain, rng.uniform(size=400)), in_points=True).predictors
    kept, lost = size[out_gain > 0], size[out_gain <= 0]
    assert found.size_auc == pytest.approx(stats.mannwhitneyu(kept, lost).statistic / len(kept) / len(lost))
    assert found.difference.low > 0


def two_systems(leads):
    rows = [(name, f"set{at}", 50 + lead * (name == "A")) for at, lead in enumerate(leads) for name in "AB"]
    return pd.DataFrame(rows, columns=["system", "dataset", "score"]).assign(metric="accuracy")


@pytest.mark.parametrize(("margin", "equivalent"), [(1, True), (0.2, False)])
def test_equivalence_is_two_one_sided_tests(margin, equivalent):
    leads = [0.4, -0.3, 0.1, 0.6, -0.2, 0]
    (found,) = sigaudit.analyse_domains(two_systems(leads), margin=margin).differences
    assert found.equivalence.p == pytest.approx(stats.ttest_1samp(leads, margin, alternative="less").pvalue)
    assert found.equivalence.equivalent == equivalent
    assert (found.minimum, found.percentiles[50], found.maximum) == (-0.3, pytest.approx(0.05), 0.6)
    assert (found.wins, found.losses) == (3, 2)


def test_identical_or_barely_compared_systems():
    (same,) = sigaudit.analyse_domains(two_systems([0] * 5), margin=1).differences
    assert (same.t_p, same.equivalence.equivalent) == (None, True)
    (few,) = sigaudit.analyse_domains(two_systems([1, 2]), margin=9).differences
    assert (few.mean.low, few.equivalence) == (None, None)
    assert "3 data sets" in few.basis.shortfall
