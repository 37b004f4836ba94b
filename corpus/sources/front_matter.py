"""Titles that belong to something other than a paper."""

import re

_PREFACE = r"preface|foreword|front ?matter|back ?matter"
_FRONT_MATTER = re.compile(
    rf"(^|[:–-] )({_PREFACE})(\W*$|:| (to|of|for|by|from) | (and|&) ({_PREFACE}|contents|table)\b)"
    r"|^((table of )?contents|author index|index of authors|title page|(conference |workshop )?program(me)?"
    r"|(organi[sz]ing|program(me)?) committees?|list of (reviewers|authors))\W*$"
    r"|^(message|welcome|introduction) (from|by) the .*\b(chairs?|organi[sz]ers|editors?)\b",
    re.IGNORECASE,
)
_LEGAL = re.compile(
    r"^(the )?((mit|apache|bsd|gnu)\b.{0,30})?licen[cs]e(,? version.*)?\W*$"
    r"|^creative commons (attribution|legal code|licen[cs]e)"
    r"|\b(publication|publishing|licen[cs]e|copyright( transfer)?) (agreement|form)\W*$"
    r"|^(permission|consent|licen[cs]e) to publish\b",
    re.IGNORECASE,
)
_SUPPLEMENT = re.compile(
    r"(^|[:(–—-] ?)(online |electronic )?((supplementa(ry|l)|supporting) (materials?|information|appendix)"
    r"|appendix|appendices)(\W*$|\s*[:–—-]| (for|to|of)\b)",
    re.IGNORECASE,
)


def is_front_matter(title: str | None) -> bool:
    return bool(_FRONT_MATTER.search(title or ""))


def is_legal_text(title: str | None) -> bool:
    return bool(_LEGAL.search(title or ""))


def supplement_to(title: str | None) -> str | None:
    """If it is a supplement's title, that of its paper, which is empty if it names none."""
    match = _SUPPLEMENT.search(title or "")
    return match and (match.string[: match.start()] + match.string[match.end() :]).strip(" :–—-")
