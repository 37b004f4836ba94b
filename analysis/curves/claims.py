"""Claims: gains with what is known of their p-values, and the limits that each sets on its σ.

A frame of claims has these columns:
    claim_id, paper_id
    curve           claims with the same value share a test set, metric and unit
    dataset, metric, unit, source
    gain, step      step is the worth of the gain's last printed place
    p_low, p_high, exact
    sides           1, 2 or NaN
    same_group      True, False or null
    legend          claims with the same value use one ladder of levels
"""

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.curves.likelihood import Intervals
from sigaudit.analysis.gains.counts import is_mean, last_place, numbers
from sigaudit.analysis.gains.questions import is_rounded_value
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.null_cdf import SMALLEST_INFORMATIVE_P

_LARGEST_INFORMATIVE_P = 0.4  # one-sided
_NARROWEST = 1e-4  # in log σ: a p given to sixteen digits is still an interval


def from_comparisons(comparisons: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """A dataset's comparisons as claims, and the counts of those that cannot be used, by reason."""
    tested = comparisons[comparisons["p_low"].notna() | comparisons["p_high"].notna()]
    corrected = tested["correction"].notna()
    # A legend is often silent on losses, so using the marked ones would select on the outcome.
    no_gain = (tested["gain"] <= 0) & tested["higher_is_better"].notna() & ~corrected
    dropped = {
        "corrected for multiple comparisons": int(corrected.sum()),
        "ties and losses": int(no_gain.sum()),
    }
    rows = tested[~corrected & ~no_gain]
    factor = (100 / rows["scale"]).fillna(1.0)
    low, high = rows["p_low"].fillna(0.0), rows["p_high"].fillna(1.0)
    source = _source(rows)
    claims = pd.DataFrame(
        {
            "claim_id": rows["comparison_id"],
            "paper_id": rows["paper_id"],
            "curve": _curve_keys(rows, source),
            "dataset": rows["dataset"],
            "metric": rows["metric"],
            "unit": pd.Series("points", index=rows.index).where(rows["scale"].notna()),
            "source": source,
            "gain": (rows["gain"] * factor).round(9),
            "step": last_place(rows) * factor,
            "p_low": low,
            "p_high": high,
            "exact": is_rounded_value(numbers(low), numbers(high)),
            "sides": numbers(rows["sides"]),
            "same_group": pd.Series(pd.NA, index=rows.index, dtype="boolean"),
            "legend": rows["table_id"],
        }
    )
    return claims.reset_index(drop=True), dropped


def _source(rows: pd.DataFrame) -> pd.Series:
    """Where a claim is confined to: only a named test set and metric on a known scale join other papers."""
    source = rows["paper_id"].where(rows["scale"].isna())
    return source.mask(rows["dataset"].isna() | rows["metric"].isna(), rows["table_id"])


def _curve_keys(rows: pd.DataFrame, source: pd.Series) -> pd.Series:
    keys = pd.DataFrame(
        {
            "source": source,
            "dataset": rows["dataset"].str.casefold(),
            "metric": rows["metric"].str.casefold(),
            "column": rows["contest"].where(rows["metric"].isna()),
            "split": rows["split"].fillna("test"),
            "in_points": rows["scale"].notna(),
            "over_runs": is_mean(rows),
        }
    )
    named = keys.groupby(list(keys), dropna=False).ngroup()
    # One name with two sizes is two test sets. A paper that gives no size joins the only one there is.
    sizes = rows["n"].groupby(named)
    n = rows["n"].where(sizes.transform("nunique") > 1)
    return n.groupby([named, n], dropna=False).ngroup()


def one_sided(claims: pd.DataFrame, unstated: int, p_low: Floats, p_high: Floats) -> tuple[Floats, Floats]:
    """Limits of the one-sided p in the direction of the gain, reading unstated sidedness as `unstated`."""
    stated = numbers(claims["sides"])
    # No one-sided test of a gain gives a p over a half, so such a p shows that the test was two-sided.
    guess = np.where((p_low > 0.5) & (numbers(claims["gain"]) > 0), 2, unstated)
    sides = np.where(np.isnan(stated), guess, stated)
    other_tail = (sides == 1) & (p_low > 0.5)
    low, high = np.where(other_tail, 1 - p_high, p_low), np.where(other_tail, 1 - p_low, p_high)
    return np.minimum(low / sides, 0.5), np.minimum(high / sides, 0.5)


def laddered(claims: pd.DataFrame) -> Floats:
    """Lower limits of p. Where a legend also has “< .01”, its “< .05” means between the two."""
    bounds = claims.loc[(claims["p_low"] == 0) & ~claims["exact"], ["legend", "p_high"]]
    levels = bounds.drop_duplicates().sort_values("p_high")
    levels["stricter"] = levels.groupby("legend", dropna=False)["p_high"].shift().fillna(0.0)
    stricter = bounds.merge(levels, how="left", on=["legend", "p_high"])["stricter"].set_axis(bounds.index)
    return numbers(stricter.reindex(claims.index).fillna(claims["p_low"]))


def intervals_for_fit(claims: pd.DataFrame, unstated: int) -> Intervals:
    low, high = laddered(claims), numbers(claims["p_high"])
    # Far out, p shows the number of resamples or the shape of a tail, not σ: keep only that it is small.
    tiny = low < SMALLEST_INFORMATIVE_P
    low, high = np.where(tiny, 0.0, low), np.maximum(high, SMALLEST_INFORMATIVE_P)
    low, high = _censor_large(*one_sided(claims, unstated, low, high))
    gain = np.abs(numbers(claims["gain"]))
    # A difference of two rounded scores has a triangular error.
    noise = (numbers(claims["step"]) / gain) ** 2 / 6
    return Intervals(_log_sigma(gain, low) - _NARROWEST, _log_sigma(gain, high) + _NARROWEST, noise)


def widest_intervals(claims: pd.DataFrame) -> Intervals:
    """Every σ that a claim allows, under any rounding and either sidedness."""
    printed = numbers(claims["p_low"]), numbers(claims["p_high"])
    low, _ = one_sided(claims, 2, np.where(printed[0] < SMALLEST_INFORMATIVE_P, 0, printed[0]), printed[1])
    low, high = _censor_large(low, one_sided(claims, 1, *printed)[1])
    gain, step = np.abs(numbers(claims["gain"])), numbers(claims["step"])
    least = _log_sigma(np.maximum(gain - step, 1e-12), low)
    return Intervals(least, _log_sigma(gain + step, high), np.zeros(len(claims)))


def _censor_large(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """An exact test gives p = 1 for a lead of one item, which is no sign of an endless σ."""
    return np.minimum(low, _LARGEST_INFORMATIVE_P), np.where(high > _LARGEST_INFORMATIVE_P, 0.5, high)


def _log_sigma(gain: Floats, p: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(gain) - np.log(np.abs(special.ndtri(p))))
