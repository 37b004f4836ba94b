"""The noise on each gain from items, runs and data sets, and the range that they give together."""

from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.averages import describe_averages
from sigaudit.analysis.gains.methods import runs
from sigaudit.analysis.noise.ceiling import item_ceilings
from sigaudit.analysis.noise.estimates import estimate_gains
from sigaudit.analysis.stats import Floats


class NoiseRange(NamedTuple):
    low: Floats  # NaN where nothing is known
    high: Floats
    basis: pd.Series
    is_ceiling: np.ndarray


def with_noise(rows: pd.DataFrame, parts: pd.DataFrame | None) -> pd.DataFrame:
    """Add the ends of each source of noise. An average's parts beat its own n, but not its own spread."""
    own, averages = estimate_gains(rows), describe_averages(parts, rows.index)
    own["runs_low"], own["runs_high"] = runs.noise(rows)
    by_items = averages["items_low"].notna() & ~own["sigma_is_printed"]
    by_runs = averages["runs_low"].notna() & own["runs_low"].isna()
    for source, by_parts in (("items", by_items), ("runs", by_runs)):
        for end in (f"{source}_low", f"{source}_high"):
            own[end] = own[end].mask(by_parts, averages.pop(end))
    own = own.join(item_ceilings(rows))
    by_ceilings = averages["items_ceiling"].notna() & own["items_low"].isna()
    for name in ("items_ceiling", "range_assumed"):
        own[name] = own[name].astype(float).mask(by_ceilings, averages.pop(name))
    of_own_n = ["estimate", "sigma", "sigma_low", "sigma_high", "n_needed", "needed_unit"]
    own[of_own_n] = own[of_own_n].mask(by_items, axis=0)
    used = {
        "parts_n": averages["parts_n"].where(by_items | by_ceilings),
        "parts_runs": averages["parts_runs"].where(by_runs),
    }
    counts = dict.fromkeys(("parts", "parts_n", "parts_runs", "subsets", "datasets", "datasets_won"), "Int64")
    return rows.join(own).join(averages.assign(**used).astype(counts))


def noise_range(rows: pd.DataFrame) -> NoiseRange:
    """Combine the sources in the rows of `with_noise`. A ceiling counts only where none is measured."""
    gain = numbers(rows["gain"])
    sources = {
        "items": (numbers(rows["items_low"]), numbers(rows["items_high"])),
        "runs": (numbers(rows["runs_low"]), numbers(rows["runs_high"])),
        # Differences across data sets already vary by their items and runs, so these are never added.
        "datasets": tuple(
            np.maximum(gain - numbers(rows[end]), 0) for end in ("percentile_low", "datasets_low")
        ),
    }
    over_items, over_runs = sources["items"][1], sources["runs"][1]
    # Sources may overlap, so together they are at least the largest, and at most the sum of their variances.
    low = np.fmax.reduce([ends[0] for ends in sources.values()])
    high = np.fmax.reduce([ends[1] for ends in sources.values()])
    may_hold_items = is_true(rows["folds"]) | (rows["runs"].isna() & rows["parts_runs"].isna())
    high = np.where(may_hold_items, high, np.fmax(high, np.hypot(over_items, over_runs)))

    covered = {name: np.isfinite(ends[0]) for name, ends in sources.items()}
    is_unmeasured = np.isnan(low)
    for name, ceiling in (("items", "items_ceiling"), ("datasets", "subsets_ceiling")):
        applies = np.isnan(low) & rows[ceiling].notna().to_numpy()
        low, high = np.where(applies, 0, low), np.where(applies, numbers(rows[ceiling]), high)
        covered[name] |= applies

    # Spreads over an unknown number of runs decide nothing, but a gain that lies inside them is in doubt.
    spreads = np.hypot(*np.nan_to_num(runs.spreads_of(rows)))
    high = np.where(np.isnan(over_runs), np.maximum(high, spreads), high)
    basis = ["+".join(compress(covered, row)) for row in zip(*covered.values(), strict=True)]
    return NoiseRange(
        low, np.asarray(high), pd.Series(basis, rows.index, "str"), is_unmeasured & np.isfinite(low)
    )
