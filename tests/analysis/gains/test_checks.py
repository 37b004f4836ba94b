import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sigaudit.analysis.gains.accuracy_checks import lowest_p
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.pvalue_checks import recompute
from support.gains import contest, dataset, practice, pvalue

FITTING = ("85.0", "84.5", "80.0", "81.5", "70.0", "71.5")  # of 200 items


def findings(*parts):
    return audit_gains(dataset(*parts)).findings


def kinds(*parts):
    return [finding.kind for finding in findings(*parts)]


def test_case_25_a_one_sided_test_that_points_the_other_way():
    context = "A one-sided test for a gain gives t(24) = −2.10, p = .023."
    (finding,) = findings(pvalue("= .023", "t", "-2.10", df1=24, sides=1, context=context))
    assert "gives p = .977" in finding.question


def test_case_26_a_pass_that_rests_on_rounding_shows_its_range():
    result = audit_gains(dataset(pvalue("= .050", "t", "2.0", df1=30), pvalue("= .026", "t", "2.31", df1=40)))
    assert result.findings == ()
    assert result.passes_by_rounding["note"].tolist() == [
        "“p = .050” is consistent with t(30) = 2.0, which gives .049 to .061 within its rounding "
        "(.055 as printed)."
    ]


@pytest.mark.parametrize(
    ("printed", "statistic", "value", "fields", "questioned"),
    [
        ("= .026", "t", "2.31", {"df1": 40}, False),
        ("= .013", "t", "2.31", {"df1": 40}, False),
        ("= .013", "t", "2.31", {"df1": 40, "sides": 2}, True),
        ("= .023", "t", "-2.10", {"df1": 24, "sides": 1, "context": "Errors are lower."}, False),
        ("= .002", "t", "2.31", {"df1": 40}, True),
        ("= .078", "t", "2.31", {"df1": 40}, True),
        ("= .078", "t", "2.31", {"df1": 40, "correction": "bonferroni"}, False),
        ("= .002", "t", "2.31", {"df1": 40, "correction": "bonferroni"}, True),
        ("= .002", "t", "2.31", {}, False),
        ("= .02", "t", "2.31", {"df1": 40}, False),
        ("= .022", "F", "4.10", {"df1": 2, "df2": 57}, False),
        ("= .011", "F", "4.10", {"df1": 2, "df2": 57}, True),
        ("= .029", "chi2", "7.10", {"df1": 2}, False),
        ("< .01", "chi2", "7.10", {"df1": 2}, True),
        ("< .01", "chi2", "7.10", {"df1": 2, "kind": "threshold"}, False),
        ("> .05", "z", "2.50", {}, True),
        ("= .000", "z", "4.50", {}, False),
        ("< .000", "z", "4.50", {}, False),
        ("= .011", "r", ".45", {"df1": 29}, False),
        ("= .40", "r", ".45", {"df1": 29}, True),
        ("= .40", "t", "2.2", {"df1": 28, "statistic_comparator": "<"}, False),
        ("= .001", "t", "2.2", {"df1": 28, "statistic_comparator": "<"}, True),
        ("= .001", "t", "2.2", {"df1": 28, "statistic_comparator": ">"}, False),
        ("= .40", "t", "2.2", {"df1": 28, "statistic_comparator": ">"}, True),
        ("= .40", "t", "2.31", {"df1": 40, "test": "permutation"}, False),
    ],
)
def test_p_against_its_statistic(printed, statistic, value, fields, questioned):
    assert kinds(pvalue(printed, statistic, value, **fields)) == ["p_mismatch"] * questioned


@settings(max_examples=25)
@given(st.floats(0, 8), st.integers(1, 500), st.integers(1, 3), st.integers(2, 4))
def test_an_honest_report_is_never_questioned(t, df, t_places, p_places):
    record = pvalue(f"= {2 * stats.t.sf(t, df):.{p_places}f}", "t", f"{t:.{t_places}f}", df1=df, sides=2)
    assert recompute(dataset(record).pvalues, set())["consistent"].tolist() == [True]


def test_impossible_p_values():
    assert (
        kinds(pvalue("= -.04", flag="impossible"), pvalue("= 1.3", flag="impossible")) == ["impossible_p"] * 2
    )
    assert kinds(pvalue("= 0.000"), pvalue("= 1.00"), pvalue("= 20.4", flag="doubtful_glyphs")) == []


def test_grim_asks_where_the_other_scores_bear_the_size_out():
    (finding,) = findings(contest("95.3", *FITTING, n=200))
    assert "200 items gives 95.3; the nearest are 95.0 and 95.5" in finding.question


@pytest.mark.parametrize(
    "parts",
    [
        [contest("95.3", "85.0", n=200)],
        [contest("95.3", "85.2", "84.1", "83.7", "80.0", n=200)],
        [contest("95.3", *FITTING, n=200, averaged=None)],
        [contest("95.3", *FITTING, n=200, metric_family="bounded")],
        [contest("95.3", *FITTING, n=200), practice("several_runs")],
        [contest("96.66", "80.00", "83.33", "70.00", "73.33", "76.67", n=30)],
    ],
)
def test_grim_stays_quiet_in_doubt(parts):
    assert "impossible_accuracy" not in kinds(*parts)


def test_a_claimed_p_below_the_floor():
    (finding,) = findings(contest("85.4", "85.0", n=500, claim=(0, 0.01)))
    assert finding.kind == "p_below_floor"
    assert "at most 2 items apart" in finding.question
    assert kinds(contest("87.0", "85.0", n=500, claim=(0, 0.01))) == []
    assert kinds(contest("85.4", "85.0", n=500, claim=(0, 0.01), runs=5, averaged=True)) == []


@given(st.integers(0, 40), st.integers(0, 40))
def test_the_floor_is_under_the_exact_and_the_z_test(lead, only_b):
    differences = np.r_[np.ones(lead + only_b), -np.ones(only_b), np.zeros(300)]
    floor = lowest_p(np.array(float(lead)), np.array(float(len(differences))))
    assert floor <= stats.binom.sf(lead + only_b - 1, lead + 2 * only_b, 0.5)
    assert not lead or floor <= stats.norm.sf(differences.mean() / stats.sem(differences))


def test_small_gains_raise_one_question_for_each_table():
    (finding,) = findings(contest("80.2", "80.0"), contest("70.3", "70.0"))
    assert finding.kind == "gain_too_small"
    assert "1 more gain" in finding.question
    assert kinds(contest("80.2", "80.0"), practice("several_runs")) == []
    assert kinds(contest("80.2", "80.0", split="dev")) == []
    assert kinds(contest("80.3", "80.0", n=200)) == []  # 80.3 is no count of 200, so n is in doubt
