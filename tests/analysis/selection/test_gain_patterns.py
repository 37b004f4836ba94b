from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sigaudit.analysis.selection import gain_patterns
from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.gain_patterns import find_gain_patterns, implied_z, narrow_wins
from sigaudit.analysis.selection.steps import find_step
from support.reporting import simulate_tables
from support.venues import column, held, paper


def tables(papers, seed=0, **options):
    return simulate_tables(papers, np.random.default_rng(seed), **options)


@pytest.mark.parametrize("progress", [0, 1.5])
def test_honest_tables_are_quiet_although_own_systems_mostly_win(progress):
    patterns = [narrow_wins(*tables(200, seed, progress=progress), 0) for seed in range(25)]
    assert sum(pattern.verdict == "evidence" for pattern in patterns) <= 3
    assert all(pattern.p is not None for pattern in patterns)


def test_without_progress_the_lift_explains_the_wins():
    estimates = narrow_wins(*tables(4000, progress=0), 0).estimates
    assert estimates["win_share"].value == pytest.approx(estimates["win_share_from_lift"].value, abs=0.02)


@pytest.mark.parametrize("withheld", [0.7, 1])
def test_withheld_losses_are_found_and_the_baselines_stay_even(withheld):
    pattern = narrow_wins(*tables(600, losses_withheld=withheld), 0)
    assert pattern.verdict == "evidence"
    assert pattern.estimates["baseline_narrow_win_share"].value == pytest.approx(0.5, abs=0.15)


def test_a_weak_baseline_makes_no_wide_gain_narrow():
    gains, entries = tables(100)
    weak = entries[entries["role"] == "baseline"].drop_duplicates("contest").assign(value=-1e4)
    pattern = narrow_wins(gains.assign(noise=np.nan), pd.concat([entries, weak], ignore_index=True), 0)
    own = pattern.values.query("kind == 'own'")
    assert own.loc[own["x"].abs() < 1, "percent"].abs().max() < 5


def test_lower_is_better_changes_nothing():
    gains, baselines = tables(100)
    flipped = narrow_wins(
        gains.assign(higher_is_better=False, baseline_value=-gains["baseline_value"]),
        baselines.assign(value=-baselines["value"]),
        0,
    )
    assert flipped == narrow_wins(gains, baselines, 0)


def test_the_share_of_missing_losses_is_recovered():
    found = [
        narrow_wins(*tables(1500, seed, losses_withheld=0.6), 0).estimates["missing_losses"]
        for seed in range(12)
    ]
    assert np.mean([one.value for one in found]) == pytest.approx(0.6, abs=0.12)
    assert sum(one.low < 0.6 < one.high for one in found) >= 10


def test_wrong_roles_make_no_step_and_placebos_stay_quiet():
    found = [narrow_wins(*tables(400, seed, wrong_pairs=0.3), seed).steps for seed in range(25)]
    for name in ("all_pairs", *gain_patterns.PLACEBOS):
        assert sum(steps[name].p < 0.05 for steps in found) <= 3


def test_ablations_taken_for_rivals_make_a_step_but_not_against_cited_ones():
    steps = narrow_wins(*tables(4000, wrong_pairs=1, ablations_lose=True), 0).steps
    assert steps["all_pairs"].p < 0.05 < steps["cited_rivals"].p
    assert narrow_wins(*tables(4000, losses_withheld=1), 0).steps["cited_rivals"].p < 0.05


def test_a_paper_that_repeats_its_gains_weighs_no_more():
    rows = pd.DataFrame({"paper_id": np.arange(60), "x": np.random.default_rng(0).uniform(-1, 1, 60)})
    once, repeated = find_step(rows, 1), find_step(pd.concat([rows, *[rows.head(1)] * 99]), 1)
    assert repeated.p == pytest.approx(once.p) and repeated.share_over == once.share_over


def test_baselines_that_blocks_share_count_in_each():
    own, *baselines = column("p", [82.0, 81.0, 79.0], n=None)
    shared = [replace(one, also_in=("c1",)) for one in baselines]
    dataset = held(paper("p", scores=[own, *shared, *column("p", [80.0], 1, n=None)]))
    values = audit_selection(dataset).gain_patterns.narrow_wins.values
    assert values.query("kind == 'own'")["x"].tolist() == [0.5, -0.5]


def test_the_verdicts_allow_for_three_tests():
    gains, entries = tables(200)
    papers = pd.DataFrame({"paper_id": gains["paper_id"].unique()}).assign(uses_test=np.arange(200) % 2 == 0)
    found = find_gain_patterns(gains, entries, papers, 0)
    least = min((found.narrow_wins, found.implied_z, found.testing_by_gain), key=lambda one: one.p)
    assert least.adjusted_p == pytest.approx(min(1, 3 * least.p))


def test_a_step_in_implied_z_is_found():
    assert implied_z(tables(600)[0]).verdict == "no_evidence"
    assert implied_z(tables(3000, under_z_withheld=0.7)[0]).verdict == "evidence"


@pytest.mark.parametrize(("dependence", "verdict"), [(0, "no_evidence"), (1, "evidence")])
def test_testing_only_large_gains_is_found(dependence, verdict):
    gains, _ = tables(200)
    size = gains.groupby("paper_id")["gain"].median()
    tests = dependence * size + np.random.default_rng(1).normal(0, 3, len(size)) > 0
    assert gain_patterns.testing_by_gain(gains, tests.reset_index(name="uses_test")).verdict == verdict


@pytest.mark.parametrize("rows", [0, 1, 40])
def test_no_gains_one_gain_or_only_ties_are_too_little(rows):
    gains, baselines = tables(40)
    gains = gains.head(rows).assign(gain=0.0)
    papers = pd.DataFrame({"paper_id": gains["paper_id"].unique(), "uses_test": True})
    found = find_gain_patterns(gains, baselines, papers, 0)
    for pattern in (found.narrow_wins, found.implied_z, found.testing_by_gain):
        assert pattern.verdict == "too_little_data" and "needs" in pattern.basis.shortfall
