"""LaTeX source: macros are expanded and text is set, but TeX is never run."""
