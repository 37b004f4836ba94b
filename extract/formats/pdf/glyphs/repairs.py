"""Glyphs that a font maps to the wrong character, repaired on the evidence of font and neighbours."""

import re
import unicodedata
from functools import lru_cache

from msgspec.structs import replace

from sigaudit.extract.document import UNKNOWN_GLYPH
from sigaudit.extract.formats.pdf.glyphs.page import Span

_SPELLING = str.maketrans("\ufffe\xad‐‑∗⁎⩽⩾\xa0\t", "----**≤≥  ")
_RESPELT = re.compile(f"[{''.join(map(chr, _SPELLING))}]")
_ODD = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff´¨ˆ˜ˇ¸˘˚]")
_ACCENTS = dict(zip("´¨ˆ˜ˇ¸˘˚", "\u0301\u0308\u0302\u0303\u030c\u0327\u0306\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")

# Slots of TeX's fonts, which come out as control characters when a font has no Unicode map.
_TEX_SIGNS = dict(zip((0, 1, 2, 3, 6, 14, 15, 20, 21, 24, 25, 28, 29), "−·×*±◦•≤≥∼≈≪≫", strict=True))
# These fonts have no such ASCII characters: the readers fall back on the slot for glyph names they lack.
_SLOTS = {
    family: str.maketrans(dict(zip(slots, signs, strict=True)))
    for family, slots, signs in [
        (("CMSY", "CMBSY"), '!"#$012345xyz', "→↑↓↔′∞∈∋△▽§†‡"),
        (("CMMI",), "[\\]?`:;", "♭♮♯⋆ℓ.,"),
        (("MTSY", "MT2SY"), "˙CD", "±+="),
        (("TeX-matha",), "“{`´˘ˆăąďěpq", "=/+−±×<>≤≥()"),
        (("MSAM",), "X", "✓"),
        (("Dingbats", "ZapfDingbats"), "345678", "✓✔✕✖✗✘"),
        (("bbding",), '!"#$%', "✓✔✕✖✗"),
    ]
}
_TEX_GREEK = dict(enumerate("αβγδϵζηθικλμνξπρστυϕχ", start=11))
_TEX_LIGATURES = {11: "ff", 12: "fi", 14: "ffi", 15: "ffl", 21: "–"}
_TEX_LIGATURES |= {27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}  # in the T1 encoding
# Word's Symbol font, which lands in the private use area at U+F000 plus the slot.
_SYMBOL_SLOTS = dict(zip(b"*+-<=>acr\xa3\xb1\xb3\xb4\xb7", "*+−<=>αχρ≤±≥×•", strict=True))
# Publishers' sign fonts: what the glyph is, when it stands between an operand and a number.
_OPERATORS = {
    glyph: sign
    for sign, glyphs in {"=": "¼5Z", "<": ",\\b!", ">": "[O", "+": "þ"}.items()
    for glyph in glyphs
}
_PLAIN_SIGNS = frozenset("=<>≤≥≈∼~≪≫≃−-–+±×·*/.([{")  # a glyph that says it is one of these is believed
_STARTS_NUMBER = re.compile(r"[−-]?\.?\d")
_UNMAPPED = re.compile("[\x00-\x1f\ue000-\uf8ff]")  # unlike U+FFFD, these tell one glyph from another
_NAMES_STATISTIC = re.compile(r"(?<![^\s(])(?:[tFr] ?\([\d., ]+\)|M|SD|SE)$")
_NAMES_SEVERAL = re.compile(r"(?i)\b(?:all|both|each) [tFr] ?\([\d., ]+\)$")
_EXACT_NUMBER = re.compile(r"[−-]?\d*\.\d[1-9]")
_NAMES_P = re.compile(r"(?<![^\s(])[pP]$")
_TINY_LEVEL = re.compile(r"0?\.00+1(?!\d)")


def repaired(spans: list[Span]) -> list[Span]:
    spans = _with_unmapped_signs_read(spans)
    for index, span in enumerate(spans):
        text = span.text
        if text.isascii() and text.isprintable() and (len(text) > 2 or not _slots_of(span.font.name)):
            continue
        if len(text) > 2 and (text := text.replace("\ufffe", "-")).isascii() and text.isprintable():
            spans[index] = replace(span, text=text)  # a quick way for the many lines that end in a hyphen
        else:
            # TeX draws an accent, then steps back for its letter.
            if span.text[-1] in _ACCENTS and index + 1 < len(spans) and _is_under(spans[index + 1], span):
                spans[index + 1] = replace(spans[index + 1], text=span.text[-1] + spans[index + 1].text)
            spans[index] = _spelt(span)
    for index, span in enumerate(spans[:-1]):
        if len(span.text) == 1 and span.font.name != spans[index + 1].font.name and not _is_trusted(span):
            before = spans[index - 1] if index else None
            reading = _reading(before, span, spans[index + 1])
            if reading and reading != span.text and _holds_signs(span, spans):
                note = f"{span.text!r} in font {span.font.name or 'without a name'} read as {reading!r}"
                spans[index] = replace(span, text=reading, repair=note)
    return [span for span in spans if span.text]


def share_unknown(spans: list[Span]) -> float:
    text = "".join([span.text for span in spans])
    return text.count(UNKNOWN_GLYPH) / max(len(text), 1)


def _with_unmapped_signs_read(spans: list[Span]) -> list[Span]:
    """Read the signs that have no character by the way that the page uses them.

    The glyph in "t(84) ? 2.41" is "=". Once that is known, another glyph in "p ? .001" is "<".
    """
    spans = list(spans)
    unmapped = {
        index: (span.font.name, span.text)
        for index, span in enumerate(spans[:-1])
        if len(span.text) == 1 and _UNMAPPED.match(span.text) and _character(span.text, span) == UNKNOWN_GLYPH
    }

    def glyphs_between(left: re.Pattern[str], right: re.Pattern[str]) -> set[tuple[str, str]]:
        return {
            glyph
            for index, glyph in unmapped.items()
            if right.match("".join(span.text for span in spans[index + 1 : index + 4]))
            and left.search(" ".join(span.text for span in spans[max(index - 6, 0) : index]))
        }

    equals = glyphs_between(_NAMES_STATISTIC, _EXACT_NUMBER)
    # "All t(84) < 1.23" is a bound, and may be the page's only statistic.
    equals -= glyphs_between(_NAMES_SEVERAL, _EXACT_NUMBER)
    if len(equals) != 1:  # of two such glyphs, one is a bound
        return spans
    signs = dict.fromkeys(glyphs_between(_NAMES_P, _TINY_LEVEL), "<") | dict.fromkeys(equals, "=")
    for index, glyph in unmapped.items():
        if sign := signs.get(glyph):
            note = f"{glyph[1]!r} in font {glyph[0] or 'without a name'} read as {sign!r} by its use"
            spans[index] = replace(spans[index], text=sign, repair=note)
    return spans


def _is_trusted(span: Span) -> bool:
    return span.text in _PLAIN_SIGNS or (span.font.for_text and span.text not in ("¼", UNKNOWN_GLYPH))


def _is_under(letter: Span, accent: Span) -> bool:
    return (
        abs(letter.baseline - accent.baseline) < 0.5 * letter.size and 0 < accent.x1 - letter.x0 < letter.size
    )


@lru_cache(maxsize=1024)
def _slots_of(font: str) -> dict[int, str]:
    return next((slots for family, slots in _SLOTS.items() if font.startswith(family)), {})


def _spelt(span: Span) -> Span:
    text = respelt = _RESPELT.sub(lambda sign: sign[0].translate(_SPELLING), span.text)
    if len(text) <= 2:
        text = text.translate(_slots_of(span.font.name))
    if not _ODD.search(text):
        if text == span.text:
            return span
        return replace(span, text=text, repair=_by_slot(text, span) if text != respelt else None)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _ACCENTED.sub(
        lambda pair: unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]]), text
    )
    spelt = _ODD.sub(lambda odd: _character(odd[0], span), text)
    by_slot = any(sign < " " or "\uf000" <= sign <= "\uf0ff" for sign in text) and UNKNOWN_GLYPH not in spelt
    return replace(
        span, text=spelt, repair=_by_slot(spelt, span) if by_slot and not spelt.isalpha() else None
    )


