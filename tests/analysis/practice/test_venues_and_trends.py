import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats
from statsmodels.stats.weightstats import CompareMeans

import sigaudit
from sigaudit.analysis.practice.results import POPULATIONS
from sigaudit.analysis.practice.trends import fit_trends, regress
from sigaudit.analysis.practice.venue_measures import measure_difference
from sigaudit.analysis.practice.venue_names import venue_labels
from sigaudit.analysis.practice.venues import compare_venues, homogeneity
from support.venues import held, paper, stored


def frames(*volumes):
    """A volume is (venue, year, papers with a test, papers)."""
    rows = [(venue, year, at < found) for venue, year, found, papers in volumes for at in range(papers)]
    table = pd.DataFrame(rows, columns=["venue", "year", "test"])
    flags = dict.fromkeys([*POPULATIONS, *POPULATIONS.values()], False) | {
        "read": True,
        "test": table["test"],
    }
    return pd.DataFrame(flags), table[["venue", "year"]].assign(named_by="metadata")


def difference(*counts):
    volumes = [(f"V{at}", 2020, *pair) for at, pair in enumerate(counts)]
    return compare_venues(*frames(*volumes), seed=1).differences["test"]


def trend(*volumes):
    return fit_trends(*frames(*volumes)).practices["test"]


def test_two_venues_get_fishers_test():
    assert difference((3, 20), (12, 20)).p == pytest.approx(stats.fisher_exact([[3, 17], [12, 8]]).pvalue)


def test_more_venues_agree_with_pearsons_test_when_they_are_large():
    expected = stats.chi2_contingency([[90, 210], [130, 270], [190, 310]]).pvalue
    assert difference((90, 300), (130, 400), (190, 500)).p == pytest.approx(expected, abs=0.01)


def test_alike_venues_rarely_differ():
    draws = np.random.default_rng(0).binomial([8, 25, 40], 0.3, size=(200, 3))
    tables = (pd.DataFrame({"sum": row, "size": [8, 25, 40]}) for row in draws)
    assert sum(homogeneity(table, seed=1) < 0.05 for table in tables) <= 15


def test_degenerate_venues():
    assert difference((0, 9), (0, 9), (0, 9)).p == 1
    assert difference((1, 4), (10, 20)).p is None
    assert compare_venues(*frames(("V", 2020, 1, 9)), seed=1) is None


def test_the_odds_ratio_maximises_the_likelihood():
    found, years = np.array([4, 7, 9, 14]), np.arange(4)

    def loss(line):
        return -stats.binom.logpmf(found, 20, special.expit(line[0] + line[1] * years)).sum()

    fitted = trend(*(("V", 2020 + year, k, 20) for year, k in zip(years, found, strict=True)))
    assert np.log(fitted.odds_ratio.value) == pytest.approx(optimize.minimize(loss, [0, 0]).x[1], abs=1e-4)
    assert fitted.odds_ratio.low > 1
    assert fitted.odds_ratio_within_venues is None


def test_flat_years_rarely_show_a_trend():
    draws = np.random.default_rng(0).binomial(25, 0.35, size=(150, 6))
    volumes = (pd.DataFrame({"year": range(2010, 2016), "found": row, "papers": 25}) for row in draws)
    assert sum(regress(cells, np.ones(6)).pvalues[0] < 0.05 for cells in volumes) <= 11


def test_scattered_years_widen_the_interval():
    steady, scattered = (
        trend(*(("V", 2010 + at, k, 100) for at, k in enumerate(row))).odds_ratio
        for row in ([50, 50, 50, 50], [20, 80, 80, 20])
    )
    assert scattered.value == pytest.approx(steady.value)
    assert np.log(scattered.high) > 5 * np.log(steady.high)


def test_a_changing_mix_of_venues_is_no_trend_within_them():
    early = [("A", year, 10, 100) for year in (2000, 2001, 2002)]
    fitted = trend(*early, *(("B", year, 60, 100) for year in (2010, 2011, 2012)))
    assert fitted.odds_ratio.low > 1
    assert fitted.odds_ratio_within_venues.value == pytest.approx(1)


@pytest.mark.parametrize(
    ("found", "reason"), [([3, 9], "3 years"), ([1, 1, 1], "5 papers"), ([0, 4, 10], "do not overlap")]
)
def test_a_trend_that_cannot_be_fitted_says_why(found, reason):
    fitted = trend(*(("V", 2020 + at, k, 10) for at, k in enumerate(found)))
    assert fitted.odds_ratio is None
    assert reason in fitted.shortfall


def test_folders_stand_in_for_venues_that_the_metadata_does_not_tell_apart(tmp_path):
    def labels(first, second):
        folders = [
            stored(tmp_path / name / "out", [paper(name, venue=venue)])
            for name, venue in (("a", first), ("b", second))
        ]
        return list(venue_labels(sigaudit.load(*folders))["venue"])

    assert labels("X", "Y") == ["X", "Y"]
    assert labels("X", None) == ["X", "b/out"]
    assert labels(None, None) == labels("X", "X") == ["a/out", "b/out"]


def measured(**venues):
    rows = pd.DataFrame([(name, value) for name, values in venues.items() for value in values])
    return measure_difference(rows[1], rows[0])


def test_a_measure_names_its_ends_and_agrees_with_statsmodels():
    low, middle, high = np.random.default_rng(0).normal([[0], [1], [2]], 1, (3, 30))
    found = measured(A=middle, B=high, C=low)
    expected = CompareMeans.from_data(high, low).tconfint_diff(usevar="unequal")
    assert (found.extremes.highest, found.extremes.lowest) == ("B", "C")
    assert (found.extremes.gap.low, found.extremes.gap.high) == pytest.approx(expected)


def test_alike_venues_rarely_differ_on_a_measure():
    draws = np.random.default_rng(0).exponential(1, (200, 2, 15))
    assert sum(measured(A=one, B=other).p < 0.05 for one, other in draws) <= 16


def test_a_measure_needs_two_venues_and_some_spread():
    assert measured(A=range(20), B=[1, 2]).p is None
    assert measured(A=[1] * 20, B=[1] * 20).p is None


def test_a_venue_is_the_same_in_any_letter_case():
    dataset = held(paper("a", venue="WIDGET One"), paper("b", venue="Widget ONE"), paper("c"))
    assert venue_labels(dataset)["venue"].fillna("?").tolist() == ["WIDGET One", "WIDGET One", "?"]
