from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sigaudit import judge_gain
from sigaudit.analysis.gains.table import main_gains
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.records.papers import TableRecord
from support.gains import contest, dataset


def table(own, rival, *, whole=None, names=None, paper="p1", sizes=None, average=None, **fields):
    """A column for each part, and one for their average."""
    names, sizes = names or [f"Set {at}" for at in range(len(own))], sizes or [1000] * len(own)
    place = {"paper": paper, "averaged": bool(fields.get("runs"))}
    parts = [
        contest(f"{a:.1f}", f"{b:.1f}", dataset=name, n=n, contest=f"{paper}:t1:c{at}", **place, **fields)
        for at, (a, b, name, n) in enumerate(zip(own, rival, names, sizes, strict=True))
    ]
    printed = (f"{one:.2f}" for one in whole or (np.mean(own), np.mean(rival)))
    about = {"dataset": "Avg.", "n": None, "averaged": True, **(average or {})}
    mean = contest(*printed, paper=paper, mean_of=tuple(f"c{at}" for at in range(len(own))), **about)
    return [score for part in (*parts, mean) for score in part]


def averages(*tables):
    return main_gains(dataset(*tables)).query("dataset == 'Avg.'")


def average(*given, **fields):
    (row,) = averages(table(*given, **fields)).itertuples()
    return row


ALONE = judge_gain(83.0, 80.0, metric="accuracy", n=1000)


def test_four_data_sets_halve_the_noise_of_one():
    row = average([83.0] * 4, [80.0] * 4)
    assert (ALONE.answer, row.answer, row.basis) == ("unclear", "real", "items")
    assert (row.noise_low, row.noise_high) == pytest.approx((ALONE.noise_low / 2, ALONE.noise_high / 2))
    assert "the 4,000 test items of its 4 parts" in row.reason


def test_parts_that_may_share_their_items_are_not_taken_as_independent():
    row = average([83.0] * 6, [80.0] * 6, names=["Widgets"] * 6, average={"n": 1000})
    assert (row.answer, row.basis, row.parts_n) == ("unclear", "items", 1000)
    assert row.noise_high == pytest.approx(ALONE.noise_high)


def test_a_part_that_is_lost_still_adds_its_noise():
    assert average([80.0, 89.0], [83.0, 80.0]).noise_high > ALONE.noise_high / 1.6


def test_a_mean_weighted_by_size_is_as_noisy_as_the_pooled_items():
    row = average([82.0, 72.0], [80.0, 70.0], sizes=[9000, 1000], whole=(81.0, 79.0))
    pooled = judge_gain(81.0, 79.0, metric="accuracy", n=10_000)
    assert row.noise_low == pytest.approx(pooled.noise_low, rel=0.01)


def test_an_average_that_its_parts_do_not_give_is_not_judged_by_them():
    row = average([83.0] * 5, [80.0] * 5, whole=(90.0, 80.0))
    assert row.answer == "unknown" and pd.isna(row.parts)


def test_one_unknown_size_is_named():
    row = average([83.0] * 2, [80.0] * 2, sizes=[1000, None])
    assert (row.answer, row.missing) == ("unknown", "test_size") and "sizes of its 2 parts" in row.reason


def test_an_average_that_is_a_little_off_keeps_its_parts():
    assert average([83.0] * 4, [80.0] * 4, whole=(83.25, 80.0)).parts_n == 4000


