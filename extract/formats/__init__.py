"""A file of any input format, read into a Document."""
