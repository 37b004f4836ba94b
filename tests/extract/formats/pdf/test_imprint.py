import pytest

from sigaudit.extract.formats.pdf.text.imprint import year_of


@pytest.mark.parametrize(
    ("words", "year"),
    [
        ("as Vale (2011) showed. ©2021 Association for Widgets", 2021),
        ("Proceedings of Machine Learning Research 157:1–16, 2022", 2022),
        ("Published as a conference paper at WIDGET 2019", 2019),
        ("9th Conference on Widget Systems (WIDGET 2023).", 2023),
        ("arXiv:2001.00001v2 [cs.CL] 3 Mar 2020", 2020),
        ("Widgets were first counted in 1999 (Vale, 2011).", None),
    ],
)
def test_only_an_imprint_gives_the_year(words, year):
    assert year_of(words) == year
