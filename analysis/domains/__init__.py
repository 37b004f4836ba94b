"""How much of a score, and of a gain, survives out of domain."""
