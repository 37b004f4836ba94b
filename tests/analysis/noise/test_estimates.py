import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import sigaudit
from sigaudit import judge_gain
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.table import gain_table, main_gains
from sigaudit.analysis.gains.wins import audit_wins
from sigaudit.analysis.noise.audit import audit_noise, off_curve_findings
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.errors import InputError
from sigaudit.extract.paper import records_of
from sigaudit.extract.settings import ExtractSettings
from support import gains as records
from support.documents import document, passage, table


def gains_of(*tables):
    abstract = passage("We propose LARK, a novel reader. Our method is simple.", kind="abstract")
    papers = (
        records_of(document(abstract, one), f"p{at}", ExtractSettings()) for at, one in enumerate(tables)
    )
    dataset = Dataset.from_extractions(papers)
    return gain_table(dataset, audit_gains(dataset).verdicts)


def contest(caption, baseline, own, header="Accuracy"):
    rows = ["Wren [1]", "10.0"], ["Finch [2]", baseline], ["LARK (ours)", own]
    return table(f"Table 1: Comparison with prior work {caption}", ["Model", header], *rows)


@pytest.mark.parametrize(
    ("system", "expected"), [(85.3, "likely_noise"), (87.2, "open"), (90.1, "likely_real")]
)
def test_a_gain_is_noise_then_open_then_real(system, expected):
    assert judge_gain(system, 85.0, metric="acc", n=1000).estimate == expected


def test_two_equal_systems_are_seldom_called_different_and_sigma_is_that_of_the_paired_test():
    rng = np.random.default_rng(1)
    ease = rng.normal(size=(200, 1000))
    a, b = (ease + 0.7 * rng.normal(size=ease.shape) > -1 for _ in range(2))
    judged = judge_gain(100 * a.mean(axis=1), 100 * b.mean(axis=1), metric="accuracy", n=1000)
    ratios = 100 * stats.sem(a * 1.0 - b, axis=1) / judged["sigma"]
    assert (judged["estimate"] == "likely_real").sum() <= 10 and ratios.between(0.7, 1.3).all()


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.integers(11, 800), st.integers(2, 150), st.sampled_from(["accuracy", "F1", "BLEU", "LAS", "Pearson"])
)
def test_the_needed_size_is_the_least_that_makes_the_gain_likely_real(baseline, gain, metric):
    scores = (baseline + gain) / 10, baseline / 10
    needed = judge_gain(*scores, metric=metric).n_needed
    enough, one_short = judge_gain(*scores, metric=metric, n=[needed, needed - 1]).itertuples()
    assert enough.answer == "real" and one_short.estimate != "likely_real"


def test_no_size_is_promised_for_a_gain_that_may_be_all_rounding():
    found = judge_gain(85.3, 85.2, metric="accuracy")
    assert found.n_needed is None and "more decimals" in found.reason
    assert judge_gain(85.3, 85.2, metric="accuracy", n=10**15).estimate == "open"


def test_such_a_gain_still_counts_in_the_median_size():
    gains = gains_of(*(contest("on the test set.", "70.0", own) for own in ("70.1", "71.0", "80.0")))
    wins = audit_wins(gains)
    assert (wins.missing, wins.median_needed) == ({"test_size": 3}, gains["n_needed"].max())


def test_scores_up_to_1_need_their_scale(cli):
    with pytest.raises(InputError, match="--scale 1 or --scale 100"):
        judge_gain(0.842, 0.782, metric="accuracy", n=1434)
    shares = judge_gain(0.842, 0.782, metric="accuracy", n=1434, scale=1)
    assert shares == judge_gain(84.2, 78.2, metric="accuracy", n=1434) and shares.estimate == "likely_real"
    assert "Noise: " in cli("gain", 0.31, 0.33, "--metric", "error", "--n", 999, "--scale", 100).stdout
    assert judge_gain(0.8, -0.1, metric="Pearson", n=50) == judge_gain(80, -10, metric="Pearson", n=50)
    with pytest.raises(InputError, match="from 0 to 1"):
        judge_gain(84.2, 78.2, metric="accuracy", scale=1)


