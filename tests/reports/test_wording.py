import pytest

from sigaudit.analysis.practice.rates import rate
from sigaudit.reports.blocks import Grid
from sigaudit.reports.labels import found_in
from sigaudit.reports.numbers import percent
from sigaudit.reports.writers.layout import column_shares


@pytest.mark.parametrize(
    ("count", "eligible", "sentence"),
    [
        (0, 0, ""),
        (0, 1, "A test was not found in the one paper read."),
        (1, 1, "A test was found in the one paper read."),
        (2, 2, "A test was found in each of the 2 papers read (95% interval 34% to 100%)."),
        (0, 40, "A test was found in none of the 40 papers read (95% interval 0% to 9%)."),
        (14, 40, "A test was found in 14 of the 40 papers read (35%; 95% interval 22% to 50%)."),
        (1, 2000, "A test was found in 1 of the 2,000 papers read (0.1%; 95% interval <0.1% to 0.3%)."),
    ],
)
def test_a_rate_in_words(count, eligible, sentence):
    assert found_in("a test", rate(count, eligible, "read")) == sentence


def test_only_none_and_all_round_to_the_ends():
    shares = (0, 0.0001, 0.004, 0.5, 0.996, 0.9999, 1)
    assert list(map(percent, shares)) == ["0%", "<0.1%", "0.4%", "50%", "99.6%", ">99.9%", "100%"]


def test_columns_of_numbers_are_recognised():
    grid = Grid(
        "",
        ("Year", "Gain", "Name", "p"),
        (("2020", "−1.5", "20 Newsgroups", "< .001"), ("2021", "–", "T5", ".2")),
    )
    assert grid.numeric_columns() == [False, True, False, True]


def test_a_wide_table_gives_its_room_to_the_long_column():
    assert column_shares(Grid("", ("A", "B"), (("x", "1"),))) is None
    long, short = column_shares(Grid("", ("A", "B"), (("word " * 60, "1"),)))
    assert long > 0.9 and long + short == pytest.approx(1)
