"""Slips in tables, and the look-alikes that are none."""

from random import Random
from statistics import fmean

import pytest

from sigaudit.extract.slips.find import find_slips
from support.documents import RULE, document, table

SCORES = {
    "Ash": (61.2, 70.4, 85.1),
    "Birch": (63.9, 74.8, 82.3),
    "Cedar": (58.4, 77.1, 88.6),
    "Elm": (66.7, 72.5, 84.4),
    "Fir": (69.3, 79.6, 90.2),
    "Oak": (55.8, 68.9, 80.7),
    "Yew": (71.5, 81.2, 91.9),
}


def slips(*parts):
    return [(one.form, one.printed, one.expected) for one in find_slips(document(*parts), "p")]


def with_last(heading, formula, *, caption="Table 1: Results.", turned=False, **printed):
    rows = [["Model", "A", "B", "C", heading]]
    for name, scores in SCORES.items():
        rows.append([name, *map(str, scores), printed.get(name, f"{formula(scores):.1f}")])
    return table(caption, *(map(list, zip(*rows, strict=True)) if turned else rows))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("heading", "formula", "wrong", "form", "right"),
    [
        ("Avg.", fmean, "47.5", "mean", "74.5"),
        ("Total", sum, "232.6", "total", "223.6"),
        ("Δ", lambda s: s[2] - s[1], "19.1", "difference", "11.9"),
        ("Gain (%)", lambda s: 100 * (s[2] / s[1] - 1), "11.9", "relative_gain", "16.4"),
    ],
)
def test_a_result_that_its_parts_do_not_give(heading, formula, wrong, form, right, turned):
    assert slips(with_last(heading, formula, turned=turned)) == []
    assert slips(with_last(heading, formula, turned=turned, Elm=wrong)) == [(form, wrong, right)]


def test_a_slip_names_its_cell_and_its_parts():
    (slip,) = find_slips(document(with_last("Avg.", fmean, Elm="47.5")), "p")
    assert slip.cells == ("t1:r3c4", "t1:r3c1", "t1:r3c2", "t1:r3c3")
    assert (slip.kind, slip.rows[0], slip.columns, slip.agreeing) == (
        "wrong_arithmetic",
        "Elm",
        ("Avg.", "A", "B", "C"),
        6,
    )


def test_a_mean_that_the_table_does_not_prove_is_left_alone():
    assert slips(with_last("Avg.", lambda s: fmean(s, (5, 1, 2)), Elm="47.5")) == []
    assert slips(with_last("Avg.", fmean, Elm="47.5", Oak="86.5")) == []
    assert slips(with_last("Overall", fmean, Elm="71.0")) == []  # it may pool the items
    assert slips(with_last("Macro F1", fmean, Elm="71.0")) == []


def test_a_number_that_the_labels_or_the_caption_set_apart_is_left_alone():
    caption = "Table 1: Results. Elm was trained on C, which is excluded from its average."
    assert slips(with_last("Avg.", fmean, caption=caption, Elm="69.6")) == []

    def last_row(headings, formula, label):
        rows = [[name, str(a), str(b), f"{formula(a, b):.1f}"] for name, (a, b, _) in SCORES.items()]
        return len(slips(table("Table 1: Results.", ["", *headings], *rows, [label, "50.1", "60.3", "58.7"])))

    mean, gap = (lambda a, b: (a + b) / 2), (lambda a, b: b - a)
    assert (last_row(["A", "B", "Mean"], mean, "Ivy"), last_row(["Min", "Max", "Mean"], mean, "Ivy")) == (
        1,
        0,
    )
    assert (last_row("ABΔ", gap, "Ivy"), last_row("ABΔ", gap, "Std. dev.")) == (1, 0)


@pytest.mark.parametrize("seed", range(40))
def test_no_rounding_or_cutting_of_true_scores_is_a_slip(seed):
    random = Random(seed)
    places, parts = random.randint(1, 3), random.randint(2, 8)

    def printed(value):
        return f"{int(value * 10**places) / 10**places if seed % 2 else value:.{places}f}"

    rows = []
    for row in range(12):
        s = [random.uniform(20, 95) for _ in range(parts)]
        derived = (fmean(s), s[0], s[1], 2 * s[0] * s[1] / (s[0] + s[1]), s[0] - s[1])
        rows.append([f"System {row}", *map(printed, (*s, *derived))])
    assert (
        slips(table("Table 1: Results.", ["", *"ABCDEFGH"[:parts], "Mean", "P", "R", "F1", "Δ"], *rows)) == []
    )


