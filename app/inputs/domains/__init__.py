"""A user's table of scores, checked and turned into domain pairs."""
