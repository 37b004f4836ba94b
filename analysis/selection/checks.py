"""The sensitivity checks, and the features of the data that strain their assumptions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import numbers
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.selection.counting_tests import binomial, caliper, concave_majorant, fisher
from sigaudit.analysis.selection.cox_shi import cox_shi
from sigaudit.analysis.selection.discontinuity import choose_bandwidths, density_jump
from sigaudit.analysis.selection.pcurve import HALF, PCurve
from sigaudit.analysis.selection.results import Outcome, SensitivityTest
from sigaudit.analysis.selection.values import SMALL, Completed, complete, paper_codes
from sigaudit.analysis.selection.weighted_caliper import usable_rows
from sigaudit.analysis.selection.zcurve import fit_zcurve
from sigaudit.analysis.stats import Flags
from sigaudit.analysis.stats.clusters import design_effect
from sigaudit.analysis.stats.intervals import wilson
from sigaudit.analysis.stats.levels import ALPHA, ROUNDED_Z
from sigaudit.analysis.stats.tails import p_from_z, z_from_p

CALIPER_WIDTH = 0.2
_CALIPER_HIGH, _CALIPER_LOW = p_from_z(ROUNDED_Z + np.array([-1, 1]) * CALIPER_WIDTH)
_FALLING = "Completely reported p-values have a density that never rises."
_FLAT_Z = "The density of z is flat or falling around 1.96; well-powered studies make it rise."
_Z_TESTS = "Tests are two-sided z-tests, or t-tests with many degrees of freedom."
_UNCHOSEN = "Every significant result is reported, and tests are two-sided."
_TWO_SIDED_ONLY = ("cox_shi_bounded", "pcurve_full", "pcurve_half", "zcurve")
_NOTABLE = 0.1  # a share of the results
_DISCRETE_TESTS = ["bootstrap", "permutation", "sign", "mcnemar", "fisher_exact", "binomial"]
_FEW_DEGREES = 30
_LIKE_ROUNDING = 4  # one rounding of z gives widths in p that differ by about this factor
_TYPICAL_SPAN = 0.05  # the usable values are seldom packed more tightly than into this much of p


class _Data(NamedTuple):
    values: pd.DataFrame
    sample: Completed
    rng: np.random.Generator
    window: tuple[float, float]
    used: int  # printed values in the window
    papers: int


def run_checks(
    values: pd.DataFrame, cautions: tuple[str, ...], rng: np.random.Generator
) -> Iterator[SensitivityTest]:
    """Each check, with `cautions` among its own, or with what it needs if the values are too few."""
    sample = complete(values, rng)
    one_sided = _noted(values["one_sided"], "one-sided, where the method expects two-sided tests")
    for name, (run, window, (fewest, fewest_papers), assumes) in _METHODS.items():
        inside = (sample.p >= window[0]) & (sample.p <= window[1])
        printed = inside & ~sample.imputed
        used, papers = int(printed.sum()), len(np.unique(sample.papers[printed]))
        check = partial(SensitivityTest, name=name, used=used, papers=papers, assumes=assumes)
        if used < fewest or papers < fewest_papers:
            low, high = (f"{end:.3g}".removeprefix("0") or "0" for end in np.round(window, 3))
            needs = f"Needs {fewest} values between {low} and {high}, from {fewest_papers} papers."
            yield check(shortfall=needs)
            continue
        sides = one_sided if name in _TWO_SIDED_ONLY else ()
        own = (
            *_noted(sample.imputed[inside], "bounds, which borrow the values of other results"),
            *_noted(sample.coarse[inside], "coarsely rounded, which blurs a step at .05"),
        )
        outcome = run(_Data(values, sample, rng, window, used, papers))
        yield check(cautions=(*own, *cautions, *sides), sides_cautions=sides, **outcome._asdict())


def _counting(test: Callable[..., Outcome], data: _Data) -> Outcome:
    p = data.sample.p
    arguments = (z_from_p(p), CALIPER_WIDTH) if test is caliper else (p, *data.window)
    found = test(*arguments, data.sample.papers)
    return Outcome(found.statistic, found.p, {**found.details, "p_if_independent": test(*arguments).p})


def _is_rounded(sample: Completed) -> bool:
    return bool(np.mean(sample.coarse[sample.p < 0.15]) > 0.02)


def _shape(data: _Data, *, bounded: bool) -> Outcome:
    # Bars that match two-decimal rounding cannot be bent by it; few values also want fewer bars.
    aligned = _is_rounded(data.sample) or data.used < 2000 or data.papers < 200
    low, high, bins = (0.015, 0.145, 13) if aligned else (0.0, 0.15, 30)
    return cox_shi(data.sample.p, low, high, bins, bounded=bounded, papers=data.sample.papers)


def _discontinuity(data: _Data) -> Outcome:
    p = data.sample.p
    near = np.unique(p[np.abs(p - ALPHA) < 0.04])
    if min(np.sum(near < ALPHA), np.sum(near > ALPHA)) < 25:
        return Outcome(shortfall="Needs 25 values within .04 of .05 on each side.")
    narrowest = 0.03 if _is_rounded(data.sample) else 0  # a bandwidth must span several rounding steps
    left, right = (max(width, narrowest) for width in choose_bandwidths(p, ALPHA))
    return density_jump(p, ALPHA, (left, right), data.sample.papers)


def _pcurve(data: _Data) -> Outcome:
    curve = PCurve(data.sample.p, data.sample.df1, data.sample.df2, data.sample.papers)
    skew = curve.skew(data.window[1])
    return skew._replace(estimates={"power": Estimate(*curve.power())}) if data.window[1] == ALPHA else skew


def _zcurve(data: _Data) -> Outcome:
    low, high, papers = numbers(data.values["low"]), numbers(data.values["high"]), paper_codes(data.values)
    kept = (low < ALPHA) & (data.values["exact"].to_numpy(bool) | (high <= ALPHA))
    estimates = fit_zcurve(low[kept], high[kept], papers[kept], data.rng)
    significant = (data.sample.p < ALPHA).astype(float)
    size = len(significant) / design_effect(significant, papers)
    estimates["observed_discovery_rate"] = wilson(float(significant.mean()), size)
    return Outcome(details={"n": int(kept.sum())}, estimates=estimates)


# For each check: how it runs, its window of p, the fewest values and papers there, and what it assumes.
_METHODS: dict[str, tuple[Callable[[_Data], Outcome], tuple[float, float], tuple[int, int], str]] = {
    "caliper": (partial(_counting, caliper), (_CALIPER_LOW, _CALIPER_HIGH), (10, 5), _FLAT_Z),
    "binomial": (partial(_counting, binomial), (0.04, 0.05), (10, 5), _FALLING),
    "fisher": (partial(_counting, fisher), (0.04, 0.05), (10, 5), _FALLING),
    "concave_majorant": (partial(_counting, concave_majorant), (0, 0.15), (20, 10), _FALLING),
    "cox_shi_monotone": (partial(_shape, bounded=False), (0.015, 0.145), (150, 50), _FALLING),
    "cox_shi_bounded": (partial(_shape, bounded=True), (0.015, 0.145), (150, 50), _Z_TESTS),
    "discontinuity": (_discontinuity, (0.01, 0.09), (100, 20), "The density is smooth at .05."),
    "pcurve_full": (_pcurve, (0, ALPHA), (5, 5), _UNCHOSEN),
    "pcurve_half": (_pcurve, (0, HALF), (5, 5), _UNCHOSEN),
    "zcurve": (_zcurve, (0, ALPHA), (30, 10), _UNCHOSEN),
}


def general_cautions(values: pd.DataFrame) -> tuple[str, ...]:
    """List the cautions that bear on every test."""
    discrete = values["test"].isin(_DISCRETE_TESTS)
    return (
        *_noted(discrete, "from resampling or exact tests, whose p-values move in steps and stop at a floor"),
        *_noted(values["corrected"], "corrected for multiple comparisons, which changes their distribution"),
        *_noted(values["df2"] < _FEW_DEGREES, f"from tests with under {_FEW_DEGREES} degrees of freedom"),
        *_heaps(values),
    )


def bounds_caution(values: pd.DataFrame) -> tuple[str, ...]:
    wide = ~values["exact"] & (values["high"] > SMALL)
    return _noted(wide, "bounds such as p < .05 or n.s., which weaken the test")


def _noted(rows: Flags | pd.Series, description: str) -> tuple[str, ...]:
    share = float(np.mean(rows)) if len(rows) else 0.0
    return (f"{share:.0%} of the values are {description}.",) if share >= _NOTABLE else ()


def _heaps(values: pd.DataFrame) -> tuple[str, ...]:
    """Note a value that repeats far more than its rounding explains, as a discrete statistic's does."""
    near = values[usable_rows(values)]
    widths = near["high"] - near["low"]
    repeats = widths.groupby(near["p"].round(7)).agg(["size", "max"])
    # Only values that are rounded about as coarsely could have been rounded onto it.
    as_coarse = len(near) - np.searchsorted(np.sort(widths), repeats["max"] / _LIKE_ROUNDING)
    by_rounding = as_coarse * repeats["max"] / _TYPICAL_SPAN
    heaps = repeats["size"][repeats["size"] > np.maximum(5 * by_rounding, max(10, 0.01 * len(near)))]
    if heaps.empty:
        return ()
    return (
        f"p = {heaps.idxmax():.4f} occurs {heaps.max():,} times, a sign of a discrete test or of rounded "
        "statistics. Such a heap can pass for selection.",
    )
