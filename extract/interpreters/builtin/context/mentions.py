"""Where a paper's prose mentions a name, and among which words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from sigaudit.corpus.citations import CITATION_AFTER
from sigaudit.extract.document import Passage
from sigaudit.extract.interpreters.builtin.context.system_names import initials, invented_words
from sigaudit.extract.interpreters.builtin.context.words import is_neutral
from sigaudit.extract.interpreters.builtin.models import Vector

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[§(¶]")
_KINDS = ("title", "title's head", "abstract", "heading", "caption", "figure_caption")
_SECTIONS = (
    re.compile(r"introduction"),
    re.compile(r"related|background|prior work|previous work|literature|preliminar"),
    re.compile(r"baseline|(?:compar\w+|competing|benchmark) (?:method|model|system|approach)"),
    re.compile(r"ablation"),
    re.compile(r"\bdata|corpus|benchmark"),
    re.compile(r"conclu"),
    re.compile(r"experiment|result|evaluat"),
    re.compile(r"method|approach|proposed|our |framework|architecture"),
)
_PROPOSING = "propose proposes introduce introduces present presents develop design"
# Some words, and the reach before and after them within which a name counts as near.
_CUES = (
    (_PROPOSING, 0, 3),
    (_PROPOSING, 0, 18),
    ("our proposed", 0, 1),
    ("our", 0, 4),
    ("called named termed dubbed coined namely call denote denoted refer referred", 0, 4),
    ("baseline baselines", 2, 2),
    ("baseline baselines", 10, 45),
    ("variant variants ablation ablate ablated", 8, 20),
    ("§", 1, 0),
    ("§", 3, 0),
    ("(", 0, 1),
    ("dataset datasets benchmark benchmarks corpus", 3, 6),
    ("metric metrics measure measures", 3, 10),
    ("compare compared comparing comparison against", 0, 25),
    ("existing prior previous conventional traditional vanilla standard original", 0, 6),
    ("upper oracle ceiling ideal privileged", 10, 10),
    ("we", 0, 8),
    ("¶", 0, 2),
)
_ZONES = len(_KINDS) + len(_SECTIONS) + 1
_EXPERIMENTS = [len(_KINDS) + at for at in (2, 3, 6)]
_MOST_WINDOWS = 10
# The places in `Usage.signs` that tell most of whose a name is.
COUNT, IN_TITLE, IN_ABSTRACT = 0, 1, 3
PROPOSED, AFTER_OUR, CITED = (1 + _ZONES + place for place in (1, 3, 9))
WIDTH = 1 + _ZONES + len(_CUES) + 7


class Usage(NamedTuple):
    signs: Vector  # how often it occurs: in all, in each zone and near each cue; then some shares
    words: tuple[str, ...]  # those around its mentions
    setting: tuple[str, ...] = ()  # those further around its first mention, and its first in the experiments


UNUSED = Usage(np.zeros(WIDTH, np.float32), ())


class Mentions:
    def __init__(self, title: str | None, passages: Sequence[Passage]) -> None:
        head, colon, _ = (title or "").partition(":")
        texts = [(0, title or ""), (1, head if colon and len(head.split()) <= 3 else "")]
        texts += [(zone, one.text) for one in passages if (zone := _zone(one)) is not None]
        pieces = [
            _TOKEN.findall(CITATION_AFTER.sub(" § ", f"¶ {text}".replace("•", "¶")).lower())
            for _, text in texts
        ]
        self._text = "\n".join(text for _, text in texts)
        self._tokens = list(chain(*pieces))
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, token in enumerate(self._tokens):
            self._places[token].append(place)
        self._marks = np.zeros((len(self._tokens), _ZONES + len(_CUES)), bool)
        zones = np.repeat([zone for zone, _ in texts], [len(piece) for piece in pieces])
        self._marks[np.arange(len(zones)), zones] = True
        for column, (cues, before, after) in enumerate(_CUES, _ZONES):
            found = np.array([place for cue in cues.split() for place in self._places.get(cue, ())], int)
            near = (found[:, None] + np.array([*range(-before, 0), *range(1, after + 1)])).ravel()
            self._marks[near[(near >= 0) & (near < len(zones))], column] = True
        self._in_experiments = self._marks[:, _EXPERIMENTS].sum(axis=1) > 0
        self._references = " ".join(one.text for one in passages if one.kind == "reference").lower()
        self._front = " ".join([title or "", *(one.text for one in passages if one.kind == "abstract")])[
            :3000
        ]
        self._initials = initials(title or "")
        self._usages: dict[str, Usage] = {}
        self._counts: dict[tuple[str, ...], int] = {}

    def of(self, name: str) -> Usage:
        if name not in self._usages:
            self._usages[name] = self._usage(name)
        return self._usages[name]

    @cached_property
    def claimed(self) -> list[str]:
        """The invented names of the title and the abstract, which a label may fuse with a subscript."""
        return [
            name
            for name in dict.fromkeys(invented_words(self._front))
            if len(name) > 2 and not name.istitle()
        ][:12]

    def count(self, *phrases: str) -> int:
        if phrases not in self._counts:
            self._counts[phrases] = sum(
                len(self._find(_TOKEN.findall(phrase.lower()) or [""])) for phrase in phrases
            )
        return self._counts[phrases]

    def rarity(self, word: str) -> float:
        """From 1 for a word that the prose never uses, down towards 0."""
        return float((1 + len(self._places.get(word, ())) / 10) ** -0.5)

    def _find(self, phrase: list[str]) -> list[int]:
        if len(phrase) == 1:
            return self._places.get(phrase[0], [])
        rarest = min(range(len(phrase)), key=lambda at: len(self._places.get(phrase[at], ())))
        starts = (place - rarest for place in self._places.get(phrase[rarest], ()))
        return [start for start in starts if self._tokens[start : start + len(phrase)] == phrase]

    def _usage(self, name: str) -> Usage:
        phrase = _TOKEN.findall(name.lower())
        if sum(map(str.isalpha, name)) < 2 or not (starts := self._find(phrase)):
            return UNUSED
        counts = self._marks[starts].sum(axis=0)
        if len(phrase) > 1:  # a citation follows the name's end
            counts[CITED - 2 : CITED] = self._marks[
                np.array(starts) + len(phrase) - 1, CITED - 2 : CITED
            ].sum(axis=0)
        signs = np.empty(WIDTH, np.float32)
        signs[0], signs[1:-7] = len(starts), counts
        signs[-7:] = (
            self._text.count(name) / len(starts),  # in its own case, since USE and SEED are words too
            1 - starts[-1] / len(self._tokens),
            1 - starts[0] / len(self._tokens),
            counts[CITED - 1] / len(starts),
            counts[AFTER_OUR - 1] / len(starts),
            len(name) > 3 and name.lower() in self._references,
            name.isupper() and len(name) > 2 and name.lower() in self._initials,
        )
        in_experiments = list(compress(starts, self._in_experiments[starts[:60]]))
        wider = (self._tokens[max(start - 14, 0) : start + 18] for start in (starts[0], *in_experiments[:1]))
        setting = dict.fromkeys(
            token for tokens in wider for token in tokens if token.isalpha() and is_neutral(token)
        )
        return Usage(
            signs, self._around(starts[:: 1 + len(starts) // _MOST_WINDOWS], len(phrase)), tuple(setting)
        )

    def _around(self, starts: Sequence[int], length: int) -> tuple[str, ...]:
        terms: list[str] = []
        for start in starts:
            before, after = (
                [token for token in tokens if not token[0].isdigit() and is_neutral(token)]
                for tokens in (
                    self._tokens[max(start - 4, 0) : start],
                    self._tokens[start + length : start + length + 4],
                )
            )
            terms += (*before, *after, f"{''.join(before[-1:])} _", f"{' '.join(before[-2:])} _")
            terms += (f"_ {''.join(after[:1])}", f"_ {' '.join(after[:2])}")
        return tuple(dict.fromkeys(terms))


def _zone(passage: Passage) -> int | None:
    """The part of the paper that a passage is in; None for one that is not its prose."""
    if passage.kind in _KINDS:
        return _KINDS.index(passage.kind)
    if passage.kind not in ("body", "footnote"):
        return None
    section = passage.section.lower()
    return len(_KINDS) + next((at for at, one in enumerate(_SECTIONS) if one.search(section)), len(_SECTIONS))
