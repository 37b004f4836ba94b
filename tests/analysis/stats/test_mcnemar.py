import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as their_mcnemar

from sigaudit.analysis.stats import mcnemar

cells = st.integers(0, 60)


@given(cells, cells)
def test_exact_p_is_statsmodels(only_a, only_b):
    theirs = their_mcnemar([[0, only_a], [only_b, 0]], exact=True).pvalue
    assert mcnemar.two_sided(only_a - only_b, only_a + only_b) == pytest.approx(theirs)


@given(cells, cells, cells, cells)
def test_bounds_hold_for_any_pairing(both, only_a, only_b, neither):
    p = mcnemar.two_sided(only_a - only_b, only_a + only_b)
    low, high = mcnemar.p_bounds(both + only_a, both + only_b, both + only_a + only_b + neither)
    assert low * (1 - 1e-9) <= p <= high * (1 + 1e-9)


@pytest.mark.parametrize("lead", [6, 7, 20, 33])
def test_agreement_needed_is_the_last_pairing_that_passes(lead):
    discordant = round(1000 * (1 - float(mcnemar.agreement_needed(800 + lead, 800, 1000))))
    passing, failing = (stats.binomtest((m - lead) // 2, m).pvalue for m in (discordant, discordant + 2))
    assert passing <= 0.05 < failing


def test_no_agreement_saves_a_lead_of_five():
    assert np.isnan(mcnemar.agreement_needed(805, 800, 1000))


@pytest.mark.parametrize(
    ("gain", "disagreement", "n"),
    [(0.02, 0.58, 1000), (0.02, 0.1, 1000), (0.016, 0.016, 500), (0.1, 0.2, 100)],
)
def test_power_is_close_to_a_simulation(gain, disagreement, n):
    chances = [(disagreement + gain) / 2, (disagreement - gain) / 2, 1 - disagreement]
    only_a, only_b, _ = np.random.default_rng(0).multinomial(n, chances, 20_000).T
    found = (mcnemar.two_sided(only_a - only_b, only_a + only_b) <= 0.05) & (only_a > only_b)
    assert mcnemar.power(gain, disagreement, n) == pytest.approx(found.mean(), abs=0.035)


def test_power_bounds_of_card_et_al():
    assert mcnemar.power(0.02, np.array([0.58, 0.02]), 1000) == pytest.approx([0.119, 1.0], abs=0.005)
