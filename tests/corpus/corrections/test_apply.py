from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.corrections.apply import apply_corrections
from sigaudit.corpus.derived.comparisons import comparisons
from sigaudit.corpus.location import Box
from support.corrections import P_BOX, cell_box, correction, small_paper

OLD, STRONG, OURS = (cell_box(row, 1) for row in range(3))


def corrected(*corrections, paper=None):
    (result,), report = apply_corrections([paper or small_paper()], corrections)
    assert (report.applied, report.unmatched) == (corrections, ())
    return result


def by_name(paper, field):
    return {score.score_id[2:]: getattr(score, field) for score in paper.scores}


def primary(paper, dataset="news"):
    found = comparisons(paper.scores, paper.mark_claims)
    (chosen,) = [one for one in found if one.primary and one.dataset == dataset]
    return chosen.baseline, round(chosen.gain, 6)


def test_an_edited_value_changes_the_gain_that_rests_on_it():
    paper = corrected(correction(OURS, value=75.25))
    assert primary(small_paper()) == ("Strong", 1.5)
    assert primary(paper) == ("Strong", 3.25)
    assert (by_name(paper, "text")["Ours-news"], by_name(paper, "decimals")["Ours-news"]) == ("75.25", 2)


@pytest.mark.parametrize(("value", "decimals", "kept"), [(74.0, 2, 2), (74.25, 1, 2), (1200.0, 0, 0)])
def test_decimals_keep_trailing_zeros_and_never_hide_digits(value, decimals, kept):
    paper = corrected(correction(OURS, value=value, decimals=decimals))
    assert by_name(paper, "decimals")["Ours-news"] == kept


def test_a_confirmed_value_outlasts_a_release_that_reads_it_otherwise():
    assert by_name(corrected(correction(OURS, "confirm", value=73.6)), "value")["Ours-news"] == 73.6


def test_rejection_removes_the_score_and_its_claims_until_a_later_row_restores_it():
    paper = corrected(correction(OLD, "reject"))
    assert "Old-news" not in by_name(paper, "value")
    assert paper.mark_claims == ()
    assert corrected(correction(OLD, "reject"), correction(OLD, "confirm")) == small_paper()


@pytest.mark.parametrize("transposed", [False, True])
def test_a_role_serves_the_system_and_a_size_the_test_set(transposed):
    paper = small_paper(transposed=transposed)
    paper = corrected(correction(paper.scores[2].box, role="other", n=500, domain="in"), paper=paper)
    assert [name for name, role in by_name(paper, "role").items() if role == "other"] == [
        "Strong-news",
        "Strong-web",
    ]
    assert {(s.dataset, s.n, s.n_source, s.domain) for s in paper.scores} == {
        ("news", 500, "correction", "in"),
        ("web", None, None, None),
    }
    assert "n: correction" in paper.scores[0].cues


def test_the_lower_row_wins_and_can_set_a_field_to_unknown():
    assert by_name(corrected(correction(OLD, n=5), correction(OURS, n=7)), "n")["Old-news"] == 7
    assert by_name(corrected(correction(OLD, n=5), correction(OURS, n=None)), "n")["Old-news"] is None


def test_a_named_baseline_takes_the_primary_comparison_of_its_contest_only():
    paper = corrected(correction(OLD, baseline="yes"))
    assert (primary(paper), primary(paper, "web")) == (("Old", 3.5), ("Strong", -0.5))


def test_baselines_named_in_two_columns_both_hold():
    paper = corrected(correction(OLD, baseline="yes"), correction(cell_box(1, 2), baseline="yes"))
    assert (primary(paper), primary(paper, "web")) == (("Old", 3.5), ("Strong", -0.5))


@pytest.mark.parametrize(("version", "reached"), [(2, {0}), (1, {0, 3})])
def test_a_role_stays_in_its_row_but_format_1_reached_its_namesakes(version, reached):
    paper = small_paper()
    block = [
        replace(one, score_id=f"{one.score_id}2", row=one.row + 3, contest=f"{one.contest}2", page=2)
        for one in paper.scores
    ]
    paper = replace(paper, scores=(*paper.scores, *block))
    paper = corrected(replace(correction(OLD, role="other"), format=version), paper=paper)
    assert {score.row for score in paper.scores if score.role == "other"} == reached


def test_a_column_that_was_taken_for_statistics_can_be_made_a_contest():
    paper = small_paper()
    paper = replace(paper, scores=tuple(replace(s, kind="statistic", contest=None) for s in paper.scores))
    paper = corrected(correction(OLD, kind="result"), paper=paper)
    assert [(one.dataset, one.gain) for one in comparisons(paper.scores)] == [("news", 1.5)]


