"""Whether the test of a conditional holds. None stands for an answer that only TeX could give."""

import operator
import re
from collections.abc import Callable

from sigaudit.extract.formats.latex.commands import KNOWN
from sigaudit.extract.formats.latex.expansion.arithmetic import evaluate
from sigaudit.extract.formats.latex.expansion.engine import FROZEN, Engine
from sigaudit.extract.formats.latex.tokens import Token, as_text, tokens_at

Answer = bool | None

_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_POINTS = {"pt": "1", "cm": "28.45274", "mm": "2.84526", "in": "72.26999"}
_UNIT = re.compile(rf"\s*({'|'.join(_POINTS)})")
_ARGUMENT = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_TERM = re.compile(
    rf"(?i)\s*(?:\\?(?P<word>and|or|not|[()])|(?P<test>\\?[a-z]+){_ARGUMENT}(?:{_ARGUMENT})?(?!\s*[<=>])"
    r"|(?P<comparison>[^<=>]+[<=>]\s*(?:-?\d+|\\[a-z]+(?:\{\w+\})?)))"
)
_EXPANDABLE = (
    "\\csname",
    "\\csuse",
    "\\@nameuse",
    "\\expandafter",
    "\\fpeval",
    "\\inteval",
    "\\detokenize",
    "\\value",
)
_ALWAYS_DEFINED = ("\\pdfoutput", "\\pdftexversion", "\\empty", "\\@empty")


def negated(answer: Answer) -> Answer:
    return None if answer is None else not answer


