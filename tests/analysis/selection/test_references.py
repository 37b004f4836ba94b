"""The published tests against the outputs of their R implementations."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import ndtr

from sigaudit import analyse_pvalues
from sigaudit.analysis.selection import counting_tests
from sigaudit.analysis.selection.cox_shi import cox_shi
from sigaudit.analysis.selection.discontinuity import choose_bandwidths, density_jump
from sigaudit.analysis.selection.pcurve import HALF, PCurve
from sigaudit.analysis.selection.zcurve import fit_zcurve
from sigaudit.analysis.stats.tails import z_from_p
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs.pvalues import read_reported

pytestmark = pytest.mark.shared


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "pvalues"


@pytest.fixture(scope="module")
def reference(folder):
    return json.loads((folder / "reference.json").read_text())


@pytest.fixture(scope="module")
def economics(folder):
    return pd.read_csv(folder / "brodeur2016_starwars.csv")


@pytest.fixture(params=["raw", "deround", "sim_selected", "sim_hacked"])
def sample(request, economics, reference):
    p = {
        "raw": economics["p"],
        "deround": economics["p_deround"],
        "sim_selected": economics["p_deround"][economics["sim_selected"] == 1],
        "sim_hacked": economics["sim_p_hacked"].fillna(economics["p_deround"]),
    }[request.param]
    papers = pd.factorize(economics["paper_id"][p.index])[0]
    return p.to_numpy(), papers, reference["elliott"]["results"][request.param]


def windows(expected, prefix):
    found = [
        (*map(float, key.split("_")[1:]), value) for key, value in expected.items() if key.startswith(prefix)
    ]
    assert len(found) == 2
    return found


def test_binomial_and_fisher(sample):
    p, _, expected = sample
    for low, high, want in windows(expected, "binomial"):
        got = counting_tests.binomial(p, low, high)
        assert (got.details["n"], got.statistic, got.p) == approx(
            (want["n"], want["n_upper"], want["p"]), abs=1e-6
        )
    for low, high, want in windows(expected, "fisher"):
        got = counting_tests.fisher(p, low, high)
        assert (got.details["n"], got.p) == approx((want["n"], want["p"]), abs=1e-6)


def test_concave_majorant(sample):
    p, _, expected = sample
    for low, high, want in windows(expected, "lcm"):
        got = counting_tests.concave_majorant(p, low, high)
        assert got.statistic == approx(want["statistic"], abs=1e-4)
        assert got.p == approx(want["p"], abs=0.02)


def test_cox_shi(sample):
    p, papers, expected = sample
    cases = {key: want for key, want in expected.items() if key.startswith("cs")}
    assert len(cases) == 6
    for key, want in cases.items():
        kind, clustering, _, low = key.split("_")
        clusters = papers if clustering == "clustered" else None
        got = cox_shi(p, float(low), 0.15, 30, bounded=kind == "cs2b", papers=clusters)
        assert (got.details["n"], got.statistic) == (want["n"], approx(want["statistic"], rel=0.01)), key
        assert abs(got.details["df"] - want["df"]) <= 1, key


def test_discontinuity(sample):
    p, _, expected = sample
    want = expected["discontinuity_0.05"]
    bandwidths = choose_bandwidths(p, 0.05)
    assert bandwidths == approx((want["h_left"], want["h_right"]), rel=1e-3)
    untied = np.sort(p) + 1e-15 * np.arange(len(p))  # the fixed-bandwidth figures ignore ties
    for got, want in (
        (density_jump(p, 0.05, bandwidths), expected["discontinuity_0.05"]),
        (density_jump(untied, 0.05, (0.02, 0.02)), expected["discontinuity_0.05_fixed_h_0.02"]),
    ):
        assert (got.details["density_below"], got.details["density_above"], got.statistic) == approx(
            (want["f_left"], want["f_right"], want["t"]), abs=0.005
        )


def test_caliper(folder, reference):
    rows = pd.read_csv(folder / "brodeur2020_methods_matter.csv")
    assert len(reference["caliper"]["results"]) == 70
    for want in reference["caliper"]["results"]:
        chosen = (rows["method"] == want["method"]) | (want["method"] == "ALL")
        chosen &= (rows["keep_kp"] == 1) | (want["mode"] == "reported")
        got = counting_tests.caliper(rows["z"][chosen].to_numpy(), want["h"])
        assert (got.details["n"], got.statistic, got.p) == (want["n"], want["n_above"], approx(want["p"]))


def test_estimates_and_errors_lose_the_heap_that_rounding_makes(folder):
    rows = pd.read_csv(folder / "brodeur2020_methods_matter.csv", dtype=str).query("reported_as == 's'")
    rows = rows[~rows["se_printed"].str.startswith("-")]
    printed = rows[["paper_id", "coef_printed", "se_printed"]].set_axis(
        ["paper_id", "estimate", "se"], axis=1
    )
    from_z, from_estimates = (
        analyse_pvalues(table).groups[0] for table in (rows[["paper_id", "z"]], printed)
    )
    assert from_z.tests[1].p < 0.001 and from_z.tests[1].name == "binomial"
    assert from_estimates.tests[1].p > 0.05


def test_pcurve(folder, reference):
    sets = pd.read_csv(folder / "pcurve_sets.csv", dtype=str)
    groups = {group.group: group for group in analyse_pvalues(sets, by="set").groups}
    assert set(groups) == set(reference["pcurve"]["results"])
    for name, want in reference["pcurve"]["results"].items():
        rows = read_reported(read_user_table(sets[sets["set"] == name])).rows
        curve = PCurve(*(rows[column].to_numpy(float) for column in ("p", "df1", "df2")))
        full, half = curve.skew(), curve.skew(HALF)
        assert (full.details["n"], half.details["n"]) == (want["k_sig"], want["k_half"])
        assert (full.statistic, half.statistic) == approx(
            (want["z_right_full"], want["z_right_half"]), abs=1e-3
        )
        flat = (want["z_33_full"], want["second_implementation_morey"]["z_33_half"])
        # R sums the noncentral F only to 1e-9, and two of this set's tails are no larger than that.
        assert (full.details["z_33"], half.details["z_33"]) == approx(
            flat, abs=0.03 if name == "cuddy2018" else 1e-3
        ), name
        powers = (want["power"], want["power_ci90_low"], want["power_ci90_high"])
        assert curve.power(0.9) == approx(powers, abs=0.01), name
        shown = {test.name: test for test in groups[name].tests}["pcurve_full"]
        assert (shown.statistic, shown.estimates["power"].value) == approx(
            (full.statistic, want["power"]), abs=1e-3
        )


def test_zcurve_on_replications(folder, reference):
    want = reference["zcurve"]["results"]["osc2015_z"]
    estimates = analyse_pvalues(folder / "osc2015_z.csv").groups[0].tests[-1].estimates
    replication, discovery = estimates["expected_replication_rate"], estimates["expected_discovery_rate"]
    assert replication.value == approx(want["ERR"], abs=0.005)
    assert discovery.value == approx(want["EDR"], abs=0.02)
    for got, row in zip((replication, discovery), want["summary"], strict=False):
        assert (got.low, got.high) == approx((row["l.CI"], row["u.CI"]), abs=0.04)


def test_zcurve_on_economics(economics, reference):
    want = reference["zcurve"]["results"]["brodeur2016_deround_first_5000_rows"]
    everything = economics["p_deround"].head(5000).to_numpy()
    p, z = everything[everything < 0.05], z_from_p(everything)
    got = fit_zcurve(p, p, np.arange(len(p)), np.random.default_rng(0))
    # The R package takes the share beyond z = 6 among all z over 0.49, not among the significant ones.
    ours, theirs = np.sum(z > 6) / len(p), np.sum(z > 6) / np.sum(z > ndtr(-0.025))
    assert theirs == approx(want["prop_high"])
    rescale = (1 - theirs) / (1 - ours)
    assert 1 - (1 - got["expected_replication_rate"].value) * rescale == approx(want["ERR"], abs=0.005)
    # Its EM also stops short of the maximum, on a ridge along which the discovery rate moves.
    assert 1 / (1 + (1 / got["expected_discovery_rate"].value - 1) * rescale) == approx(
        want["EDR"], abs=0.025
    )


def test_simulated_selection_in_real_values_is_found(economics):
    rows = economics[["paper_id", "p_deround"]].rename(columns={"p_deround": "p"})
    assert analyse_pvalues(rows).groups[0].verdict == "no_evidence"
    assert analyse_pvalues(rows[economics["sim_selected"] == 1]).groups[0].verdict == "evidence"
