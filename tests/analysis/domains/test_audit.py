import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.options import DomainOptions
from sigaudit.analysis.results import jsonable
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.reports.sections.domains import headline, section
from support.domain_tables import pair, study

BLEU = {"metric": "BLEU", "metric_family": "bounded"}


def paper(name, own, baseline, **changes):
    return [
        pair(name, "Ours", "proposed", *own, **changes),
        pair(name, "Base", "baseline", *baseline, **changes),
    ]


def test_an_empty_dataset_says_what_is_needed():
    result = audit_domains(Dataset.from_extractions([]), DomainOptions())
    assert (result.fits, result.metrics, result.flips, result.basis.papers) == ((), (), None, 0)
    assert "4 systems" in result.basis.shortfall


def test_one_paper_gets_its_gain_and_no_pooling():
    result = study([*paper("a", (90, 74), (80, 70)), pair("a", "Human", "other", 99, 98)])
    (gain,) = result.leading_gains.itertuples()
    assert (gain.in_gain, gain.out_gain, gain.retained, gain.in_se) == (10, 4, 0.4, pytest.approx(2.5**0.5))
    assert gain.retained_low < 0.4 < gain.retained_high
    (kind,) = result.metrics
    assert (kind.gains, kind.retention, kind.forest.out_gain) == (1, None, None)
    assert kind.forest.effects["out_gain"][0] == pytest.approx(stats.norm.ppf(0.74) - stats.norm.ppf(0.7))


def test_error_rates_mirror_accuracies():
    accuracy = study(paper("a", (90, 74), (80, 70)))
    error = study(paper("a", (0.1, 0.26), (0.2, 0.3), higher_is_better=False, scale=1.0))
    assert error.fits[0].mean_drop == accuracy.fits[0].mean_drop == 13
    first, second = (result.metrics[0].forest.effects.iloc[0, 1:].tolist() for result in (error, accuracy))
    assert first == pytest.approx(second)


def test_kinds_of_metric_are_never_pooled_together():
    pairs = [row for at in range(3) for row in paper(f"a{at}", (90 + at, 74), (80, 70 - at))]
    pairs += paper("b", (30, 20), (28, 21), **BLEU)
    pairs += paper("c", (30, 20), (28, 21), metric="Macro-F1", metric_family="bounded")
    pairs += paper("d", (30, 20), (28, 21), metric=None, metric_family=None, scale=None)
    pairs += paper(
        "e", (50, 90), (100, 120), metric="PPL", metric_family="other", scale=None, higher_is_better=False
    )
    kinds = {kind.metric: kind for kind in study(pairs).metrics}
    assert list(kinds) == ["accuracy and other proportions", "BLEU", "F-scores", "PPL", "unnamed metrics"]
    assert kinds["accuracy and other proportions"].forest.out_gain.papers == 3
    assert kinds["BLEU"].forest.effects["out_se"].isna().all()
    assert kinds["PPL"].forest.effects["in_gain"][0] == pytest.approx(np.log(2))
    assert kinds["unnamed metrics"].forest is None


def test_a_copied_baseline_counts_once():
    def papers(step):
        return [row for at in range(4) for row in paper(f"p{at}", (85 + at, 72 + at), (80 + at * step, 70))]

    copied, rerun = study(papers(0)), study(papers(0.01))
    assert [fit.systems for fit in copied.fits] == [5]
    assert [fit.systems for fit in rerun.fits] == [2] * 4  # the same names alone do not join papers
    assert copied.basis.dropped == {"rows copied from another paper or table": 3}
    assert copied.metrics[0].forest.out_gain.se > 1.5 * rerun.metrics[0].forest.out_gain.se


def test_a_table_printed_twice_counts_once_and_a_tie_twice():
    rows = paper("a", (90, 74), (80, 70))
    assert len(study(rows + paper("a", (90, 74), (80, 70), table="t2")).gains) == 1
    assert study([*rows, pair("a", "Twin", "baseline", 80, 70)]).fits[0].systems == 3


@pytest.mark.parametrize(
    ("kind", "runs", "error"), [("sd", 4, 1), ("se", 4, 2), ("ci95", None, 1.0204), (None, 4, 2)]
)
def test_spreads_become_standard_errors(kind, runs, error):
    result = study([pair("a", "Ours", None, 30, 20, in_spread=2.0, spread_kind=kind, runs=runs, **BLEU)])
    assert result.fits[0].points["in_se"][0] == pytest.approx(error, abs=1e-4)


def test_a_bootstrap_over_items_replaces_the_binomial_error():
    def errors(kind):
        points = study([pair("a", "Ours", None, 80, 70, in_spread=2.0, spread_kind=kind)]).fits[0].points
        return points["in_se"][0], points["out_se"][0]

    assert errors("se")[0] > 2
    assert errors("bootstrap") == pytest.approx((2, errors("se")[1]))


def test_a_reported_p_value_comes_before_a_computed_one():
    rows = paper("a", (81, 74), (80, 70))
    assert study(rows).metrics[0].signs.by_p[0].label == "> .05"
    signs = study(rows, [(rows[1].in_score_id, rows[0].in_score_id, 0, 0.05)]).metrics[0].signs
    assert (signs.by_p[0].label, signs.p_reported, signs.p_computed) == (".001 to .05", 1, 0)


def test_doubtful_scales_are_left_out_and_counted():
    result = study([pair("a", "x", None, 0.8, 70, scale=None), pair("a", "y", None, 180, 70)])
    assert result.basis.dropped == {"scale unclear": 1, "outside the metric's range": 1}


def test_pairs_of_unknown_direction_are_left_out_and_counted():
    result = study([pair("a", "x", None, 80, 70, higher_is_better=None), pair("a", "y", None, 75, 60)])
    assert (result.basis.used, result.basis.dropped) == (1, {"not known whether higher is better": 1})


SCORE = st.sampled_from([0.0, 50.0, 50.0, 70.5, 100.0])
ROW = st.tuples(st.sampled_from("abcd"), st.sampled_from(["proposed", "baseline", None]), SCORE, SCORE)


@pytest.mark.filterwarnings("error")
@settings(max_examples=15)
@given(st.lists(ROW, min_size=8, max_size=30), st.sampled_from([None, 50]))
def test_ties_and_extremes_give_valid_json_and_words(rows, n):
    pairs = [pair(name, f"s{at}", *rest, in_n=n, out_n=n) for at, (name, *rest) in enumerate(rows)]
    result = study(pairs)
    json.dumps(jsonable(result), allow_nan=False)
    assert result.basis.used + sum(result.basis.dropped.values()) == len(rows)
    words = " ".join(getattr(block, "text", "") for block in section(result).blocks) + str(headline(result))
    assert " nan" not in words
    assert " –" not in words


def test_the_forest_takes_the_best_in_domain_and_prefers_known_test_sizes():
    rows = [*paper("a", (90, 74), (80, 70)), pair("a", "Majority", "baseline", 33, 75)]
    rows += paper("a", (60, 90), (50, 10), table="t2", in_n=None, out_n=None)
    (effect,) = study(rows).metrics[0].forest.effects.itertuples()
    assert (effect.contests, effect.out_gain) == (
        1,
        pytest.approx(stats.norm.ppf(0.74) - stats.norm.ppf(0.7)),
    )
