"""Features of the data that strain the tests' assumptions, put in words."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sigaudit.analysis.selection.values import SMALL, Completed
from sigaudit.analysis.selection.weighted_caliper import usable_rows
from sigaudit.analysis.stats import Flags

_NOTABLE = 0.1  # a share of the results
_DISCRETE_TESTS = ["bootstrap", "permutation", "sign", "mcnemar", "fisher_exact", "binomial"]
_FEW_DEGREES = 30
_LIKE_ROUNDING = 4  # one rounding of z gives widths in p that differ by about this factor
_TYPICAL_SPAN = 0.05  # the usable values are seldom packed more tightly than into this much of p


@dataclass(frozen=True, slots=True)
class Strains:
    general: tuple[str, ...]
    one_sided: tuple[str, ...]

    def cautions(self, sample: Completed, inside: Flags, *, two_sided_only: bool = False) -> tuple[str, ...]:
        """For a test that looks at the results marked `inside`."""
        return (
            *_noted(sample.imputed[inside], "bounds, which borrow the values of other results"),
            *_noted(sample.coarse[inside], "coarsely rounded, which blurs a step at .05"),
            *self.general,
            *(self.one_sided if two_sided_only else ()),
        )


def find_strains(values: pd.DataFrame) -> Strains:
    general = (
        *_noted(
            values["test"].isin(_DISCRETE_TESTS),
            "from resampling or exact tests, whose p-values move in steps and stop at a floor",
        ),
        *_noted(values["corrected"], "corrected for multiple comparisons, which changes their distribution"),
        *_noted(values["df2"] < _FEW_DEGREES, f"from tests with under {_FEW_DEGREES} degrees of freedom"),
        *_heaps(values),
    )
    return Strains(
        general, _noted(values["one_sided"], "one-sided, where the method expects two-sided tests")
    )


def bounds_caution(values: pd.DataFrame) -> tuple[str, ...]:
    wide = ~values["exact"] & (values["high"] > SMALL)
    return _noted(wide, "bounds such as p < .05 or n.s., which weaken the test")


def _noted(rows: Flags | pd.Series, description: str) -> tuple[str, ...]:
    share = float(np.mean(rows)) if len(rows) else 0.0
    return (f"{share:.0%} of the values are {description}.",) if share >= _NOTABLE else ()


def _heaps(values: pd.DataFrame) -> tuple[str, ...]:
    """A value that repeats far more than its rounding explains comes from a discrete or rounded statistic."""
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
