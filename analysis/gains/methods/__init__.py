"""Ways to bound a gain's p-value from what a paper prints. Each module is a `verdicts.Method`."""
