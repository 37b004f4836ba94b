import pytest

from sigaudit.corpus.printed_p import p_interval


@pytest.mark.parametrize(
    ("printed", "interval"),
    [
        (("=", 0.05, 2), (0.045, 0.055)),
        (("=", 3.2e-5, 6), (3.15e-5, 3.25e-5)),
        (("=", 0.0, 3), (0, 0.0005)),
        (("=", 1.0, 2), (0.995, 1)),
        (("=", 0.0312, None), (0.0312, 0.0312)),
        (("<", 0.05, 2), (0, 0.05)),
        (("<", 0.0, 3), (0, 0.0005)),
        ((">", 0.1, 1), (0.1, 1)),
        ((">", None, None), (0.05, 1)),
    ],
)
def test_a_print_stands_for_its_range(printed, interval):
    assert p_interval(*printed) == interval
