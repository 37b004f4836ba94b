"""The most noise that test items can put on a mean of scores from 0 to 1, however those are distributed."""

import re

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.noise.model import counts_groups, greatest_deviation
from sigaudit.analysis.noise.names import is_item_mean, may_be_item_mean, noise_metric
from sigaudit.analysis.noise.units import PARTS_OF_CASES, PARTS_OF_WORDS, WORDS
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.registry.metrics import MetricKind

_MEANS = (MetricKind.ACCURACY, MetricKind.ROUGE, MetricKind.BLEU, MetricKind.CHRF)
# Many of these lie within one item, so they overstate how many independent scores there are.
_PARTS_OF_ITEMS = re.compile(
    "|".join((*WORDS, *PARTS_OF_WORDS, *PARTS_OF_CASES, "patches", "frames", "steps", "generated"))
)
_HIGHEST_RATING = 10  # an unlisted score up to this may be out of 5 or 10, rather than 100


def item_ceilings(comparisons: pd.DataFrame) -> pd.DataFrame:
    """On the same index: `items_ceiling`, the gain in the printed unit that clears any such noise.

    `has_ceiling` marks the listed metrics that get one once n is known.
    `range_assumed` marks the unlisted ones that are taken for such a mean.
    """
    units = comparisons["n_unit"].astype("str").fillna("")
    names, families = (comparisons[name].astype("str").fillna("") for name in ("metric", "metric_family"))
    keys = list(zip(names, families, units, is_true(comparisons["higher_is_better"]), strict=True))
    known = {key: _traits(*key) for key in set(keys)}
    is_listed, is_assumed, counts_items = np.array([known[key] for key in keys], bool).reshape(-1, 3).T

    values = np.array([numbers(comparisons["system_value"]), numbers(comparisons["baseline_value"])])
    scale, n = numbers(comparisons["scale"]), numbers(comparisons["n"])
    is_assumed = is_assumed & ((scale == 1) | (values > _HIGHEST_RATING).any(axis=0))
    is_usable = (is_listed | is_assumed) & counts_items & ((values >= 0) & (values <= scale)).all(axis=0)
    # As for an accuracy, a gain must pass with one item to spare.
    u = np.maximum(greatest_deviation(*(values / scale)) / np.sqrt(n), 1 / n)
    columns = {
        "items_ceiling": np.where(is_usable, scale * (Z_95 * u + 1 / n), np.nan),
        "has_ceiling": is_listed,
        "range_assumed": is_assumed,
    }
    return pd.DataFrame(columns, index=comparisons.index)


def _traits(name: str, family: str, unit: str, higher_is_better: bool) -> tuple[bool, bool, bool]:
    metric = noise_metric(name, family)
    # A dialogue's mean over its turns is such a score too, though its turns were not counted.
    is_by_group = counts_groups(metric, unit) and (
        metric.kind in _MEANS or (metric.id or "").startswith("r@")
    )
    return (
        is_item_mean(metric) or is_by_group,
        family != "other" and may_be_item_mean(metric, higher_is_better),
        not _PARTS_OF_ITEMS.search(unit),
    )
