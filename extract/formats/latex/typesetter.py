"""Running text to styled runs: fonts, symbols, maths, citations and references."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text

from sigaudit.extract.formats.latex import commands
from sigaudit.extract.formats.latex.links import Link
from sigaudit.extract.formats.latex.tokens import PARAGRAPH
from sigaudit.extract.formats.latex.tree import Cursor, Group, Node, Word, source_of
from sigaudit.extract.formats.styled import PLAIN, Run, Style

OFFSETS = 1 << 20  # a run's `at` is its token's index times this, plus its offset in the token
_SPACE = re.compile(r"\s+")
_LIGATURES = re.compile(r"---?|``|''|`")
_PRINTED = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘"}
_LENGTH = re.compile(
    r"(?:(?:=|width|height|depth|plus|minus|to)? ?[-+]?[\d.,]+ ?(?:pt|e[mx]|[cm]m|in|mu|sp)? ?)+"
)
_UNCERTAINTY = re.compile(r"(\d+\.(\d+))\((\d+)\)")
_DINGBATS = {"51": "✓", "52": "✓", "53": "✗", "54": "✗", "55": "✗", "56": "✗"}

Handler = Callable[[Word, Cursor, Style], None]


class Typesetter:
    """Adds to `runs`. Commands that shape the document are left to `handlers` and to `environment`."""

    def __init__(self, acronyms: dict[str, str], environment: Callable[[Group, Style], None]) -> None:
        self.runs: list[Run] = []
        self.in_maths = False
        self.used_as_words: Counter[str] = Counter()  # undefined commands, by uses inside a sentence
        self._acronyms = acronyms
        self._environment = environment
        self.handlers: dict[str, Handler] = {
            **dict.fromkeys(commands.SILENT_ARGUMENTS, self._silent),
            **dict.fromkeys(commands.SPACES, self._space),
            **dict.fromkeys(commands.STYLE_COMMANDS, self._styled),
            **dict.fromkeys(commands.ACCENTS, self._accent),
            **dict.fromkeys((*commands.CITATIONS, *commands.REFERENCES), self._link),
            **dict.fromkeys(commands.ACRONYMS, self._acronym),
            **dict.fromkeys(("$", "\\(", "\\)", "$$", "\\[", "\\ensuremath", "^", "_"), self._maths),
            **dict.fromkeys(("\\num", "\\SI", "\\qty", "\\numprint"), self._quantity),
            **dict.fromkeys(
                ("\\frac", "\\nicefrac", "\\sfrac", "\\diagbox", "\\backslashbox"), self._fraction
            ),
            "\\textcolor": self._coloured,
            "\\ding": lambda word, cursor, style: self.add(
                _DINGBATS.get(source_of(cursor.argument()), "•"), word, style
            ),
            "\\xspace": lambda word, cursor, style: self.add(" " * _needs_space(cursor), word, style),
            "\\texorpdfstring": self._first_of_two,
            PARAGRAPH: lambda word, _, style: self.add(" ", word, style),
        }

    def set(self, nodes: list[Node], style: Style) -> None:
        cursor = Cursor(nodes)
        waiting, handlers = cursor.waiting, self.handlers
        while waiting:
            node = waiting.pop()
            if isinstance(node, Group):
                if node.name:
                    self._environment(node, style)
                else:
                    self.set(node.nodes, style)
            elif handler := handlers.get(text := node[0]):
                handler(node, cursor, style)
            elif text[0] != "\\":
                self._text(node, style)
            elif text in commands.STYLE_SWITCHES:
                style = style._replace(**commands.STYLE_SWITCHES[text])
            elif text == "\\fontseries":
                style = style._replace(bold=source_of(cursor.argument()).startswith("b"))
            else:
                self._symbol(node, cursor, style)

    def apart(self, nodes: list[Node], style: Style = PLAIN) -> list[Run]:
        """The runs of text that is no part of the paragraph in hand."""
        outer, self.runs, self.in_maths = (self.runs, self.in_maths), [], False
        self.set(nodes, style)
        made, (self.runs, self.in_maths) = self.runs, outer
        return made

    def add(self, text: str, word: Word, style: Style) -> None:
        if text:
            self.runs.append(Run(text, style, word[1] * OFFSETS + min(word[2], OFFSETS - 1)))

    def _text(self, word: Word, style: Style) -> None:
        """Line by line, so that an offset in a run is an offset in the source."""
        text, index, offset = word
        for line in text.split("\n") if "\n" in text else (text,):
            words = line.lstrip()
            lead = len(line) - len(words) + (offset > word[2])
            printed = _LIGATURES.sub(lambda typed: _PRINTED[typed[0]], _SPACE.sub(" ", words))
            self.add(
                " " * bool(lead) + printed, (text, index, offset + len(line) - len(words) - bool(lead)), style
            )
            offset += len(line) + 1

    def _symbol(self, word: Word, cursor: Cursor, style: Style) -> None:
        name = word[0]
        if (symbol := commands.SYMBOLS.get(name, _symbol_of(name))) is not None:
            # TeX spaces an operator itself, and the space typed after the command is gone.
            is_spaced = self.in_maths and self.runs and self.runs[-1].text[-1] == " " and not symbol.isalpha()
            self.add(symbol + " " * bool(is_spaced and style.script == "level"), word, style)
            return
        ahead = cursor.waiting[-1] if cursor.waiting else None
        if not (isinstance(ahead, Group) and ahead.nodes) and not self.in_maths:
            before = self.runs[-1].text if self.runs else ""
            self.used_as_words[name] += before[-2:-1].islower() and before[-1] == " "
            self.add(Link.NAME + name[1:] + " " * _needs_space(cursor), word, style)

    def _silent(self, word: Word, cursor: Cursor, _style: Style) -> None:
        drop(commands.SILENT_ARGUMENTS[word[0]], cursor)

    def _space(self, word: Word, cursor: Cursor, style: Style) -> None:
        drop(commands.SPACES[word[0]], cursor)
        self.add(" ", word, style)

    def _styled(self, word: Word, cursor: Cursor, style: Style) -> None:
        self.set(cursor.argument(), style._replace(**commands.STYLE_COMMANDS[word[0]]))

    def _accent(self, word: Word, cursor: Cursor, style: Style) -> None:
        self.add(plain_text(f"{word[0]}{{{source_of(cursor.argument())[:12]}}}"), word, style)

    def _link(self, word: Word, cursor: Cursor, style: Style) -> None:
        name = word[0]
        drop("*oo", cursor)
        if name in commands.CITATIONS:
            kind = Link.CITED_IN_TEXT if commands.CITATIONS[name] else Link.CITED
        else:
            kind = Link.NAMED_LABEL if commands.REFERENCES[name] else Link.LABEL
        self.add(kind + source_of(cursor.argument()), word, style)

    def _acronym(self, word: Word, cursor: Cursor, style: Style) -> None:
        drop("*o", cursor)
        key = source_of(cursor.argument())
        self.add(self._acronyms.get(key, key.upper()), word, style)

    def _maths(self, word: Word, cursor: Cursor, style: Style) -> None:
        sign = word[0]
        if sign in ("^", "_") and (self.in_maths or cursor.peek() == "{"):
            self.set(cursor.argument(), style._replace(script="raised" if sign == "^" else "lowered"))
        elif sign in ("^", "_"):
            self.add(sign, word, style)
        elif sign == "\\ensuremath":
            outer, self.in_maths = self.in_maths, True
            self.set(cursor.argument(), style)
            self.in_maths = outer
        elif sign in ("$$", "\\[") and not self.in_maths:
            _skip_display(cursor, "$$" if sign == "$$" else "\\]")
            self.add(" ", word, style)
        elif sign != "$$":  # in maths, that closes one formula and opens the next
            self.in_maths = not self.in_maths

    def _quantity(self, word: Word, cursor: Cursor, style: Style) -> None:
        """siunitx writes 71.4 ± 0.3 as 71.4(3)."""
        drop("o", cursor)
        number = cursor.argument()
        if short := _UNCERTAINTY.fullmatch(source_of(number)):
            places = len(short[2])
            self.add(f"{short[1]} ± {int(short[3]) / 10**places:.{places}f}", word, style)
        else:
            self.set(number, style)
        if word[0] in ("\\SI", "\\qty") and cursor.peek() == "{" and (unit := cursor.argument()):
            self.add(" ", word, style)
            self.set(unit, style)

    def _fraction(self, word: Word, cursor: Cursor, style: Style) -> None:
        drop("oo", cursor)
        self.set(cursor.argument(), style)
        self.add("/" if "frac" in word[0] else " / ", word, style)
        self.set(cursor.argument(), style)

    def _coloured(self, _word: Word, cursor: Cursor, style: Style) -> None:
        """A white digit or mark is padding."""
        drop("o", cursor)
        colour, text = source_of(cursor.argument()), cursor.argument()
        if colour != "white" or not re.fullmatch(r"0+|[$^{}*\\a-z]{1,12}", source_of(text)):
            self.set(text, style)

    def _first_of_two(self, _word: Word, cursor: Cursor, style: Style) -> None:
        self.set(cursor.argument(), style)
        cursor.argument()


def drop(arguments: str, cursor: Cursor) -> None:
    """Pass over some arguments, written as in SILENT_ARGUMENTS."""
    for kind in arguments:
        if kind == "m":
            cursor.argument()
        elif kind == "o":
            cursor.option()
        elif kind == "*":
            cursor.star()
        elif found := _LENGTH.match(cursor.peek()):
            cursor.skip(found.end())


@cache
def plain_text(latex: str) -> str:
    return str(_converter().latex_to_text(latex))


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()


@cache
def _symbol_of(command: str) -> str | None:
    """None for a command that neither we nor pylatexenc know."""
    known = _converter().latex_context.get_macro_spec(command[1:])
    if known is None:
        return None
    symbol = known.simplify_repl
    return symbol if isinstance(symbol, str) and "%" not in symbol else ""


def _needs_space(cursor: Cursor) -> bool:
    ahead = cursor.waiting[-1] if cursor.waiting else None
    return isinstance(ahead, tuple) and (
        ahead[0][0].isalnum() or ahead[0][0] in "([+" or ahead[0][1:].isalpha()
    )


def _skip_display(cursor: Cursor, closing: str) -> None:
    for count, node in enumerate(reversed(cursor.waiting), 1):
        if isinstance(node, tuple) and node[0] in (closing, PARAGRAPH, "&" if closing == "$$" else closing):
            del cursor.waiting[len(cursor.waiting) - count * (node[0] == closing) :]
            return
