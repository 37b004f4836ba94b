"""The loop that expands tokens, and the meanings that commands have so far."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.location import Location
from sigaudit.corpus.terms import PaperStatus
from sigaudit.extract.formats.latex.expansion.stream import Stream
from sigaudit.extract.formats.latex.project import Project
from sigaudit.extract.formats.latex.tokens import Token, as_text, tokens_at, unknown

MOST_TOKENS = 1_000_000  # that macros and files may add; the longest real papers add a tenth of this
MOST_DEPTH = 100  # macros or files inside one another
FROZEN = "\\\0"  # before a name: its meaning in LaTeX itself, whatever the paper defines later
DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+(?!\d| ?(?:pt|e[mx]|[cm]m|in)\b)")  # but no length

Action = Callable[[str, int], None]  # given a command's name and place, it reads what follows
Parameter = Callable[[Stream, int], list[Token]]  # reads one argument of a macro called at that place


class Macro(NamedTuple):
    body: list[Token]
    parameters: tuple[Parameter, ...] = ()
    prefix: str = ""  # what must follow the name, as in \def\name/{...}


class Engine:
    """What each command does is left to `macros` and `actions`. Any other is passed on, to be typeset."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.stream = Stream(project)
        self.out: list[Token] = []
        self.macros: dict[str, Macro] = {}
        self.actions: dict[str, Action] = {}
        self.other_command: Callable[[str, int], bool] = lambda _name, _at: False  # whether it was dealt with
        # True or false by the name after \if; None if it cannot be known.
        self.switches: dict[str, bool | None] = {"true": True, "false": False, "mmode": False, "pdf": True}
        self.is_in_body = False
        self.is_in_package = False
        self.lacks_definitions = False  # a file that the preamble asks for is missing
        self.is_global = False  # the next assignment outlasts its group
        self._groups = 0
        self._replaced: list[tuple[int, dict[str, Any], str, Any]] = []  # to put back when a group ends
        self._levels: list[tuple[int, str]] = []  # each open macro or file, and the stream's length under it
        self._doubts: list[tuple[int, str]] = []  # likewise each branch that may not be printed, and why
        self._outer_levels: list[str] = []
        self._added = 0

    def on(self, groups: dict[str, Action]) -> None:
        self.actions |= {f"\\{name}": action for names, action in groups.items() for name in names.split()}

    def run(self) -> None:
        waiting, out, macros, actions = self.stream.waiting, self.out, self.macros, self.actions
        while waiting:
            token = waiting.pop()
            name = token[0]
            if name[0] != "\\":
                out.append(token)
                if name == "{" or name == "}":
                    self.group(opens=name == "{")
            elif name in macros:
                self.call(name, token[1])
            elif name in actions:
                actions[name](*token)
            elif not self.other_command(*token):
                out.append((name.replace(FROZEN, "\\"), token[1]))

    def call(self, name: str, at: int) -> None:
        macro = self.macros[name]
        if macro.prefix:
            self.stream.take_if(macro.prefix)
        arguments = [read(self.stream, at) for read in macro.parameters]
        made: list[Token] = []
        for text, _ in macro.body:
            if text[0] == "#" and text[1:].isdigit():
                made += arguments[int(text[1]) - 1] if int(text[1]) <= len(arguments) else []
            else:
                made.append((text[1:] if text[:2] == "##" else text, at))
        self.insert(name, made, at)

    def insert(self, name: str, tokens: list[Token], at: int) -> None:
        """Put what a macro or file stands for next in the stream."""
        _drop_closed(self._levels, len(self.stream.waiting))
        self._levels.append((len(self.stream.waiting), name))
        if len(self._levels) + len(self._outer_levels) > MOST_DEPTH:
            names = Counter([*self._outer_levels, *(name for _, name in self._levels)])
            reason = (
                f"{names.most_common(1)[0][0]} at {self.where(at)} expands inside itself over "
                f"{MOST_DEPTH} times. End the recursion."
            )
            raise UnreadablePaper(PaperStatus.DAMAGED, reason)
        self.count(len(tokens) + 1)
        self.stream.push(_without_results(tokens, doubt) if (doubt := self.doubt) else tokens)

    def write(self, name: str, source: str, at: int) -> None:
        """Put the LaTeX that a command stands for next in the stream."""
        self.insert(name, tokens_at(source, at), at)

    def count(self, tokens: int) -> None:
        self._added += tokens
        if self._added > MOST_TOKENS:
            reason = f"Its macros and files expand to over {MOST_TOKENS:,} tokens. Give the paper as a PDF."
            raise UnreadablePaper(PaperStatus.TOO_LARGE, reason)

    def insert_in_doubt(self, tokens: list[Token], reason: str) -> None:
        """Go on with tokens that TeX may never print. Their words are kept, but no result among them."""
        _drop_closed(self._doubts, len(self.stream.waiting))
        self._doubts.append((len(self.stream.waiting), reason))
        self.stream.push(_without_results(tokens, reason))

    @property
    def doubt(self) -> str | None:
        """Why the command in hand may not be one that TeX reaches."""
        _drop_closed(self._doubts, len(self.stream.waiting))
        return self._doubts[-1][1] if self._doubts else None

    @property
    def end_of_file(self) -> int | None:
        """The stream's length after the file in hand. None in the main file."""
        _drop_closed(self._levels, len(self.stream.waiting))
        return next((under for under, name in reversed(self._levels) if name[:1] != "\\"), None)

    @contextmanager
    def apart(self, name: str, tokens: list[Token], at: int) -> Iterator[list[Token]]:
        """Read some tokens with nothing after them. Gives the list that takes their output."""
        outer, depth = (self.stream.waiting, self.out, self._levels, self._doubts), len(self._outer_levels)
        self._outer_levels += [name] * 4  # each also takes several frames of Python's stack
        self._doubts = [(0, doubt)] if (doubt := self.doubt) else []
        self.stream.waiting, self.out, self._levels = [], [], []
        try:
            self.insert(name, tokens, at)
            yield self.out
        finally:
            self.stream.waiting, self.out, self._levels, self._doubts = outer
            del self._outer_levels[depth:]

    def expanded(self, tokens: list[Token]) -> list[Token]:
        first = next((token for token in tokens if token[0][0] == "\\"), None)
        if first is None:
            return tokens
        with self.apart(first[0], tokens, first[1]) as out:
            self.run()
        return out

    def text(self) -> str:
        """The next argument with its macros expanded: a name, a number or a file."""
        return as_text(self.expanded(self.stream.argument())).strip()

    def assign(self, table: dict[str, Any], name: str, value: object) -> None:
        """Give a meaning. In the body, one that replaces another lasts until its group ends."""
        if self.is_in_body and not self.is_global and name in table:
            self._replaced.append((self._groups, table, name, table[name]))
        elif self.is_global:
            self._replaced = [each for each in self._replaced if each[2] != name]
        table[name], self.is_global = value, False

    def group(self, *, opens: bool) -> None:
        self._groups += 1 if opens else -1
        while self._replaced and self._replaced[-1][0] > self._groups:
            _, table, name, value = self._replaced.pop()
            table[name] = value

    def where(self, at: int) -> Location:
        return Location(locator=self.project.locator(at))


def _drop_closed(opened: list[tuple[int, str]], length: int) -> None:
    while opened and opened[-1][0] > length:
        opened.pop()


def _without_results(tokens: list[Token], reason: str) -> list[Token]:
    """Make each decimal number unknown, and mark each cell of a table."""
    kept: list[Token] = []
    for text, at in tokens:
        done = 0
        for number in DECIMAL.finditer(text) if text[0] != "\\" else ():
            kept += [(text[done : number.start()], at + done), unknown(reason, at + number.start())]
            done = number.end()
        kept += [(text[done:], at + done), *[unknown(reason, at)] * (text == "&")]
    return [token for token in kept if token[0]]
