"""Tables whose cells are marked up, as in LaTeX and JATS, turned into labelled rows."""
