import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sigaudit import fit_curves
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.curves.likelihood import Intervals, fit
from support.gains import contest, dataset, on_curve, reported_claims


def claims(count=40, style="rounded", **settings):
    return reported_claims(np.random.default_rng(3), count, style, **settings)


def test_exact_values_give_the_t_interval():
    logs = np.random.default_rng(0).normal(-1, 0.3, 60)
    sigma = fit(Intervals(logs - 1e-4, logs + 1e-4, np.zeros(60))).sigma()
    expected = np.exp([logs.mean(), *stats.ttest_1samp(logs, 0).confidence_interval()])
    assert (sigma.value, sigma.low, sigma.high) == pytest.approx(expected, rel=0.004)


def test_censored_values_give_scipys_estimate():
    logs = np.random.default_rng(0).normal(0, 0.4, 400)
    low = np.where(logs < -0.3, -np.inf, np.minimum(np.floor(logs / 0.3) * 0.3, 0.3))
    high = np.where(logs > 0.3, np.inf, np.maximum(np.ceil(logs / 0.3) * 0.3, -0.3))
    fitted = fit(Intervals(low, high, np.zeros(400)))
    theirs = stats.norm.fit(stats.CensoredData.interval_censored(low, high))
    assert (fitted.centre, fitted.spread) == pytest.approx(theirs, abs=0.005)


@pytest.mark.parametrize("style", ["rounded", "stars"])
def test_the_interval_covers_the_typical_sigma(style):
    table = claims(300 * 25, style).assign(dataset=np.arange(300 * 25) // 25)
    result = fit_curves(table, sides=2)
    assert len(result.curves) == 300
    assert 0.92 <= np.mean([curve.sigma.low <= 0.45 <= curve.sigma.high for curve in result.curves]) <= 0.98
    assert len(result.off_curve) <= 9


def test_a_ladder_of_bounds_means_what_stars_mean():
    assert fit_curves(claims(style="bounds")).curves == fit_curves(claims(style="stars")).curves


def test_unknown_sidedness_shows_both():
    (curve,) = fit_curves(claims(style="stars")).curves
    assert 1.1 < curve.sigma_if_one_sided.value / curve.sigma.value < 1.25
    (stated,) = fit_curves(claims(style="stars").assign(sides="one-sided")).curves
    assert (stated.sigma, stated.sigma_if_one_sided) == (curve.sigma_if_one_sided, None)


def test_a_resampling_floor_is_no_exact_value():
    floors = pd.DataFrame({"gain": np.linspace(5, 25, 30), "p": ".001"})
    (curve,) = fit_curves(pd.concat([claims(), floors])).curves
    assert curve.sigma.value == pytest.approx(0.45, rel=0.12)


def test_an_exact_tests_p_of_one_is_on_the_curve():
    result = fit_curves(pd.concat([claims(), pd.DataFrame({"gain": [0.05] * 4, "p": "1.000"})]))
    assert result.off_curve == ()
    assert result.curves[0].sigma.value == pytest.approx(fit_curves(claims()).curves[0].sigma.value, rel=0.02)


def test_papers_with_their_own_sigma_widen_the_interval():
    rng = np.random.default_rng(0)
    table = pd.concat(
        reported_claims(rng, 15, "rounded", sigma=sigma, spread=0.05).assign(paper_id=f"p{i}")
        for i, sigma in enumerate(np.geomspace(0.3, 0.7, 8))
    )
    clustered, plain = (fit_curves(each).curves[0].sigma for each in (table, table.drop(columns="paper_id")))
    assert clustered.high - clustered.low > 2 * (plain.high - plain.low)


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (claims(4), "fewer than 5"),
        (claims().assign(p="<.05"), "one side"),
        (claims().assign(p="n.s."), "one side"),
        (claims().assign(gain=0), "zero"),
        (pd.concat([claims(), claims().assign(gain=lambda rows: rows["gain"] / 100)]), "units"),
    ],
)
def test_no_curve_without_the_data_for_one(table, reason):
    result = fit_curves(table)
    assert result.curves == ()
    assert reason in max(result.basis.dropped, key=result.basis.dropped.get)
    assert "at least 5" in result.basis.shortfall


def test_metrics_and_units_are_never_pooled():
    shares = claims().assign(gain=lambda rows: rows["gain"] / 100, unit="share")
    points, fractions = fit_curves(pd.concat([claims().assign(unit="points"), shares])).curves
    assert points.sigma.value == pytest.approx(100 * fractions.sigma.value)
    assert len(audit_curves(dataset(*on_curve(), *on_curve(metric="F1"), *on_curve(n=500))).curves) == 3


def test_a_known_scale_is_converted_to_points():
    (curve,) = audit_curves(dataset(*on_curve(), *on_curve(scale=1.0))).curves
    assert (curve.claims, curve.unit) == (24, "points")
    assert curve.sigma.value == pytest.approx(0.5, rel=0.05)


def test_a_claim_with_no_known_direction_is_counted_and_left_out():
    undirected = contest("81.0", "80.0", paper="odd", claim=(0.04, 0.05), higher_is_better=None)
    found = audit_curves(dataset(*on_curve(), undirected))
    assert found.curves == audit_curves(dataset(*on_curve())).curves != ()
    assert found.basis.dropped == {"direction of the metric unknown": 1}


def test_unnamed_test_sets_are_fitted_table_by_table():
    assert audit_curves(dataset(*on_curve(dataset=None))).curves == ()
    (curve,) = audit_curves(dataset(*on_curve(dataset=None, paper="one"))).curves
    assert curve.source == "one:t1"


def test_an_unknown_metric_is_named_by_its_heading():
    unknown = {"metric": None, "paper": "one", "contest": "one:c", "column_label": "Zest"}
    assert [curve.metric for curve in audit_curves(dataset(*on_curve(**unknown))).curves] == ["Zest"]


def test_a_claim_far_off_the_curve_is_questioned_and_left_out():
    result = audit_curves(dataset(*on_curve(), contest("80.10", "80.00", paper="odd", claim=(0, 0.001))))
    assert [(finding.paper_id, finding.kind) for finding in result.findings] == [("odd", "off_curve")]
    assert result.curves[0].sigma.value == pytest.approx(0.5, rel=0.05)


@pytest.mark.parametrize(
    "claim",
    [
        contest("80.40", "80.00", claim=(0, 0.05)),  # close pairing can do this
        contest("80.3", "80.0", claim=(0, 0.01)),  # and rounding this
        contest("80.10", "80.00", claim=(0, 0.001), correction="holm"),
    ],
)
def test_innocent_claims_are_not(claim):
    assert audit_curves(dataset(*on_curve(), claim)).off_curve == ()


def test_same_group_pairs_get_more_room_and_their_own_curve():
    table = pd.concat(
        [
            claims(60, spread=0.1).assign(same_group="no"),
            claims(8, sigma=0.11, spread=0.1).assign(same_group="yes"),
        ]
    )
    result = fit_curves(table)
    assert result.off_curve == ()
    assert result.curves[0].same_group.sigma.value == pytest.approx(0.11, rel=0.15)


def test_an_empty_dataset():
    result = audit_curves(dataset())
    assert (result.given, result.curves, len(result.points)) == (0, (), 0)
