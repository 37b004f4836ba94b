import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.analysis.stats.tails import p_intervals, parse_p_column
from sigaudit.corpus.printed_p import PrintedP, parse_p


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<.05", ("<", 0.05, 2)),
        ("p = 0,03", ("=", 0.03, 2)),
        ("P-value ≤ 0·001", ("<", 0.001, 3)),
        ("1e-5", ("=", 1e-5, 5)),
        ("3,2E-05", ("=", 3.2e-5, 6)),
        ("3.2 × 10⁻⁵", ("=", 3.2e-5, 6)),
        ("p < 10^-6", ("<", 1e-6, 6)),
        (">= .10", (">", 0.1, 2)),
        ("0.030*", ("=", 0.03, 3)),
        ("＜０．０５", ("<", 0.05, 2)),
        ("4.5%", ("=", 0.045, 3)),
        ("−.04", ("=", -0.04, 2)),
        ("n.s.", (">", None, None)),
        ("Not significant", (">", None, None)),
    ],
)
def test_spellings(text, expected):
    assert parse_p(text) == PrintedP(*expected)


@pytest.mark.parametrize("text", ["high", ".03 12", "0.01-0.05", "<", "<>.05", "**", "1.2.3", "inf", ".03²"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="is not"):
        parse_p(text)


def test_a_column_tells_empty_from_unreadable():
    parsed = parse_p_column(pd.Series([0.03, None, "NA", "what", "<.01"], index=list("abcde")))
    assert parsed["unreadable"].to_dict() == {"a": False, "b": False, "c": False, "d": True, "e": False}
    assert parsed["comparator"].isna().tolist() == [False, True, True, True, False]


def test_intervals():
    low, high = p_intervals(parse_p_column(pd.Series([".05", "0.000", "0", "<.01", "n.s.", ">.2", "1", ""])))
    np.testing.assert_allclose(low, [0.045, 0, 0, 0, 0.05, 0.2, 0.9995, np.nan])
    np.testing.assert_allclose(high, [0.055, 0.0005, 0.0005, 0.01, 1, 1, 1, np.nan])


@given(st.floats(0, 1), st.integers(2, 8), st.sampled_from("fe"))
def test_a_rounded_value_lies_in_its_interval(p, places, style):
    low, high = p_intervals(parse_p_column(pd.Series([f"{p:.{places}{style}}"])))
    assert low[0] - 1e-15 <= p <= high[0] + 1e-15
