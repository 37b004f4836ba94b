"""Numbers apart from their decorations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.extract.cell_numbers import Conventions, bare_number, scan
from sigaudit.extract.formats.pdf.glyphs.fonts import Font
from sigaudit.extract.formats.pdf.glyphs.page import Frame, Span
from sigaudit.extract.formats.pdf.tables.cells import read_numbers
from sigaudit.extract.formats.pdf.text.lines import Line


def read(text, **conventions):
    span = Span(text, 0, 5 * len(text), 100, 10, Font("Times"))
    return read_numbers([Line([span], Frame(1, 600, 800))], Conventions(**conventions))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("71.4±0.3", {"value": 71.4, "spread": 0.3, "decimals": 1}),
        ("71.4 ± 0.3%", {"value": 71.4, "spread": 0.3}),
        ("71.4 (0.3)", {"value": 71.4, "spread": 0.3}),
        ("71.4 (±0.3)*", {"spread": 0.3, "marks": ("*",)}),
        ("71.4 [69.1, 73.0]", {"value": 71.4, "interval": (69.1, 73.0)}),
        ("0.71 (0.69–0.73)", {"interval": (0.69, 0.73)}),
        ("71.4 (+1.2)", {"value": 71.4, "change": 1.2, "spread": None}),
        ("71.4 (−1.2)", {"change": -1.2}),
        ("71.4↓1.2", {"change": -1.2}),
        ("↓90 1", {"value": 1, "change": -90, "signed": False}),
        ("↑5 0.42", {"value": 0.42, "change": 5}),
        ("6,273,230±102,539", {"spread": 102_539}),
        ("3,034,310 ± 1,064,972", {"value": 3_034_310, "spread": 1_064_972}),
        ("71.40%", {"value": 71.4, "unit": "%", "decimals": 2}),
        ("36M", {"value": 36, "unit": "M", "decimals": 0}),
        ("12,345", {"value": 12345}),
        ("1,234,567.5", {"value": 1234567.5}),
        ("12 345", {"value": 12345}),
        ("54,31", {"value": 54.31, "decimals": 2}),
        ("0,123", {"value": 0.123}),
        ("−0.37", {"value": -0.37}),
        ("+0.37", {"value": 0.37, "signed": True}),
        (".85", {"value": 0.85, "decimals": 2}),
        ("3.2 × 10⁻⁵", {"value": 3.2e-5, "decimals": 6}),
        ("1e-4", {"value": 1e-4}),
        ("10⁻⁶", {"value": 1e-6}),
        ("<0.001", {"value": 0.001, "comparator": "<"}),
        ("71.4**†", {"value": 71.4, "marks": ("**", "†")}),
        ("†71.4", {"marks": ("†",)}),
        ("71.4ab", {"marks": ("ab",)}),
        ("71.4²", {"value": 71.4, "marks": ("2",)}),
        ("71.4 (Reported, 2019)", {"value": 71.4}),
    ],
)
def test_one_number(text, expected):
    (number,) = read(text)
    assert {field: getattr(number, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("86.1/69.4", [86.1, 69.4]),
        ("86.1 / 69.4*", [86.1, 69.4]),
        ("71.4 (69.0)", [71.4, 69.0]),
        ("120 (45%)", [120, 45]),
    ],
)
def test_two_numbers_have_boxes_of_their_own(text, values):
    first, second = read(text)
    assert [first.value, second.value] == values
    assert first.location.box.x0 < second.location.box.x0


def test_a_list_of_spreads_is_shared_out_among_a_list_of_scores():
    assert [(one.value, one.spread) for one in read("74.1%/40.0% ± 0.07/0.18")] == [(74.1, 0.07), (40, 0.18)]
    assert [one.spread for one in read("74.1/70.0 ± 0.3/68.2")] == [None, 0.3, None]


def test_a_missing_half_keeps_the_other_in_its_place():
    assert [(number.part, number.value) for number in read("-/69.4")] == [(1, 69.4)]


@pytest.mark.parametrize(
    "text", ["-", "—", "n/a", "GPT-3.5", "3-gram", "1.2.3", "\ufffd0.37", "74.2\ufffd0.5", "0.1-0.5"]
)
def test_no_number(text):
    assert read(text) == ()


def test_the_table_settles_what_a_cell_cannot():
    assert read("1,250", decimal_comma=True)[0].value == 1.25
    assert read("2.1 (1.9)", spreads_in_brackets=True)[0].spread == 1.9


@given(st.floats(-1e5, 1e5), st.integers(0, 4), st.sampled_from(["", "*", "†", "%", " ± 0.2", " (+1.0)"]))
def test_a_printed_number_reads_back(value, decimals, decoration):
    printed = f"{value:,.{decimals}f}"
    (number,) = read(printed.replace("-", "−") + decoration)
    assert (number.value, number.decimals) == (float(printed.replace(",", "")), decimals)


@given(st.text("0123456789.,±()[]/-+e×%*⁻⁵٣ a", min_size=1, max_size=24))
def test_any_text_gives_numbers_that_are_printed_in_it(text):
    for number in read(text):
        assert abs(number.value) < float("inf")
        assert number.text


@given(st.from_regex(r"[0-9]{0,17}\.?[0-9]{0,17}", fullmatch=True), st.booleans())
def test_the_quick_way_for_bare_numbers_agrees_with_the_full_one(text, decimal_comma):
    if bare := bare_number(text):
        (found,) = scan(text, Conventions(decimal_comma=decimal_comma))
        assert (found.fields["value"], found.fields["decimals"], found.printed(text)) == (*bare, text)
