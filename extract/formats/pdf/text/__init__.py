"""A PDF's lines, captions and prose, in reading order."""
