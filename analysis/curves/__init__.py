"""Null CDFs fitted to the gains and p-values that papers report."""
