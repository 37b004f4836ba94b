from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.derived.legends import apply_marks
from sigaudit.extract.paper import records_of
from sigaudit.extract.settings import ExtractSettings
from sigaudit.extract.statements.pvalues import find_pvalues
from support.documents import document, passage, table

SYSTEMS = ["LSTM", "LSTM+ATT", "Crow (Lee et al., 2019)", "Ours"]


def marked(paper):
    records = records_of(paper, "x", ExtractSettings())
    return records.scores, records.mark_claims


def read(*parts):
    """The verdict on each score, and the claims as text."""
    paper = document(*parts)
    scores, claims = marked(paper)
    values = {score.score_id: score.value for score in scores}
    verdicts = {score.value: score.significant for score in scores if score.significant is not None}
    return verdicts, {
        f"{values[c.score_id]:g} v {values[c.against_id]:g}: {c.p_low:g}-{c.p_high:g}" for c in claims
    }


def results(legend, ours="4.0†", crow="3.0", att="2.0", *, number=1, **options):
    rows = zip(SYSTEMS, ["1.0", att, crow, ours], strict=True)
    return table(
        f"Table {number}: Test results. {legend}".strip(), ["Model", "BLEU"], *map(list, rows), **options
    )


@pytest.mark.parametrize(
    ("legend", "rivals"),
    [
        ("† indicates a significant gain over LSTM (p < 0.05).", [1]),
        ("†: significantly better than LSTM+ATT, p < .05.", [2]),
        ("† means p < 0.05 compared with LSTM and Crow.", [1, 3]),
        ("† denotes p < 0.05 vs. Lee et al. (2019).", [3]),
        ("Significant improvements over the best baseline (p < 0.05) are marked with †.", [3]),
        ("We mark significant gains over all baselines with a dagger (t-test, α = 0.05).", [1, 2, 3]),
        (
            "Results marked with “†” are significantly better than all other systems at the 5% level.",
            [1, 2, 3],
        ),
        ("A dagger (†) shows that the gain over the second best is significant with 95% confidence.", [3]),
        ("The best is in bold, and † marks a significant difference from Crow (p < 0.05).", [3]),
        ("Bold: best; †: p < 0.05 against the previous row; ‡: taken from Lee et al. (2019).", [3]),
        ("Significance against LSTM: † p < 0.05.", [1]),
        ("† marks significant results. We test against Crow with a bootstrap at p < 0.05.", [3]),
        ("† shows that the difference between the model and LSTM is significant (p < 0.05).", [1]),
        ("Our model significantly outperforms LSTM (†, p < 0.05).", [1]),
        ("Gains over Crow are significant at p < 0.05 (†).", [3]),
        ("Superscripts denote significant gains over LSTM (p < 0.05).", [1]),
        ("† denotes significance (p < 0.05) over 5 runs w.r.t. Crow.", [3]),
        ("† indicates significantly better than LSTM but not Crow (p < 0.05).", [1]),
        ("† denotes significant gains (p < 0.05) over all baselines (except Crow and LSTM).", [2]),
        ("† means p < 0.05 compared with LSTM for BLEU and Crow for TER.", [1]),
        ("† means p < 0.05 compared with LSTM for TER and Crow for chrF and BLEU.", [3]),
        ("† indicates a significant gain (p < 0.05).", []),
        ("† indicates a significant gain over the baseline (p < 0.05).", []),
        ("† indicates a significant gain over LSTM-CRF (p < 0.05).", []),
        ("† indicates a significant gain over LSTM.", []),
    ],
)
def test_a_mark_speaks_only_of_the_rivals_named(legend, rivals):
    assert read(results(legend)) == ({4: True}, {f"4 v {rival}: 0-0.05" for rival in rivals})


@pytest.mark.parametrize(
    "legend",
    [
        "",
        "† marks results taken from the original papers.",
        "† uses significantly more training data.",
        "† is an ensemble. Our gains are significant (p < 0.05).",
        "† uses extra data; * marks significant gains (p < 0.05).",
        "† uses extra data, and significant gains are in bold.",
        "†: significantly better than Crow, or not significantly different from it.",
        "† uses nucleus sampling with p = 0.9.",
        "† uses dropout with p = 0.1.",
        "† denotes models that are significantly larger.",
    ],
)
def test_marks_that_claim_nothing(legend):
    assert read(results(legend)) == ({}, set())


