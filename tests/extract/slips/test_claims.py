"""Sentences that a table contradicts, and those that only seem to be."""

import pytest

from sigaudit.extract.slips.find import find_slips
from support.documents import document, table

RESULTS = table(
    "Table 1: Accuracy. The best is in bold.",
    ["Model", "Dune", "Marsh", "Reef", "Tundra", "Vale"],
    ["Ash", "61.24", "70.41", "85.13", "44.02", "52.37"],
    ["Birch", "63.91", "71.88", "<b>89.35</b>", "45.56", "50.19"],
    ["Lark (ours)", "<b>66.41</b>", "<b>73.05</b>", "88.42", "<b>48.17</b>", "<b>55.58</b>"],
)


def slips(sentence):
    return [(one.form, one.printed, one.expected) for one in find_slips(document(RESULTS, sentence), "p")]


@pytest.mark.parametrize(
    ("sentence", "wrong", "right", "form"),
    [
        ("In Table 1, Lark reaches {} on Dune.", "66.14", "66.41", "quoted_score"),
        ("In Table 1, Lark beats Birch by {} points on Vale.", "4.5", "5.4", "difference"),
        ("Lark beats Ash by 5.17, 2.64 and {} on Dune, Marsh and Reef.", "4.81", "3.29", "difference"),
        (
            "Lark has gains of 8.44%, {}% and 3.86% over Ash on Dune, Marsh and Reef.",
            "7.35",
            "3.75",
            "relative_gain",
        ),
        (
            "Table 1 has Lark at {}, 73.05 and 88.42 on Dune, Marsh and Reef.",
            "64.61",
            "66.41",
            "quoted_score",
        ),
        ("In Table 1, Lark beats the best rival by {} on Vale.", "3.12", "3.21", "difference"),
        ("In Table 1, Lark beats Birch by {} points on Dune.", "3.91", "2.50", "points"),
        ("It gains 1.2 (70.1 to 71.3) and {} (60.2 to 63.6).", "4.3", "3.4", "difference"),
        ("It reaches 71.4, and beats Ash (68.9) by {}.", "5.2", "2.5", "difference"),
        ("It leads by {} points (71.4 vs. 68.9).", "5.2", "2.5", "difference"),
        ("Accuracy rises from 40.0 to 45.0, a gain of {} points.", "12.5", "5.0", "points"),
    ],
)
def test_a_figure_that_the_numbers_do_not_give(sentence, wrong, right, form):
    assert slips(sentence.format(right)) == []
    assert slips(sentence.format(wrong)) == [(form, wrong, right)]


@pytest.mark.parametrize("claim", ["all datasets", "all five datasets", "5 of 5 datasets"])
def test_more_wins_than_the_table_has(claim):
    ((form, _, expected),) = slips(f"Table 1 shows that Lark outperforms all baselines on {claim}.")
    assert (form, expected) == ("wins", "4 of 5")


@pytest.mark.parametrize(("rival", "found"), [("Birch", [("wins", "all", "4 of 5")]), ("Ash", [])])
def test_a_win_over_one_rival_is_counted_against_that_rival(rival, found):
    assert slips(f"In Table 1, Lark outperforms {rival} across all metrics.") == found


@pytest.mark.parametrize(
    "sentence",
    [
        "In Table 1, Lark reaches 66.4 on Dune.",
        "In Table 1, Lark reaches 66.14 on Dune with short inputs. With long ones it has 66.41.",
        "In Table 1, Lark on Reef trails the best, which has 89.35.",
        "In Table 1, Lark is significantly better on Dune (p = 66.14).",
        "Accuracy rises from 40.0 to 45.0, a gain of 9.5 over the best rival.",
        "Accuracy rises by nearly 5.5 points (from 40.0 to 45.0).",
        "In Table 1, at small sizes, Lark outperforms all baselines on all datasets.",
        "Accuracy decreased from 63.4% to 57.3% MAE increased from 1.33 to 1.51.",
        "It may lift one group from 0.2 to 0.35 or increase the other from 0.5 to 0.7.",
        "The scores are 66.41, 73.55 and 88.42.",
        "In Table 1, Lark reaches about 66.14 on Dune.",
        "In Table 2, Lark reaches 66.14 on Dune.",
        "With half of the data, Lark reaches 66.14 on Dune.",
        "In Table 1 and Figure 2, Lark reaches 66.14 on Dune.",
        "In Table 1, Lark beats Birch by 3.9% on Dune.",
        "In Table 1, Lark beats Birch on Dune, and lowers the cost by 34.1%.",
        "Accuracy rises from 40.0 to 45.0, a gain of 12.5%.",
        "Accuracy rises from 90.0 to 92.0, a reduction of 20.0% in errors.",
        "Accuracy rises from 0.400 to 0.450, a gain of 5.0 points.",
        "Table 1 shows that Lark achieves the best results on 4 of 5 datasets.",
        "Table 1 shows that Lark achieves the best results on all three datasets.",
        "Table 1 shows that Lark outperforms all baselines on all datasets except Reef.",
    ],
)
def test_a_sentence_that_may_be_right(sentence):
    assert slips(sentence) == []
