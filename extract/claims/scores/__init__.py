"""What the numbers in a paper's tables mean: whose they are, on which data, by which metric."""
