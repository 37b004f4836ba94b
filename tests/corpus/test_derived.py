from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.derived.comparisons import comparisons
from sigaudit.corpus.derived.domain_pairs import domain_pairs
from sigaudit.corpus.records.legends import MarkClaim
from sigaudit.corpus.records.scores import Score

PLACE = {"paper_id": "p", "page": 1, "x0": 0, "top": 0, "x1": 1, "bottom": 1, "table_id": "p:t1"}


def score(row, value, role, column=1, **fields):
    known = {
        "score_id": f"p:t1:r{row}c{column}",
        "decimals": 1,
        "kind": "result",
        "system": f"System {row}",
        "metric": "F1",
        "higher_is_better": True,
        "contest": f"p:t1:c{column}",
    }
    return Score(**PLACE | known | fields, row=row, column=column, text=str(value), value=value, role=role)


def test_a_size_that_the_scores_cannot_have_is_not_used():
    def size(*values, **fields):
        known = {"metric": "Accuracy", "scale": 100.0, "n": 59, "decimals": 2, **fields}
        roles = "proposed", "baseline", "baseline"
        return comparisons([score(at, value, roles[at], **known) for at, value in enumerate(values)])[0].n

    assert size(35.03, 27.57, 19.44) is None
    assert size(35.59, 27.12, 23.91) == 59  # 21 and 16 of 59, and a slip
    assert size(35.03, 27.68, 24.29) == 59  # means of three runs
    assert size(35.03, 27.57, 19.44, n_source="correction") == size(35.03, 27.57, 19.44, metric="F1") == 59


def claim(marked, against, low, high):
    ids = {"score_id": marked.score_id, "against_id": against.score_id}
    return MarkClaim(claim_id="p:m", paper_id="p", **ids, p_low=low, p_high=high, test="t", legend="†")


WEAK, STRONG = score(0, 60.1, "baseline"), score(1, 70.1, "baseline")
SMALL, LARGE = score(2, 69.0, "proposed"), score(3, 70.4, "proposed")
TABLE = [WEAK, STRONG, SMALL, LARGE, score(4, 90.0, "other")]


def test_the_best_own_system_meets_the_best_baseline():
    (found,) = comparisons(TABLE)
    assert (found.system_value, found.baseline_value, found.gain, found.primary) == (70.4, 70.1, 0.3, True)
    assert (found.own_variants, found.baselines, found.p_high) == (2, 2, None)


def test_a_gain_is_positive_when_better():
    (found,) = comparisons([replace(each, higher_is_better=False) for each in TABLE])
    assert (found.system_value, found.baseline_value, found.gain) == (69.0, 60.1, -8.9)


def test_bounds_other_kinds_and_one_sided_contests_are_not_compared():
    assert comparisons([STRONG, replace(LARGE, comparator=">")]) == []
    assert comparisons([STRONG, replace(LARGE, kind="cost")]) == []
    assert comparisons([SMALL, LARGE]) == comparisons([]) == []


def test_a_corrected_role_changes_the_comparison():
    (found,) = comparisons([WEAK, STRONG, SMALL, replace(LARGE, role="baseline")])
    assert (found.system_value, found.baseline_value) == (69.0, 70.4)


def test_a_legend_speaks_only_of_its_own_pair_whichever_is_marked():
    primary, tested = comparisons(TABLE, [claim(WEAK, LARGE, 0, 0.05)])
    assert (primary.primary, primary.p_high) == (True, None)
    assert (tested.primary, tested.system_value, tested.baseline_value) == (False, 70.4, 60.1)
    assert (tested.p_low, tested.p_high, tested.test) == (0, 0.05, "t")


def test_claims_on_one_pair_narrow_it_unless_they_contradict():
    narrowed = comparisons(TABLE, [claim(LARGE, STRONG, 0, 0.05), claim(STRONG, LARGE, 0.01, 1)])
    assert [(each.p_low, each.p_high) for each in narrowed] == [(0.01, 0.05)]
    contradicted = comparisons(TABLE, [claim(LARGE, STRONG, 0, 0.05), claim(LARGE, STRONG, 0.05, 1)])
    assert [(each.p_low, each.p_high, each.test) for each in contradicted] == [(None, None, None)]


def test_among_ties_the_tested_pair_is_primary():
    tied = replace(WEAK, value=STRONG.value)
    (found,) = comparisons([tied, STRONG, LARGE], [claim(LARGE, STRONG, 0, 0.05)])
    assert (found.baseline_score_id, found.p_high) == (STRONG.score_id, 0.05)


def test_a_comparison_knows_only_what_holds_for_both_scores():
    own = replace(LARGE, n=500, n_source="prose", averaged=False, decimals=2)
    (found,) = comparisons([replace(STRONG, n=400, averaged=True), own])
    assert (found.n, found.n_source, found.averaged, found.decimals) == (None, None, True, 1)


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["proposed", "baseline", "other", None]))))
def test_the_primary_gain_is_the_difference_of_the_maxima(rows):
    scores = [score(row, value, role) for row, (value, role) in enumerate(rows)]
    own, rivals = ([value for value, role in rows if role == side] for side in ("proposed", "baseline"))
    expected = [max(own) - max(rivals)] if own and rivals else []
    assert [each.gain for each in comparisons(scores)] == expected


def test_correcting_domains_makes_and_turns_pairs():
    news, web = score(0, 80.0, "proposed", dataset="News"), score(0, 60.0, "proposed", 2, dataset="Web")
    assert domain_pairs([news, web]) == []
    (pair,) = domain_pairs([replace(news, domain="in"), replace(web, domain="out")])
    assert (pair.in_value, pair.out_dataset, pair.role, pair.cue) == (
        80,
        "Web",
        "proposed",
        "set by a correction",
    )
    (turned,) = domain_pairs([replace(news, domain="out"), replace(web, domain="in")])
    assert (turned.in_value, turned.out_value) == (60, 80)


def test_a_pair_prefers_test_to_dev_and_keeps_to_its_metric():
    scores = [
        score(0, 80.0, None, 1, domain="in", split="test"),
        score(0, 85.0, None, 2, domain="in", split="dev"),
        score(0, 99.0, None, 3, domain="in", metric="Accuracy"),
        score(0, 60.0, None, 4, domain="out"),
    ]
    assert [(pair.in_value, pair.out_value) for pair in domain_pairs(scores)] == [(80, 60)]


def test_an_ambiguous_match_across_tables_makes_no_pair():
    outside = score(0, 60.0, None, domain="out", table_id="p:t2")
    first, second = score(0, 80.0, None, domain="in"), score(0, 85.0, None, 2, domain="in")
    assert len(domain_pairs([first, outside])) == 1
    assert domain_pairs([first, second, outside]) == []
