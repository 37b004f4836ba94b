"""One test set's statistics, summed within the units that are sampled: items, or clusters of them."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from sigaudit.analysis.paired.metrics import Measured
from sigaudit.analysis.progress import Track, untracked
from sigaudit.analysis.stats import Floats

_CELLS_AT_ONCE = 4_000_000


class Design:
    """One test set's scores, signed so that higher is better. A system's is the mean of its runs'."""

    def __init__(
        self,
        measured: Measured,
        run_systems: Sequence[int],
        clusters: np.ndarray | None = None,
        *,
        lower_is_better: bool = False,
        track: Track = untracked,
    ) -> None:
        self.track = track
        self.measured = measured
        self.sign = -1.0 if lower_is_better else 1.0
        self.items: int = measured.statistics.shape[0]
        self.statistics, self.sizes = measured.statistics, np.ones(self.items)
        if clusters is not None:
            codes, _ = pd.factorize(clusters)
            membership = sparse.csr_array((self.sizes, (codes, np.arange(self.items))))
            self.statistics, self.sizes = membership @ self.statistics, membership @ self.sizes
        self.units = len(self.sizes)
        self.clustered = self.units < self.items
        self.run_systems = np.asarray(run_systems)
        self.runs = np.bincount(self.run_systems)
        self.repeated = bool(self.runs.max() > 1)
        self._averaging = np.eye(len(self.runs))[self.run_systems] / self.runs
        self.sums = np.asarray(self.statistics.sum(axis=0)).ravel()
        self.run_scores = self.score_runs(self.sums[None], np.array([float(self.items)]))[0]
        self.scores = self.run_scores @ self._averaging

    def score_runs(self, sums: Floats, items: Floats) -> Floats:
        """From one row of summed statistics for each resample, one row of scores."""
        blocks = sums.reshape(len(sums), -1, self.measured.width)
        return self.sign * self.measured.score(blocks, items[:, None])

    def score_systems(self, sums: Floats, items: Floats) -> Floats:
        return np.asarray(self.score_runs(sums, items) @ self._averaging)

    def batches(self, rows: int, width: int, label: str) -> Iterable[slice]:
        """Slices of `rows`, small enough that memory stays flat."""
        step = max(1, _CELLS_AT_ONCE // max(width, len(self.sums)))
        return self.track([slice(start, min(start + step, rows)) for start in range(0, rows, step)], label)

    def item_covariance(self) -> Floats:
        """The jackknife's covariance of the systems' scores; for a mean over items, the textbook one."""
        left_out = np.empty((self.units, len(self.runs)))
        for rows in self.batches(self.units, 0, "Standard errors"):
            block = self.statistics[rows]
            block = block.toarray() if sparse.issparse(block) else block
            left_out[rows] = self.score_systems(self.sums - block, self.items - self.sizes[rows])
        left_out -= left_out.mean(axis=0)
        return np.asarray(left_out.T @ left_out * (self.units - 1) / self.units)

    def run_variances(self) -> tuple[Floats, Floats]:
        """Each system's variance between runs, and its degrees of freedom.

        A system with one run borrows the others' pooled variance: its one run is as random as theirs.
        """
        squares = np.bincount(self.run_systems, (self.run_scores - self.scores[self.run_systems]) ** 2)
        freedom = self.runs - 1.0
        if not freedom.any():
            return np.zeros(len(freedom)), np.ones(len(freedom))
        squares, freedom = (np.where(self.runs > 1, each, each.sum()) for each in (squares, freedom))
        return squares / freedom, freedom.astype(float)

    def differing_units(self, first: np.ndarray, second: np.ndarray) -> Floats:
        """For each pair of systems, the number of units on which their statistics differ."""
        width = self.measured.width
        # Whole-number weights fold a unit's counts into one number, exactly and all but uniquely.
        weights = np.random.default_rng(0).integers(1, 2**24, (width, 1)) if width > 1 else np.ones((1, 1))
        folded = self.statistics @ sparse.kron(self._averaging > 0, weights, format="csr")
        prints = np.ascontiguousarray((folded.toarray() if sparse.issparse(folded) else folded).T)
        prints /= self.runs[:, None]
        pairs = self.track(np.c_[first, second].tolist(), "Pairing")
        return np.array([np.count_nonzero(prints[a] != prints[b]) for a, b in pairs], float)