def _by_slot(text: str, span: Span) -> str:
    return f"{text!r} read from its slot in font {span.font.name}"


def _character(odd: str, span: Span) -> str:
    code, name = ord(odd), span.font.name.upper()
    if odd in _ACCENTS:
        return ""  # set apart from its letter
    if 0xF000 <= code <= 0xF0FF and "SYMBOL" in name:
        return _SYMBOL_SLOTS.get(code - 0xF000, UNKNOWN_GLYPH)
    if code > 0xF8FF:
        return unicodedata.normalize("NFKC", odd)
    if re.match("CMB?SY|LMMATHSY", name):
        return _TEX_SIGNS.get(code, UNKNOWN_GLYPH)
    if re.match("CMMI|LMMATHIT", name):
        return _TEX_GREEK.get(code, UNKNOWN_GLYPH)
    in_word = re.search("[a-z]{2}", span.text)
    return _TEX_LIGATURES.get(code, UNKNOWN_GLYPH) if in_word else UNKNOWN_GLYPH


def _reading(before: Span | None, glyph: Span, after: Span) -> str | None:
    """What a lone glyph in a font of its own must be, given the number that follows it."""
    if glyph.text in "ðÞ":
        return "(" if glyph.text == "ð" else ")"
    if not _STARTS_NUMBER.match(after.text) or not _beside(glyph, after, 0.5):
        return None
    touches_number = after.x0 - glyph.x1 < 0.15 * after.size
    left = before.text if before and _beside(before, glyph, 0.5) else ""
    if glyph.text == ":" and touches_number and re.search(r"[\d=<>]$", left):
        return "."
    if glyph.text == "6" and left[-1:].isdigit():
        return "±"
    if glyph.text in _OPERATORS and (re.search(r"(?:^|\W)[pPtrzF]$|\)$", left) or glyph.text == "þ"):
        return _OPERATORS[glyph.text]
    if glyph.text in "2)" and touches_number and not left[-1:].isdigit():
        return "−"
    is_its_sign = re.search(r"(?:^|\W)[pP]$", left) and glyph.text != ":" and re.match(r"0?\.", after.text)
    return UNKNOWN_GLYPH if is_its_sign or (glyph.text.isdigit() and touches_number) else None


def _beside(left: Span, right: Span, ems: float) -> bool:
    level = abs(left.baseline - right.baseline) < 0.15 * right.size and left.size > 0.8 * right.size
    return level and -0.3 * right.size < right.x0 - left.x1 < ems * right.size


def _holds_signs(glyph: Span, spans: list[Span]) -> bool:
    """Whether the glyph's font is one of signs: named so, or used on this page for no word or number."""
    if glyph.font.symbolic:
        return True
    return not any(len(span.text) > 1 and span.font.name == glyph.font.name for span in spans)
