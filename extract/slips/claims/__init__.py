"""Claims in the prose that the paper's own numbers do not bear out."""
