"""LaTeX source: macros are expanded and text is set, but TeX is never run.

Followed: TeX's conditionals, ifthen, etoolbox, xparse, comment, versions and optional; fpeval, numexpr,
counters and siunitx's rounding; tabularray, nicematrix, ctable, supertabular, csvsimple and saved boxes; and
changes, trackchanges, easyReview, latexdiff, ulem, soul and cancel, whose struck text is dropped.

What only TeX could work out becomes a token that carries the reason. If that token is printed, its table is
unread, or the paper has a gap. So it is with an undecided test whose branches hold different numbers,
pgfmath, fp, loops, Lua, pgfplotstable, datatool, spreadtab, csvsimple's filters, includepdf, and an undefined
macro in a score's place. test_as_printed.py checks the reader against pdflatex.
"""
