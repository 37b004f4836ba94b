"""Statistics of values that come in clusters, one for each paper."""

import numpy as np

from sigaudit.analysis.stats import Floats, Integers


def design_effect(scores: Floats, papers: Integers) -> float:
    """How far dependence within papers inflates the variance of the scores' mean; at least 1."""
    centred = scores - scores.mean()
    independent = float(centred @ centred) * len(scores) / max(len(scores) - 1, 1)
    sizes = np.unique(papers, return_counts=True)[1]
    if independent == 0 or len(sizes) == 1:  # nothing to measure it by: a paper counts once
        return float(sizes @ sizes / sizes.sum())
    clustered = float(np.sum(np.bincount(papers, centred) ** 2)) * len(sizes) / (len(sizes) - 1)
    return max(clustered / independent, 1.0)
