"""How often the interval for σ covers the truth, and how often paired tests reject a true null.

python benchmarks/curve_calibration.py [--trials N] [coverage|level]

The docs' figures for `level` use --trials 10000.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import sigaudit

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.gains import reported_claims
from support.systems import NULLS, rejection_rates

SIGMA = 0.45


def coverage(trials: int) -> pd.DataFrame:
    rows = []
    for style in ("rounded", "stars"):
        for claims in (10, 30, 100):
            for spread in (0.15, 0.3, 0.5):
                rng = np.random.default_rng([claims, round(100 * spread)])
                table = reported_claims(rng, trials * claims, style, sigma=SIGMA, spread=spread)
                result = sigaudit.fit_curves(table.assign(dataset=np.arange(len(table)) // claims), sides=2)
                covered = [curve.sigma.low <= SIGMA <= curve.sigma.high for curve in result.curves]
                flagged = len({claim.curve_id for claim in result.off_curve})
                rows.append(
                    (style, claims, spread, len(covered) / trials, np.mean(covered), flagged / len(covered))
                )
    return pd.DataFrame(rows, columns=["p-values", "claims", "spread", "fitted", "covered", "any off curve"])


def level(trials: int) -> pd.DataFrame:
    return pd.DataFrame({name: rejection_rates(name, trials) for name in NULLS}).T


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["coverage", "level"])
    parser.add_argument("--trials", type=int, default=1000)
    arguments = parser.parse_args()
    for part in (coverage, level):
        if arguments.part in (None, part.__name__):
            print(part(arguments.trials).round(3).to_string(na_rep="–"), end="\n\n")
