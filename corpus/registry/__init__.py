"""Metrics and benchmarks, defined once for extraction, corrections and analysis."""
