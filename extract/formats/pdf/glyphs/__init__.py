"""A PDF's characters and rules, with their places and fonts."""
