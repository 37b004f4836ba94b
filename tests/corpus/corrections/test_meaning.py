"""A correction reaches everything that was worked out from the corrected field."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import sigaudit
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.corpus.corrections.apply import apply_corrections
from sigaudit.corpus.corrections.csv_file import add_correction
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.extract.paper import records_of
from sigaudit.extract.settings import ExtractSettings
from support.corrections import HASH, correction
from support.documents import document, table


def paper(caption, metric="Accuracy", ours="71.4†"):
    rows = [["Crow (Lee et al., 2019)", "71.0"], ["Rook (Kim et al., 2020)", "68.0"], ["Wren (ours)", ours]]
    read = records_of(
        document(table(f"Table 1: {caption}", ["Model", metric], *rows)), "p", ExtractSettings()
    )
    return replace(read, paper=replace(read.paper, sha256=HASH))


def corrected(read, *changes):
    """Each change is a row's index and its new fields."""
    made = [correction(read.scores[row].box, **fields) for row, fields in changes]
    return apply_corrections([read], made)[0][0]


def judged(read):
    gains = audit_gains(Dataset.from_extractions([read]))
    return gains.verdicts["verdict"].tolist(), len(gains.findings)


CLAIMED = "Results on the test set (n = 500). † is significantly better than the best baseline (p < 0.01)."


def test_an_accuracy_corrected_to_bleu_gets_no_mcnemar_verdict_and_no_question():
    read = paper(CLAIMED)
    assert judged(read) == (["too_small"], 1)
    bleu = corrected(read, (0, {"metric": "BLEU"}))
    assert {(score.metric_id, score.metric_family) for score in bleu.scores} == {("bleu", "bounded")}
    assert judged(bleu) == (["not_assessable"], 0)


def test_an_unknown_metric_corrected_to_accuracy_gets_a_verdict():
    read = paper(CLAIMED, metric="Zq ↑")
    assert judged(read) == (["not_assessable"], 0)
    assert judged(corrected(read, (0, {"metric": "acc."}))) == (["too_small"], 1)


@pytest.mark.parametrize(
    ("changes", "family", "higher"),
    [
        ([{"metric": "word error rate"}], "other", False),
        ([{"metric": "Glorp"}], None, None),
        ([{"metric": None}], None, None),
        ([{"metric": "Glorp", "better": "lower"}], None, False),
        ([{"better": "lower"}, {"metric": "BLEU"}], "bounded", False),
    ],
)
def test_a_corrected_metric_takes_its_own_direction_unless_the_user_gave_one(changes, family, higher):
    read = corrected(paper(CLAIMED), *((1, fields) for fields in changes))
    assert {(score.metric_family, score.higher_is_better) for score in read.scores} == {(family, higher)}


def test_corrected_names_get_their_ids():
    score = corrected(paper(CLAIMED), (2, {"dataset": "cifar10", "system": "Wren-XL"})).scores[2]
    assert (score.benchmark_id, score.system_key) == ("cifar-10", "wrenxl")


def test_a_corrected_role_changes_whom_a_mark_is_against():
    read = paper(CLAIMED)
    assert [claim.against_id for claim in read.mark_claims] == [read.scores[0].score_id]
    changed = corrected(read, (0, {"role": "other"}))
    assert [claim.against_id for claim in changed.mark_claims] == [read.scores[1].score_id]


def test_a_rival_that_the_legend_names_stays_whatever_its_role():
    read = paper("Test results. † is significantly better than Crow (p < 0.01).")
    assert corrected(read, (0, {"role": "other"})).mark_claims == read.mark_claims != ()


def test_a_corrected_role_changes_whose_scores_are_means_over_runs():
    read = paper("Test results, averaged over 5 runs.", ours="71.4")
    assert [score.runs for score in read.scores] == [None, None, 5]
    assert [score.runs for score in corrected(read, (1, {"role": "proposed"})).scores] == [None, 5, 5]


def test_a_format_1_dataset_takes_corrections_and_keeps_its_claims(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/1", tmp_path / "dataset")
    (read,) = sigaudit.load(tmp_path).extractions(["invented"])
    add_correction(tmp_path, correction(read.scores[2].box, sha256=read.paper.sha256, role="baseline"))
    (changed,) = sigaudit.load(tmp_path).extractions(["invented"])
    assert changed.scores[2].cues == ("role: correction",)
    assert changed.mark_claims == read.mark_claims != ()


def test_other_data_end_the_catalogues_size_but_not_a_stated_one():
    listed = paper("Results on CIFAR-10.")
    assert listed.scores[0].n == 10_000
    assert corrected(listed, (0, {"dataset": "cifar10"})).scores[0].n == 10_000
    assert corrected(listed, (0, {"dataset": "Harbour"})).scores[0].n is None
    stated = paper("Results on CIFAR-10 (n = 500).")
    assert corrected(stated, (0, {"dataset": "Harbour"})).scores[0].n == 500
