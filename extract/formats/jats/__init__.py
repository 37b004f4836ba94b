"""Journal articles in JATS XML, and in the NLM formats that came before it."""

from sigaudit.extract.formats.jats.document import read_jats
from sigaudit.extract.formats.jats.tree import source_text

__all__ = ["read_jats", "source_text"]
