"""Derive the weights of the primary test for selective reporting.

They maximise its mean power against the loss of 70% of non-significant results, over several spreads of
true effects, while no honest test of any effect has a positive expected score. The source holds them
rounded, in a way that keeps that promise; the test suite checks it.

    python benchmarks/selection_weights.py
"""

import sys
from pathlib import Path

import numpy as np
from scipy import optimize

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from sigaudit.analysis.selection.weighted_caliper import EDGES, WITHHELD
from support.reporting import EFFECTS, honest_bins


def derive(edges: np.ndarray) -> np.ndarray:
    rng = np.random.default_rng(0)
    spreads = [EFFECTS[name](rng, 20_000) for name in ("spread", "centred", "long tail", "mostly null")]
    kept = np.where(edges[1:] > 0.05, 1 - WITHHELD, 1)
    selected = np.array([honest_bins(edges, np.abs(effects)).mean(axis=1) * kept for effects in spreads])
    effects = np.linspace(0, 7, 141)
    honest = np.hstack([honest_bins(edges, effects, **kind) for kind in ({}, {"sides": 1}, {"df": 30})])
    honest /= honest[1:-1].sum(axis=0)
    last_significant = int(np.flatnonzero(edges == 0.05)[0]) - 1
    return optimize.minimize(
        lambda weights: -40 * np.mean(selected @ weights / np.sqrt(selected @ weights**2)),
        np.where(edges[1:] > 0.05, -1.0, 1.0),
        constraints=[
            optimize.LinearConstraint(honest.T, ub=0),
            optimize.LinearConstraint(np.eye(len(kept))[last_significant], 1, 1),
        ],
        method="SLSQP",
    ).x


if __name__ == "__main__":
    print("weights:", derive(EDGES).round(3))
    print("without the edge at .001:", derive(np.delete(EDGES, 1)).round(3))