def test_a_unit_is_known_in_any_spelling_or_refused():
    def judged(unit):
        return judge_gain(90.0, 89.4, metric="LAS", n=60000, unit=unit).sigma

    assert judged("tokens") == judged("Tokens") == judged(" token") == judged("words") != judged("sentences")
    with pytest.raises(InputError, match="no unit named 'bananas'"):
        judged("bananas")


def test_an_unqualified_f1_is_decided_only_for_every_reading():
    plain, macro = (judge_gain(80, 78, metric=name, n=2000).sigma for name in ("F1", "macro-F1"))
    assert plain.low <= macro.low and plain.high >= macro.high and plain != macro


def test_specificity_is_recall_of_the_negatives():
    assert "negative items" in judge_gain(80, 70, metric="specificity", n=500).reason
    swapped = judge_gain(80, 70, metric="specificity", n=500, unit="negatives")
    assert swapped.sigma == judge_gain(80, 70, metric="recall", n=500, unit="positives").sigma


def test_recall_at_a_rank_is_as_noisy_as_accuracy_could_be():
    hits, accuracy = (judge_gain(62, 60, metric=name, n=1000) for name in ("R@1", "accuracy"))
    assert hits.sigma.high == accuracy.sigma.high and hits.sigma.low < accuracy.sigma.low


def test_a_detectors_overlap_is_no_rank():
    assert judge_gain(62, 60, metric="AP@50", n=1000).n_needed is None


def test_recall_needs_the_positives():
    assert judge_gain(80, 70, metric="recall", n=500).estimate is None
    assert judge_gain(80, 70, metric="recall", n=500, unit="positives").estimate == "likely_real"


def test_an_unknown_metric_a_tie_and_a_loss_each_get_an_answer():
    assert "cannot predict" in judge_gain(3, 2, metric="zing", n=100).reason
    tie, loss = judge_gain(80, 80, metric="accuracy", n=100), judge_gain(20, 10, metric="error rate", n=900)
    assert (tie.estimate, tie.n_needed, loss.gain, loss.estimate) == (
        "likely_noise",
        None,
        -10,
        "likely_real",
    )
    assert judge_gain(100, 0, metric="accuracy", n=50).estimate == "likely_real"


@pytest.mark.parametrize(
    ("system", "n", "named"), [(80, 0, "n is 0"), (101, 9, "system is 101"), (np.nan, 9, "nan")]
)
def test_bad_numbers_are_refused(system, n, named):
    with pytest.raises(InputError, match=named):
        judge_gain(system, 70, metric="accuracy", n=n)


def test_the_command_gives_the_sentence(cli):
    assert "Noise: " in cli("gain", 30.1, 30.0, "--metric", "BLEU", "--n", 2000).stdout


def test_a_printed_bootstrap_stands_in_for_n():
    (row,) = gains_of(
        contest("(± is a bootstrap deviation).", "20.0 ± 0.3", "25.0 ± 0.4", "BLEU")
    ).itertuples()
    assert (row.estimate, row.sigma_is_printed, row.verdict) == ("likely_real", True, "not_assessable")
    assert row.sigma_low < 0.5 < row.sigma_high


def test_papers_weigh_the_same_and_development_sets_stand_apart():
    tables = [
        contest(f"on the {split} set (n = 5000).", "70.0", own)
        for split, own in [("test", "80.0"), ("test", "70.1"), ("dev", "80.0")]
    ]
    noise = audit_wins(gains_of(*tables))
    assert (noise.headline.papers, noise.headline.shares["real"].value) == (2, 0.5)
    assert noise.development.papers == 1
    assert audit_wins(gains_of()).headline.shares == {}


def test_a_claim_far_off_the_curve_is_a_question():
    bleu = {"metric": "BLEU", "metric_family": "bounded", "n": 500, "claim": (0, 0.001)}
    far, near = (
        main_gains(records.dataset(records.contest(own, "30.0", **bleu))) for own in ("30.1", "33.0")
    )
    assert [finding.kind for finding in audit_noise(far).findings] == ["off_curve"]
    assert off_curve_findings(far) == audit_noise(far).findings and off_curve_findings(near) == ()
    assert audit_noise(near).findings == () and audit_noise(near).claims == 1


