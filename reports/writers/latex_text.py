"""Any Unicode string as ASCII LaTeX that prints it and does nothing else."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

# pylatexenc's commands for other characters need packages that a basic TeX installation lacks.
_COVERED = re.compile("[ -ňŊ-žΑ-ω‒-€←-↛⇐-⇕∀-∞∧-∫∼≈≠-≷⋄-⋆■-◯]")
_MARKS = {"✓": "checkmark", "✗": "times", "♦": "blacklozenge", "♣": "clubsuit", "♠": "spadesuit"}
_MARKS |= {"▲": "blacktriangle", "▼": "blacktriangledown"}
_COMMANDS: dict[str, str] = {
    **{chr(code): text for code, text in get_builtin_uni2latex_dict().items() if _COVERED.match(chr(code))},
    **{mark: rf"\ensuremath{{\{name}}}" for mark, name in _MARKS.items()},
    # In braces, these cannot be taken for the star or the option of a preceding \\ or \item.
    **{special: f"{{{special}}}" for special in "[]*"},
    **{"|": r"\textbar", '"': r"\textquotedbl", "`": r"\textasciigrave"},
    **{"\u200b": "", "\u2010": "-", "\ufffd": "?"},
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
                    "`'^~=u.\"rHvdck", strict=True))  # fmt: skip
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_LONG_WORD = 22


def escape(text: str) -> str:
    words = unicodedata.normalize("NFC", text).split()
    return _LIGATURE.sub(r"\1{}", " ".join(map(_word, words)))


def _word(word: str) -> str:
    """Escape a word. A long one, such as an address, may break anywhere."""
    step = 4 if len(word) > _LONG_WORD else _LONG_WORD
    pieces = (word[start : start + step] for start in range(0, len(word), step))
    return r"\allowbreak{}".join("".join(map(_character, piece)) for piece in pieces)


@cache
def _character(character: str) -> str:
    if (command := _COMMANDS.get(character)) is not None:
        return command + "{}" * command[-1:].isalpha()  # or its name would run into the next letter
    if " " <= character <= "~":
        return character
    parts = unicodedata.normalize("NFKD", character)
    base, marks = parts[0], parts[1:]
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return f"\\{script}{{{''.join(map(_character, parts))}}}"
    if base.isascii() and base.isalpha() and marks and unicodedata.combining(marks[0]):
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}" if marks[0] in _ACCENTS else base
    if parts != character:
        return "".join(map(_character, parts))
    # pdfLaTeX has no font for other scripts: name the character, so that nothing is silently lost.
    return f"{{\\tiny[U+{ord(character):04X}]}}\\allowbreak{{}}"
