"""Papers on this disk: folders, archives, lists and their metadata."""
