"""How large papers' gains are, whether their test sets could support them, and consistency checks."""
