"""Benchmarks followed across papers: their records, and their baselines as each paper prints them."""
