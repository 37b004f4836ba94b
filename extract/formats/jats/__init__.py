"""Journal articles in JATS XML, and in the NLM formats that came before it."""