def test_gains_csv_has_every_main_comparison(demo_audit):
    rows = (demo_audit / "gains.csv").read_text("utf-8-sig").splitlines()
    assert {"answer", "basis", "n", "verdict", "estimate", "n_needed", "reason"} <= set(rows[0].split(","))
    assert len(rows) - 1 == sigaudit.load(demo_audit).comparisons.primary.sum()
    assert rows[0].split(",") == list(sigaudit.load(demo_audit).gains.columns)


@pytest.mark.parametrize(
    ("metric", "unit", "is_estimated"),
    [
        ("BLEU", "sentences", True),
        ("BLEU", "dialogues", False),
        ("BLEU", "tokens", False),
        ("ROUGE-L", "Words", False),
        ("F1", "tokens", False),
        ("LAS", "characters", False),
        ("accuracy", "tokens", True),
        ("accuracy", "positives", False),
        ("recall", "positive items", True),
        ("MAP", "Query", True),
        ("MAP", "queries", True),
        ("MAP", "images", False),
    ],
)
def test_n_must_count_what_the_metric_averages(metric, unit, is_estimated):
    assert (
        sigaudit.judge_gain(40.0, 30.0, metric=metric, n=1000, unit=unit).estimate is not None
    ) == is_estimated


def test_two_items_show_nothing_whatever_the_scores():
    found = judge_gain(100, 0, metric="accuracy", n=2)
    assert found.estimate != "likely_real" and found.sigma.value > 0 and found.n_needed == 6


@pytest.mark.parametrize(
    "name",
    [
        "Success Rate (%)",
        "execution accuracy",
        "EX",
        "hit rate",
        "Refusal rate ↓",
        "% Resolved",
        "ASR",
        "% correct",
    ],
)
def test_a_share_of_items_has_many_names(name):
    named, plain = (judge_gain(62, 58, metric=one, n=900) for one in (name, "accuracy"))
    assert named.sigma == plain.sigma


@pytest.mark.parametrize(
    "name", ["compression ratio", "frame rate", "exchange rate", "Pos Error", "Error (m)"]
)
def test_other_rates_and_errors_have_no_model(name):
    assert judge_gain(62, 58, metric=name, n=900, higher_is_better=True).answer == "unknown"


@pytest.mark.parametrize(
    ("metric", "unit", "answer"),
    [
        ("pass@5", "problems", "real"),
        ("LC win rate", None, "real"),
        ("mIoU", "scenes", "real"),
        ("mDice", "slices", "unknown"),
        ("AUROC", "patients", "real"),
        ("AUPRC", None, "unclear"),
        ("success rate", "episodes", "real"),
        ("WER", "utterances", "real"),
        ("WER", "words", "unknown"),
    ],
)
def test_the_fitted_families_of_other_outputs(metric, unit, answer):
    assert judge_gain(70.0, 60.0, metric=metric, n=1000, unit=unit, higher_is_better=True).answer == answer


def test_auroc_is_noisier_if_few_of_its_items_may_be_positive():
    items, positives = (judge_gain(80, 78, metric="AUROC", n=500, unit=one) for one in (None, "positives"))
    assert items.sigma.value > 2 * positives.sigma.value


def test_an_area_under_chance_is_no_auroc():
    assert judge_gain(40.0, 20.0, metric="AUC", n=1000).answer == "unknown"


def test_a_win_rate_against_the_baseline_itself_must_pass_the_sign_test():
    def answer(dataset):
        rates = records.contest(
            "55.5", "44.5", metric="Win rate", metric_family="bounded", n=200, dataset=dataset
        )
        return main_gains(records.dataset(rates))["answer"].item()

    assert stats.binomtest(111, 200).pvalue > 0.05
    assert (answer("Human study"), answer("AlpacaEval")) == ("unclear", "real")


def test_a_word_error_rate_over_1_is_in_points():
    lower = {"metric": "WER", "metric_family": "other", "scale": None, "higher_is_better": False}
    gains = main_gains(
        records.dataset(*(records.contest(*pair, **lower) for pair in (("5.1", "9.0"), ("0.1", "0.9"))))
    )
    assert gains["answer"].tolist() == ["real", "unknown"]
