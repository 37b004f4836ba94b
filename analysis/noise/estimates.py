"""The noise that the choice of test items puts on each gain, or else the test size that it would need."""

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import numbers
from sigaudit.analysis.gains.counts import gain_limits
from sigaudit.analysis.noise import model
from sigaudit.analysis.noise.model import Widths
from sigaudit.analysis.noise.names import noise_metric
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.corpus.registry.metrics import MetricKind

_UNKNOWN = Widths(*[np.nan] * 5)
_ONE_REFERENCE = r"(?i)alpaca|arena.?hard|wildbench"  # each system is judged against the same third one
_FEWEST_NEEDED, _MOST_NEEDED = 6, 10**15  # no exact test succeeds on fewer


def estimate_gains(comparisons: pd.DataFrame) -> pd.DataFrame:
    """On the same index: `estimate`, `sigma` with its limits in points, and `n_needed`. Only wins get any.

    `items_low` and `items_high` are the gains, in the printed unit, at which the estimate changes.
    A `needed_unit` without `n_needed` marks a gain that may be all rounding, which no size makes likely real.
    """
    names, families = (comparisons[name].astype("str").fillna("") for name in ("metric", "metric_family"))
    keys = list(zip(names, families, _units(comparisons), strict=True))
    known = {key: _traits(*key) for key in set(keys)}
    traits = np.array([known[key] for key in keys], float).reshape(len(keys), 11)
    least, narrow, typical, wide, most = traits[:, :5].T
    is_correlation, is_count, counts_items, is_in_points, is_win_rate, is_auc = traits[:, 5:].T.astype(bool)

    values = np.array([numbers(comparisons["system_value"]), numbers(comparisons["baseline_value"])])
    scale = numbers(comparisons["scale"])
    errors = np.hypot(numbers(comparisons["system_error"]), numbers(comparisons["baseline_error"]))
    is_over_1 = np.abs(values).max(axis=0, initial=0) > 1
    guessed = np.select([is_in_points & is_over_1, is_correlation], [100, 1], np.nan)
    scale = np.where(np.isnan(scale), guessed, scale)
    # Printed errors need no scale, but without one σ cannot be put in points.
    in_points = np.where(np.isnan(scale), np.nan, 100)
    is_unscaled = np.isnan(scale) & (errors > 0)
    scale = np.where(is_unscaled, 1, scale)
    least_gain, most_gain = (end / scale for end in gain_limits(comparisons))
    is_win = (numbers(comparisons["gain"]) > 0) & comparisons["higher_is_better"].notna().to_numpy()
    is_usable = is_win & (np.abs(values) <= scale).all(axis=0) & (is_correlation | (values >= 0).all(axis=0))
    is_other_curve = is_auc & (values < scale / 2).all(axis=0)  # chance gives half of an ROC curve's area
    is_usable &= ~is_other_curve & ~is_unscaled
    deviation = np.where(
        is_usable, model.item_deviation(values[0] / scale, values[1] / scale, is_correlation), np.nan
    )
    # Two win rates may be each other's wins and losses, which vary far more than two against one reference.
    has_reference = comparisons["dataset"].astype("str").str.contains(_ONE_REFERENCE).to_numpy(bool)
    may_be_duel = is_win_rate & ~has_reference & (values.sum(axis=0) <= 1.01 * scale)
    duel = np.where(may_be_duel, model.duel_width(*(values / scale)), 0)
    wide, most = np.maximum(wide, duel), np.maximum(most, duel)
    n = np.where(counts_items, numbers(comparisons["n"]), np.nan)
    u = np.maximum(deviation / np.sqrt(n), 1 / n)  # scores of 0 and 100 are no more exact than one item

    # A paper's own standard errors over items are u itself, and k then only says how alike the systems are.
    is_printed = is_win & (errors > 0)
    u = np.where(is_printed, errors / scale, u)
    k = np.where(
        is_printed, np.array(model.widths_of(["accuracy"]))[:, None], [least, narrow, typical, wide, most]
    )
    one_item = np.where(is_count & ~is_printed, 1 / n, 0)
    answers = model.likelihood(least_gain - one_item, most_gain, u, k[1], k[3])
    needed = np.clip(model.size_needed(least_gain, deviation, wide, is_count), _FEWEST_NEEDED, _MOST_NEEDED)
    needed_units = pd.Series([_needed_unit(*key) for key in keys], dtype="str")
    columns = {
        "estimate": pd.Series(answers, dtype="str").where(np.isfinite(u * k[2])).array,
        "sigma": in_points * k[2] * u,
        "sigma_low": in_points * k[0] * u,
        "sigma_high": in_points * k[4] * u,
        "items_low": scale * Z_95 * k[1] * u,
        "items_high": scale * (Z_95 * k[3] * u + one_item),
        "has_model": np.isfinite(typical) & ~is_other_curve,
        "sigma_is_printed": is_printed,
        "n_needed": pd.array(needed, dtype="Int64"),
        "needed_unit": needed_units.where(np.isfinite(wide * deviation)).array,
    }
    return pd.DataFrame(columns, index=comparisons.index)


def _units(comparisons: pd.DataFrame) -> pd.Series:
    """What each n counts. Beside MRR or a recall at some rank, MAP is a mean over queries too."""
    units, metrics = comparisons["n_unit"].astype("str").fillna(""), comparisons["metric"].fillna("")
    if "table_id" not in comparisons:
        return units
    ranks = (
        metrics.str.match(r"MRR|NDCG|Rank-|(?:R|Hits)@[1-9]")
        .groupby(comparisons["table_id"])
        .transform("any")
    )
    return units.mask((units == "") & metrics.str.startswith("MAP") & ranks, "queries")


def _needed_unit(name: str, family: str, unit: str) -> str:
    metric = noise_metric(name, family)
    counted = model.counted_class(metric)
    if counted and counted != unit:
        return f"{counted.removesuffix('s')} items"
    if metric.id == "wer":
        return "utterances"
    is_text = metric.kind in (MetricKind.BLEU, MetricKind.CHRF, MetricKind.ROUGE, MetricKind.F_SCORE)
    return "sentences or texts" if is_text and not model.counts_items(metric, unit) else "items"


def _traits(name: str, family: str, unit: str) -> tuple[float, ...]:
    metric = noise_metric(name, family)
    families = model.readings(metric, unit)
    widths = model.widths_of(families) if families else _UNKNOWN
    kinds = metric.kind == MetricKind.CORRELATION, metric.kind == MetricKind.ACCURACY
    is_in_points = kinds[0] or metric.id == "wer" or (bool(families) and "%" in name)  # once it is over 1
    oddities = is_in_points, metric.id == "win-rate", metric.kind == MetricKind.AUROC
    return *widths, *kinds, model.counts_items(metric, unit), *oddities
