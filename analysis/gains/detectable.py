"""The smallest gain in accuracy that each benchmark can detect."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import benchmark_codes, codes, numbers
from sigaudit.analysis.gains.methods.mcnemar import is_count
from sigaudit.analysis.stats import Floats, mcnemar

POWER = 0.8
Pairing = Callable[[Floats, Floats], Floats]  # baseline accuracy and gain -> disagreement


def loosest(accuracy: Floats, gain: Floats) -> Floats:
    return mcnemar.most_discordant(accuracy, accuracy + gain, 1)


def typical(accuracy: Floats, gain: Floats) -> Floats:
    """Card et al.'s (2020) regression of agreement on accuracy and gain, fitted to GLUE systems."""
    agreement = 0.41422307 + 0.58187475 * accuracy - 0.46624237 * gain
    return np.clip(1 - agreement, gain, loosest(accuracy, gain))


def detectable_gain(accuracy: Floats, n: Floats, pairing: Pairing) -> Floats:
    """The true gain found with 80% power, as a share; NaN when even a perfect system would not be."""
    room = np.maximum(1 - accuracy, 1e-9)
    low, high = np.zeros_like(room), room
    for _ in range(30):
        middle = (low + high) / 2
        found = mcnemar.power(middle, np.maximum(pairing(accuracy, middle), middle), n) >= POWER
        low, high = np.where(found, low, middle), np.where(found, middle, high)
    return np.where(high < room, high, np.nan)


def benchmarks(comparisons: pd.DataFrame) -> pd.DataFrame:
    """One row for each named test set and accuracy-like metric. Scores and gains are in points."""
    rows = comparisons[is_count(comparisons) & comparisons["dataset"].notna()]
    share = rows["baseline_value"] / rows["scale"]
    rows = rows.assign(
        accuracy=100 * share.where(rows["higher_is_better"].fillna(True), 1 - share),
        points=100 * rows["gain"] / rows["scale"],
    )
    table = rows.groupby(codes(benchmark_codes(rows), rows["n"])).agg(
        dataset=("dataset", "first"),
        metric=("metric", "first"),
        n=("n", "first"),
        papers=("paper_id", "nunique"),
        gains=("points", "size"),
        baseline_accuracy=("accuracy", "median"),
        median_gain=("points", "median"),
    )
    accuracy, n = numbers(table["baseline_accuracy"]) / 100, numbers(table["n"])
    point = np.full(len(table), 0.01)
    power = mcnemar.power(point, np.maximum(typical(accuracy, point), point), n)
    table = table.assign(
        detectable_gain=100 * detectable_gain(accuracy, n, typical),
        detectable_at_best=100 * detectable_gain(accuracy, n, lambda _, gain: gain),
        detectable_at_worst=100 * detectable_gain(accuracy, n, loosest),
        power_for_one_point=np.where(accuracy <= 0.99, power, np.nan),
    )
    return table.sort_values(["papers", "gains"], ascending=False, kind="stable").reset_index(drop=True)
