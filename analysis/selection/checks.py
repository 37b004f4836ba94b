"""The sensitivity checks: each published test on the completed sample, with its needs and cautions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import special

from sigaudit.analysis.results import Estimate
from sigaudit.analysis.selection import counting_tests
from sigaudit.analysis.selection.cautions import Strains
from sigaudit.analysis.selection.cox_shi import cox_shi
from sigaudit.analysis.selection.discontinuity import choose_bandwidths, density_jump
from sigaudit.analysis.selection.pcurve import HALF, PCurve
from sigaudit.analysis.selection.results import SensitivityTest
from sigaudit.analysis.selection.values import Completed, complete, paper_codes
from sigaudit.analysis.selection.zcurve import fit_zcurve
from sigaudit.analysis.stats.clusters import count_papers, design_effect
from sigaudit.analysis.stats.intervals import wilson
from sigaudit.analysis.stats.levels import ALPHA, ROUNDED_Z
from sigaudit.analysis.stats.tails import p_from_z, z_from_p

CALIPER_WIDTH = 0.2
_CALIPER_HIGH, _CALIPER_LOW = p_from_z(ROUNDED_Z + np.array([-1, 1]) * CALIPER_WIDTH)
_FALLING = "Completely reported p-values have a density that never rises."
_UNCHOSEN = "Every significant result is reported, and tests are two-sided."


@dataclass(frozen=True, slots=True)
class _Data:
    values: pd.DataFrame
    sample: Completed
    rng: np.random.Generator


@dataclass(frozen=True, slots=True)
class _Method:
    name: str
    run: Callable[[SensitivityTest, _Data], SensitivityTest]
    window: tuple[float, float]
    fewest: tuple[int, int]  # values in the window, and papers
    assumes: str
    two_sided_only: bool = False


def run_checks(values: pd.DataFrame, strains: Strains, rng: np.random.Generator) -> Iterator[SensitivityTest]:
    data = _Data(values, complete(values, rng), rng)
    for method in _METHODS:
        low, high = method.window
        inside = (data.sample.p >= low) & (data.sample.p <= high)
        printed = inside & ~data.sample.imputed
        used, papers = int(printed.sum()), count_papers(data.sample.papers[printed])
        check = SensitivityTest(name=method.name, used=used, papers=papers, assumes=method.assumes)
        if used < method.fewest[0] or papers < method.fewest[1]:
            yield replace(check, shortfall=_needs(method))
        else:
            cautions = strains.cautions(data.sample, inside, two_sided_only=method.two_sided_only)
            yield method.run(replace(check, cautions=cautions), data)


def _needs(method: _Method) -> str:
    low, high = (f"{end:.3g}".removeprefix("0") or "0" for end in np.round(method.window, 3))
    return f"Needs {method.fewest[0]} values between {low} and {high}, from {method.fewest[1]} papers."


def _counting(
    test: Callable[..., counting_tests.Outcome], *window: float
) -> Callable[[SensitivityTest, _Data], SensitivityTest]:
    def run(check: SensitivityTest, data: _Data) -> SensitivityTest:
        x = z_from_p(data.sample.p) if test is counting_tests.caliper else data.sample.p
        outcome = test(x, *window, data.sample.papers)
        details = {"n": outcome.n, "p_if_independent": test(x, *window).p}
        return replace(check, statistic=outcome.statistic, p=outcome.p, details=details)

    return run


def _is_rounded(sample: Completed) -> bool:
    return bool(np.mean(sample.coarse[sample.p < 0.15]) > 0.02)


def _shape(*, bounded: bool) -> Callable[[SensitivityTest, _Data], SensitivityTest]:
    def run(check: SensitivityTest, data: _Data) -> SensitivityTest:
        # Bars that match two-decimal rounding cannot be bent by it; few values also want fewer bars.
        aligned = _is_rounded(data.sample) or check.used < 2000 or check.papers < 200
        low, high, bins = (0.015, 0.145, 13) if aligned else (0.0, 0.15, 30)
        found = cox_shi(data.sample.p, low, high, bins, bounded=bounded, papers=data.sample.papers)
        details = {"n": found.n, "df": found.df, "low": low, "high": high, "bins": bins}
        return replace(check, statistic=found.statistic, p=found.p, details=details)

    return run


def _discontinuity(check: SensitivityTest, data: _Data) -> SensitivityTest:
    p = data.sample.p
    if min(len(np.unique(p[side & (np.abs(p - ALPHA) < 0.04)])) for side in (p < ALPHA, p > ALPHA)) < 25:
        return replace(check, shortfall="Needs 25 values within .04 of .05 on each side.")
    narrowest = 0.03 if _is_rounded(data.sample) else 0  # a bandwidth must span several rounding steps
    left, right = (max(width, narrowest) for width in choose_bandwidths(p, ALPHA))
    jump = density_jump(p, ALPHA, (left, right), data.sample.papers)
    details = {"density_below": jump.below, "density_above": jump.above}
    details |= {"bandwidth_below": left, "bandwidth_above": right}
    return replace(check, statistic=jump.t, p=jump.p, details=details)


def _pcurve(cutoff: float) -> Callable[[SensitivityTest, _Data], SensitivityTest]:
    def run(check: SensitivityTest, data: _Data) -> SensitivityTest:
        sample = data.sample
        curve = PCurve(sample.p, sample.df1, sample.df2, sample.papers)
        skew = curve.skew(cutoff)
        return replace(
            check,
            statistic=skew.z_right,
            p=float(special.ndtr(skew.z_right)),
            estimates={"power": Estimate(*curve.power())} if cutoff == ALPHA else {},
            details={"n": skew.n, "z_33": skew.z_flat, "p_33": float(special.ndtr(skew.z_flat))},
        )

    return run


def _zcurve(check: SensitivityTest, data: _Data) -> SensitivityTest:
    low, high = (data.values[end].to_numpy(float) for end in ("low", "high"))
    papers = paper_codes(data.values)
    kept = (low < ALPHA) & (data.values["exact"].to_numpy(bool) | (high <= ALPHA))
    curve = fit_zcurve(low[kept], high[kept], papers[kept], data.rng)
    significant = (data.sample.p < ALPHA).astype(float)
    size = len(significant) / design_effect(significant, papers)
    estimates = {
        "expected_replication_rate": curve.replication_rate,
        "expected_discovery_rate": curve.discovery_rate,
        "observed_discovery_rate": wilson(float(significant.mean()), size),
    }
    return replace(check, estimates=estimates, details={"n": int(kept.sum())})


_METHODS = (
    _Method(
        "caliper",
        _counting(counting_tests.caliper, CALIPER_WIDTH),
        (_CALIPER_LOW, _CALIPER_HIGH),
        (10, 5),
        "The density of z is flat or falling around 1.96; well-powered studies make it rise.",
    ),
    _Method("binomial", _counting(counting_tests.binomial, 0.04, 0.05), (0.04, 0.05), (10, 5), _FALLING),
    _Method("fisher", _counting(counting_tests.fisher, 0.04, 0.05), (0.04, 0.05), (10, 5), _FALLING),
    _Method(
        "concave_majorant", _counting(counting_tests.concave_majorant, 0, 0.15), (0, 0.15), (20, 10), _FALLING
    ),
    _Method("cox_shi_monotone", _shape(bounded=False), (0.015, 0.145), (150, 50), _FALLING),
    _Method(
        "cox_shi_bounded",
        _shape(bounded=True),
        (0.015, 0.145),
        (150, 50),
        "Tests are two-sided z-tests, or t-tests with many degrees of freedom.",
        two_sided_only=True,
    ),
    _Method("discontinuity", _discontinuity, (0.01, 0.09), (100, 20), "The density is smooth at .05."),
    _Method("pcurve_full", _pcurve(ALPHA), (0, ALPHA), (5, 5), _UNCHOSEN, two_sided_only=True),
    _Method("pcurve_half", _pcurve(HALF), (0, HALF), (5, 5), _UNCHOSEN, two_sided_only=True),
    _Method("zcurve", _zcurve, (0, ALPHA), (30, 10), _UNCHOSEN, two_sided_only=True),
)
