"""The noise in an average's gain: from its parts' items and runs, and across its data sets."""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.frames import codes, numbers
from sigaudit.analysis.gains.methods import runs
from sigaudit.analysis.noise.ceiling import item_ceilings
from sigaudit.analysis.noise.estimates import estimate_gains
from sigaudit.analysis.stats.intervals import bootstrap_limits
from sigaudit.analysis.stats.levels import ALPHA, Z_95, t_95
from sigaudit.corpus.seeds import DEFAULT_SEED

FEWEST_DATASETS = 5
FEWEST_SUBSETS = 3
_AT_ONCE = 200  # averages, for the bootstrap's memory
_NUMBERS = (
    *("parts", "parts_n", "parts_runs", "parts_modelled", "items_low", "items_high", "runs_low", "runs_high"),
    *("datasets", "datasets_won", "difference_min", "difference_median", "difference_max"),
    *("datasets_low", "datasets_high", "percentile_low"),
    *("items_ceiling", "range_assumed", "subsets", "subsets_ceiling"),
)


def describe_averages(parts: pd.DataFrame | None, index: pd.Index) -> pd.DataFrame:
    """Return what the rows of `parts_of_averages` say of each comparison. It is null for the others."""
    if parts is None or parts.empty:
        return pd.DataFrame(np.nan, index, _NUMBERS).assign(differences=pd.Series(None, index, "str"))
    rows = parts.rename_axis("average").reset_index()
    found = _from_parts(rows).join(_across_datasets(rows)).join(_across_subsets(rows))
    return found.reindex(index, columns=[*_NUMBERS, "differences"])


def _from_parts(parts: pd.DataFrame) -> pd.DataFrame:
    # Noise does not depend on who wins a part.
    as_wins = parts.assign(gain=1e-12, higher_is_better=True, system_error=np.nan, baseline_error=np.nan)
    items, (low, high) = estimate_gains(as_wins), runs.noise(as_wins)
    # Many parts estimate their joint spread better than one does, so the low end takes the normal's quantile.
    low = low * Z_95 / special.stdtrit(numbers(parts["runs"]) - 1, 1 - ALPHA / 2)
    ceilings = item_ceilings(parts)
    test_sets = codes(parts["average"], parts["dataset"], parts["n"])
    by_average = parts.groupby("average")
    return pd.DataFrame(
        {
            "parts": by_average.size(),
            "parts_n": parts["n"].astype(float)[~test_sets.duplicated()].groupby(parts["average"]).sum(),
            "parts_runs": by_average["runs"].min().astype(float),
            "parts_modelled": (items["has_model"] | ceilings["has_ceiling"]).groupby(parts["average"]).all(),
            "items_low": _pooled(parts, numbers(items["items_low"]), parts.index),
            "items_high": _pooled(parts, numbers(items["items_high"]), test_sets),
            "items_ceiling": _pooled(
                parts, numbers(items["items_high"].fillna(ceilings["items_ceiling"])), test_sets
            ),
            "range_assumed": ceilings["range_assumed"].groupby(parts["average"]).any(),
            "runs_low": _pooled(parts, low, parts.index),
            "runs_high": _pooled(parts, high, parts["average"]),  # one run may give every part's score
        },
        dtype=float,
    )


def _pooled(parts: pd.DataFrame, noise: np.ndarray, together: pd.Series | pd.Index) -> pd.Series:
    """The noise of the weighted mean, if parts with one code in `together` move as one and others apart."""
    sums = (parts["weight"] * noise).groupby([parts["average"], together]).sum(skipna=False)
    return (sums**2).groupby(level=0).sum(skipna=False) ** 0.5


def _across_datasets(parts: pd.DataFrame) -> pd.DataFrame:
    """The differences by data set, and the bootstrap's interval for their mean (after Köhn)."""
    by_average = parts.groupby("average")
    is_plain = by_average["weight"].transform("nunique") == 1
    is_named = by_average["dataset"].transform("count") == by_average["dataset"].transform("size")
    differences = parts[is_plain & is_named].groupby(["average", "dataset"])["gain"].mean().round(9)
    samples = {
        average: np.sort(numbers(own))
        for average, own in differences.groupby(level=0)
        if len(own) >= FEWEST_DATASETS
    }
    found = []
    for size in {len(sample) for sample in samples.values()}:
        alike = [average for average, sample in samples.items() if len(sample) == size]
        for start in range(0, len(alike), _AT_ONCE):
            index = alike[start : start + _AT_ONCE]
            found.append(_distribution(np.array([samples[average] for average in index]), index))
    return pd.concat(found) if found else pd.DataFrame({"differences": pd.Series(dtype="str")})


def _across_subsets(parts: pd.DataFrame) -> pd.DataFrame:
    """The reach of the t interval across an average's data sets, languages, domains or classes.

    They differ by more than noise, so it is only a ceiling. It holds for few and unequally noisy parts
    (Ibragimov and Müller 2010). Settings that differ in a number, as horizons or shots do, share their items.
    """
    plain = parts[parts.groupby("average")["weight"].transform("nunique") == 1]
    subset = codes(plain["dataset"], plain["setting"].astype("str").str.replace(r"[\d.]+", "", regex=True))
    by_subset = plain.groupby(["average", subset])["gain"].agg(["mean", "size"])
    by_average = by_subset.groupby(level=0)
    found = by_average["mean"].agg(["size", "sem"])
    found = found[(found["size"] >= FEWEST_SUBSETS) & (by_average["size"].nunique() == 1)]
    reach = special.stdtrit(found["size"] - 1, 1 - ALPHA / 2) * found["sem"]
    return pd.DataFrame({"subsets": found["size"], "subsets_ceiling": reach}, dtype=float)


def _distribution(samples: np.ndarray, index: list[int]) -> pd.DataFrame:
    size, mean = samples.shape[1], samples.mean(axis=1)
    low, high = bootstrap_limits(samples, DEFAULT_SEED)
    reach = t_95(size - 1) * samples.std(axis=1, ddof=1) / np.sqrt(size)
    columns = {
        "datasets": size,
        "datasets_won": (samples > 0).sum(axis=1),
        "difference_min": samples[:, 0],
        "difference_median": np.median(samples, axis=1),
        "difference_max": samples[:, -1],
        "differences": [";".join(f"{one:g}" for one in sample) for sample in samples],
        # Alone, the percentile interval is too short for so few values.
        "datasets_low": np.minimum(low, mean - reach),
        "datasets_high": np.maximum(high, mean + reach),
        "percentile_low": low,
    }
    return pd.DataFrame(columns, index)
