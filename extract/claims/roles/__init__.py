"""Whether a system is the authors' own, a baseline, or neither."""
