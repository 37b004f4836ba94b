"""Two-sided p-values and z-values, and the clustering of both by paper."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

THRESHOLD = 0.05
Z_CEILING = 10.0  # stands for every p-value too small to tell from zero


def z_from_p(p: ArrayLike) -> Floats:
    return np.asarray(np.minimum(-ndtri(np.asarray(p, float) / 2), Z_CEILING))


def p_from_z(z: ArrayLike) -> Floats:
    return np.asarray(2 * ndtr(-np.abs(z)))


def share_beyond(z: ArrayLike, effect: ArrayLike) -> Floats:
    """The chance that a unit normal around `effect` is larger than z in size."""
    return np.asarray(ndtr(np.subtract(effect, z)) + ndtr(-np.add(effect, z)))


def count_papers(papers: Integers) -> int:
    return len(np.unique(papers))


def design_effect(scores: Floats, papers: Integers) -> float:
    """How far dependence within papers inflates the variance of the scores' mean; at least 1."""
    centred = scores - scores.mean()
    independent = float(centred @ centred) * len(scores) / max(len(scores) - 1, 1)
    sizes = np.unique(papers, return_counts=True)[1]
    if independent == 0 or len(sizes) == 1:  # nothing to measure it by: a paper counts once
        return float(sizes @ sizes / sizes.sum())
    clustered = float(np.sum(np.bincount(papers, centred) ** 2)) * len(sizes) / (len(sizes) - 1)
    return max(clustered / independent, 1.0)
