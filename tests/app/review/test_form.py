import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.errors import InputError
from sigaudit.review.form import typed_changes


@pytest.mark.parametrize(
    ("record", "form", "changes"),
    [
        ("score", {"value": " −0,370 "}, {"value": -0.37, "decimals": 3}),
        ("score", {"value": "71.0%"}, {"value": 71.0, "decimals": 1}),
        ("score", {"value": "3.2e-5"}, {"value": 3.2e-5, "decimals": 6}),
        ("score", {"n": "10,000", "role": ""}, {"n": 10_000, "role": None}),
        ("pvalue", {"value": "p < .050"}, {"value": 0.05, "decimals": 3, "comparator": "<"}),
    ],
)
def test_numbers_are_taken_as_printed(record, form, changes):
    assert typed_changes(record, form) == changes


@pytest.mark.parametrize(
    ("record", "form"),
    [
        ("score", {"value": ""}),
        ("score", {"value": "1,234"}),
        ("score", {"n": "2.000"}),
        ("pvalue", {"value": "low"}),
        ("pvalue", {"value": "1.5"}),
    ],
)
def test_doubtful_numbers_are_refused(record, form):
    with pytest.raises(InputError):
        typed_changes(record, form)


@given(st.integers(-(10**6), 10**6), st.integers(0, 5))
def test_a_value_comes_back_with_its_decimals(digits, decimals):
    text = f"{digits / 10**decimals:.{decimals}f}"
    assert typed_changes("score", {"value": text}) == {"value": float(text), "decimals": decimals}
