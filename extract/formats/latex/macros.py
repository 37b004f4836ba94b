"""A paper's own macros and \\input files, expanded without running TeX."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.location import Location
from sigaudit.corpus.terms import PaperStatus
from sigaudit.extract.formats.latex.commands import UNDERSTOOD
from sigaudit.extract.formats.latex.project import Project
from sigaudit.extract.formats.latex.stream import Stream
from sigaudit.extract.formats.latex.tokens import Token, as_text, tokens_of

MOST_TOKENS = 1_000_000  # that macros and files may add; the longest real papers add a tenth of this
MOST_DEPTH = 100  # macros or files inside one another
# A macro that programs TeX cannot be followed, so it is treated like one that the paper does not define.
_PROGRAMS = re.compile(
    r"\\(?:\w*@|if(?!f\b|mmode)|expandafter|csname|futurelet|loop|catcode|[egx]?def\b|foreach)"
)
_TAKES_BRANCHES = ("\\ifthenelse", "\\iftoggle", "\\ifdef", "\\ifstrequal", "\\ifbool", "\\ifblank")
_FROZEN = "\\\0"  # before a name: its meaning in LaTeX itself, whatever the paper defines later


class _Macro(NamedTuple):
    body: list[Token]
    delimiters: tuple[str, ...] = ()  # for each parameter, what ends it; "" for an ordinary one
    default: list[Token] | None = None  # of an optional first parameter
    prefix: str = ""  # what must follow the name, as in \def\name/{...}


class Expander:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._stream = Stream(project)
        self._macros: dict[str, _Macro] = {}
        self._switches = {"true": True, "false": False, "mmode": False}
        self._levels: list[tuple[int, str]] = []  # each open macro or file, and the stream's length under it
        self._added = 0
        self._out: list[Token] = []
        self.acronyms: dict[str, str] = {}
        self.hidden_columns: set[str] = set()
        groups: dict[str, Callable[[str, int], None]] = {
            "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator": self._command,
            "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": self._document_command,
            "def gdef edef xdef": self._def,
            "let": self._let,
            "newenvironment renewenvironment": self._environment,
            "newcolumntype newacronym acrodef newif": self._declare,
            "input include subfile import subimport InputIfFileExists expandableinput": self._input,
            "usepackage RequirePackage": self._package,
            "bibliography": self._bibliography,
            "begin end": self._edge,
            "else": lambda _name, _at: self._skip_branch(),
            "fi endinput": lambda _name, _at: None,
        }
        self._actions = {f"\\{name}": action for names, action in groups.items() for name in names.split()}

    def expand(self) -> list[Token]:
        self._stream.push(self._tokens_of(self._project.main))
        waiting, out, macros, actions = self._stream.waiting, self._out, self._macros, self._actions
        while waiting:
            token = waiting.pop()
            name = token[0]
            if name[0] != "\\":
                out.append(token)
            elif name in macros:
                self._call(name, token[1])
            elif name in actions:
                actions[name](*token)
            elif not self._is_conditional(name):
                out.append((name.replace(_FROZEN, "\\"), token[1]))
        return out

    def _tokens_of(self, file: str) -> list[Token]:
        start, source = self._project.open(file)
        return tokens_of(source, start)

    def _bibliography(self, _command: str, at: int) -> None:
        """What BibTeX made of it, if that is there."""
        self._stream.argument()
        if found := next(iter(self._project.named(".bbl")), None):
            self._insert(found, self._tokens_of(found), at)

    def _call(self, name: str, at: int) -> None:
        macro, stream = self._macros[name], self._stream
        if macro.prefix:
            stream.take_if(macro.prefix)
        arguments = []
        for index, delimiter in enumerate(macro.delimiters):
            if index == 0 and macro.default is not None:
                given = stream.option()
                arguments.append([(text, at) for text, _ in macro.default] if given is None else given)
            else:
                arguments.append((stream.up_to(delimiter) or []) if delimiter else stream.argument())
        made: list[Token] = []
        for text, _ in macro.body:
            if text[0] == "#" and text[1:].isdigit():
                made += arguments[int(text[1]) - 1] if int(text[1]) <= len(arguments) else []
            else:
                made.append((text[1:] if text[:2] == "##" else text, at))
        self._insert(name, made, at)

    def _insert(self, name: str, tokens: list[Token], at: int) -> None:
        under = len(self._stream.waiting)
        while self._levels and self._levels[-1][0] > under:
            self._levels.pop()
        self._levels.append((under, name))
        self._added += len(tokens) + 1
        if len(self._levels) > MOST_DEPTH:
            where = Location(locator=self._project.locator(at))
            culprit = Counter(name for _, name in self._levels).most_common(1)[0][0]
            reason = f"{culprit} at {where} expands inside itself over {MOST_DEPTH} times. End the recursion."
            raise UnreadablePaper(PaperStatus.DAMAGED, reason)
        if self._added > MOST_TOKENS:
            reason = f"Its macros and files expand to over {MOST_TOKENS:,} tokens. Give the paper as a PDF."
            raise UnreadablePaper(PaperStatus.TOO_LARGE, reason)
        self._stream.push(tokens)

    def _define(self, name: str, macro: _Macro, at: int) -> None:
        if name == "\\thetable":
            self._out += [(name, at), ("{", at), *macro.body, ("}", at)]
        elif name[:1] != "\\" or name in UNDERSTOOD or name in self._actions or name.startswith("\\if"):
            return
        elif _is_program(macro.body):
            self._macros.pop(name, None)
        else:
            self._macros[name] = macro

    def _signature(self) -> _Macro:
        count, default = as_text(self._stream.option() or []).strip(), self._stream.option()
        return _Macro(
            self._stream.argument(), ("",) * int(count if count in tuple("123456789") else 0), default
        )

    def _command(self, definer: str, at: int) -> None:
        self._stream.take_if("*")
        name, macro = as_text(self._stream.argument()).strip(), self._signature()
        if definer != "\\providecommand" or name not in self._macros:
            self._define(name, macro, at)

    def _document_command(self, _definer: str, at: int) -> None:
        name, kinds, body = (self._stream.argument() for _ in range(3))
        letters = re.sub(r"\{[^{}]*\}|[\s+]", "", as_text(kinds))
        if re.fullmatch("[oO]?m*", letters):
            default: list[Token] | None = [] if letters[:1] in ("o", "O") else None
            self._define(as_text(name).strip(), _Macro(body, ("",) * len(letters), default), at)

    def _def(self, _definer: str, at: int) -> None:
        name = self._stream.take()[0]
        parameters = self._stream.up_to("{")
        if parameters is not None:
            self._stream.push([("{", at)])
            prefix, *delimiters = (part.strip() for part in re.split(r"#\d", as_text(parameters)))
            self._define(name, _Macro(self._stream.argument(), tuple(delimiters), None, prefix[:1]), at)

    def _let(self, _definer: str, at: int) -> None:
        name = self._stream.take()[0]
        self._stream.take_if("=")
        if self._stream.peek()[:1] == "\\":
            meaning = self._stream.take()[0]
            frozen = _Macro([(_FROZEN + meaning[1:], at)])
            if name.startswith("\\if") and meaning[3:] in self._switches:
                self._switches[name[3:]] = self._switches[meaning[3:]]
            elif not meaning.startswith("\\if"):
                self._define(name, self._macros.get(meaning, frozen), at)

    def _environment(self, _definer: str, at: int) -> None:
        self._stream.take_if("*")
        name, opening, closing = as_text(self._stream.argument()), self._signature(), self._stream.argument()
        if f"\\begin{{{name}}}" not in UNDERSTOOD and not _is_program([*opening.body, *closing]):
            self._define(f"\\begin{{{name}}}", opening, at)
            self._define(f"\\end{{{name}}}", _Macro(closing), at)

    def _edge(self, edge: str, at: int) -> None:
        """\\begin{x} and \\end{x} become one token each."""
        name = f"{edge}{{{as_text(self._stream.argument()).strip()}}}"
        if name in self._macros:
            self._call(name, at)
        elif name == "\\end{document}" and not self._is_in_file():
            self._out.append((name, at))
            self._stream.waiting.clear()
        else:
            self._out.append((name, at))

    def _is_in_file(self) -> bool:
        return any(under <= len(self._stream.waiting) and name[:1] != "\\" for under, name in self._levels)

    def _declare(self, what: str, _at: int) -> None:
        stream = self._stream
        stream.option()
        name = as_text(stream.argument()).strip()
        if what == "\\newif":
            self._switches[name[3:]] = False
        elif what == "\\newcolumntype":
            if re.search(r"\\setbox|lrbox", as_text(self._signature().body)):
                self.hidden_columns.add(name)
        else:
            short = stream.option() if what == "\\acrodef" else stream.argument()
            self.acronyms[name] = re.sub(r"\\[a-zA-Z]+|[{}]", "", as_text(short or [])) or name
            stream.argument()

    def _input(self, command: str, at: int) -> None:
        stream = self._stream
        if stream.peek() != "{":  # \input name
            words, start = stream.waiting.pop() if stream.waiting else ("", at)
            name = next(iter(words.split()), "")
            stream.push([(" " + words.partition(name)[2], start)] if name else [])
        else:
            parts = [stream.argument() for _ in range(2 if "import" in command else 1)]
            name = "/".join(filter(None, (self._spelt_out(part).rstrip("/") for part in parts)))
        found = self._project.find(name, ".tex", beside=self._project.file_at(at))
        if found is None:
            if name and command != "\\InputIfFileExists":  # left in place, to be reported
                self._out += [("\\input", at), ("{", at), (name, at), ("}", at)]
            return
        tokens = self._tokens_of(found)
        self._insert(found, _body_of(tokens) if command == "\\subfile" else tokens, at)

    def _spelt_out(self, tokens: list[Token]) -> str:
        """A file's name, which may hold macros that stand for folders."""
        return "".join(
            as_text(self._macros[text].body) if text in self._macros else text for text, _ in tokens
        )

    def _package(self, _command: str, _at: int) -> None:
        """A package of the paper's own may define its names. Only its plain definitions are taken."""
        self._stream.option()
        for name in self._spelt_out(self._stream.argument()).split(","):
            if found := self._project.find(name, ".sty"):
                package = Stream(self._project)
                package.push(self._tokens_of(found))
                outer, self._stream = self._stream, package
                with suppress(UnreadablePaper):
                    self._take_definitions()
                self._stream = outer

    def _take_definitions(self) -> None:
        while self._stream.waiting:
            token = self._stream.waiting.pop()
            if token[0] == "{":
                self._stream.push([token])
                self._stream.argument()
            elif self._actions.get(token[0]) in (self._command, self._def, self._declare):
                self._actions[token[0]](*token)

    def _is_conditional(self, name: str) -> bool:
        """Follow a switch, or set one. Where the test is unknown, its first branch is taken."""
        if _is_test(name):
            if not self._holds(name):
                self._skip_branch()
            return True
        for ending, value in (("true", True), ("false", False)):
            if name.endswith(ending) and name[1 : -len(ending)] in self._switches:
                self._switches[name[1 : -len(ending)]] = value
                return True
        return False

    def _holds(self, test: str) -> bool:
        stream = self._stream
        if test == "\\ifdefined":
            return stream.take()[0] in self._macros
        if test == "\\ifx":
            first, second = stream.take()[0], stream.take()[0]
            bodies = [
                as_text(self._macros[name].body) if name in self._macros else None for name in (first, second)
            ]
            return bodies[0] == bodies[1]
        return self._switches.get(test[3:], not (test == "\\if" and stream.take_if("0")))

    def _skip_branch(self) -> None:
        """Up to the matching \\else or \\fi. If there is none, nothing is skipped."""
        waiting, depth = self._stream.waiting, 0
        for index in reversed(range(len(waiting))):
            name = waiting[index][0]
            if name in ("\\fi", "\\else") and not depth:
                del waiting[index:]
                return
            depth += _is_test(name) - (name == "\\fi")
        self._added += len(waiting) // 10  # so that many fruitless searches meet the limit too


def _is_program(body: list[Token]) -> bool:
    return _PROGRAMS.search(" ".join(text for text, _ in body if text[0] == "\\")) is not None


def _is_test(name: str) -> bool:
    """Whether a command opens a conditional that \\fi closes."""
    return name.startswith("\\if") and name != "\\iff" and not name.startswith(_TAKES_BRANCHES)


def _body_of(tokens: list[Token]) -> list[Token]:
    """A subfile without its own preamble and closing."""
    texts = [text for text, _ in tokens]
    marks = [
        k for k in range(len(texts) - 3) if texts[k] in ("\\begin", "\\end") and texts[k + 2] == "document"
    ]
    return tokens[marks[0] + 4 : marks[-1]] if len(marks) > 1 else tokens
