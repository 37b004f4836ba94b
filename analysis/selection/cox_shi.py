"""Cox and Shi's test of a histogram against the shapes that honest p-values can take.

As in Elliott, Kudrin and Wüthrich (2022): bars must fall; and, for two-sided z-tests, they must also
be convex, with heights, slopes and bends under known limits.
"""

from functools import cache

import numpy as np
import scipy

from sigaudit.analysis.selection.results import Outcome
from sigaudit.analysis.stats import Floats, Integers
from sigaudit.analysis.stats.tails import share_beyond, z_from_p


def cox_shi(
    p: Floats, low: float, high: float, bins: int, *, bounded: bool, papers: Integers | None = None
) -> Outcome:
    inside = (p >= low) & (p <= high)
    n = int(inside.sum())
    which = np.searchsorted(np.linspace(low, high, bins + 1)[1:-1], p[inside])
    shares = np.bincount(which, minlength=bins) / n
    covariance = _covariance(which, shares, np.arange(n) if papers is None else papers[inside])
    rows, limits = _constraints(low, high, bins, n / len(p) if bounded else None)
    # The last bar is one minus the others, so it has no coordinate of its own.
    free_rows = rows[:, :-1] - rows[:, -1:]
    whitened = free_rows @ np.linalg.cholesky(covariance[:-1, :-1] / n)
    distance, active = _least_distance(whitened, limits - rows @ shares)
    df = int(np.linalg.matrix_rank(free_rows[active])) if active.size else 0
    details = {"n": n, "df": df, "low": low, "high": high, "bins": bins}
    return Outcome(distance, float(scipy.stats.chi2.sf(distance, df)) if df else 1.0, details)


def _covariance(which: Integers, shares: Floats, papers: Integers) -> Floats:
    counts = scipy.sparse.coo_array((np.ones(len(which)), (papers, which)), (papers.max() + 1, len(shares)))
    table = counts.toarray()
    residuals = table - table.sum(axis=1, keepdims=True) * shares
    covariance = residuals.T @ residuals / len(which)
    if np.linalg.matrix_rank(covariance) < len(shares) - 1:  # an empty bar is not known to be empty
        covariance += np.eye(len(shares)) / len(which)
    return np.asarray(covariance)


def _constraints(low: float, high: float, bins: int, share_inside: float | None) -> tuple[Floats, Floats]:
    """Rows and limits such that honest bars satisfy rows @ bars <= limits."""
    orders = range(2 if share_inside is None else 3)
    falling = np.vstack([(-1) ** order * np.diff(np.eye(bins), order, axis=0) for order in orders])
    if share_inside is None:
        return -falling, np.zeros(len(falling))
    ceilings = [ceiling / share_inside for ceiling in _ceilings(low, high, bins)]
    if low == 0:  # a strong effect can fill the first bar
        for ceiling in ceilings:
            ceiling[0] = 1
    return np.vstack([-falling, falling]), np.concatenate([np.zeros(len(falling)), *ceilings])


@cache
def _ceilings(low: float, high: float, bins: int) -> tuple[Floats, ...]:
    """The largest height, slope and bend of each bar that any true effect gives."""
    edges = z_from_p(np.linspace(low, high, bins + 1))
    bars = np.diff(share_beyond(edges[:, None], np.arange(0, 8, 0.002)), axis=0)
    return tuple(np.abs(np.diff(bars, order, axis=0)).max(axis=1) for order in range(3))


def _least_distance(rows: Floats, slack: Floats) -> tuple[float, Integers]:
    """The least squared length of an x with rows @ x <= slack, and the rows that bind (Lawson and Hanson)."""
    lengths = np.linalg.norm(rows, axis=1)
    system = -np.vstack([rows.T, slack]) / lengths
    target = np.append(np.zeros(rows.shape[1]), 1)
    multipliers, _ = scipy.optimize.nnls(system, target, maxiter=100 * len(slack))
    residual = system @ multipliers - target
    active = np.flatnonzero(multipliers > 0)
    if residual[-1] > -1e-12:  # no honest histogram holds so large a share of all results
        return np.inf, active
    return float(np.sum((residual[:-1] / residual[-1]) ** 2)), active
