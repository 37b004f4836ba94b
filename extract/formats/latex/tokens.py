"""LaTeX source cut into commands, special characters and stretches of plain text."""

import re

# Its text, and the number of its first character in the project. A command starts with a backslash.
Token = tuple[str, int]

PARAGRAPH = "\\par"
UNKNOWN = "\\\1"  # opens a token that stands for what only TeX could print. The reason follows.
# What these hold is not LaTeX, or is a drawing, so it is skipped unread.
_OPAQUE = (
    "[Vv]erbatim|lstlisting|minted|filecontents|CCSXML|pgfpicture|tikzpicture|picture|axis|forest"
    "|algorithmic|tikzcd|dependency"
)
_TOKEN = re.compile(
    r"(?P<text>(?:[^\\{}$&~%^_\[\]#\n]+|\n(?![ \t]*\n))+)"
    r"|(?P<special>[{}&~^_\[\]]|\$\$?|#+[1-9]?)"
    rf"|(?P<skipped>\\begin\s*\{{(?P<opaque>(?:{_OPAQUE})\*?)\}}(?s:.*?)(?:\\end\s*\{{(?P=opaque)\}}|\Z)"
    r"|%[^\n]*(?:\n(?![ \t]*\n)[ \t]*)?)"
    r"|\\(?:verb\*?|lstinline)(?P<fence>[^\sa-zA-Z{\[])(?P<literal>[^\n]*?)(?P=fence)"
    r"|\\(?:url|href(?=\{[^{}\s]*%))\s*\{(?P<address>[^{}\\#]*)\}"
    r"|(?P<command>\\[a-zA-Z@]+)[ \t]*(?:\n(?![ \t]*\n)[ \t]*)?"
    r"|(?P<symbol>\\(?s:.))"
    r"|(?P<paragraph>\n\s*)"
)


def tokens_of(source: str, start: int) -> list[Token]:
    """As TeX reads them: without comments, and without the space after a command's name."""
    tokens = []
    for match in _TOKEN.finditer(source):
        kind = match.lastgroup
        if kind == "paragraph":
            tokens.append((PARAGRAPH, start + match.start()))
        elif kind in ("literal", "address"):
            tokens.append((" " + match[kind], start + match.start(kind) - 1))  # so it is never a command
        elif kind != "skipped":
            tokens.append((match[kind or 0], start + match.start()))
    return tokens


def as_text(tokens: list[Token]) -> str:
    return "".join(text for text, _ in tokens)


def unknown(reason: str, at: int) -> Token:
    return UNKNOWN + reason, at


def placed(tokens: list[Token], at: int) -> list[Token]:
    """Tokens that a command makes stand where it was called."""
    return [(text, at) for text, _ in tokens]


def tokens_at(source: str, at: int) -> list[Token]:
    """Cut the LaTeX that a command stands for into tokens, all at the place of its call."""
    return placed(tokens_of(source, 0), at)


def braced(tokens: list[Token], at: int) -> list[Token]:
    return [("{", at), *tokens, ("}", at)]
