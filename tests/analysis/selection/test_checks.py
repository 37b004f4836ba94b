import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats

from sigaudit import analyse_pvalues
from sigaudit.analysis.selection import counting_tests
from sigaudit.analysis.selection.cox_shi import _least_distance, cox_shi
from sigaudit.analysis.selection.discontinuity import choose_bandwidths, density_jump
from sigaudit.analysis.selection.pcurve import PCurve
from sigaudit.analysis.selection.zcurve import fit_zcurve
from sigaudit.analysis.stats.tails import p_from_z
from support.reporting import Habits, as_text, simulate_pvalues

TESTS = {
    "binomial": lambda p, papers: counting_tests.binomial(p, 0, 0.15, papers),
    "fisher": lambda p, papers: counting_tests.fisher(p, 0, 0.15, papers),
    "majorant": lambda p, papers: counting_tests.concave_majorant(p, 0, 0.15, papers),
    "cox_shi": lambda p, papers: cox_shi(p, 0, 0.15, 6, bounded=False, papers=papers),
    "jump": lambda p, papers: density_jump(p, 0.05, (0.05, 0.05), papers),
}


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.mark.parametrize("name", TESTS)
def test_repeated_results_raise_false_alarms_only_if_taken_as_independent(name, rng):
    papers = np.repeat(np.arange(300), 6)
    samples = [rng.uniform(0, 0.15, 300)[papers] for _ in range(120)]
    clustered, naive = (np.mean([TESTS[name](p, ids).p < 0.05 for p in samples]) for ids in (papers, None))
    assert clustered <= 0.1 < naive


@pytest.mark.parametrize("name", TESTS)
def test_a_pile_under_a_threshold_is_found(name, rng):
    threshold = 0.05 if name == "jump" else 0.15
    p = np.append(rng.uniform(0, 0.15, 3000), threshold - rng.uniform(0, 0.02, 900))
    assert TESTS[name](p, np.arange(len(p))).p < 0.01


def test_the_caliper_is_an_exact_binomial_test():
    found = counting_tests.caliper(np.array([1.0, 1.8, *[2.0] * 9, 3.0]), 0.2)
    assert (found.details["n"], found.statistic) == (10, 9)
    assert found.p == approx(stats.binomtest(9, 10, alternative="greater").pvalue)


def test_the_least_distance_is_that_of_a_general_solver(rng):
    rows, slack = rng.normal(size=(6, 8)), rng.normal(size=6)
    limits = optimize.LinearConstraint(rows, ub=slack)
    assert _least_distance(rows, slack)[0] == approx(
        optimize.minimize(lambda x: x @ x, np.zeros(8), constraints=limits).fun, rel=1e-4
    )


def test_the_density_is_recovered_on_both_sides(rng):
    p = np.append(rng.uniform(0, 1, 60_000), rng.uniform(0, 0.5, 30_000))
    jump = density_jump(p, 0.5, choose_bandwidths(p, 0.5))
    assert (jump.details["density_below"], jump.details["density_above"]) == approx((4 / 3, 2 / 3), abs=0.15)


@pytest.mark.parametrize("df", [np.nan, 12])
def test_pcurve_recovers_the_power(df, rng):
    t = stats.t(1e7 if np.isnan(df) else df)
    p = 2 * t.sf(np.abs(stats.nct.rvs(*t.args, 2.4, size=3000, random_state=rng)))
    curve = PCurve(p, np.full(3000, df / df), np.full(3000, df))
    power, low, high = curve.power(0.99)
    assert low < np.mean(p < 0.05) < high and high - low < 0.12
    assert power == approx(np.mean(p < 0.05), abs=0.04)
    assert curve.skew().statistic < -10


def test_zcurve_reads_bounds_as_censored(rng):
    p = p_from_z(rng.normal(3, 1, 4000))
    p = p[p < 0.05]
    floored = p < 0.001
    curve = fit_zcurve(np.where(floored, 0, p), np.where(floored, 0.001, p), np.arange(len(p)), rng)
    truth = stats.norm.sf(1.96 - 3)
    assert curve["expected_replication_rate"].value == approx(truth, abs=0.03)
    assert curve["expected_discovery_rate"].low < truth < curve["expected_discovery_rate"].high


def test_each_check_names_what_strains_it(rng):
    rows = as_text(simulate_pvalues(300, Habits(ns_otherwise=0.5), rng)).assign(sides=1, test="bootstrap")
    group = analyse_pvalues(rows).groups[0]
    cautions = {test.name: " ".join(test.cautions) for test in group.tests}
    assert "one-sided" in cautions["zcurve"] and "one-sided" not in cautions["binomial"]
    assert "bounds" in cautions["caliper"] and "rounded" in cautions["caliper"]
    assert "resampling" in " ".join(group.primary.cautions)


def test_the_seed_moves_the_checks_but_never_the_verdict(rng):
    rows = as_text(simulate_pvalues(150, Habits(), rng))
    first, again, other = (analyse_pvalues(rows, seed=seed).groups[0] for seed in (1, 1, 2))
    assert first == again
    assert first.primary == other.primary and first.tests != other.tests


@pytest.mark.parametrize(("heap", "noted"), [(0, False), (60, True)])
def test_a_heap_at_z_of_two_is_pointed_out(heap, noted, rng):
    rows = pd.DataFrame({"z": [*rng.normal(2, 1.5, 2000).round(2), *[2.0] * heap]})
    cautions = analyse_pvalues(rows).groups[0].primary.cautions
    assert any("p = 0.0455 occurs" in caution for caution in cautions) == noted


def test_a_heap_among_unrounded_values_is_not_put_down_to_rounding(rng):
    rows = pd.DataFrame({"z": [*rng.normal(2, 1.5, 2000), *[2.0] * 30]})
    assert any("p = 0.0455 occurs 30" in one for one in analyse_pvalues(rows).groups[0].primary.cautions)