@pytest.mark.parametrize(
    ("label", "f1", "caption", "is_slip"),
    [
        ("Elm", "70.5", "", True),
        ("Elm", "68.5", "", True),
        ("Elm", "68.5", "Means of 5 runs.", False),
        ("Elm", "70.5", "Means of 5 runs.", True),  # no averaging lifts it
        ("Elm", "65.9", "Means of 5 runs.", True),  # no averaging swaps digits
        ("Macro average", "61.0", "", False),
    ],
)
def test_an_f1_may_lie_below_its_parts_only_by_averaging(label, f1, caption, is_slip):
    rows = [[name, str(p), str(r), f"{2 * p * r / (p + r):.1f}"] for name, (p, r, _) in SCORES.items()]
    rows[3] = [label, "66.7", "72.5", f1]
    found = slips(table(f"Table 1: Results. {caption}", ["Model", "P", "R", "F1"], *rows))
    assert found == [("f1", f1, "69.5")] * is_slip


def test_a_change_beside_a_score_is_checked_against_its_baseline():
    header, base = ["Model", *"ABCDE"], ["Base", "61.2", "70.4", "85.1", "44.0", "52.3"]
    ours = ["Lark", "63.7 (+5.2)", "72.0 (+1.6)", "88.4 (+3.3)", "48.1 (+4.1)", "53.5 (+1.2)"]
    assert slips(table("Table 1: Results.", header, base, ours)) == [("difference", "5.2", "2.5")]


def test_a_gain_of_whichever_variant_is_best_is_no_slip():
    rows = (
        ["Base", "61.2", "70.4", "85.1", "44.0", "52.3"],
        ["Lark-S", "66.4", "71.0", "86.0", "45.0", "52.9"],
        ["Lark-L", "63.7", "72.0", "88.4", "48.1", "53.5"],
        ["Gain", "+5.2", "+1.6", "+3.3", "+4.1", "+1.2"],
    )
    assert slips(table("Table 1: Results.", ["Model", *"ABCDE"], *rows)) == []


BEST = "Table 1: Results. The best is in bold."
BASE = ["Ash", "61.2", "70.4", "85.1", "44.0", "52.3", "30.5"]
OURS = ["Lark", *(f"<b>{value}</b>" for value in (66.4, 73.0, 88.4, 48.1, 55.5, 35.2))]


def bolded(caption=BEST, rival="Birch", last="36.9", heading="F", before=()):
    other = [rival, "62.0", "71.9", "84.0", "45.5", "50.1", last]
    return table(caption, ["Model", *"ABCDE", heading], *before, BASE, other, OURS)


def test_a_marked_score_competes_if_its_system_wins_with_that_mark():
    def marked(mark):
        ours = ["Lark", *(cell.replace("</", f"{mark}</") for cell in OURS[1:-1]), "35.2*"]
        return slips(
            table(BEST, ["Model", *"ABCDEF"], [*BASE[:-1], "<b>30.5</b>"], ["Oak", *BASE[1:-1], "9.0"], ours)
        )

    assert [one for one in marked("*") if one[0] == "best"] == [("best", "30.5", "35.2")]
    assert [one for one in marked("") if one[0] == "best"] == []


def test_a_bold_score_that_is_beaten():
    assert slips(bolded()) == [("best", "35.2", "36.9")]
    assert slips(bolded(f"{BEST} † marks a significant gain.")) == [("best", "35.2", "36.9")]


@pytest.mark.parametrize(
    "look_alike",
    [
        bolded(last="35.2"),
        bolded(caption="Table 1: Results."),  # it bolds the authors' row
        bolded(caption="Table 1: The best, and those not significantly worse, are in bold."),
        bolded(rival="Oracle"),
        bolded(heading="Time"),
        bolded(heading="Bias (closer to 35 is better)"),
        bolded(rival="p-value"),
        bolded(last="33.0", before=(["Giant", "60.0", "70.0", "80.0", "40.0", "50.0", "39.9"], RULE)),
    ],
)
def test_bold_that_means_something_else(look_alike):
    assert slips(look_alike) == []


def test_each_block_has_its_own_best_and_an_arrow_its_own_way():
    small = (["Ash", "41.0", "50.2", "9.1"], ["Lark", "<b>43.5</b>", "<b>52.7</b>", "<b>8.4</b>"], RULE)
    large = (["Ash", "61.0", "<b>72.2</b>", "5.1"], ["Lark", "<b>63.5</b>", "70.7", "<b>4.4</b>"])
    assert slips(table(BEST, ["Model", "A", "B", "C ↓"], *small, *large)) == []
    large[0][3] = "3.9"
    assert slips(table(BEST, ["Model", "A", "B", "C ↓"], *small, *large)) == [("best", "4.4", "3.9")]


HEADER = ["Model", *"ABCDEF"]
LARK = ["Lark (ours)", "66.4", "73.0", "88.4", "48.1", "55.5", "35.2"]


