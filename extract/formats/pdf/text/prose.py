"""The text outside tables, in reading order, as paragraphs that know their kind and section."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from sigaudit.extract.document import Passage, PassageKind
from sigaudit.extract.formats.pdf.text.lines import Line
from sigaudit.extract.formats.pdf.text.page_layout import PageLayout
from sigaudit.extract.formats.pdf.text.passages import join_lines

_LEFT_EDGE = attrgetter("x0")
_NUMBERED = re.compile(r"((?:\d{1,2}|[A-H]|[IVX]{1,4})(?:\.\d{1,2}){0,3})\.? +[A-Z]")
_REFERENCES = re.compile(r"(?i)(?:[\dIVX]+\.? +)?(?:references?|bibliography|works cited|literature cited):?")
_NAMED = re.compile(
    r"(?i)abstract|acknowledge?ments?|appendi(?:x|ces)(?: [A-Z]\b.*)?"
    r"|supplementary materials?|introduction|conclusions?"
)
_FIRST_HEADING = re.compile(r"(?i)[1I]\.? +introduction")
_LONGEST_ABSTRACT = 3000  # characters
_LAST_ABSTRACT_PAGE = 4  # after cover sheets; later ones are examples
_INLINE_ABSTRACT = re.compile(r"(?i)abstract ?[.:—–-]")
_SENTENCE_END = re.compile(r"[.!?:][)”\"’]?[⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
_FOOTNOTE_MARK = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹*†‡§]")


@dataclass(slots=True)
class _Paragraph:
    kind: PassageKind
    section: str
    lines: list[Line]
    right_edge: float = 0.0


@dataclass(slots=True)
class _Flow:
    """Running text goes on past floats and footnotes, so each has its own open paragraph."""

    body_size: float
    zone: PassageKind = "front"
    headings: list[str] = field(default_factory=list)
    paragraphs: list[_Paragraph] = field(default_factory=list)
    running: _Paragraph | None = None
    aside: _Paragraph | None = None

    def add(self, line: Line) -> None:
        last = self.paragraphs[-1] if self.paragraphs else None
        if last and last.kind == "heading" and _continues_heading(last.lines[-1], line):
            last.lines.append(line)
        elif self._is_heading(line):
            self._enter_section(line)
        elif self._is_running_text(line):
            if self.zone == "front" and _opens_abstract(line):
                self.zone, self.running = "abstract", None
            elif self.zone == "abstract" and self._abstract_length() > _LONGEST_ABSTRACT:
                self.zone = "body"  # the first heading was missed
            self.running = self._extend(self.running, line, self.zone)
        else:
            is_footnote = _FOOTNOTE_MARK.match(line.text) or (line.reads_as_prose() and len(line.text) > 40)
            continues = self.aside and _is_next_line(self.aside.lines[-1], line)
            self.aside = self._extend(
                self.aside if continues else None, line, "footnote" if is_footnote else "figure"
            )

    def _abstract_length(self) -> int:
        return sum(
            len(line.text) for part in self.paragraphs if part.kind == "abstract" for line in part.lines
        )

    def _is_heading(self, line: Line) -> bool:
        text = line.text
        if len(text) > 90 or text[0].islower() or line.frame.turn or line.size < 0.75 * self.body_size:
            return False
        if _REFERENCES.fullmatch(text) or _NAMED.fullmatch(text) or _FIRST_HEADING.fullmatch(text):
            return text[0].isupper() or text[0].isdigit()
        if line.size < 0.88 * self.body_size or text.endswith(","):
            return False
        numbered = _NUMBERED.match(text)
        if numbered and self.zone == "front":
            return numbered[1] in ("1", "I") and (line.bold or text.isupper())
        if numbered:
            return (line.bold or text.isupper()) and not re.search(r"\d\.\d+ .*\d\.\d", text)
        return (
            self.zone != "front"
            and 1.08 < line.size / self.body_size < 1.6
            and line.bold
            and text[0].isupper()
            and len(text) > 4
        )

    def _enter_section(self, line: Line) -> None:
        numbered = _NUMBERED.match(line.text)
        depth = numbered[1].count(".") if numbered else 0
        self.headings[depth:] = [line.text]
        is_abstract = line.text.lower() == "abstract" and line.frame.page <= _LAST_ABSTRACT_PAGE
        self.zone = "reference" if _REFERENCES.fullmatch(line.text) else "abstract" if is_abstract else "body"
        self.paragraphs.append(_Paragraph("heading", " / ".join(self.headings), [line]))
        self.running = self.aside = None

    def _is_running_text(self, line: Line) -> bool:
        if line.frame.turn:
            return False
        if self.zone == "front" and line.frame.page > 1:
            self.zone = "body"
        if self.running and _is_next_line(self.running.lines[-1], line):
            return True
        if abs(line.size - self.body_size) < 0.06 * self.body_size:
            return line.widest_gap < 3 * line.size
        if self.zone == "front":
            return line.size > self.body_size or line.baseline < 0.6 * line.frame.height
        # Abstracts and references are often set smaller than the body.
        like_the_rest = not self.running or abs(self.running.lines[0].size - line.size) < 0.3
        return self.zone in ("abstract", "reference") and like_the_rest

    def _extend(self, paragraph: _Paragraph | None, line: Line, kind: PassageKind) -> _Paragraph:
        if paragraph is None or _starts_paragraph(paragraph, line):
            paragraph = _Paragraph(kind, " / ".join(self.headings), [])
            self.paragraphs.append(paragraph)
        paragraph.lines.append(line)
        paragraph.right_edge = (
            max(paragraph.right_edge, line.x1)
            if len(paragraph.lines) > 1 and _is_next_line(paragraph.lines[-2], line)
            else line.x1
        )
        return paragraph


def read_prose(
    sheets: Sequence[PageLayout], taken: set[Line], floats: dict[Line, Passage], compounds: frozenset[str]
) -> list[Passage]:
    """`taken` are the lines of tables and captions; `floats` has captions and notes by first line."""
    flow = _Flow(sheets[0].body_size)
    placed: dict[int, list[tuple[Passage, str]]] = {}
    for sheet in sheets:
        for line in _reading_order(
            sheet, [line for line in sheet.lines if line not in taken or line in floats], floats
        ):
            if line in floats:
                placed.setdefault(len(flow.paragraphs), []).append((floats[line], " / ".join(flow.headings)))
            else:
                flow.add(line)
    passages = []
    for index in range(len(flow.paragraphs) + 1):
        passages += [replace(item, section=section) for item, section in placed.get(index, ())]
        for paragraph in flow.paragraphs[index : index + 1]:
            # Sentences before the first heading are running text, not part of the title block.
            kind = "body" if paragraph.kind == "front" and _is_running_prose(paragraph) else paragraph.kind
            passages.append(join_lines(paragraph.lines, kind, compounds, paragraph.section))
    return passages


def title_of(sheet: PageLayout) -> str | None:
    """The largest type in the upper half of the first page."""
    lines = [
        line
        for line in sheet.lines
        if line.top < sheet.frame.height / 2 and re.search(r"[^\W\d]{2}", line.text)
    ]
    if not lines:
        return None
    largest = max(line.size for line in lines)
    title = [next(line for line in lines if line.size > 0.93 * largest)]
    for line in lines[lines.index(title[0]) + 1 :]:
        alike = line.size > 0.93 * largest and line.bold == title[0].bold
        if not alike or line.baseline - title[-1].baseline > 1.6 * largest or len(title) == 4:
            break
        title.append(line)
    if largest < 1.05 * sheet.body_size and not title[0].bold:
        title = title[:1]
    return join_lines(title, "front").text.rstrip("*†‡¹² ")[:300]


def _reading_order(sheet: PageLayout, lines: list[Line], floats: dict[Line, Passage]) -> Iterator[Line]:
    """Lines across both columns cut the page into bands; a band is read one column after the other."""
    left: list[Line] = []
    right: list[Line] = []
    for whole in lines:
        may_join_columns = whole not in floats and not sheet.side_of(whole)
        for line in whole.split(1.6 * whole.size) if may_join_columns else [whole]:
            side = sheet.side_of(line)
            if side == 0:
                # The start of this very line belongs with it, not with the band above.
                level = [other for other in left if line.baseline - other.baseline < 0.4 * line.size]
                yield from _rejoined(left[: len(left) - len(level)], floats)
                yield from _rejoined(right, floats)
                yield from _rejoined([*level, line], floats)
                left, right = [], []
            else:
                (left if side < 0 else right).append(line)
    yield from _rejoined(left, floats)
    yield from _rejoined(right, floats)


def _rejoined(lines: list[Line], floats: dict[Line, Passage]) -> Iterator[Line]:
    """Parts of one line that the file drew apart, from left to right."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end < len(lines) and lines[end].baseline - lines[start].baseline < 0.5 * lines[end].size:
            continue
        current, *others = sorted(lines[start:end], key=_LEFT_EDGE) if end > start + 1 else [lines[start]]
        for line in others:
            if line.x0 - current.x1 < 1.6 * current.size and line not in floats and current not in floats:
                current = Line(sorted([*current.spans, *line.spans], key=lambda span: span.x0), line.frame)
            else:
                yield current
                current = line
        yield current
        start = end