def test_saying_that_lower_is_better_turns_the_gain():
    assert primary(corrected(correction(OURS, better="lower"))) == ("Old", -3.5)


@pytest.mark.parametrize("transposed", [False, True])
def test_a_missed_score_takes_the_labels_of_its_row_and_column(transposed):
    box = small_paper(transposed=transposed).scores[2].box
    paper = small_paper(transposed=transposed, missing=["p:Strong-news"])
    assert primary(paper) == ("Old", 3.5)
    assert primary(corrected(correction(box, "add", value=72.0), paper=paper)) == ("Strong", 1.5)


def test_a_table_that_was_never_found_can_be_typed_in():
    names = {"page": 2, "dataset": "blogs", "metric": "accuracy"}
    paper = corrected(
        correction(OLD, "add", value=50.0, system="A", role="baseline", **names),
        correction(cell_box(4, 3), "add", value=52.0, system="B", role="proposed", **names),
    )
    assert primary(paper, "blogs") == ("A", 2.0)
    assert {score.table_id for score in paper.scores} == {table.table_id for table in paper.tables}


def test_a_supplied_number_that_a_later_release_finds_counts_once():
    assert len(corrected(correction(OURS, "add", value=73.5)).scores) == 6


def test_p_values_are_edited_rejected_and_supplied():
    (edited,) = corrected(
        correction(P_BOX, record="pvalue", value=0.05, comparator="<", kind="threshold")
    ).pvalues
    assert (edited.text, edited.kind) == ("p < 0.05", "threshold")
    assert corrected(correction(P_BOX, "reject", record="pvalue")).pvalues == ()
    added = corrected(correction(OLD, "add", record="pvalue", value=1.2)).pvalues[1]
    assert (added.comparator, added.value, added.kind, added.flag) == ("=", 1.2, "result", "impossible")


@pytest.mark.parametrize(
    ("action", "changes", "ranges"),
    [
        ("edit", {"value": 0.3, "decimals": 2}, [(0.295, 0.305)]),
        ("edit", {"comparator": "<"}, [(0.0, 0.03)]),
        ("edit", {"kind": "threshold"}, []),
        ("reject", {}, []),
    ],
)
def test_a_corrected_p_value_reaches_the_comparison_that_it_tests(action, changes, ranges):
    paper = small_paper()
    paper = replace(paper, mark_claims=(replace(paper.mark_claims[0], pvalue_id="p:p1"),))
    paper = corrected(correction(P_BOX, action, record="pvalue", **changes), paper=paper)
    tested = [one for one in comparisons(paper.scores, paper.mark_claims) if not one.primary]
    assert [(one.p_low, one.p_high) for one in tested] == ranges


def test_a_p_value_inside_the_box_of_one_that_breaks_across_lines_is_another_p_value():
    paper = small_paper()
    paper = replace(paper, pvalues=(replace(paper.pvalues[0], x0=200.0, x1=420.0, bottom=524.0),))
    supplied = corrected(correction(P_BOX, "add", record="pvalue", value=0.5), paper=paper)
    assert [pvalue.value for pvalue in supplied.pvalues] == [0.03, 0.5]
    rejection = correction(P_BOX, "reject", record="pvalue")
    assert apply_corrections([paper], [rejection])[1].applied == ()
    assert corrected(replace(rejection, was="p = .030"), paper=paper).pvalues == ()


@given(st.lists(st.floats(-1, 1), min_size=4, max_size=4), st.integers(0, 5))
def test_a_box_that_moved_a_little_finds_its_own_number(shifts, index):
    score = small_paper().scores[index]
    moved = Box(*(edge + shift for edge, shift in zip(score.box, shifts, strict=True)))
    assert corrected(correction(moved, value=1.0)).scores[index].value == 1.0


def test_what_no_longer_matches_is_reported_with_the_reason():
    unread = replace(small_paper().paper, sha256="cd" * 32, status="timeout")
    lost = [
        correction(cell_box(9, 1), value=1.0),
        correction(OURS, "confirm", record="pvalue"),
        correction(OURS, "add", page=3, value=1.0),
        correction(OURS, "reject", sha256="cd" * 32),
        correction(OURS, "reject", sha256="ef" * 32),
    ]
    papers, report = apply_corrections([small_paper(), replace(small_paper(), paper=unread)], lost)
    assert (papers[0], report.applied) == (small_paper(), ())
    reasons = ["no score is", "no p-value is", "ends on page 2", "not read (timeout)", "changed or removed"]
    for miss, reason in zip(report.unmatched, reasons, strict=True):
        assert reason in str(miss)
