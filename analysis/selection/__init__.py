"""Selective reporting: marks that it leaves in a corpus's p-values and in its tables' gains."""
