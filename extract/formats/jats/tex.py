"""A <tex-math> formula, set by the LaTeX reader."""

import re

from sigaudit.extract.formats.styled import Run, Style

# Publishers wrap each formula in a whole document.
_FORMULA = re.compile(r"(?s)(?:.*?\\begin\{document\})?\s*(?:\$+|\\[(\[])?(.*)")
_END = re.compile(r"(?:\${1,2}|\\[)\]])?\s?(?:\\end\{document\})?$")


def tex_runs(source: str, style: Style, at: int) -> list[Run]:
    """`at` is that of the source's first character."""
    # Late, because most articles give MathML.
    from sigaudit.extract.formats.latex.tokens import tokens_of
    from sigaudit.extract.formats.latex.tree import Tree
    from sigaudit.extract.formats.latex.typesetter import OFFSETS, Typesetter

    formula = _FORMULA.match(source)
    assert formula
    tokens = tokens_of(_END.sub("", formula[1].rstrip()), formula.start(1))
    typesetter: Typesetter = Typesetter({}, lambda group, style: typesetter.set(group.nodes, style))
    typesetter.in_maths = True
    typesetter.set(Tree(tokens).root.nodes, style)
    return [
        run._replace(at=at + tokens[run.at // OFFSETS][1] + run.at % OFFSETS)
        for run in typesetter.runs
        if run.text[0] != "\0"  # a link, which leads nowhere here
    ]
