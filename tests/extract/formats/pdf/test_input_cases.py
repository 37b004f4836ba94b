"""Awkward inputs that break other tools, numbered as in the design's list. Each runs on both readers."""

import pytest

from sigaudit.extract.paper import extract_paper
from sigaudit.extract.settings import ExtractSettings
from support.pdfs import BOLD, HEIGHT, ROMAN, SIGNS, lowered, numbers, placed, raised, run, text_of


def extract(pdf, reader):
    return extract_paper(pdf.save(), "paper", ExtractSettings(reader=reader))


def p_values(pdf, reader):
    return [(found.comparator, found.value) for found in extract(pdf, reader).pvalues]


@pytest.mark.parametrize(("glyph", "font"), [("2", SIGNS), (")", SIGNS), ("2", "Symbol")])
def test_1_a_minus_mapped_to_another_glyph(pdf, reader, font, glyph):
    pdf.table(100, ["System", "r"], [["Base", [run(glyph, font), "0.37"]], ["Ours", "0.12"]])
    base, ours = extract(pdf, reader).scores
    assert (base.value, ours.value) == (-0.37, 0.12)
    assert font in base.repair
    assert ours.repair is None


def test_1_a_digit_that_cannot_be_repaired_gives_no_number(pdf, reader):
    pdf.table(100, ["System", "r"], [["Base", [run("7", SIGNS), "0.37"]], ["Ours", "0.12"]])
    assert [score.value for score in extract(pdf, reader).scores] == [0.12]


def test_1_a_digit_in_another_text_font_is_left_alone(pdf, reader):
    pdf.table(100, ["System", "F1"], [["Base", [run("2", BOLD), "0.37"]], ["Ours", "21.12"]])
    assert [score.value for score in extract(pdf, reader).scores] == [20.37, 21.12]


def test_2_plus_minus_mapped_to_six(pdf, reader):
    pdf.table(100, ["System", "F1"], [["Base", ["74.2", run("6", SIGNS), "0.5"]], ["Ours", "75.0"]])
    score = extract(pdf, reader).scores[0]
    assert (score.value, score.spread) == (74.2, 0.5)
    assert "±" in score.repair


def test_3_equals_mapped_to_a_quarter(pdf, reader):
    pdf.lines(
        75, 100, [["The gain is significant (p ", run("¼", SIGNS), " 0.018) and"], "we keep ¼ of the data."]
    )
    assert text_of(pdf.read(reader)) == "The gain is significant (p = 0.018) and we keep ¼ of the data."
    (found,) = extract_paper(pdf.path, "paper", ExtractSettings(reader=reader)).pvalues
    assert found.value == 0.018
    assert "¼" in found.repair


def test_4_a_lost_chi_does_not_cost_the_p_value(pdf, reader):
    pdf.text(75, 100, "The groups differ,")
    pdf.canvas._code.append(f"BT /F2 10 Tf 155 {HEIGHT - 100} Td (\\037) Tj ET")
    pdf.text(163, 100, "2(2) = 7.10, p = .029.")
    assert p_values(pdf, reader) == [("=", 0.029)]


def test_5_words_without_space_glyphs(pdf, reader):
    pdf.text(75, 100, [run(word, gap=2.4) for word in ["we", "use", "a", "paired", "bootstrap", "test"]])
    assert text_of(pdf.read(reader)) == "we use a paired bootstrap test"
    assert extract_paper(pdf.path, "paper", ExtractSettings(reader=reader)).paper.tests == ("bootstrap",)


def test_6_raised_and_lowered_text(pdf, reader):
    pdf.table(100, ["System", "F1"], [["Base", ["71.4", raised("2")]], ["Ours", ["83.1", lowered("0.4")]]])
    base, ours = numbers(pdf.read(reader).tables[0])
    assert (base.value, base.marks, base.spread) == (71.4, ("2",), None)
    assert (ours.value, ours.marks, ours.spread) == (83.1, (), 0.4)


