"""What the numbers in a paper's tables mean: whose they are, on which data, by which metric."""

from sigaudit.extract.claims.scores.pipeline import read_scores

__all__ = ["read_scores"]
