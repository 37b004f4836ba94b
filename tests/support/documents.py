"""Documents built from plain strings, for testing claims without a PDF.

document(
    "A paragraph of body text.",
    passage("We propose Lark.", kind="abstract"),
    table("Table 1: Results.", ["Model", "Dev | F1", "Test | F1"],
          ["Base", "70.1", "69.8 ± 0.3"], RULE, "A section row",
          ["Lark", "<b>72.4*</b>", "<u>71.0/70.2</u>"]),
)
"""

import re
from dataclasses import replace

from sigaudit.corpus.location import Box, Location
from sigaudit.extract.document import Cell, Document, Number, Passage, Row, Table
from sigaudit.extract.formats.pdf.text.passages import Anchor, WordBoxes

RULE = object()

_DIGITS = r"(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?:e-?\d+)?"
_NUMBER = re.compile(
    rf"(?P<comparator>[<>])?\s*(?P<value>[-+]?{_DIGITS})\s*(?P<unit>%|ms|[KkMBs])?"
    rf"(?:\s*±\s*(?P<spread>{_DIGITS}))?(?:\s*\((?P<change>[-+]{_DIGITS})\))?"
    rf"(?:\s*\[(?P<low>{_DIGITS}), (?P<high>{_DIGITS})\])?\s*(?P<marks>[^\d\s.(),]*)"
)


def passage(text, *, kind="body", page=1, section=""):
    """Words stand on one long line, five points a character."""
    anchors = tuple(
        Anchor(word.start(), word.end(), page, Box(5 * word.start(), 100, 5 * word.end(), 110))
        for word in re.finditer(r"\S+", text or "-")
    )
    return Passage(
        kind, text, WordBoxes(anchors or (Anchor(0, 1, page, Box(0, 100, 5, 110)),)), section, page
    )


def table(caption, header, *rows, labels=1, note=None, page=1, section=""):
    """A header's levels are parted by " | ". A row is a list of cells, a section's title, or RULE."""
    headers = [tuple(text.split(" | ")) if text else () for text in header]
    built, title, block = [], None, 0
    for row in rows:
        if row is RULE or isinstance(row, str):
            title, block = title if row is RULE else row, block + 1
            continue
        top = 200 + 12 * len(built)
        cells = [_cell(row[k], page, top, k, headers[k]) for k in range(labels, len(row))]
        built.append(
            Row(
                labels=tuple(_untagged(text).strip() for text in row[:labels]),
                label_headers=tuple(header[:labels]),
                cells=tuple(cells),
                section=title,
                block=block,
                bold_label=any("<b>" in text for text in row[:labels]),
                indented=row[0].startswith(" "),
            )
        )
    number = re.match(r"Table ([\w.]*\w)", caption)
    return Table(
        key="t1",
        number=number[1] if number else "1",
        caption=passage(caption, kind="caption", page=page, section=section),
        note=passage(note, kind="note", page=page, section=section) if note else None,
        location=Location(page, Box(0, 188, 60 * len(header), 200 + 12 * len(built))),
        position=page,
        rows=tuple(built),
    )


def document(*parts, title=None):
    """Parts are body text, passages and tables, in reading order."""
    passages, tables = [], []
    for part in parts:
        if isinstance(part, Table):
            tables.append(replace(part, key=f"t{len(tables) + 1}"))
            passages += [part.caption, *([part.note] if part.note else [])]
        else:
            passages.append(passage(part) if isinstance(part, str) else part)
    pages = max((each.position for each in passages), default=1)
    return Document(title=title, format="pdf", pages=pages, passages=tuple(passages), tables=tuple(tables))


def _untagged(text):
    return re.sub(r"</?[biu]>", "", text)


def _cell(source, page, top, column, headers):
    text, box = _untagged(source), Location(page, Box(60 * column, top, 60 * column + 50, top + 10))
    parts = [_NUMBER.fullmatch(part.strip()) for part in text.replace("−", "-").split("/")]
    numbers = tuple(_number(part, source, box) for part in parts) if all(parts) else ()
    return Cell(text=text, location=box, column=column, headers=headers, numbers=numbers)


def _number(match, source, box):
    def figure(name):
        return float(match[name].replace(",", "")) if match[name] else None

    mantissa, _, exponent = match["value"].partition("e")
    return Number(
        text=match[0],
        value=figure("value"),
        decimals=len(mantissa.partition(".")[2]) - int(exponent or 0),
        location=box,
        comparator=match["comparator"] or "=",
        unit=match["unit"],
        spread=figure("spread"),
        interval=(figure("low"), figure("high")) if match["low"] else None,
        change=figure("change"),
        signed=match["value"].startswith("+"),
        marks=tuple(run[0] for run in re.finditer(r"(.)\1*", match["marks"])),
        bold="<b>" in source,
        italic="<i>" in source,
        underline="<u>" in source,
    )
