"""p-curve (Simonsohn, Nelson and Simmons): do the significant results hold evidence, and how much power?"""

from bisect import bisect_left

import numpy as np
from scipy import special

from sigaudit.analysis.selection.results import Outcome
from sigaudit.analysis.stats import Floats, Integers
from sigaudit.analysis.stats.clusters import design_effect
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.tails import share_beyond, z_from_p

HALF = ALPHA / 2
_TINY = 2.2e-16
_SMALLEST_F_TAIL = 5e-10  # as far as the p-curve app, in R, can resolve the noncentral F
_POWERS = np.array([0.051, *np.arange(6, 100) / 100])


class PCurve:
    """The significant results: F tests, or chi-square if `df2` is NaN, or z if `df1` is too."""

    def __init__(self, p: Floats, df1: Floats, df2: Floats, papers: Integers | None = None) -> None:
        significant = p < ALPHA
        self._p = np.clip(p[significant], _TINY, None)
        self._papers = None if papers is None else papers[significant]
        self._has_df = ~np.isnan(df1[significant])
        # A chi-square is an F with a huge denominator, and a z is a chi-square with one degree.
        degrees = np.column_stack([np.nan_to_num(df1, nan=1), np.nan_to_num(df2, nan=1e7)])[significant]
        self._kinds, self._kind = np.unique(degrees, axis=0, return_inverse=True)
        self._z = z_from_p(p[significant])
        self._f = _f_beyond(p[significant][self._has_df], *degrees[self._has_df].T)
        self._chances: dict[float, Floats] = {}

    def skew(self, cutoff: float = ALPHA) -> Outcome:
        """Stouffer's Z, whose lower tail is the p-value, against no effect and against 33% power."""
        inside = self._p < cutoff
        at_cutoff = self._power_at(cutoff, 1 / 3)[inside]
        right = self._stouffer(self._p[inside] / cutoff, cutoff)
        flat = self._stouffer(1 - self._chance_of_smaller(1 / 3)[inside] / at_cutoff, cutoff)
        details = {"n": int(inside.sum()), "z_33": flat, "p_33": float(special.ndtr(flat))}
        return Outcome(right, float(special.ndtr(right)), details)

    def power(self, confidence: float = 0.95) -> tuple[float, float, float]:
        """The power that makes the curve fit, and the powers that the fit does not reject."""
        critical = special.ndtri((1 + confidence) / 2)
        index = self._first_below(0)
        neighbours = _POWERS[max(index - 1, 0) : index + 1]
        best = min(neighbours, key=lambda power: abs(self._misfit(power)))
        return round(float(best), 2), self._crossing(critical), self._crossing(-critical)

    def _misfit(self, power: float) -> float:
        """How badly this power fits, as a z that falls as the power rises."""
        return self._stouffer(1 - self._chance_of_smaller(power) / power, ALPHA)

    def _first_below(self, level: float) -> int:
        return bisect_left(_POWERS.tolist(), -level, key=lambda power: -self._misfit(power))

    def _crossing(self, level: float) -> float:
        index = self._first_below(level)
        if index in (0, len(_POWERS)):
            return ALPHA if index == 0 else float(_POWERS[-1])
        pair = _POWERS[[index, index - 1]]
        return float(np.interp(level, [self._misfit(power) for power in pair], pair))

    def _noncentralities(self, power: float) -> Floats:
        df1, df2 = self._kinds.T
        return np.asarray(special.ncfdtrinc(df1, df2, 1 - power, _f_beyond(ALPHA, df1, df2)))

    def _chance_of_smaller(self, power: float) -> Floats:
        if power not in self._chances:
            shift = self._noncentralities(power)[self._kind]
            chances = share_beyond(self._z, np.sqrt(shift))
            degrees = self._kinds[self._kind[self._has_df]].T
            missed = np.nan_to_num(special.ncfdtr(*degrees, shift[self._has_df], self._f), nan=1)
            chances[self._has_df] = np.maximum(1 - missed, _SMALLEST_F_TAIL)
            self._chances[power] = chances
        return self._chances[power]

    def _power_at(self, cutoff: float, power: float) -> Floats:
        df1, df2 = self._kinds.T
        missed = special.ncfdtr(df1, df2, self._noncentralities(power), _f_beyond(cutoff, df1, df2))
        return np.asarray(1 - missed[self._kind])

    def _stouffer(self, uniform: Floats, cutoff: float) -> float:
        z = special.ndtri(np.clip(uniform, _TINY, 1 - _TINY))
        inflation = 1.0 if self._papers is None else design_effect(z, self._papers[self._p < cutoff])
        return float(z.sum() / np.sqrt(len(z) * inflation))


def _f_beyond(p: Floats | float, df1: Floats, df2: Floats) -> Floats:
    """The F whose tail is p, through the beta distribution, which stays exact for tiny p."""
    share = special.betaincinv(df2 / 2, df1 / 2, np.maximum(p, 1e-100))
    return np.asarray(df2 / df1 * (1 - share) / share)
