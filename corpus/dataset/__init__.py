"""The stored dataset: writing it, opening it, and pooling several."""