@pytest.mark.parametrize(
    "legend",
    [
        "* p < .05, ** p < .01 against LSTM.",
        "*p<.05; **p<.01, compared to LSTM.",
        "* and ** denote significant gains over LSTM at p < 0.05 and p < 0.01, respectively.",
        "*/** mark significant gains over LSTM at the 0.05/0.01 level.",
        "Asterisks mark significant gains over LSTM (*: p < 0.05, **: p < 0.01).",
        "Gains over LSTM are significant at p < 0.05 (*) or p < 0.01 (**).",
        "Significance against LSTM: ∗ 0.05, ∗∗ 0.01.",
        "One asterisk marks p < .05 against LSTM and two asterisks p < .01.",
        "** p < 0.01, * 0.01 < p < 0.05 (vs. LSTM).",
    ],
)
def test_nested_levels(legend):
    verdicts, claims = read(results(legend, ours="4.0**", crow="3.0*"))
    assert (verdicts, claims) == ({3: True, 4: True}, {"4 v 1: 0-0.01", "3 v 1: 0.01-0.05"})


@pytest.mark.parametrize(
    "legend",
    [
        "† and ‡ mark significant gains (p < 0.01) over LSTM and Crow, respectively.",
        "† refers to p < 0.01 against LSTM, while ‡ refers to p < 0.01 against Crow.",
        "Significant gains (p < 0.01) over LSTM are marked with † and over Crow with ‡.",
        "Our gains are significant (p < 0.01) over LSTM (†) and Crow (‡).",
    ],
)
def test_each_mark_has_its_rival(legend):
    assert read(results(legend, ours="4.0†‡", att="2.0†"))[1] == {
        "4 v 1: 0-0.01",
        "4 v 3: 0-0.01",
        "2 v 1: 0-0.01",
    }


@pytest.mark.parametrize(
    "legend", ["↑/↓ mean significantly better/worse", "↑ (↓) is significantly better (worse)"]
)
def test_better_and_worse(legend):
    legend += " than Crow (p < 0.05)."
    assert read(results(legend, ours="4.0↑", att="2.0↓")) == (
        {2: True, 4: True},
        {"4 v 3: 0-0.05", "2 v 3: 0-0.05"},
    )


def test_better_on_a_lower_score_makes_no_claim():
    assert (
        read(results("† is significantly better than Crow (p < 0.05).", ours="4.0", att="2.0†"))[1] == set()
    )


@pytest.mark.parametrize(
    "legend",
    [
        "† is significantly worse than ours (p < 0.05).",
        "† marks baselines that our model significantly outperforms (p < 0.05).",
    ],
)
def test_marks_on_the_losers(legend):
    assert read(results(legend, ours="4.0", att="2.0†")) == ({2: True}, {"2 v 4: 0-0.05"})


def test_against_the_best_every_other_score_was_tested():
    verdicts, claims = read(
        results("† is significantly worse than the best (p < 0.05).", ours="4.0", att="2.0†")
    )
    assert verdicts == {1: False, 2: True, 3: False}
    assert claims == {"2 v 4: 0-0.05", "3 v 4: 0.05-1", "1 v 4: 0.05-1"}


def test_a_mark_for_not_significant():
    assert read(results("† is not significantly different from Crow (p > 0.05).")) == (
        {4: False},
        {"4 v 3: 0.05-1"},
    )


def test_all_significant_except_the_marked():
    legend = "All gains over Crow are significant (p < 0.05), except those marked with †."
    assert read(results(legend)) == ({4: False}, {"4 v 3: 0.05-1"})


@pytest.mark.parametrize(
    ("legend", "style"),
    [
        ("Bold marks a significant gain over Crow (p < 0.05).", "b"),
        ("Scores significantly better than Crow (p < 0.05) are in boldface.", "b"),
        ("The best is in bold, and underlined if significantly better than Crow (p < 0.05).", "u"),
        ("Underlined scores differ significantly from Crow (p < 0.05).", "u"),
    ],
)
def test_styles(legend, style):
    assert read(results(legend, ours=f"<{style}>4.0</{style}>")) == ({4: True}, {"4 v 3: 0-0.05"})


