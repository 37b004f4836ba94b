import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from sigaudit.analysis.audit import measure_coverage
from sigaudit.analysis.practice.advice import recommend
from sigaudit.analysis.practice.checklist import checklist
from sigaudit.analysis.practice.misreadings import practice_findings
from sigaudit.analysis.practice.rates import audit_practice, rate
from sigaudit.analysis.practice.results import POPULATIONS
from support.venues import column, held, paper, pvalue


def counts(dataset, practice):
    found = audit_practice(dataset).rates[practice]
    return found.count, found.eligible


@given(st.integers(1, 5000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_intervals_agree_with_scipy_and_hold_their_share(pair):
    share = rate(*pair, "read").share
    assert (share.low, share.high) == pytest.approx(stats.binomtest(*pair).proportion_ci(method="wilson"))
    assert 0 <= share.low <= share.value <= share.high <= 1


@pytest.mark.parametrize("papers", [20, 40, 400])
def test_intervals_cover_the_true_share(papers):
    shares = [rate(count, papers, "read").share for count in range(papers + 1)]
    covering = [count for count, share in enumerate(shares) if share.low <= 0.3 <= share.high]
    assert 0.93 <= stats.binom.pmf(covering, papers, 0.3).sum() <= 0.98


def test_no_papers_give_no_shares():
    assert {one.share for one in audit_practice(held()).rates.values()} == {None}


def test_unreadable_papers_are_not_counted_as_running_no_test():
    dataset = held(paper("a", "test"), paper("b"), paper("c", status="no_text_layer"))
    assert counts(dataset, "test") == (1, 2)
    coverage = measure_coverage(dataset)
    assert (coverage.papers, coverage.read, coverage.skipped) == (3, 2, {"no_text_layer": 1})


def test_each_rate_is_over_the_papers_it_applies_to():
    dataset = held(
        paper("survey", "several_runs"),
        paper("tested", "test", "correction", "several_runs", scores=column("tested", [80, 70])),
        paper("alone", "significant_without_test", scores=column("alone", [80])),
    )
    assert counts(dataset, "several_runs") == (1, 2)
    assert counts(dataset, "correction") == (1, 1)
    assert counts(dataset, "any_uncertainty") == (1, 1)
    assert counts(dataset, "significant_without_test") == (1, 2)


def test_a_printed_spread_is_uncertainty_whatever_it_is_over():
    dataset = held(
        paper("spread", scores=column("spread", [80, 70], spread=0.4)),
        paper("bare", scores=column("bare", [80, 70])),
    )
    assert counts(dataset, "any_uncertainty") == (1, 2)


def test_a_size_from_the_catalogue_is_not_a_stated_size():
    sources = ("prose", "table", "catalogue", None)
    dataset = held(*(paper(str(one), scores=column(str(one), [80], n_source=one)) for one in sources))
    assert counts(dataset, "test_size") == (2, 4)


def test_bounds_and_thresholds_are_not_exact_p_values():
    kinds = {"exact": {}, "bound": {"comparator": "<"}, "level": {"kind": "threshold"}}
    dataset = held(*(paper(name, "test", pvalues=[pvalue(name, 0.05, **how)]) for name, how in kinds.items()))
    assert counts(dataset, "exact_p") == (1, 3)


def test_one_data_set_named_twice_is_one():
    named = {"a": ["X", "X"], "b": ["X", "Y"]}
    papers = (paper(k, *(("dataset", x) for x in v), scores=column(k, [80])) for k, v in named.items())
    assert counts(held(*papers), "several_datasets") == (1, 2)


def test_a_repeated_misreading_is_one_question():
    (finding,) = practice_findings(held(paper("a", *["significant_without_test"] * 5, "code_released")))
    assert "on page 1," in finding.question
    assert finding.practice_ids == ("a:s0", "a:s1", "a:s2")
    assert finding.explanations


def test_the_checklist_tells_missing_from_not_applicable():
    items = {one.practice: one for one in checklist(held(paper("a", ("test", "mcnemar"))))}
    assert (items["test"].status, items["test"].details, items["test"].page) == ("found", ("mcnemar",), 1)
    assert items["correction"].status == "not_found"
    assert items["several_runs"].status == "not_applicable"


def advice(selective=False, **found):
    rates = {name: rate(0, 0, "read") for name in [*POPULATIONS, "gain_too_small"]}
    rates |= {name: rate(*pair, "read") for name, pair in found.items()}
    return [one.change for one in recommend(rates, selective_reporting=selective)]


def test_advice_ranks_by_papers_reached_and_puts_soundness_first():
    found = {"several_runs": (20, 40), "any_uncertainty": (5, 40), "outputs_released": (0, 40)}
    assert advice(**found) == ["report_uncertainty", "repeat_runs", "release_outputs"]
    assert advice(selective=True, **found) == ["welcome_null_results", "report_uncertainty", "repeat_runs"]


def test_no_advice_rests_on_a_few_papers_or_a_rare_lapse():
    assert advice(several_runs=(0, 4), test_size=(37, 40), significant_without_test=(2, 40)) == []


def test_a_field_that_compares_no_systems_gets_no_advice_on_runs():
    assert advice(several_runs=(2, 40), correction=(2, 40), any_uncertainty=(4, 4)) == [
        "correct_for_multiplicity"
    ]