def _opens_abstract(line: Line) -> bool:
    first = line.spans[0]
    return bool(_INLINE_ABSTRACT.match(line.text)) or (
        first.text == "Abstract" and first.font.bold and not line.bold
    )


def _is_next_line(last: Line, line: Line) -> bool:
    step = line.baseline - last.baseline
    alike = line.frame == last.frame and abs(line.size - last.size) < 0.05 * last.size
    return (
        alike
        and -0.5 * line.size < step < 1.5 * line.size
        and line.x0 < last.x1 + 20
        and line.x1 > last.x0 - 25
    )


def _continues_heading(last: Line, line: Line) -> bool:
    return (
        _is_next_line(last, line)
        and last.bold
        and line.bold
        and line.x0 > last.x0 + 5
        and not _NUMBERED.match(line.text)
    )


def _starts_paragraph(paragraph: _Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1]
    finished = _SENTENCE_END.search(last.text[-6:])
    if paragraph.kind in ("footnote", "figure") and finished and _FOOTNOTE_MARK.match(line.text):
        return True
    if not _is_next_line(last, line):
        is_title_block = paragraph.kind == "front" and not _is_running_prose(paragraph)
        goes_on = line.text[0].islower() or last.text.endswith(":")
        return bool((finished and not goes_on) or (is_title_block and last.size != line.size))
    if not finished:
        return False
    is_indented = line.x0 > last.x0 + 0.6 * line.size
    last_falls_short = last.x1 < max(paragraph.right_edge, line.x1) - 2 * line.size
    return is_indented or last_falls_short


def _is_running_prose(paragraph: _Paragraph) -> bool:
    return any(line.reads_as_prose() and re.search(r"\. |\.$|[=<]", line.text) for line in paragraph.lines)
