"""The rows that follow from a paper's records, worked out again after corrections."""
