import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sigaudit import judge_gain
from sigaudit.analysis.gains.table import main_gains
from sigaudit.corpus.errors import InputError
from support.gains import contest, dataset, practice

RUNS = {"runs": 5, "averaged": True}
PSNR = {"metric": "PSNR", "metric_family": "other", "scale": None}


def judged(*values, beside=(), **fields):
    (row,) = main_gains(dataset(contest(*values, **fields), beside)).itertuples()
    return row


@pytest.mark.parametrize(
    ("values", "fields", "answer", "basis"),
    [
        (("90.0", "80.0"), {}, "real", "items"),
        (("83.0", "80.0"), {}, "unclear", "items"),
        (("80.9", "80.0"), {}, "noise", "items"),
        (("10.0", "20.0"), {"higher_is_better": False}, "real", "items"),
        (("100.0", "0.0"), {"n": 5}, "noise", "items"),  # the exact test overrules the prediction
        (("81.0", "80.0"), {"spreads": (0.1, 0.1), **RUNS}, "noise", "items+runs"),  # clears only the runs
        (("85.0", "80.0"), {"spreads": (9.0, 8.0), **RUNS}, "noise", "items+runs"),  # clears only the items
        (("90.0", "80.0"), {"spreads": (0.5, 0.4), **RUNS}, "real", "items+runs"),
        (("81.0", "80.0"), {"spreads": (0.1, 0.1), "n": None, **RUNS}, "real", "runs"),
        (("31.9", "31.2"), {"spreads": (0.2, 0.3), **RUNS, **PSNR}, "real", "runs"),
        (("31.9", "31.2"), {"spreads": (0.4, 0.5), "spread_kind": "se", **RUNS, **PSNR}, "noise", "runs"),
        (("31.9", "31.2"), {"spreads": (0.3, None), **RUNS, **PSNR}, "unclear", "runs"),
        (("85.0", "80.0"), {"spreads": (9.0, 8.0)}, "unclear", "items"),  # over no known number of runs
        (("31.9", "31.2"), {"spreads": (0.2, 0.3), "spread_kind": "ci95", **PSNR}, "real", "items"),
        (("31.9", "31.2"), {"spreads": (0.2, 0.3), "spread_kind": "se", **PSNR}, "unclear", "runs"),
        (("31.9", "31.2"), {"spreads": (0.9, 0.8), "spread_kind": "se", **PSNR}, "noise", "runs"),
        (("90.0", "80.0"), {"metric": "Zing"}, "real", "items"),  # the interpreter calls it a proportion
    ],
)
def test_a_gain_is_real_only_if_it_clears_all_the_noise(values, fields, answer, basis):
    row = judged(*values, **fields)
    assert (row.answer, row.basis) == (answer, basis)
    assert row.reason.startswith(f"{answer.capitalize()}: a gain of") and ". " not in row.reason


def test_folds_do_not_count_the_items_twice():
    both = {"spreads": (3.0, 3.0), **RUNS}
    seeds, folds = (judged("84.8", "80.0", beside=said, **both) for said in ((), practice("random_split")))
    items, runs = judged("84.8", "80.0", **RUNS), judged("84.8", "80.0", n=None, **both)
    assert seeds.noise_high == pytest.approx(np.hypot(items.noise_high, runs.noise_high))
    assert folds.noise_high == max(items.noise_high, runs.noise_high)
    assert (seeds.answer, folds.answer) == ("unclear", "real")


def test_the_noise_over_runs_is_where_scipys_welch_test_turns():
    high = judged("81.25", "80.11", spreads=(0.62, 0.31), n=None, **RUNS).noise_high
    assert stats.ttest_ind_from_stats(high, 0.625, 5, 0, 0.315, 5, False).pvalue == pytest.approx(0.05)


@pytest.mark.parametrize("kind", ["se", "ci95"])
@pytest.mark.parametrize("runs", [3, 5, 50])
def test_a_named_error_without_its_runs_allows_for_every_number_of_them(kind, runs):
    fields = {"spreads": (0.21, 0.33), "spread_kind": kind, "averaged": True, **PSNR}
    uncounted, counted = (judged("31.90", "31.20", runs=one, **fields) for one in (None, runs))
    assert uncounted.noise_low <= 1.01 * counted.noise_low
    assert uncounted.noise_high >= 0.99 * counted.noise_high


def test_equal_systems_that_vary_by_item_and_by_run_are_seldom_real():
    rng = np.random.default_rng(1)
    ease = rng.normal(size=(400, 1, 1, 500)) + 0.5 * rng.normal(size=(400, 2, 1, 500))
    luck = 0.1 * rng.normal(size=(400, 2, 5, 1)) + 0.5 * rng.normal(size=(400, 2, 5, 500))
    scores = 100 * (ease + luck > -1).mean(axis=3)
    (a, b), (sd_a, sd_b) = scores.mean(axis=2).round(2).T, scores.std(axis=2, ddof=1).round(2).T
    found = judge_gain(a, b, metric="accuracy", n=500, system_spread=sd_a, baseline_spread=sd_b, runs=5)
    assert (found["answer"] == "real").mean() <= 0.025 and (found["answer"] == "noise").mean() > 0.4


