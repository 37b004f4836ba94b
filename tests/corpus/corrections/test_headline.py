"""An accepted pair outlasts any later interpretation of its table."""

import random
from dataclasses import replace

import pytest

from sigaudit.corpus.corrections.apply import apply_corrections
from sigaudit.corpus.corrections.csv_file import add_correction, read_corrections
from sigaudit.corpus.corrections.headline import acceptance
from support.corrections import cell_box, correction, small_paper

PAIR = "p:Ours-news", "p:Strong-news"
SHOWN = {"n": 500, "n_source": "stated", "metric_id": "accuracy"}


def reread(paper, change):
    return replace(paper, scores=tuple(replace(one, **change(one)) for one in paper.scores))


def accepted(paper):
    own, rival = (next(one for one in paper.scores if one.score_id == key) for key in PAIR)
    return correction(own.box, **acceptance(own, rival))


def headline(paper, *corrections):
    (corrected,), report = apply_corrections([paper], corrections)
    assert not report.unmatched
    (found,) = (one for one in corrected.comparisons if one.headline)
    return found


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_whatever_a_later_model_says_the_pair_and_its_conditions_stay(seed, transposed):
    rng, paper = random.Random(seed), reread(small_paper(transposed=transposed), lambda _: SHOWN)
    conditions = {
        "higher_is_better": rng.choice([True, False, None]),
        "n": rng.choice([500, 9, None]),
        "metric": rng.choice(["accuracy", "WER"]),
        "split": rng.choice([None, "train"]),
        "confidence": rng.random(),
    }
    contest = rng.choice([lambda one: one.contest, lambda one: f"p:t1:{one.system}", lambda _: None])
    roles = ["proposed", "baseline", "other", None]
    later = reread(paper, lambda one: conditions | {"role": rng.choice(roles), "contest": contest(one)})
    table = replace(
        later.tables[0], transposed=rng.random() < 0.5, design=rng.choice(["contest", "ablation"])
    )
    found = headline(replace(later, tables=(table,)), accepted(paper))
    assert (found.system_score_id, found.baseline_score_id) == PAIR
    assert (found.gain, found.n, found.metric, found.dataset) == (1.5, 500, "accuracy", "news")


def test_accepting_changes_nothing_that_holds_and_a_later_decision_wins(tmp_path):
    paper = reread(small_paper(), lambda _: SHOWN)
    add_correction(tmp_path, accepted(paper))
    (saved,) = read_corrections(tmp_path)
    assert headline(paper, saved).n_source == "stated"
    assert [one.role for one in apply_corrections([paper], [saved])[0][0].scores] == [
        one.role for one in paper.scores
    ]
    assert headline(paper, saved, correction(cell_box(1, 1), role="other")).baseline == "Old"


def test_a_pair_whose_rival_is_no_longer_extracted_is_reported():
    _, report = apply_corrections([small_paper(missing=PAIR[1:])], [accepted(small_paper())])
    assert "its rival’s" in str(report.unmatched[0])
