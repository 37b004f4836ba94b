"""Conditionals and switches: only the branch that TeX would print is kept."""

from sigaudit.extract.formats.latex.expansion.engine import DECIMAL, FROZEN, Engine, Macro
from sigaudit.extract.formats.latex.expansion.predicates import Answer, Predicates, negated
from sigaudit.extract.formats.latex.tokens import Token, as_text

_TAKES_IN = ("\\input", "\\include", "\\subfile", "\\import", "\\subimport")
_LEAVES_OUT = ("\\excludecomment", "\\excludeversion", "\\includecomment", "\\includeversion")
_SETTERS = ("\\toggletrue", "\\togglefalse", "\\settoggle", "\\setboolean", "\\setbool")
# Besides those that are followed, these tests of etoolbox take their branches as arguments.
_NO_FI = (
    "\\ifdefmacro",
    "\\ifdefcounter",
    "\\ifdeflength",
    "\\ifcsempty",
    "\\ifcsvoid",
    "\\ifcsstring",
    "\\iff",
)


class Conditionals:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stream = engine, engine.stream
        self._tests = tests = Predicates(engine)
        engine.other_command = self._switch
        engine.actions |= dict.fromkeys(tests.choosers, self._choose)
        engine.actions |= dict.fromkeys((*tests.primitives, "\\ifcase", "\\unless"), self._primitive)
        engine.on(
            {
                "newif newboolean provideboolean newbool providebool newtoggle providetoggle": self._declare,
                "setboolean setbool booltrue boolfalse settoggle toggletrue togglefalse": self._set,
                "else": self._stray_else,
                "fi": lambda _name, _at: None,
                "csname": lambda name, at: engine.insert(name, [(tests.command_named(), at)], at),
                "csuse @nameuse": lambda name, at: engine.insert(name, [(f"\\{engine.text()}", at)], at),
                "expandafter": self._expand_after,
                "noexpand": lambda _name, _at: engine.out.append(engine.stream.take()),
                "detokenize": self._detokenize,
            }
        )

    def _declare(self, command: str, _at: int) -> None:
        name = as_text(self._stream.argument()).strip().removeprefix("\\if")
        name = "toggle " * ("toggle" in command) + name
        if "provide" not in command or name not in self._engine.switches:
            self._engine.switches[name] = False

    def _set(self, command: str, _at: int) -> None:
        name = "toggle " * ("toggle" in command) + self._engine.text()
        value = self._engine.text().lower() if command.startswith("\\set") else command
        self._assign(name, value.endswith("true"))

    def _assign(self, switch: str, value: bool) -> None:
        self._engine.assign(self._engine.switches, switch, None if self._engine.doubt else value)

    def _switch(self, name: str, at: int) -> bool:
        """Follow \\ifdraft or \\drafttrue, and say whether the command was of that kind."""
        if self._is_test(name):
            self._primitive(name, at)
        elif name.endswith(("true", "false")) and name[1:] not in ("true", "false") and name[1] != FROZEN[1]:
            self._assign(name[1:-4] if name.endswith("true") else name[1:-5], name.endswith("true"))
        else:
            return False
        return True

    def _is_test(self, name: str) -> bool:
        """Whether a command opens a conditional that \\fi closes."""
        return name.startswith("\\if") and not (
            name in _NO_FI or name in self._tests.choosers or name in self._engine.macros
        )

    def _primitive(self, name: str, at: int) -> None:
        test = self._stream.take()[0] if name == "\\unless" else name
        if test == "\\ifcase":
            number = self._tests.number()
            branches = self._branches(by_case=True)
            if not number.lstrip("-").isdecimal():
                self._follow_unsure(branches, test, at)
            elif branches:
                self._stream.push(branches[int(number[:9]) if 0 <= int(number[:9]) < len(branches) else -1])
            return
        read = self._tests.primitives.get(test)
        answer = read() if read else self._engine.switches.get(test[3:])
        if branches := self._branches():
            self._follow(negated(answer) if name == "\\unless" else answer, branches, test, at)

    def _choose(self, name: str, at: int) -> None:
        answer, first = self._tests.choosers[name](), self._stream.argument()
        if name.endswith(("eT", "nT", "ifversion")):
            branches = [first, []]
        else:
            branches = [[], first] if name.endswith(("eF", "nF")) else [first, self._stream.argument()]
        self._follow(answer, branches, name, at)

    def _follow(self, answer: Answer, branches: list[list[Token]], test: str, at: int) -> None:
        if answer is None:
            self._follow_unsure(branches, test, at)
        else:
            self._stream.push(branches[not answer])

    def _follow_unsure(self, branches: list[list[Token]], test: str, at: int) -> None:
        """Most such tests only choose a look. If the choice could change a result, none is taken from it."""
        results = [self._results_in(branch) for branch in branches]
        if all(each == results[0] for each in results):
            self._stream.push(branches[0] if branches else [])
            return
        reason = f"What is printed depends on {test} at {self._engine.where(at)}, which only TeX can decide."
        self._engine.insert_in_doubt(branches[next(k for k, each in enumerate(results) if each)], reason)

    def _results_in(self, branch: list[Token], depth: int = 0) -> list[str]:
        """What in a branch could be a result, or could decide one."""
        found: list[str] = []
        for index, (text, _) in enumerate(branch):
            if text[0] != "\\":
                found += ["&"] if text == "&" else DECIMAL.findall(text)
            elif text in (*_TAKES_IN, *_LEAVES_OUT, *_SETTERS) or text.endswith(("true", "false")):
                found.append(as_text(branch[index : index + 6]))
            elif text in self._engine.macros and depth < 4:
                self._engine.count(len(self._engine.macros[text].body) // 10)
                found += self._results_in(self._engine.macros[text].body, depth + 1)
        return found

    def _branches(self, *, by_case: bool = False) -> list[list[Token]]:
        """Take all up to the matching \\fi. The \\else branch comes last. With no \\fi, nothing is taken."""
        waiting, depth, cuts, has_else = self._stream.waiting, 0, [], False
        for index in reversed(range(len(waiting))):
            name = waiting[index][0]
            if name[0] != "\\":
                continue
            if not depth and (name in ("\\fi", "\\else") or (by_case and name == "\\or")):
                cuts.append(index)
                has_else = has_else or name == "\\else"
                if name == "\\fi":
                    starts = [len(waiting), *cuts]
                    branches = [
                        waiting[start - 1 : end : -1] for start, end in zip(starts, cuts, strict=False)
                    ]
                    del waiting[index:]
                    return branches + [[]] * (not has_else)
            elif name == "\\fi":
                depth -= 1
            elif self._is_test(name) and (index + 1 == len(waiting) or waiting[index + 1][0] != "\\newif"):
                depth += 1
        self._engine.count(len(waiting) // 10)  # so that many fruitless searches meet the limit too
        return []

    def _stray_else(self, _name: str, _at: int) -> None:
        """Its test was not seen, so the branch before it has been read."""
        self._branches()

    def _expand_after(self, name: str, at: int) -> None:
        engine, stream = self._engine, self._stream
        held = []
        while True:  # a chain of them holds back one token each
            held.append(stream.take())
            if stream.peek() != name:
                break
            stream.take()
        is_named = stream.peek() == "\\csname"
        self._tests.expand_next()
        if is_named and held[-1][0] == "\\ifx":  # TeX gives a name that has no meaning that of \relax
            engine.macros.setdefault(stream.peek(), Macro([(f"{FROZEN}relax", at)]))
        engine.insert(name, held, at)

    def _detokenize(self, name: str, at: int) -> None:
        text = as_text(self._stream.argument()).lstrip("\\")
        self._engine.insert(name, [(text, at)] * bool(text), at)
