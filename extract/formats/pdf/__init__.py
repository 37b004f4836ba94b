"""A PDF's glyphs and rules, and its text in reading order."""
