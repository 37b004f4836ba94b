"""Against figures computed elsewhere: SciPy and statsmodels for the fits, metafor for the pooling."""

import json
from collections import defaultdict

import pandas as pd
import pytest

import sigaudit
from sigaudit.analysis.domains.meta_analysis import random_effects

pytestmark = pytest.mark.shared

OUR_NAMES = {"intercept": "ols_intercept", "slope_ci95": "ols_slope_interval"}


def reference(shared, folder):
    return json.loads((shared / folder / "reference.json").read_text())


def test_every_domain_figure_is_reproduced(shared):
    by_file = defaultdict(dict)
    for name, figures in reference(shared, "systems")["domain"].items():
        file, pair = name.split(": ")
        by_file[file][tuple(pair.split(" -> "))] = figures
    assert sum(map(len, by_file.values())) == 13
    for file, expected in by_file.items():
        result = sigaudit.analyse_domains(shared / "systems/domain" / f"{file}.csv", pairs=list(expected))
        fits = {(fit.in_dataset, fit.out_dataset): fit for fit in result.fits}
        for pair, figures in expected.items():
            for name, value in figures.items():
                ours = getattr(fits[pair], OUR_NAMES.get(name, name))
                assert ours == pytest.approx(value, rel=1e-5), (pair, name)


@pytest.mark.parametrize("name", ["meta_bcg", "meta_hackshaw1998"])
def test_pooling_matches_metafor(shared, name):
    expected = reference(shared, "pvalues")["meta_analysis"]["results"][name]["PM"]
    studies = pd.read_csv(shared / "pvalues" / f"{name}.csv")
    pooled = random_effects(studies["yi"].to_numpy(), studies["vi"].to_numpy())
    ours = pooled.mean.value, pooled.se, pooled.tau2, pooled.i2, pooled.q
    theirs = expected["estimate"], expected["se"], expected["tau2"], expected["I2"] / 100, expected["Q"]
    assert ours == pytest.approx(theirs, abs=1e-3)
    assert pooled.q_p == pytest.approx(expected["Q_p"], rel=1e-6, abs=0)


def test_paired_effects_match(shared):
    expected = reference(shared, "pvalues")["paired_effects"]["results"]
    studies = pd.read_csv(shared / "pvalues/osc2015_pairs.csv").rename_axis("dataset").reset_index()
    scores = studies.melt("dataset", ["orig_r", "rep_r"], "system", "score").assign(metric="correlation")
    (found,) = sigaudit.analyse_domains(scores, systems=("orig_r", "rep_r")).differences
    ours = found.datasets, found.system_mean, found.other_mean, found.t, found.spearman, *found.t_interval
    names = "n", "mean_orig", "mean_rep", "paired_t", "spearman"
    assert ours == pytest.approx((*(expected[name] for name in names), *expected["ci"]), abs=1e-6)
    assert found.t_p == pytest.approx(expected["p"], rel=1e-6, abs=0)