@pytest.mark.parametrize(
    "legend",
    [
        "The best is in bold.",
        "The best is in bold. All our gains are statistically significant.",
        "Best in bold; * marks significant gains (p < 0.05).",
        "Our model (in bold) significantly outperforms the rest.",
        "Bold is best and * is significant (p < 0.05).",
        "Best results are in bold and significant gains (p < 0.05) are starred.",
    ],
)
def test_bold_alone_is_not_significance(legend):
    assert read(results(legend, ours="<b>4.0</b>")) == ({}, set())


def test_bold_for_the_best_and_its_ties():
    legend = "Bold marks the best and those not significantly different from it (p < 0.05)."
    verdicts, claims = read(results(legend, ours="<b>4.0</b>", crow="<b>3.0</b>"))
    assert (verdicts, claims) == ({}, {"3 v 4: 0.05-1", "2 v 4: 0-0.05", "1 v 4: 0-0.05"})


def test_an_unmarked_score_was_tested_only_if_its_system_and_metric_were():
    grid = table(
        "Table 1: Test results. * is significantly better than Base (p < 0.05).",
        ["Model", "WMT14 | BLEU", "WMT16 | BLEU", "WMT17 | BLEU", "WMT17 | chrF"],
        ["Base", "1.0", "2.0", "3.5", "4.0"],
        ["Crow (Lee et al., 2019)", "1.2", "2.2", "3.2", "4.2"],
        ["Ours", "1.9*", "2.1", "3.1", "4.1"],
    )
    assert read(grid)[1] == {"1.9 v 1: 0-0.05", "2.1 v 2: 0.05-1"}


LEGEND = "† marks a significant gain over Crow (p < 0.05)."


@pytest.mark.parametrize(
    "parts",
    [
        [results("", note=LEGEND)],
        [results(""), f"Table 1 gives the results. {LEGEND}"],
        [results(""), passage(LEGEND, kind="footnote", page=3)],
        [results(LEGEND, ours="5.0"), results("", number=2)],
        [results("Marks are as in Table 2."), results(LEGEND, ours="5.0", number=2)],
        [results("† marks a significant gain over Crow."), "We test at a significance level of 0.05."],
    ],
)
def test_where_a_legend_may_stand(parts):
    assert read(*parts) == ({4: True}, {"4 v 3: 0-0.05"})


@pytest.mark.parametrize(
    "parts",
    [
        [results(""), f"In Table 2, {LEGEND}"],
        [results(LEGEND, ours="5.0"), results("† is an ensemble.", number=2)],
        [results("Bold is significant (p < 0.05).", ours="5.0"), results("", ours="<b>4.0</b>", number=2)],
    ],
)
def test_legends_that_do_not_reach(parts):
    assert read(*parts) == ({}, set())


def test_a_mark_on_a_name_speaks_for_its_row():
    grid = table(f"Table 1: Test results. {LEGEND}", ["Model", "BLEU"], ["Crow", "3.0"], ["Ours†", "4.0"])
    assert read(grid) == ({4: True}, {"4 v 3: 0-0.05"})


def test_an_exact_pvalue_in_a_legend():
    assert read(results("† p = 0.062 against Crow.")) == ({4: False}, {"4 v 3: 0.0615-0.0625"})


def test_a_caption_that_needs_no_marks():
    assert read(results("All gains over Crow are significant (p < 0.01).", ours="4.0")) == (
        {},
        {"4 v 3: 0-0.01"},
    )
    assert (
        read(results("All gains over Crow are significant (p < 0.01), except on news.", ours="4.0"))[1]
        == set()
    )


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        (["Data set", "Baseline", "Ours", "p"], [["WMT14", "1.0", "2.0", "0.031"]], {"2 v 1: 0.0305-0.0315"}),
        (["Model", "BLEU"], [["Base", "1.0"], ["Ours", "2.0"], ["p-value", "<0.001"]], {"2 v 1: 0-0.001"}),
        (
            ["Model", "BLEU", "p-value"],
            [["Base", "1.0", "-"], ["Crow", "2.0", "0.20"], ["Ours", "3.0", "0.000"]],
            {"2 v 1: 0.195-0.205", "3 v 1: 0-0.0005"},
        ),
        (["Model", "BLEU"], [["Base", "1.0"], ["Crow", "2.0"], ["Ours", "3.0"], ["p-value", "0.03"]], set()),
        (["Model", "BLEU", "p-value"], [["Base", "1.0", "0.5"], ["Ours", "3.0", "0.03"]], set()),
    ],
)
def test_pvalue_cells_belong_to_one_pair_or_none(header, rows, expected):
    assert read(table("Table 1: Test BLEU.", header, *rows))[1] == expected