def test_7_bold_is_kept_and_means_nothing_by_itself(pdf, reader):
    pdf.table(100, ["System", "F1"], [["A", "61.0"], ["B", run("63.4", BOLD)], ["C", "62.8"]])
    scores = extract(pdf, reader).scores
    assert [score.bold for score in scores] == [False, True, False]
    assert not any(score.significant for score in scores)


@pytest.mark.parametrize("right_column", [200, 310])
def test_8_two_columns_drawn_straight_across(pdf, reader, right_column):
    pdf.text(75, 100, "the gain holds (p =").text(right_column, 100, "0.01 was the step size")
    pdf.text(75, 112, "0.21) on news.").text(right_column, 112, "in all of our runs.")
    assert p_values(pdf, reader) == [("=", 0.21)]


def test_9_line_numbers_in_the_margin(pdf, reader):
    pdf.text(40, 100, run("212", size=8)).text(75, 100, "The gain is significant (p =")
    pdf.text(40, 112, run("213", size=8)).text(75, 112, "0.03) on news.")
    assert p_values(pdf, reader) == [("=", 0.03)]


@pytest.mark.parametrize("angle", [90, 270])
def test_10_a_sideways_table(pdf, reader, angle):
    pdf.text(75, 60, "Upright text stands above it.")
    pdf.canvas.translate(*((HEIGHT + 100, 100) if angle == 90 else (-HEIGHT + 400, 700)))
    pdf.canvas.rotate(angle)
    pdf.table(100, ["System", "F1"], [["Base", "79.10"], ["Ours", "81.25"]])
    (table,) = pdf.read(reader).tables
    assert placed(table) == [("Base", "F1", 79.1), ("Ours", "F1", 81.25)]
    box = numbers(table)[0].location.box
    assert box.bottom - box.top > box.x1 - box.x0


def test_11_three_horizontal_rules(pdf, reader):
    pdf.table(100, ["System", "BLEU", "chrF"], [["Base", "24.1", "51.0"], ["Ours", "25.3", "52.2"]])
    assert placed(pdf.read(reader).tables[0]) == [
        ("Base", "BLEU", 24.1), ("Base", "chrF", 51.0), ("Ours", "BLEU", 25.3), ("Ours", "chrF", 52.2),
    ]  # fmt: skip


@pytest.mark.parametrize("repeats_header", [False, True])
def test_12_a_table_that_runs_over_a_page(pdf, reader, repeats_header):
    for _ in range(3):
        pdf.text(75, 300, run("An earlier page of the paper.", ROMAN)).page()
    header = ["System", "BLEU", "chrF"]
    pdf.text(75, 720, "Table 1: Results.").rule(728).rows(740, [header]).rule(745)
    pdf.rows(757, [["Base", "24.1", "51.0"]]).page()
    pdf.rows(80, [header] * repeats_header + [["Ours", "25.3", "52.2"]]).rule(100)
    pdf.text(75, 140, "The text goes on after the table, and says that it is the best of all.")
    (table,) = pdf.read(reader).tables
    assert placed(table)[2:] == [("Ours", "BLEU", 25.3), ("Ours", "chrF", 52.2)]
    assert [row.cells[0].location.page for row in table.rows] == [4, 5]
    assert [row.panel for row in table.rows] == [0, 0]


@pytest.mark.parametrize("xs", [(185, 300), (180, 290)])
def test_13_spanning_headers(pdf, reader, xs):
    pdf.text(75, 100, "Table 1: Results.").rule(108).rows(120, [["In-domain", "Out-of-domain"]], xs)
    columns = (75, 180, 220, 290, 330)
    pdf.rows(134, [["System", "P", "F1", "P", "F1"]], columns).rule(139)
    pdf.rows(
        151, [["Base", "80.1", "79.2", "70.3", "69.4"], ["Ours", "81.5", "80.6", "72.7", "71.8"]], columns
    )
    row = pdf.rule(171).read(reader).tables[0].rows[0]
    assert [cell.headers for cell in row.cells] == [
        ("In-domain", "P"), ("In-domain", "F1"), ("Out-of-domain", "P"), ("Out-of-domain", "F1"),
    ]  # fmt: skip
