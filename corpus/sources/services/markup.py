"""The XML and BibTeX in which papers are listed."""

import logging
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from sigaudit.corpus.errors import TransientError
from sigaudit.corpus.sources.entries import one_line

# In a title these stand for themselves, where TeX would start a comment or a column.
_BARE_SIGN = re.compile(r"(?<!\\)[%&]")
_FONT = re.compile(r"\\text[a-z]{2}\b")  # pylatexenc drops the words inside \texttt and \textsf


def parse_xml(content: bytes, root_tag: str, *, required: str | None = None) -> Element:
    """The root element, which must have this tag and any `required` attribute."""
    try:
        root = fromstring(content)
    except (ParseError, ValueError, LookupError) as error:
        raise TransientError(f"the XML is empty, cut off or unsafe: {error}") from error
    if root.tag != root_tag or (required and not root.get(required)):
        raise TransientError(f"<{root.tag}> is not the listing that was expected")
    return root


def text_of(element: Element, path: str) -> str | None:
    """The text at a path, with that of any markup inside it."""
    found = element.find(path)
    return None if found is None else one_line("".join(found.itertext()))


def parse_bibtex(text: str) -> list[dict[str, str]]:
    """Fields under lower-case names, with ID and ENTRYTYPE. Entries that cannot be parsed are passed over."""
    from bibtexparser.bibdatabase import BibDataStringExpression
    from bibtexparser.bparser import BibTexParser

    def written(value: object) -> str:
        if not isinstance(value, BibDataStringExpression):
            return str(value)
        # An undefined @string, such as month = July, stands for itself.
        return "".join(
            part if isinstance(part, str) else written(database.strings.get(part.name, part.name))
            for part in value.expr
        )

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    database = BibTexParser(ignore_nonstandard_types=False, interpolate_strings=False).parse(
        text, partial=True
    )
    return [{name: written(value) for name, value in entry.items()} for entry in database.entries]


def plain_title(latex: object) -> str | None:
    """A title with accented letters, and without braces and font commands. Maths stays as written."""
    from pylatexenc.latex2text import LatexNodes2Text

    title = one_line(latex) or ""
    with suppress(LookupError, RecursionError):  # broken TeX is shown as it is
        title = LatexNodes2Text(math_mode="verbatim").latex_to_text(
            _FONT.sub("", _BARE_SIGN.sub(r"\\\g<0>", title))
        )
    return one_line(title)
