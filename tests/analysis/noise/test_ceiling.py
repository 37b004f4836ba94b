import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigaudit import judge_gain
from sigaudit.analysis.gains.table import main_gains
from sigaudit.analysis.gains.wins import audit_wins
from sigaudit.analysis.noise.model import greatest_deviation
from support.gains import contest, dataset

SHARES = st.sampled_from([0.0, 1.0]) | st.floats(0, 1)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(SHARES, SHARES), min_size=1, max_size=12))
def test_no_scores_vary_more(items):
    a, b = np.array(items).T
    assert (a - b).std() <= greatest_deviation(a.mean(), b.mean()) + 1e-7


def test_systems_that_are_never_right_together_reach_it():
    a, b = np.repeat([1.0, 0, 0], [3, 2, 5]), np.repeat([0.0, 1, 0], [3, 2, 5])
    assert (a - b).std() == pytest.approx(greatest_deviation(0.3, 0.2))


def test_equal_systems_that_always_disagree_are_seldom_real():
    won = np.random.default_rng(1).binomial(200, 0.5, 600) / 2
    answers = judge_gain(won, 100 - won, metric="Dice", n=200)["answer"]
    assert 0 < (answers == "real").mean() <= 0.025 and "noise" not in set(answers)


def test_the_sentence_gives_only_the_ceiling():
    found = judge_gain(85.4, 85.1, metric="Dice", n=400)
    assert (found.answer, found.ceiling, found.noise_low, found.sigma) == ("unclear", True, 0, None)
    assert "against noise of at most 5.6 from 400 test items; the true noise may be far less" in found.reason
    assert "you did not give the test set’s number of items" in judge_gain(85.4, 85.1, metric="Dice").reason


def test_an_unlisted_metric_needs_its_scale_and_the_sentence_says_what_is_assumed():
    assert judge_gain(70.0, 60.0, metric="zing", n=1000).answer == "unknown"
    found = judge_gain(70.0, 60.0, metric="zing", n=1000, scale=100)
    assert found.answer == "real" and "if the metric is a mean of scores from 0 to 100" in found.reason


@pytest.mark.parametrize(
    ("values", "fields", "has_ceiling"),
    [
        (("70.0", "60.0"), {"metric": "Zing"}, True),
        (("60.0", "70.0"), {"metric": "Zing (%)", "higher_is_better": False}, True),
        (("70.0", "60.0"), {"metric": "ROUGE-1", "n_unit": "dialogues"}, True),
        (("70.0", "60.0"), {"metric": "Accuracy", "n_unit": "episodes"}, True),
        (("60.0", "70.0"), {"metric": "Zing", "higher_is_better": False}, False),  # perhaps a distance
        (("4.2", "3.1"), {"metric": "Zing"}, False),  # perhaps a rating
        (("70.0", "60.0"), {"metric": "Zing", "metric_family": "other"}, False),
        (("70.0", "60.0"), {"metric": "APBEV"}, False),
        (("70.0", "60.0"), {"metric": "mAP"}, False),
        (("70.0", "60.0"), {"metric": "Dice", "n_unit": "3D patches"}, False),
        (("170.0", "60.0"), {"metric": "Dice"}, False),
    ],
)
def test_only_a_mean_of_bounded_scores_has_one(values, fields, has_ceiling):
    gains = main_gains(dataset(contest(*values, **{"metric_family": None, **fields})))
    assert (gains["ceiling"].item(), gains["answer"].item()) == (
        has_ceiling,
        "real" if has_ceiling else "unknown",
    )


def test_no_exact_test_takes_dialogues_for_items():
    assert (
        main_gains(dataset(contest("85.0", "80.0", n=20, n_unit="dialogues")))["answer"].item() == "unclear"
    )


def test_it_never_overrules_noise_that_is_measured_and_is_counted_apart():
    dice = {"metric": "Dice", "metric_family": "bounded", "n": 20}
    runs = {"spreads": (0.1, 0.1), "runs": 5, "averaged": True}
    gains = main_gains(dataset(contest("82.0", "80.0", **dice, **runs), contest("82.0", "80.0", **dice)))
    assert gains[["answer", "basis"]].to_numpy().tolist() == [["real", "runs"], ["unclear", "items"]]
    assert audit_wins(gains).by_ceiling.counts["unclear"] == audit_wins(gains).by_ceiling.gains == 1
