"""What a column's heading or a row's label says of p: that it names it, may name it, or pairs it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sigaudit.extract.language.named_tests import correction_in, tests_named
from sigaudit.extract.language.patterns import patterns
from sigaudit.extract.language.sentences import lowered
from sigaudit.extract.statements.pvalues.notation import QUALIFIER

MARKS = "*∗⋆★†‡↓ "
_PATTERNS = patterns("pvalues")
_BARE_P = re.compile(r"[p𝑝𝑃] ?[a-d§¶#¹²³]?")  # perhaps with the letter of a footnote
_MIGHT_NAME_P = re.compile(rf"(?<![a-z])(?:[p𝑝](?:[a-d]?(?![a-z])|val|int|{QUALIFIER})|pr ?[(>]|prob|sig)")
_QUALIFIERS = rf"(?:{QUALIFIER})(?:['’]s)?(?:[-. ]+(?:{QUALIFIER}|test))*"
_QUALIFIED_P = re.compile(rf"[p𝑝][-. ]{{0,2}}\(?{_QUALIFIERS}\.?\)?|(?:\S+ )?{_QUALIFIERS}[-. ]+[p𝑝]")
_P_OF_SOMETHING = re.compile(r"[p𝑝] ?\([^()|=]{2,30}\)|[p𝑝] [^=<>]{2,30}|[^=<>/(]{2,30} [p𝑝]")
_JOINT = re.compile(r"_|(?<=\bp)\.(?=val)|(?<=[a-z]{2})\.(?=p(?:\b|val))")
_TOUCHING_P = re.compile(rf"^((?i:{QUALIFIER}))(?<=[a-z])(?=P(?:$|[._]?[Vv]al))")
_CORRELATION = re.compile("pearson|spearman|kendall")  # their coefficient ρ is often typed as p


def name_of_p(names: Iterable[str]) -> str | None:
    """The first of these names that may stand for a p-value."""
    for name in names:
        plain = _plain(name)
        if not _MIGHT_NAME_P.search(plain) or _names_a_pair_or_level(plain):
            continue
        if is_bare_p(name) or _is_explicit(plain) or _is_doubtful(plain):
            return name.strip(MARKS)
    return None


def is_bare_p(name: str) -> bool:
    return _BARE_P.fullmatch(_plain(name)) is not None


def needs_evidence(name: str) -> bool:
    """Whether a name such as "p(AUC)" or "Spearman p" could as well be a probability or a coefficient."""
    plain = _plain(name)
    return _is_doubtful(plain) and not _is_explicit(plain)


def has_its_statistic(name: str, siblings: Iterable[str]) -> bool:
    """Whether "Pearson_p" stands beside "Pearson_r", or "Age p" beside "Age t"."""
    own = _plain(name)
    stem = (own[:-1] if re.search(r"\W[p𝑝]$", own) else own[1:]).strip("()-. ")
    rests = {plain.replace(stem, "").strip("()’'s ") for plain in map(_plain, siblings) if stem in plain}
    if _CORRELATION.search(stem):
        return len(rests) > 1
    return any(map(_PATTERNS["statistic_header"].search, rests))


def heads_a_pair(name: str) -> bool:
    """Whether a lower-case heading ends in p after something else, as "r (p-value)" does."""
    return bool(
        re.search(r"(?:\S ?[(/]|ci[)\]][,;]?) ?p(?:[- ]?val\w*\.?)?\)?$", name)
    ) and not name.startswith("sig")


def names_another_number(name: str) -> bool:
    """Whether a heading joins p with a number of another kind: "p / d", "p-value (effect size)"."""
    parts = [part.strip(") ") for part in re.split(r"[/(,;]", _plain(name))[1:]]
    return any(
        _PATTERNS["statistic_header"].search(part) or _PATTERNS["names_an_effect"].search(part)
        for part in parts
    )


def brackets_another_p(name: str) -> bool:
    """Whether a heading's bracket names a second p-value: "p (adjusted p)", "p-value (Holm)"."""
    inside = _plain(name).partition("(")[2].rstrip(") ")
    return bool(re.fullmatch(_QUALIFIERS, inside) or correction_in(inside) or name_of_p([inside]))


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """In lower case, with the names that programs print (p_value, adj.P.Val, MantelP) spelt as words."""
    return _JOINT.sub(" ", lowered(_TOUCHING_P.sub(r"\1 ", name))).strip(MARKS)


def _is_explicit(plain: str) -> bool:
    is_qualified = _QUALIFIED_P.fullmatch(plain) and not _CORRELATION.search(plain)
    return bool(is_qualified or _PATTERNS["p_header"].search(plain))


def _is_doubtful(plain: str) -> bool:
    is_of_something = _P_OF_SOMETHING.fullmatch(plain) and not _PATTERNS["other_p"].search(plain)
    return bool(is_of_something or _QUALIFIED_P.fullmatch(plain))


def _names_a_pair_or_level(name: str) -> bool:
    """The header "r (p-value)" is over two numbers; "p-value < 0.05" is over counts or ticks."""
    return bool(re.search(r"[<>≤=] ?0?\.\d", name)) or (heads_a_pair(name) and not tests_named(name))
