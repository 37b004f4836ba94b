"""A PDF read in three steps: its glyphs and rules, its text in reading order, and its tables."""
