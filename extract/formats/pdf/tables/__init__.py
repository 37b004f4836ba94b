"""Captioned tables as labelled grids."""