def subsets(differences, settings, paper="p1"):
    size = len(settings)
    scores = table(
        70 + np.array(differences), [70.0] * size, names=["UD"] * size, sizes=[None] * size, paper=paper
    )
    return [replace(one, setting=[*settings, None][at // 2]) for at, one in enumerate(scores)]


def test_few_data_sets_or_subsets_give_a_ceiling_which_is_scipys_t_interval():
    (row,) = averages(subsets([4.0, 5.5, 4.9], ["en", "fi", "sw"])).itertuples()
    assert (row.answer, row.basis, row.ceiling, row.noise_low) == ("real", "datasets", True, 0)
    assert row.gain - row.noise_high == pytest.approx(
        stats.ttest_1samp([4, 5.5, 4.9], 0).confidence_interval().low
    )
    assert average([80.0, 78.0, 69.0], [70.0] * 3, sizes=[None] * 3).answer == "unclear"


def test_settings_that_differ_in_a_number_are_one_subset():
    assert averages(subsets([4.0, 5.5, 4.9], ["1-shot", "5-shot", "10-shot"]))["answer"].item() == "unknown"


def test_equal_systems_seldom_clear_the_ceiling_of_unequally_noisy_subsets():
    differences = np.random.default_rng(1).normal(0, [1, 2, 5], (300, 3)).round(1)
    found = averages(*(subsets(row, ["en", "fi", "sw"], f"p{at}") for at, row in enumerate(differences)))
    assert (found["answer"] == "real").mean() <= 0.03 and set(found["answer"].dropna()) <= {"real", "unclear"}


def test_the_parts_spreads_count_where_the_average_has_none():
    row = average([85.0] * 3, [80.0] * 3, spreads=(12.0, 12.0), runs=3)
    assert (row.answer, row.basis) == ("noise", "items+runs") and "parts’ spread over 3 runs" in row.reason


def test_the_interval_across_data_sets_needs_no_n_and_is_at_least_scipys():
    differences = np.array([1.0, 2.5, -0.4, 3.1, 1.2, 2.0, 1.6])
    row = average(70 + differences, [70.0] * 7, sizes=[None] * 7)
    assert (row.answer, row.basis, row.datasets, row.datasets_won) == ("real", "datasets", 7, 6)
    assert row.differences == "-0.4;1;1.2;1.6;2;2.5;3.1" and "from −0.40 to 3.10" in row.reason
    wanted = stats.ttest_1samp(differences, 0).confidence_interval()
    assert (row.datasets_low, row.datasets_high) == pytest.approx(wanted)


def test_a_gain_that_one_data_set_carries_is_not_real_however_many_items():
    row = average([99.0, 68.0, 70.5, 69.0, 67.0], [70.0] * 5, sizes=[10**6] * 5)
    assert (row.answer, row.basis) == ("noise", "items+datasets")


def test_the_same_difference_everywhere_is_real():
    assert average([71.0] * 5, [70.0] * 5, sizes=[None] * 5).answer == "real"


def test_a_lower_error_is_a_positive_difference():
    lower = {"higher_is_better": False}
    row = average([10.0, 11.0, 12.0, 13.0, 14.0], [20.0] * 5, sizes=[None] * 5, average=lower, **lower)
    assert (row.answer, row.difference_min, row.datasets_won) == ("real", 6, 5)


def test_equal_systems_are_real_across_data_sets_about_one_time_in_forty():
    differences = np.random.default_rng(1).normal(0, 3, (400, 6)).round(1)
    tables = (
        table(70 + row, [70.0] * 6, sizes=[None] * 6, paper=f"p{at}") for at, row in enumerate(differences)
    )
    found = averages(*tables)
    assert 0.005 <= (found["answer"] == "real").mean() <= 0.04
    assert found["answer"].notna().equals(found["basis"] == "datasets")


def test_systems_may_stand_in_columns():
    scores = [replace(one, row=one.column, column=one.row) for one in table([83.0] * 4, [80.0] * 4)]
    (paper,) = dataset(scores).extractions(["p1"])
    place = {"page": 1, "x0": 0.0, "top": 0.0, "x1": 1.0, "bottom": 1.0, "number": "1", "caption": ""}
    turned = TableRecord(paper_id="p1", table_id="p1:t1", status="read", transposed=True, **place)
    gains = main_gains(Dataset.from_extractions([replace(paper, tables=(turned,))]))
    assert gains["parts_n"].dropna().tolist() == [4000]
