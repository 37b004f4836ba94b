"""Files that lie beside papers: supplements, other versions, forms and front matter, known by their names."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from sigaudit.corpus.input_formats import stem_of
from sigaudit.corpus.sources.entries import PaperEntry
from sigaudit.corpus.terms import InputFormat
from sigaudit.corpus.text import some_of

Name = TypeVar("Name", bound=PurePath)
Words = tuple[str, ...]

_VERSION = re.compile(r"(?i)(?:([-_. ])|(?<=\d))v(\d\d?)$")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z]{4})(?=\d+$)")
_SURELY_SUPPLEMENT = re.compile(r"supp|suppl|supplement(al|ary)|suppmat")
_SUPPLEMENT = re.compile(
    rf"{_SURELY_SUPPLEMENT.pattern}|supplements?|supporting|appendix|appendices|attachment|si|sm|esm|s\d\d\d"
)
_FORM = re.compile(r"permissions?|copyright|licen[cs]e|consent|agreement|poster|slides|presentation|rebuttal")
_FILLERS = set("paper main manuscript article material materials information info file form signed".split())
_NO_PAPER = re.compile(
    r"(\d+ )?(readme|licen[cs]e|copying|copyright|permissions?|preface|foreword|(front|back) ?matter|toc"
    r"|cover|(table of )?contents|author index|program(me)?|title ?page|committees?)( \d+)?"
)
_ANTHOLOGY_FRONT_MATTER = re.compile(r"\d{4}\.\w+-\w+\.0|[A-VX-Z]\d\d-\d000|W\d\d-\d\d00")


def without_companions(entries: Mapping[Name, PaperEntry]) -> tuple[dict[Name, PaperEntry], list[str]]:
    """The papers, each with its supplements, and notes. A file that the user's table describes is a paper."""
    papers, notes = _newest_versions(entries)
    by_words: dict[Words, list[Name]] = defaultdict(list)
    by_folder: dict[PurePath, list[Name]] = defaultdict(list)
    doubtful = [name for name, entry in papers.items() if not entry.described and _may_be_companion(name)]
    for name in papers.keys() - doubtful:
        by_words[_words(name)].append(name)
        by_folder[name.parent].append(name)
    found: dict[str, list[str]] = defaultdict(list)
    for name in doubtful:
        is_supplement = _without_role(name, _SUPPLEMENT) is not None
        owner = _owner(name, _SUPPLEMENT if is_supplement else _FORM, by_words, by_folder)
        if owner and is_supplement and papers[owner].format == papers[name].format == InputFormat.PDF:
            papers[owner] = replace(
                papers[owner], supplements=(*papers[owner].supplements, papers[name].file)
            )
            found["Joined to their papers as supplements"].append(f"{name} to {owner}")
        elif is_supplement and (owner or _is_surely_supplement(name)):
            found["Left out as supplements with no PDF of a paper to join"].append(str(name))
        elif owner or _is_no_paper(name):
            found["Left out as front matter, licences, forms or slides"].append(str(name))
        else:
            continue
        del papers[name]
    if not papers:  # then these are what the user wants read
        return dict(entries), []
    notes += [f"{what}: {some_of(names)}." for what, names in found.items()]
    return papers, notes + ["To read such a file as a paper, give it a row in metadata.csv."] * bool(notes)


def _newest_versions(entries: Mapping[Name, PaperEntry]) -> tuple[dict[Name, PaperEntry], list[str]]:
    families: dict[tuple[PurePath, str], list[Name]] = defaultdict(list)
    for name in entries:
        families[name.parent, _VERSION.sub("", stem_of(name))].append(name)
    papers, older = dict(entries), []
    for names in families.values():
        numbers = {name: match for name in names if (match := _VERSION.search(stem_of(name)))}
        if not numbers:
            continue
        # Beside draft_v2, a bare name is the first. Beside 1706.03762v2, it is the current one.
        bare = 0 if any(match[1] for match in numbers.values()) else 100
        ranks = {
            one: (entries[one].described, int(numbers[one][2]) if one in numbers else bare) for one in names
        }
        best = max(ranks, key=ranks.__getitem__)
        others = [name for name in names if name != best and not entries[name].described]
        papers[best] = replace(papers[best], other_versions=tuple(papers.pop(name) for name in others))
        older += [f"{name} of {best}" for name in others]
    return papers, [f"Left out as other versions: {some_of(older)}."] * bool(older)


def _words(name: PurePath) -> Words:
    words = (word.casefold() for word in _WORD_BREAK.split(_VERSION.sub("", stem_of(name))))
    return tuple(word for word in words if word and word not in _FILLERS)


def _without_role(name: PurePath, role: re.Pattern[str]) -> list[Words] | None:
    """What its paper may be called, or None if neither its name nor its folder's has such a word."""
    words = _words(name)
    rest = tuple(word for word in words if not role.fullmatch(word))
    if rest == words:
        return [words] if role.fullmatch(" ".join(_words(name.parent))) else None
    is_numbered = words[-1].isdecimal() and role.fullmatch(words[-2])
    return [rest, rest[:-1]] if is_numbered else [rest]


def _may_be_companion(name: PurePath) -> bool:
    return bool(_without_role(name, _SUPPLEMENT) or _without_role(name, _FORM) or _is_no_paper(name))


def _owner(
    name: Name,
    role: re.Pattern[str],
    by_words: Mapping[Words, list[Name]],
    by_folder: Mapping[PurePath, list[Name]],
) -> Name | None:
    """The paper of that name in its folder, or else the only one anywhere. A bare "supp" is its folder's."""
    for words in _without_role(name, role) or ():
        namesakes = by_words.get(words, [])
        beside = [one for one in namesakes if one.parent == name.parent]
        if len(owners := beside or (namesakes if words else by_folder.get(name.parent, []))) == 1:
            return owners[0]
    return None


def _is_surely_supplement(name: PurePath) -> bool:
    """Whether a name can only be a supplement's, unlike vitamin-d-supplement."""
    words = [word for word in _words(name) if not word.isdecimal()] or [""]
    return bool(_SURELY_SUPPLEMENT.fullmatch(words[-1])) or words in (["supplement"], ["appendix"])


def _is_no_paper(name: PurePath) -> bool:
    stem = stem_of(name)
    is_form = re.search(r"\d[a-z]?[-_]?Permission$", stem, re.IGNORECASE)  # as PMLR's editors name them
    return bool(
        is_form or _NO_PAPER.fullmatch(" ".join(_words(name))) or _ANTHOLOGY_FRONT_MATTER.fullmatch(stem)
    )