@pytest.mark.parametrize(
    ("caption", "header"),
    [
        ("Each p-value compares a system with Crow.", "p"),
        ("We give p-values against Crow.", "p"),
        ("", "p vs. Crow"),
    ],
)
def test_a_pvalue_column_with_its_rival_named(caption, header):
    rows = ["LSTM", "1.0", "-"], ["Crow", "2.0", "-"], ["Ours", "3.0", "0.03"]
    assert read(table(f"Table 1: Test BLEU. {caption}", ["Model", "BLEU", header], *rows))[1] == {
        "3 v 2: 0.025-0.035"
    }


def test_a_claim_from_a_cell_names_its_pvalue():
    paper = document(
        table("Table 1: Test BLEU.", ["Model", "BLEU", "p"], ["Base", "1.0", "-"], ["Ours", "3.0", "0.03"])
    )
    (pvalue,) = find_pvalues(paper, "x")
    _, (claim,) = marked(paper)
    assert claim.pvalue_id == pvalue.pvalue_id


def test_two_pvalue_columns_share_their_score():
    rows = ["LSTM", "1.0", "-", "-"], ["Crow", "2.0", "-", "-"], ["Ours", "3.0", "0.01", "0.03"]
    grid = table("Table 1: Test BLEU.", ["Model", "BLEU", "p vs. LSTM", "p vs. Crow"], *rows)
    assert read(grid)[1] == {"3 v 1: 0.005-0.015", "3 v 2: 0.025-0.035"}


def test_a_pvalue_row_with_its_pair_named():
    rows = ["LSTM", "1.0"], ["Crow", "2.0"], ["Ours", "3.0"], ["p-value", "0.03"]
    grid = table("Table 1: Test BLEU. The p-value compares ours with LSTM.", ["Model", "BLEU"], *rows)
    assert read(grid)[1] == {"3 v 1: 0.025-0.035"}


def test_a_best_that_differs_from_the_best_voids_the_claims():
    assert read(results("† differs significantly from the best (p < 0.05).", att="2.0†")) == (
        {2: True, 4: True},
        set(),
    )


def test_a_claim_keeps_its_test_and_legend():
    legend = "† beats Crow by a one-sided bootstrap test, Bonferroni-corrected p < 0.05."
    paper = document(results(legend))
    scores, (claim,) = marked(paper)
    assert (claim.test, claim.sides, claim.correction, claim.legend) == ("bootstrap", 1, "bonferroni", legend)
    assert any(cue.startswith("significant: †") for cue in scores[-1].cues)


def test_scores_without_a_contest_are_marked_but_not_compared():
    paper = document(results(LEGEND))
    records = records_of(paper, "x", ExtractSettings())
    apart = apply_marks(replace(records, scores=[replace(score, contest=None) for score in records.scores]))
    assert apart.scores[-1].significant and apart.mark_claims == ()


PIECES = [
    *("†", "*", "**", "bold", " ", " and ", ", ", "; ", "(", ")", ". ", "p < 0.05", "p = 0.3", "p > 0"),
    *("not ", "significant", " than ", "LSTM", "the best", " are marked with ", "level ", "99%"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_legend_gives_sound_intervals(pieces):
    paper = document(results("".join(pieces), ours="<b>4.0†*</b>", crow="3.0**"))
    _, claims = marked(paper)
    assert all(0 <= c.p_low < c.p_high <= 1 and c.score_id != c.against_id for c in claims)
    assert len({claim.claim_id for claim in claims}) == len(claims)
