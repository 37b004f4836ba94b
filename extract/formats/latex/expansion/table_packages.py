"""Tables that a package builds from options or from a data file, written out as plain LaTeX."""

from collections.abc import Iterator, Mapping

from sigaudit.extract.formats.latex.expansion.engine import Engine
from sigaudit.extract.formats.latex.keys import keyed, split
from sigaudit.extract.formats.latex.tokens import Token, as_text, braced, placed, tokens_at, unknown

_TITLED_BY_OPTION = (
    "longtblr",
    "talltblr",
    "longtabs",
    "talltabs",
    "NiceTabular",
    "NiceTabular*",
    "NiceTabularX",
)
_SET_UP_AHEAD = ("supertabular", "mpsupertabular", "xtabular", "mpxtabular")
_CTABLE_ROWS = {"\\FL": r"\toprule", "\\ML": r"\\\midrule", "\\NN": r"\\", "\\LL": r"\\\bottomrule"}
_SET_UP_REACH = 3000  # tokens
_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "tab": "\t"}
_ROMAN = [tens + ones for tens in ("", "x", "xx") for ones in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")][1:]
_FRAMES = {"tabular": "tabular", "centered tabular": "tabular", "longtable": "longtable"}
# Any other option of csvsimple, such as a filter, may change which rows are printed.
_CSV_OPTIONS = {
    *_FRAMES,
    *"head,no head,head to column names,separator,table head,table foot,before line,after line".split(","),
    *(f"late after {what}" for what in ("head", "line", "last line")),
    *(f"respect {what}" for what in ("all", "underscore", "percent", "sharp", "dollar", "and")),
}


class TablePackages:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stream = engine, engine.stream
        self._ahead: dict[str, list[Token]] = {}  # the parts of the next supertabular
        engine.on(
            {
                "tablecaption topcaption bottomcaption tablefirsthead tablehead tabletail tablelasttail "
                "tablelasthead": self._set_up,
                "ctable": self._ctable,
                "csvreader csvautotabular csvautobooktabular "
                "csvautolongtable csvautobooklongtable": self._csv,
                "pgfplotstabletypeset pgfplotstabletypesetfile DTLdisplaydb DTLdisplaylongdb": self._unread,
            }
        )

    def rewrite(self, environment: str, at: int) -> bool:
        """Rewrite a table that has just begun, if its package needs that, and say whether it did."""
        if environment in _SET_UP_AHEAD:
            self._supertabular(environment, at)
            return True
        return environment in _TITLED_BY_OPTION and self._lift_caption(environment, at)

    def _set_up(self, command: str, at: int) -> None:
        """Some journals' classes use these names for a caption or a head in place."""
        stream = self._stream
        stream.option()
        part = stream.argument()
        if not any(text in _SET_UP_AHEAD for text, _ in stream.waiting[-_SET_UP_REACH:]):
            stream.push(braced(part, at))
        elif "caption" in command and stream.peek() == "\\label":
            stream.take()
            self._ahead |= {"caption": part, "label": stream.argument()}
        else:
            self._ahead["caption" if "caption" in command else command] = part

    def _supertabular(self, environment: str, at: int) -> None:
        """Its caption and head are given before it begins."""
        parts, self._ahead = self._ahead, {}
        columns = braced(self._stream.argument(), at)
        head = parts.get("\\tablefirsthead") or parts.get("\\tablehead", [])
        rows = [*head, *self._stream.environment(environment)]
        table = [*tokens_at(r"\begin{tabular}", at), *columns, *rows, *tokens_at(r"\end{tabular}", at)]
        self._engine.insert("\\tablecaption", _captioned(parts, table, at), at)

    def _lift_caption(self, environment: str, at: int) -> bool:
        """Rewrite a table whose caption is among its options, and say whether there was one."""
        stream = self._stream
        ahead = stream.waiting[:]
        width = braced(stream.argument(), at) if environment.endswith(("*", "X")) else []
        options, columns = keyed(stream.option() or []), braced(stream.argument(), at)
        options |= keyed(stream.option() or []) if environment.startswith("Nice") else {}
        if "caption" not in options:
            stream.waiting[:] = ahead
            return False
        body = stream.environment(environment)
        notes = [
            token
            for key, note in options.items()
            if key.startswith(("note", "remark", "tabularnote"))
            for token in (*tokens_at(f"{key.partition('{')[2][:-1]} ", at), *note, ("\\par", at))
        ]
        opening, closing = (tokens_at(f"\\{edge}{{{environment}}}", at) for edge in ("begin", "end"))
        table = [*opening, *width, *columns, *body, *closing, *notes]
        self._engine.insert("\\caption", _captioned(options, table, at), at)
        return True

    def _ctable(self, command: str, at: int) -> None:
        options = keyed(self._stream.option() or [])
        columns, notes, rows = (self._stream.argument() for _ in range(3))
        rows = [one for text, place in rows for one in _ctable_token(text, place)]
        table = [
            *tokens_at(r"\begin{tabular}", at),
            *braced(columns, at),
            *rows,
            *tokens_at(r"\end{tabular}", at),
        ]
        notes = [("\\item" if text == "\\tnote" else text, place) for text, place in notes]
        self._engine.insert(command, _captioned(options, table + notes, at), at)

    def _unread(self, command: str, at: int) -> None:
        """These packages round and rename as they print."""
        self._stream.option()
        source = as_text(self._stream.argument()).strip()
        origin = f"the data file {source}" if "\n" not in source and "." in source[-5:] else "data"
        self._engine.out.append(unknown(f"{command} makes its rows from {origin}, as only TeX can.", at))

    def _csv(self, command: str, at: int) -> None:
        engine, stream = self._engine, self._stream
        stream.take_if("*")
        options, name = keyed(stream.option() or []), engine.text()
        is_reader = command == "\\csvreader"
        names, row = (keyed(stream.argument()), stream.argument()) if is_reader else ({}, [])
        text = engine.project.data(name)
        if text is None:
            fault = "is not among the paper's files"
        elif other := sorted(options.keys() - _CSV_OPTIONS):
            fault = f"csvsimple reads with the option “{other[0]}”"
        else:
            lines = list(_csv_lines(text, options, at))
            made = _csv_rows(lines, options, names, row, at) if is_reader else _csv_table(lines, at)
            engine.insert(command, made, at)
            return
        engine.out.append(unknown(f"Its rows are in the data file {name}, which {fault}.", at))


def _ctable_token(text: str, at: int) -> list[Token]:
    return tokens_at(_CTABLE_ROWS[text], at) if text in _CTABLE_ROWS else [(text, at)]


def _captioned(options: Mapping[str, list[Token]], table: list[Token], at: int) -> list[Token]:
    commands = {"caption": r"\captionof{table}", "label": r"\label"}
    head = [
        token
        for key, command in commands.items()
        if key in options
        for token in (*tokens_at(command, at), *braced(options[key], at))
    ]
    return [*tokens_at(r"\begin{center}", at), *head, *table, *tokens_at(r"\end{center}", at)]


def _csv_lines(text: str, options: Mapping[str, list[Token]], at: int) -> Iterator[list[list[Token]]]:
    """csvsimple reads each line as LaTeX, and drops one that has the wrong number of cells."""
    separator, width = _SEPARATORS.get(as_text(options.get("separator", [])), ","), None
    if any(key.startswith("respect") for key in options):
        text = text.translate({ord(sign): f"\\{sign}" for sign in "%&#$_"})
    for line in filter(str.strip, text.splitlines()):
        cells = split(tokens_at(line, at), separator)
        width = width or len(cells)
        if len(cells) == width:
            yield cells


def _csv_table(lines: list[list[list[Token]]], at: int) -> list[Token]:
    made = tokens_at(r"\begin{tabular}{l}", at)
    for index, cells in enumerate(lines):
        made += [token for cell in cells for token in (("&", at), *cell)][1:]
        made += tokens_at(r"\\" if index else r"\\\hline", at)
    return made + tokens_at(r"\end{tabular}", at)


def _csv_rows(
    lines: list[list[list[Token]]],
    options: Mapping[str, list[Token]],
    names: Mapping[str, list[Token]],
    row: list[Token],
    at: int,
) -> list[Token]:
    """The row once for each line, after the definitions of the macros that stand for its cells."""
    has_head = bool(lines) and "no head" not in options and as_text(options.get("head", [])) != "false"
    head = [as_text(cell).replace("\\_", "_") for cell in lines[0]] if has_head else []
    columns = {f"\\csvcol{numeral}": index for index, numeral in enumerate(_ROMAN)}
    if "head to column names" in options:
        columns |= {f"\\{name}": index for index, name in enumerate(head)}
    for key, macro in names.items():
        columns[as_text(macro)] = (
            head.index(key) if key in head else int(key[:4]) - 1 if key.isdecimal() else -1
        )
    frame = next((key for key in _FRAMES if key in options), None)
    between = options.get("late after line", [("\\\\", at)] if frame else [])
    made = list(options.get("late after head", []))
    for number, cells in enumerate(lines[has_head:], 1):
        made += tokens_at(f"\\gdef\\thecsvrow{{{number}}}", at)
        for name, index in columns.items():
            if name and 0 <= index < len(cells):
                made += [("\\gdef", at), (name, at), *braced(cells[index], at)]
        made += placed([*options.get("before line", []), *row, *options.get("after line", [])], at)
        made += options.get("late after last line", between) if number + has_head == len(lines) else between
    if frame is None:
        return made
    opening, closing = (tokens_at(f"\\{edge}{{{_FRAMES[frame]}}}", at) for edge in ("begin", "end"))
    top = [*opening, *braced(options[frame], at), *options.get("table head", [])]
    return [*top, *made, *options.get("table foot", []), *closing]
