import json

import numpy as np
import pandas as pd
import pytest

from sigaudit import compare_systems, fit_curves
from sigaudit.analysis.stats import mcnemar

pytestmark = pytest.mark.shared


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "systems"


@pytest.fixture(scope="module")
def reference(folder):
    return json.loads((folder / "reference.json").read_text())


@pytest.mark.parametrize(
    ("name", "groups"), [("cifar10_test", "cifar10"), ("cifar10.1_v6", "cifar10"), ("swebench_verified",) * 2]
)
def test_accuracy_curves_and_bounds(folder, reference, name, groups):
    result = compare_systems(
        folder / f"items/{name}_correct.csv", groups=folder / f"items/{groups}_systems.csv"
    )
    expected = reference["accuracy"][name]["curve"]
    assert result.curve.sigma == pytest.approx(expected["all"]["sigma"], rel=0.001)
    assert result.curve.groups.same_sigma == pytest.approx(expected["same_group"]["sigma"], rel=0.001)
    correct = (result.systems.set_index("system")["score"] * result.items / 100).round()
    pairs = result.pairs
    low, high = mcnemar.p_bounds(correct[pairs["a"]].to_numpy(), correct[pairs["b"]].to_numpy(), result.items)
    assert pairs["p"].between(low * (1 - 1e-9), high * (1 + 1e-9)).all()
    settled = reference["accuracy"][name]["bounds"]["all"]
    assert ((high <= 0.05).sum(), (low > 0.05).sum()) == (
        settled["surely_significant"],
        settled["surely_not"],
    )


def test_squad_from_its_pair_counts(folder, reference):
    pairs, systems = (pd.read_csv(folder / f"items/squad2_{name}.csv") for name in ("dev_pairs", "systems"))
    a, b = (systems.iloc[pairs[column]].reset_index() for column in "ij")
    lead, discordant, n = pairs["dev_delta"].abs(), pairs["dev_disagree"], 11873
    low, high = mcnemar.p_bounds(a["dev_correct"], b["dev_correct"], n)
    assert np.all((low <= (p := mcnemar.two_sided(lead, discordant))) & (p <= high))
    claims = {
        "gain": 100 * lead / n,
        "p": mcnemar.upper_tail(lead, discordant),
        "same_group": a["group"] == b["group"],
    }
    (curve,) = fit_curves(pd.DataFrame(claims), sides=1).curves
    expected = reference["accuracy"]["squad2_dev"]["curve"]
    assert curve.least_squares_sigma == pytest.approx(expected["all"]["sigma"], rel=0.01)
    assert curve.same_group.least_squares_sigma == pytest.approx(expected["same_group"]["sigma"], rel=0.01)


def test_wmt24(folder, reference):
    wmt, expected = folder / "wmt24_en-cs", reference["mt"]["wmt24_en-cs"]
    outputs = sorted((wmt / "systems").iterdir())
    result = compare_systems(outputs, reference=wmt / "reference.txt", metric="bleu", baseline="GPT-4")
    assert result.curve.sigma == pytest.approx(expected["curve"]["all"]["sigma"], rel=0.03)
    theirs = expected["sacrebleu"]["ar_10000_baseline_vs_all"]["systems"]
    # Theirs leave out the first line, the organisers' canary.
    assert dict(zip(result.pairs["a"], result.pairs["p"], strict=True)) == pytest.approx(
        {system: figures["p"] for system, figures in theirs.items()}, abs=0.03
    )
