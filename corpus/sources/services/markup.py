"""The XML and BibTeX in which papers are listed."""

import logging
import re
import unicodedata
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from sigaudit.corpus.errors import TransientError
from sigaudit.corpus.sources.entries import one_line

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENTED = re.compile(r"""\\([`'^~=."]|[urHvck](?![A-Za-z]))\s*\{?(\\[ij]\b|[A-Za-z])""")
_LETTERS = {"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "aa": "å", "i": "ı"}
_LETTER = re.compile(rf"\\({'|'.join(_LETTERS)})\b ?")


def parse_xml(content: bytes, root_tag: str, *, required: str | None = None) -> Element:
    """`required` names an attribute that the root must have."""
    try:
        root = fromstring(content)
    except (ParseError, ValueError, LookupError) as error:
        raise TransientError(f"the XML is empty, cut off or unsafe: {error}") from error
    if root.tag != root_tag or (required and not root.get(required)):
        raise TransientError(f"<{root.tag}> is not the listing that was expected")
    return root


def text_of(element: Element, path: str) -> str | None:
    """With the text of any markup inside it."""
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


def plain_title(latex: str | None) -> str | None:
    """Without braces and font commands. The library's own decoder puts some accents on the wrong letter."""
    if latex is None:
        return None
    text = _ACCENTED.sub(lambda match: match[2][-1] + _ACCENTS[match[1]], latex)
    text = _LETTER.sub(lambda match: _LETTERS[match[1]], text)
    text = re.sub(
        r"\\([&%#_$])|\\(?:emph|text[a-z]{2}|math[a-z]{2,3})\b|[{}]", lambda match: match[1] or "", text
    )
    return one_line(unicodedata.normalize("NFC", text))
