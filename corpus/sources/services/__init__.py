"""The services that list and serve papers."""