@pytest.mark.parametrize(
    ("fields", "missing", "lacked_by", "words"),
    [
        ({"n": None}, "test_size", "paper", "did not find the test set’s number of items"),
        ({"metric": "Recall", "metric_family": "bounded"}, "test_size", "paper", "number of positive items"),
        ({"spreads": (0.2, 0.3), **PSNR}, "run_count", "paper", "number of runs was not found"),
        (PSNR, "noise_model", "tool", "sigaudit cannot predict the noise of PSNR"),
        ({**PSNR, "metric": None}, "metric", "tool", "which metric"),
        ({"scale": None}, "scale", "tool", "out of 1 or 100"),
        ({"higher_is_better": None}, "direction", "tool", "higher or lower"),
    ],
)
def test_an_unknown_says_what_is_missing_and_who_lacks_it(fields, missing, lacked_by, words):
    row = judged("90.0", "80.0", **fields)
    assert (row.answer, row.missing, row.lacked_by) == ("unknown", missing, lacked_by)
    assert pd.isna(row.basis) and words in row.reason


@pytest.mark.parametrize(("own", "words"), [("80.0", "A tie."), ("70.0", "A loss of 10.0 points")])
def test_a_tie_or_a_loss_has_no_answer(own, words):
    row = judged(own, "80.0")
    assert pd.isna([row.answer, row.basis, row.missing]).all() and row.reason.startswith(words)
    assert judge_gain(float(own), 80.0, metric="accuracy", n=1000).answer is None


def test_the_sentence_says_where_n_came_from():
    assert judged("90.0", "80.0", n_source="catalogue", n_unit="images").reason == (
        "Real: a gain of 10.0 points, against noise of 1.9 to 3.2 "
        "from 1,000 test images (the benchmark’s usual size)."
    )


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.integers(20, 850), st.integers(1, 140), st.integers(5, 10**5), st.none() | st.integers(0, 40))
def test_judge_gain_gives_the_audits_answer(baseline, gain, n, spread):
    scores, fields, options = ((baseline + gain) / 10, baseline / 10), {}, {}
    if spread is not None:
        fields = {"spreads": (spread / 10, 0.5), **RUNS}
        options = {"system_spread": spread / 10, "baseline_spread": 0.5, "runs": 5}
    row, alone = judged(*map(str, scores), n=n, **fields), judge_gain(*scores, metric="acc", n=n, **options)
    assert (alone.answer, alone.basis) == (row.answer, row.basis)
    assert alone.noise_low <= alone.noise_high == pytest.approx(row.noise_high)


def test_columns_give_what_each_row_gives_alone():
    rows = pd.DataFrame(
        {"a": [90.0, 30.1, 3.5, 70.0], "b": [80.0, 30.0, 3.1, 75.0], "metric": ["acc", "BLEU", "zing", "F1"]},
        index=[7, 3, 9, 1],
    ).assign(n=pd.array([1000, 2000, None, 500], "Int64"))
    found = judge_gain(rows["a"], rows["b"], metric=rows["metric"], n=rows["n"])
    assert found["answer"].fillna("").to_dict() == {7: "real", 3: "noise", 9: "unknown", 1: ""}
    alone = [judge_gain(row.a, row.b, metric=row.metric, n=row.n).reason for row in rows.itertuples()]
    assert found["reason"].tolist() == alone
    assert judge_gain([], [], metric="acc").columns.equals(found.columns)


@pytest.mark.parametrize(
    ("system", "options", "words"),
    [
        ([90.0, 101.0], {}, "Row 1: system is 101"),
        ([90.0, 91.0], {"n": [5, 6, 7]}, "differ in length"),
        (pd.Series([90.0], [4]), {"n": pd.Series([5])}, "different indexes"),
        (90.0, {"system_spread": 1.0}, "number of runs"),
        (90.0, {"system_spread": -1.0, "runs": 3}, "system_spread is -1"),
        (90.0, {"runs": 2.5}, "runs is 2.5"),
        (90.0, {"spread_kind": "range"}, "sd, se or ci95"),
    ],
)
def test_bad_columns_and_spreads_are_refused(system, options, words):
    with pytest.raises(InputError, match=words):
        judge_gain(system, 80.0, metric="accuracy", **options)


def test_the_command_judges_any_metric_over_runs(cli):
    call = "gain", 3.1, 3.9, "--metric", "zing", "--spreads", 0.2, 0.3, "--runs", 5
    assert "Real: a gain of 0.8" in cli(*call, "--lower-is-better").stdout
    assert "Higher is taken to be better" in " ".join(cli(*call).stdout.split())
