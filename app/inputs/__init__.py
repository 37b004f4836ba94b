"""A user's own tables, read into the frames that the analyses take."""
