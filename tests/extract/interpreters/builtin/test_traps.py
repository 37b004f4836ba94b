"""Tables and sentences that once gave a wrong winner, size, metric or domain."""

import pytest

from sigaudit.corpus.derived.comparisons import comparisons
from sigaudit.corpus.derived.domain_pairs import domain_pairs
from support.documents import passage, table
from support.scores import scores_of

ABSTRACT = passage("We propose Tern, a new model. Our method is small.", kind="abstract")


def contest(caption, *headers, own="75.0", rivals=("60.0", "70.0")):
    names = ("SVM (Lee et al., 2019)", "LSTM (Kim et al., 2020)", "Tern (ours)")
    rows = ([name, *[score] * len(headers)] for name, score in zip(names, (*rivals, own), strict=True))
    return table(f"Table 1: {caption}", ["System", *headers], *rows)


def own_score(*parts):
    return scores_of(ABSTRACT, *parts)[-1]


@pytest.mark.parametrize("remark", ["Our model is in bold.", "Higher is better."])
def test_a_bold_loss_is_a_loss(remark):
    bolded = contest(f"Accuracy on the test sets. {remark}", "SST-2", "QNLI", "MNLI", own="<b>54.0</b>")
    assert [one.gain for one in comparisons(scores_of(ABSTRACT, bolded)) if one.primary] == [-16.0] * 3


def test_a_bold_loss_on_an_unlisted_metric_is_no_win():
    scores = scores_of(ABSTRACT, contest("Results on the test set.", "HarbourScore", own="<b>54.0</b>"))
    assert scores[-1].higher_is_better is not False
    assert not any((one.gain or 0) > 0 for one in comparisons(scores))


@pytest.mark.parametrize(
    ("prose", "caption", "wrong"),
    [
        ("The Harbour test set has 1,000 documents.", "Relation F1 on Harbour.", 1000),
        ("Harbour has 5,000 images. We test on 10% of them.", "Accuracy on Harbour.", 5000),
        ("The Harbour graph has 2,708 nodes and 5,429 edges.", "Accuracy on Harbour.", 2708),
        (
            "Harbour has 9,000 images of 700 identities, with 500 identities for testing.",
            "mAP on Harbour.",
            8500,
        ),
        ("In all, 45 teams sent results on the test set.", "F1 on Harbour.", 45),
        ("We use the AV-MNIST dataset.", "Accuracy on AV-MNIST.", 10_000),
    ],
)
def test_a_count_of_something_else_is_no_test_size(prose, caption, wrong):
    assert own_score(prose, contest(caption, "Test")).n != wrong


@pytest.mark.parametrize(
    ("caption", "header", "metric", "higher"),
    [("F1 and other results.", "HL (↓)", "HL", False), ("Results of re-identification.", "r=1", None, None)],
)
def test_a_header_is_not_taken_for_another_metric(caption, header, metric, higher):
    score = own_score(contest(caption, header))
    assert score.metric_id not in ("f1", "pearson", "correlation")
    assert metric is None or (score.metric, score.higher_is_better) == (metric, higher)


def test_an_unbounded_error_is_no_percentage():
    assert own_score(contest("Results.", "Fitting error")).metric_family != "proportion"


def test_two_sizes_of_the_authors_model_are_no_pair():
    rows = ["Tern-base", "70.0"], ["Tern-large", "75.0"]
    found = comparisons(scores_of(ABSTRACT, table("Table 1: Accuracy.", ["Model", "Test"], *rows)))
    assert not any(one.primary for one in found)


@pytest.mark.parametrize(
    ("prose", "caption"),
    [("We run 5 experiments and report the mean.", ""), ("", "We run 5 trials, each with a different seed.")],
)
def test_runs_in_plain_words(prose, caption):
    assert own_score(prose, contest(f"Accuracy. {caption}", "Test", own="75.0 ± 0.3")).runs == 5


@pytest.mark.parametrize("other", ["Perturbed", "Recovered"])
def test_a_changed_copy_is_no_other_domain(other):
    assert domain_pairs(scores_of(ABSTRACT, contest("Accuracy.", "Original", other))) == []


@pytest.mark.parametrize("header", ["Acc. (cm)", "Max F (N)", "P=80"])
def test_a_length_a_force_or_a_setting_is_no_share_of_items(header):
    assert own_score(contest("Results.", header)).metric_id not in ("accuracy", "f1", "precision")


def test_a_mean_is_no_metric():
    assert own_score(contest("Results.", "Harbour", "Orchard", "Avg ↑")).metric != "Avg"


def test_a_captions_direction_does_not_turn_accuracy_round():
    assert own_score(contest("Results. A lower bias is better.", "Bias", "Accuracy")).higher_is_better is True


def test_the_caption_of_a_part_is_not_its_data_set():
    header = (
        "(b) Results on the SNLI dataset. Note that all of the systems here were trained on short texts | F1"
    )
    assert own_score(contest("Results.", header)).dataset in (None, "SNLI")


def test_where_models_are_crossed_with_methods_the_method_gives_the_role():
    rows = [[model, method, "70.0"] for model in ("BERT", "RoBERTa", "XLNet") for method in ("Base", "Tern")]
    scores = scores_of(ABSTRACT, table("Table 1: Accuracy.", ["Model", "Training", "Test"], *rows, labels=2))
    assert [one.role for one in scores] == ["baseline", "proposed"] * 3


@pytest.mark.parametrize(
    ("prose", "caption", "kind"),
    [
        ("We report the mean and standard error.", "", "se"),
        ("We plot the mean and standard error.", "", None),
        ("We report the mean and standard error. We also report the standard deviation.", "", None),
        ("We report standard errors. Table 1 has 95% confidence intervals.", "", "ci95"),
        ("", "The margins are 1.96 × std over the root of five.", "ci95"),
    ],
)
def test_a_spread_is_of_the_kind_that_is_said_of_its_table(prose, caption, kind):
    assert own_score(prose, contest(f"Accuracy. {caption}", "Test", own="75.0 ± 0.3")).spread_kind == kind


@pytest.mark.filterwarnings("error")
def test_a_vast_count_overflows_nothing():
    counts = table("Table 2: Statistics.", ["Data set", "States"], ["Harbour", "1e50"], ["Orchard", "900"])
    assert own_score(counts, contest("Accuracy on Harbour.", "Test")).n is None


def test_runs_that_may_be_another_tables_are_left_out():
    prose = "We perform 10 independent experiments."
    other = table("Table 2: F1 on Orchard.", ["System", "F1"], ["SVM [1]", "50.0"], ["Tern (ours)", "55.0"])
    assert own_score(prose, other, contest("Accuracy.", "Test", own="75.0 ± 0.3")).runs is None
