"""The functions behind the public names, with a module for each command and one for small statistics."""
