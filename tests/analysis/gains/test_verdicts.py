import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.verdicts import judge
from sigaudit.analysis.results import jsonable
from support.gains import contest, dataset

RUNS = {"runs": 5, "averaged": True}


def verdict(*values, **fields):
    (row,) = judge(dataset(contest(*values, **fields)).comparisons).itertuples()
    return row


@pytest.mark.parametrize(
    ("values", "fields", "expected"),
    [
        (("90.0", "80.0"), {}, "supported"),
        (("82.0", "80.0"), {}, "depends_on_pairing"),
        (("80.5", "80.0"), {}, "too_small"),
        (("80.6", "80.0"), {}, "depends_on_pairing"),
        (("0.805", "0.800"), {"scale": 1.0}, "too_small"),
        (("81", "80"), {"n": 400}, "depends_on_pairing"),  # rounding hides a lead of up to 8
        (("10.0", "20.0"), {"higher_is_better": False}, "supported"),
        (("82.0", "80.0"), {"spreads": (0.5, 0.4), **RUNS}, "supported"),
        (("82.0", "80.0"), {"spreads": (0.0, 0.0), **RUNS}, "supported"),
        (("82.0", "80.0"), {"spreads": (0.9, 0.8), "spread_kind": "se", **RUNS}, "depends_on_pairing"),
        (("80.1", "80.0"), {"spreads": (2.0, 1.5), "metric_family": "bounded", **RUNS}, "too_small"),
    ],
)
def test_verdicts(values, fields, expected):
    assert verdict(*values, **fields).verdict == expected


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"metric_family": "bounded"}, "not a plain accuracy"),
        ({"metric_family": None}, "not recognised"),
        ({"n": None}, "size was not found"),
        (RUNS, "are averages"),
        ({"averaged": None}, "may be means"),
        ({"spreads": (0.2, 0.3)}, "without a number of runs"),
        ({"scale": 1.0}, "scale"),
        ({"higher_is_better": False}, "ties or loses"),
        ({"higher_is_better": None}, "higher or lower"),
    ],
)
def test_the_bounds_apply_only_to_counts(fields, reason):
    row = verdict("90.0", "80.0", **fields)
    assert row.verdict == "not_assessable"
    assert reason in row.reason


def test_welch_is_scipys_at_the_unkindest_rounding():
    theirs = stats.ttest_ind_from_stats(81.245, 0.625, 5, 80.115, 0.315, 5, equal_var=False).pvalue
    assert verdict("81.25", "80.11", spreads=(0.62, 0.31), **RUNS).p_max == pytest.approx(theirs)


@settings(max_examples=25)
@given(st.tuples(*[st.integers(0, 300)] * 3), st.integers(1, 80), st.integers(0, 2))
def test_the_true_p_is_within_the_bounds_of_the_rounded_scores(cells, lead, decimals):
    both, only_b, neither = cells
    n = both + 2 * only_b + lead + neither
    row = verdict(*(f"{100 * (both + only_b + more) / n:.{decimals}f}" for more in (lead, 0)), n=n)
    p = stats.binomtest(only_b, 2 * only_b + lead).pvalue
    assert row.gain == 0 or row.p_min * (1 - 1e-9) <= p <= row.p_max * (1 + 1e-9)


def test_shares_count_papers_not_gains():
    def interval(gains_each):
        parts = [
            contest("90.0" if i % 2 else "81.0", "80.0", paper=f"p{i}")
            for i in range(20)
            for _ in range(gains_each)
        ]
        share = audit_gains(dataset(*parts)).shares["supported"]
        return share.low, share.high

    assert interval(8) == pytest.approx(interval(1), abs=0.02)
    assert interval(1) == pytest.approx((0.3, 0.7), abs=0.01)


def test_detectable_gain_shrinks_with_the_test_set():
    parts = [
        contest("72.0", "70.0", n=n, dataset=name)
        for name, n in (("tiny", 10), ("small", 1000), ("large", 100_000))
    ]
    table = audit_gains(dataset(*parts)).benchmarks.set_index("dataset")
    small = table.loc["small"]
    assert small["detectable_at_best"] == pytest.approx(
        0.8, abs=0.03
    )  # a Poisson mean of 7.9 reaches 6 in 80%
    assert small["detectable_at_best"] < small["detectable_gain"] < small["detectable_at_worst"]
    assert table.loc["large", "detectable_gain"] == pytest.approx(small["detectable_gain"] / 10, rel=0.1)
    assert table.loc["tiny"].isna()["detectable_gain"]


def test_an_empty_dataset():
    result = audit_gains(dataset())
    assert (result.comparisons, result.sizes, result.findings) == (0, None, ())
    assert "needs two accuracies" in json.dumps(jsonable(result))