class Predicates:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stream = engine, engine.stream
        text, raw = engine.text, self._as_written
        # Each reads its test from the stream. These are closed by \fi.
        self.primitives: dict[str, Callable[[], Answer]] = {
            "\\if": self._same_character,
            "\\ifx": lambda: self._same_meaning(self._stream.take()[0], self._stream.take()[0]),
            "\\ifdefined": lambda: self._is_defined(self._stream.take()[0]),
            "\\ifcsname": lambda: self._is_defined(self.command_named()),
            "\\ifnum": self._comparison,
            "\\ifdim": self._comparison,
            "\\ifodd": lambda: _is_odd(self.number()),
        }
        groups: dict[str, Callable[[], Answer]] = {
            "ifthenelse ifboolexpr ifboolexpe": lambda: self._expression(self._stream.argument()),
            "iftoggle": lambda: engine.switches.get(f"toggle {text()}"),
            "nottoggle": lambda: negated(engine.switches.get(f"toggle {text()}")),
            "ifbool": lambda: engine.switches.get(text()),
            "notbool": lambda: negated(engine.switches.get(text())),
            "ifdef": lambda: self._is_defined(raw().strip()),
            "ifundef": lambda: negated(self._is_defined(raw().strip())),
            "ifcsdef": lambda: self._is_defined(f"\\{text()}"),
            "ifcsundef @ifundefined": lambda: negated(self._is_defined(f"\\{text()}")),
            "ifdefempty": lambda: self._same_meaning(raw().strip(), "\\empty"),
            "ifdefvoid": lambda: self._meaning(raw().strip()) in (None, "", "\\relax"),
            "ifdefstring": lambda: self._meaning(raw().strip()) == raw(),
            "ifdefequal ifdefstrequal": lambda: self._same_meaning(raw().strip(), raw().strip()),
            "ifstrequal": lambda: raw() == raw(),
            "ifstrempty ifblank": lambda: not raw().strip(),
            "notblank": lambda: bool(raw().strip()),
            "IfStrEq": lambda: _are_equal(text(), text()),
            "IfSubStr": lambda: operator.contains(text(), text()),
            "IfBeginWith": lambda: text().startswith(text()),
            "IfEndWith": lambda: text().endswith(text()),
            "ifnumcomp ifdimcomp": lambda: _compare(text(), text(), text()),
            "ifnumequal ifdimequal": lambda: _compare(text(), "=", text()),
            "ifnumless ifdimless": lambda: _compare(text(), "<", text()),
            "ifnumgreater ifdimgreater": lambda: _compare(text(), ">", text()),
            "ifnumodd": lambda: _is_odd(text()),
            "IfNoValueTF IfNoValueT IfNoValueF": lambda: raw() == "\\NoValue",
            "IfValueTF IfValueT IfValueF": lambda: raw() != "\\NoValue",
            "IfBooleanTF IfBooleanT IfBooleanF": lambda: raw() == "\\BooleanTrue",
            "IfFileExists": lambda: engine.project.has(text()),
            "processifversion": lambda: self._is_kept(text()),
        }
        # These take their branches as arguments.
        self.choosers = {f"\\{name}": test for names, test in groups.items() for name in names.split()}

    def command_named(self) -> str:
        """Read up to \\endcsname."""
        name = self._engine.expanded(self._stream.up_to("\\endcsname") or [])
        return f"\\{as_text(name).strip()}"

    def expand_next(self) -> bool:
        """Expand the next token once, and say whether it could be."""
        engine, name = self._engine, self._stream.peek()
        if name in engine.macros:
            engine.call(*self._stream.take())
        elif name in _EXPANDABLE:
            engine.actions[name](*self._stream.take())
        else:
            return False
        return True

    def number(self) -> str:
        """Read a number or a length as TeX does, expanding macros on the way."""
        stream, digits = self._stream, ""
        if stream.peek() in ("\\numexpr", "\\dimexpr"):
            stream.take()
            return as_text(self._engine.expanded(stream.up_to("\\relax") or []))
        while stream.waiting:
            text, at = stream.waiting[-1]
            if found := re.match(r"[\d.]+" if digits else r"\s*[-+]?[\d.]+|\s*-", text):
                stream.waiting[-1:] = [(text[found.end() :], at + found.end())] * (found.end() < len(text))
                digits += found[0].strip()
            elif (digits and text[0] != "\\") or not self.expand_next():
                break
        if not digits and stream.peek()[:1] == "\\":  # a register, such as \linewidth
            digits = stream.take()[0]
        if unit := _UNIT.match(stream.peek()):
            digits += "".join(stream.take()[0] for _ in unit[1])
        return "1" if digits == "\\pdfoutput" else digits

    def _as_written(self) -> str:
        return as_text(self._stream.argument())

    def _comparison(self) -> Answer:
        left = self.number()
        relation = next((sign for sign in _RELATIONS if self._stream.take_if(sign)), None)
        return _compare(left, relation, self.number()) if relation else None

    def _same_character(self) -> Answer:
        """To \\if, all commands that cannot be expanded are the same."""
        stream = self._stream
        while self.expand_next():
            pass
        first = stream.take()[0]
        if first[0] != "\\" and stream.waiting and stream.waiting[-1][0][0].isspace():
            return False
        while self.expand_next():
            pass
        second = stream.peek().lstrip()[:1]
        if second == first[0]:
            stream.take()
        return second == first[0]

    def _is_defined(self, name: str) -> Answer:
        engine = self._engine
        is_switch = name.startswith("\\if") and name[3:] in engine.switches
        if is_switch or any(
            name in table for table in (engine.macros, engine.actions, KNOWN, _ALWAYS_DEFINED)
        ):
            return True
        return None if engine.lacks_definitions else False

    def _meaning(self, name: str) -> str | None:
        """A macro's text, or else the token itself. None if it is undefined."""
        if macro := self._engine.macros.get(name):
            return as_text(macro.body).replace(FROZEN, "\\")
        if name in ("\\empty", "\\@empty"):
            return ""
        return name if name[:1] != "\\" or self._is_defined(name) else None

    def _same_meaning(self, first: str, second: str) -> Answer:
        is_unsure = any(
            name[:1] == "\\" and "undefined" not in name and self._is_defined(name) is None
            for name in (first, second)
        )
        return None if is_unsure else self._meaning(first) == self._meaning(second)

    def _is_kept(self, environment: str) -> Answer:
        opening = self._engine.macros.get(f"\\begin{{{environment}}}")
        return None if opening is None or opening.body else not opening.parameters

    def _expression(self, tokens: list[Token]) -> Answer:
        """A test of ifthen or etoolbox. Both read `and` and `or` from left to right."""
        source = "".join(text + " " * text[1:].isalpha() * (text[0] == "\\") for text, _ in tokens).strip()
        logic, done = "", 0
        while term := _TERM.match(source, done):
            word = (term["word"] or "").lower()
            logic += word[:1] or {True: "T", False: "F", None: "?"}[self._term(term, tokens[0][1])]
            done = term.end()
        steps = {"nT": "F", "nF": "T", "n?": "?", "(T)": "T", "(F)": "F", "(?)": "?"}
        for one in "TF?":
            for two in "TF?":
                steps[f"{one}a{two}"] = min(one, two, key="F?T".index)
                steps[f"{one}o{two}"] = max(one, two, key="F?T".index)
        while step := re.search(r"n[TF?]|\([TF?]\)|(?<![aon])[TF?][ao][TF?]", logic):
            logic = logic.replace(step[0], steps[step[0]], 1)
        return {"T": True, "F": False}.get(logic) if done == len(source) else None

    def _term(self, term: re.Match[str], at: int) -> Answer:
        def spelt(source: str | None) -> str:
            return as_text(self._engine.expanded(tokens_at(source or "", at))).strip()

        test, first, second = term["test"], term[3], term[4]
        if term["comparison"] or test == "\\lengthtest":
            sides = re.split("([<=>])", term["comparison"] or first)
            return _compare(*map(spelt, sides)) if len(sides) == 3 else None
        if test in ("\\boolean", "bool", "togl"):
            return self._engine.switches.get("toggle " * (test == "togl") + spelt(first))
        if test in ("\\equal", "\\isempty"):
            return _are_equal(spelt(first), spelt(second))
        if test == "\\isundefined":
            return negated(self._is_defined(first.strip()))
        return _is_odd(spelt(first)) if test == "\\isodd" else None


def _are_equal(first: str, second: str) -> Answer:
    """A command that is left after expansion could stand for anything."""
    return True if first == second else None if "\\" in first + second and first and second else False


def _compare(left: str, relation: str, right: str) -> Answer:
    first, second = (evaluate(_UNIT.sub(lambda unit: f"*{_POINTS[unit[1]]}", side)) for side in (left, right))
    if first is None or second is None or relation not in _RELATIONS:
        return None
    return bool(_RELATIONS[relation](first, second))


def _is_odd(number: str) -> Answer:
    return int(number[-1]) % 2 == 1 if re.fullmatch(r"-?[0-9]+", number) else None