def repeated(*rows):
    return slips(table("Table 1: Results.", HEADER, BASE, LARK), table("Table 2: Ablation.", HEADER, *rows))


def test_one_score_with_two_values():
    assert repeated(["Lark", *LARK[1:-1], "32.5"]) == [("repeated_score", "32.5", "35.2")]
    assert repeated(["Lark", *LARK[1:-1], "35.24"]) == []
    assert repeated(["Lark w/o gate", *LARK[1:-1], "32.5"]) == []


def test_a_column_that_differs_for_every_system_is_another_measure():
    assert repeated([*BASE[:-1], "28.0"], [*LARK[:-1], "32.5"]) == []
    assert repeated([*BASE[:-2], "51.0", "28.0"], [*LARK[:-1], "32.5"]) == []


def test_a_column_that_another_table_repeats():
    def column(caption, other, **printed):
        rows = ([name, printed.get(name, str(s[0])), str(s[other])] for name, s in SCORES.items())
        return table(caption, ["Model", "A", "BC"[other - 1]], *rows)

    first = column("Table 1: Results.", 1)
    assert slips(first, column("Table 2: More.", 2)) == []
    assert slips(first, column("Table 2: More.", 2, Elm="67.6")) == [("repeated_score", "67.6", "66.7")]


def test_a_mistyped_score_may_be_far_off_and_lack_its_spread():
    with_spreads = ["Lark", *(f"{one} ± 0.3" for one in (*LARK[1:-1], "95.2"))]
    assert repeated(with_spreads) == [("repeated_score", "95.2", "35.2")]


def test_two_settings_of_one_system_may_share_a_row():
    def twins(*names):
        scores = ["93.85", "93.11", "82.56", "77.31", "66.72", "71.04"]
        return len(slips(table("Table 1: Results.", HEADER, *([name, *scores] for name in names))))

    assert (twins("Ash-50", "Ash-101"), twins("Ash (0.5)", "Ash (0.85)")) == (1, 0)


def test_classifiers_that_always_give_one_answer_share_a_row():
    def twins(recall):
        scores = ["93.85", "93.11", "12.56", recall, "16.72"]
        return slips(table("Table 1: Results.", ["", *"ABPR", "F"], ["Ash", *scores], ["Birch", *scores]))

    assert (len(twins("25.00")), len(twins("27.31"))) == (0, 1)


@pytest.mark.parametrize(
    ("name", "is_slip"),
    [("Birch", True), ("Ash + gate", False), ("Ash", False), ("Oak, k = 2", False), ("Oak (default)", False)],
)
def test_two_systems_with_one_row(name, is_slip):
    found = slips(table("Table 1: Results.", HEADER, BASE, [name, *BASE[1:]], LARK))
    assert [form for form, *_ in found] == ["copied_row"] * is_slip


@pytest.mark.parametrize("seed", range(30))
def test_odd_tables_break_nothing_and_every_slip_has_its_cells(seed):
    random = Random(seed)
    words = ["", "Avg", "Total", "Δ", "F1", "P", "R", "Ours", "A | Avg"]
    cells = [
        "0",
        "0.0",
        "-",
        "1.5",
        "<b>1.5</b>",
        "-2.0",
        "+0.0",
        "3.0 (+0.0)",
        "1/2",
        "<0.1",
        "100",
        "1e-30",
    ]
    rows = [[random.choice(words), *random.choices(cells, k=7)] for _ in range(random.randint(0, 9))]
    odd = table(BEST, random.choices(words, k=8), *rows)
    said = "In Table 1, ours gains 1.5, 0.0 and 3.5 on P, R and F1, from 0.0 to 0.0 (+0.0)."
    for slip in find_slips(document(odd, odd, said), "p"):
        assert len(slip.cells) == len(slip.rows) == len(slip.columns) and slip.printed != slip.expected


def test_negative_scores_are_no_differences():
    rows = [
        [name, str(-a), str(-b), "-9.9" if name == "Elm" else f"{a - b:.1f}"]
        for name, (a, b, _) in SCORES.items()
    ]
    assert slips(table("Table 1: Log likelihoods.", ["Model", "A", "B", "C"], *rows)) == []
    assert len(slips(table("Table 1: Log likelihoods.", ["Model", "A", "B", "Δ"], *rows))) == 1


def test_a_heading_over_all_the_columns_makes_none_of_them_the_mean():
    rows = [
        [name, *map(str, scores), "47.5" if name == "Elm" else f"{fmean(scores):.1f}"]
        for name, scores in SCORES.items()
    ]
    header = ["Model", *(f"Harbour (avg.) | {task}" for task in "ABCD")]
    assert slips(table("Table 1: Results.", header, *rows)) == []
