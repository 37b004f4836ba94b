"""One paper to records: `formats` reads its file into a Document, and `claims` gives that meaning."""
