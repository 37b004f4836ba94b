"""Which names a paper presents as its own, and which as other people's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.registry.metrics import find_metrics
from sigaudit.extract.claims.conditions.datasets import Datasets
from sigaudit.extract.claims.language.citations import AUTHORS_BEFORE, CITATION_AFTER
from sigaudit.extract.claims.language.patterns import words
from sigaudit.extract.claims.language.sentences import lowered
from sigaudit.extract.document import Passage

# A name with this many points is the authors' own; with minus as many, surely someone else's.
CONVINCING = 3.0


class NameSignal(NamedTuple):
    description: str
    points: float
    at_most: float


_Phrasings = tuple[tuple[NameSignal, tuple[str, ...], str], ...]

_TITLE_HEAD = NameSignal("heads the title", 8, 8)
_TITLE = NameSignal("is in the title", 3, 3)
_TITLE_INITIALS = NameSignal("abbreviates the title", 3, 3)
_ABSTRACT = NameSignal("is in the abstract", 1.5, 2.5)
_BACKGROUND = NameSignal("opens the abstract, as background", -1.5, -1.5)
_PROPOSED = NameSignal("follows “we propose”", 3, 6)
_NAMED = NameSignal("is a name that the authors give", 3, 6)
_DEFINED = NameSignal("is defined where the authors propose something", 2.5, 4)
_OURS = NameSignal("follows “our”", 1.5, 6)
_OURS_PLAIN = NameSignal("follows “our”", 1, 2.5)
_WINS = NameSignal("is said to outperform others", 1, 3)
_RECURS = NameSignal("recurs through the paper without a citation", 0.15, 3)
_HEADING = NameSignal("is in a heading", 1, 1)
_CITED = NameSignal("is followed by a citation", -3, -7.5)
_BEATEN = NameSignal("is what others are compared with", -0.75, -2.25)
_BASELINE = NameSignal("is called a baseline", -2, -4)
_COMMON = NameSignal("is a common architecture", -3.5, -3.5)
# Without one of these a name is at most likely to be the authors' own.
_CLAIMS = (_TITLE_HEAD, _TITLE, _TITLE_INITIALS, _PROPOSED, _NAMED, _DEFINED, _OURS)

_KIND = (
    r"(?:model|method|approach|system|framework|architecture|algorithm|network|technique|parser|strategy)s?"
)
_PROPOSE = (
    r"(?:we|paper|work) (?:\w+ly |also |further |first |then |have |therefore |thus )?"
    r"(?:propos|introduc|present|develop|design|devis)\w*"
)
# Each pattern ends where the name begins. They run on lower-case text, and only where a fragment stands.
_BEFORE_NAME: _Phrasings = (
    (_PROPOSED, ("we ",), rf"{_PROPOSE} (?:the |an? )?(?:novel |new )?"),
    (_NAMED, ("we ",), r"we (?:call|name|dub|term|coin|refer to|denote) (?:[\w-]+ ){0,4}?(?:as |by )"),
    (
        _NAMED,
        ("we ",),
        rf"we (?:call|name|dub|term|coin) (?:it |(?:this|our|the) (?:[\w-]+ ){{0,2}}?{_KIND} )?(?:the )?",
    ),
    (
        _OURS,
        ("our ", "proposed "),
        r"(?:our|(?<=the )proposed) (?:(?:proposed|new|novel|full|best|final) )*",
    ),
    (_OURS, ("our ", "proposed "), rf"(?:our|(?<=the )proposed) (?:[\w-]+ ){{0,2}}?{_KIND}[,:]? \(?"),
    (
        _BASELINE,
        ("baseline",),
        rf"baselines?(?: {_KIND})?[,:]? (?:\(|such as |including |is |are )?(?:the |an? )?",
    ),
    (
        _BEATEN,
        ("than ", "outperform", "compared ", "over "),
        r"(?:than|outperform\w*|compared (?:to|with)|over) (?:the |an? )?",
    ),
)
# Each pattern begins where the name ends, but for the words of `_BETWEEN`.
_AFTER_NAME: _Phrasings = (
    (_BASELINE, ("baseline",), r"baselines?\b"),
    (_BASELINE, ("as a ", "as the ", "as our "), r"as \w+ (?:\w+ )?baseline"),
    (
        _WINS,
        ("outperform", "surpass", "improves", "achieves"),
        r"outperform|surpass|improves|achieves (?:the best|state|a new|new|better|the highest)",
    ),
)
_BETWEEN = re.compile(r" (?:\w+ly|also|still|can) $")
_PROPOSING = re.compile(rf"{_PROPOSE}|our (?:proposed|novel|new) ")
_OWN_WORK = re.compile(r"(?i)\b(?:we|our|this (?:paper|work|study|article))\b")
_DEFINITION = re.compile(r" ?[=:] ([A-Za-z][A-Za-z -]{3,40})(?=[;,.)])")
_NAMING = re.compile(r"(?:called|named|termed|dubbed|coined|(?:denoted|referred to) as) (?:the |as )?")
_ABBREVIATION = re.compile(r"\(([A-Za-z][\w+-]{1,14}?)s?[),;]")
_SENTENCE_END = re.compile(r"[a-z)\]]{2}\. [A-Z]|\n")
_NAME_LIKE = re.compile(r"[A-Za-z0-9][\w+-]*(?:[A-Z]|[a-z]\d[a-z])[\w+-]*")
_CAPITALS_INSIDE = re.compile(r"[A-Z](?<![\w-].)[a-z\d-]*[A-Z][\w-]*")
_TITLE_CASE = re.compile(r"[A-Z]?[a-z]+(?:-[A-Z]?[a-z]+)*")
_PHRASE_END = re.compile(r"[,;:()\[\]\n]|\.(?!\d)|[’']s\b")
_BASELINES_HEADING = re.compile(
    r"baseline|(?:compar\w+|competing|competitor|benchmark) (?:method|model|system|approach)", re.IGNORECASE
)
_SMALL_WORDS = frozenset(
    ("a", "an", "the", "of", "for", "and", "with", "in", "on", "to", "via", "by", "from")
)


class Standing(NamedTuple):
    points: float
    why: str


class Names:
    """The evidence on each name, gathered in one pass over the prose."""

    def __init__(
        self, title: str | None, passages: Sequence[Passage], prose: str, datasets: Datasets
    ) -> None:
        self._datasets = datasets
        self._evidence: dict[str, dict[NameSignal, int]] = defaultdict(dict)
        self._long_forms: dict[str, str] = {}
        self._short_forms: dict[str, str] = {}
        self._coined: dict[str, str] = {}
        self._standings: dict[str, Standing] = {}
        self._title = title or ""
        abstract = " ".join(passage.text for passage in passages if passage.kind == "abstract")
        turn = own_work.start() if (own_work := _OWN_WORK.search(abstract)) else 0
        self._background, self._abstract = abstract[:turn], abstract[turn:]
        self._title_key, self._abstract_key = key_of(self._title), key_of(self._abstract)
        self._title_words = stems(self._title)
        lower = lowered(prose)
        self._read_abbreviations(prose)
        self._read_definitions(passages)
        self._read_front()
        self._read_phrases(prose, lower)
        self._read_proposals(prose, lower)
        self._read_citations(prose)
        self._read_sections(passages)
        self._read_recurrences(prose)
        self.own = [name for name in self._coined.values() if self.standing(name).points >= CONVINCING]

    def standing(self, name: str) -> Standing:
        key = key_of(name)
        if key not in self._standings:
            self._standings[key] = self._weigh(name, key)
        return self._standings[key]

    def title_overlap(self, label: str) -> int:
        """How many of a label's words the title has."""
        return len(stems(label) & self._title_words)

    def long_form(self, name: str) -> str | None:
        return self._long_forms.get(key_of(name))

    def _weigh(self, name: str, key: str) -> Standing:
        if sum(map(str.isalpha, key)) < 2 or "=" in name:
            return Standing(0, "")
        counts = dict(self._evidence.get(key, {}))
        long_form = self.long_form(name)
        # A citation after "fine-tuned" credits the technique, not the system called FT.
        own_words = "" if not long_form or words("system_word").fullmatch(long_form) else long_form
        for alias in filter(None, (key_of(own_words), self._short_forms.get(key), f"{key}s")):
            for cue, count in self._evidence.get(alias, {}).items():
                counts[cue] = counts.get(cue, 0) + count
        phrase = long_form or name
        is_telling = (" " in phrase or long_form is not None) and len(key_of(phrase)) > 5
        if is_telling and key_of(phrase).removesuffix("s") in self._title_key:
            counts[_TITLE] = 1
        elif name.isupper() and len(key) >= 3 and key in _initials(self._title):
            counts[_TITLE_INITIALS] = 1
        if is_telling and key_of(phrase).removesuffix("s") in self._abstract_key:
            counts.setdefault(_ABSTRACT, 1)
        if not counts or self._is_no_system(name):
            return Standing(0, "")
        if words("common_system").fullmatch(name):
            counts[_COMMON] = 1
        points = {cue: min(cue.points * count, cue.at_most, key=abs) for cue, count in counts.items()}
        total = sum(points.values())
        if points.keys().isdisjoint(_CLAIMS):
            total = min(total, CONVINCING - 0.1)
        decisive = max(points, key=lambda cue: points[cue] * total, default=None)
        return Standing(total, f"“{name}” {decisive.description}" if decisive else "")

    def _is_no_system(self, name: str) -> bool:
        generic = ("field_name", "system_word", "filler", "whole_set")
        if any(words(each).fullmatch(name) for each in generic) and not is_name_like(name):
            return True
        is_metric = any(found.end - found.start == len(name) for found in find_metrics(name))
        return is_metric or bool(words("field_name").fullmatch(name)) or self._datasets.is_name(name)

    def _note(self, name: str, cue: NameSignal) -> None:
        if name.islower() and name.isalpha() and cue.points > 0:
            cue = _OURS_PLAIN
        evidence = self._evidence[key_of(name)]
        evidence[cue] = evidence.get(cue, 0) + 1
        if cue.points > 0 and " " not in name and (cue in (_TITLE_HEAD, _NAMED) or is_name_like(name)):
            name = name.strip("“”\"'‘’")
            if not name.islower():
                self._coined.setdefault(key_of(name), name)

    def _note_after(self, text: str, start: int, cue: NameSignal) -> None:
        """A name's length is unknown, so each of the first few phrases gets the evidence."""
        following = _PHRASE_END.split(text[start : start + 70], maxsplit=1)[0].split()[:4]
        for phrase, after in zip_longest(accumulate(following, "{} {}".format), following[1:], fillvalue=""):
            # "Gated" is only the start of "Gated Memory Reader".
            if not (after.istitle() and _TITLE_CASE.fullmatch(phrase.rpartition(" ")[2])):
                self._note(phrase, cue)

    def _note_before(self, text: str, end: int, cue: NameSignal) -> None:
        preceding = text[max(end - 60, 0) : end].rsplit("\n", 1)[-1].split()[-4:]
        if len(preceding) > 1 and re.fullmatch(_KIND, preceding[-1]):
            preceding.pop()
        for first in range(len(preceding)):
            self._note(" ".join(preceding[first:]), cue)

    def _read_abbreviations(self, prose: str) -> None:
        for short in _ABBREVIATION.finditer(prose):
            key = key_of(short[1])
            if key in self._long_forms or not is_name_like(short[1]):
                continue
            if long_form := _long_form(prose[max(short.start() - 90, 0) : short.start()], short[1]):
                self._long_forms[key] = long_form
                self._short_forms[key_of(long_form)] = key

    def _read_definitions(self, passages: Sequence[Passage]) -> None:
        """ "CB = Chatbot", in a caption."""
        for text in (passage.text for passage in passages if passage.kind in ("caption", "note")):
            for definition in _DEFINITION.finditer(text):
                short = text[: definition.start()].rpartition(" ")[2].lstrip("(")
                if is_name_like(short) and _long_form(definition[1], short):
                    self._long_forms.setdefault(key_of(short), definition[1])

    def _read_front(self) -> None:
        head, colon, _ = self._title.partition(":")
        if colon and len(head.split()) <= 2:
            self._note(head.strip(), _TITLE_HEAD)
        for name in _name_likes(self._title) if not self._title.isupper() else ():
            self._note(name, _TITLE)
        for name in _name_likes(self._abstract):
            self._note(name, _ABSTRACT)
        for name in _name_likes(self._background):
            if name not in self._title:
                self._note(name, _BACKGROUND)

    def _read_phrases(self, prose: str, lower: str) -> None:
        for cue, fragments, pattern in _BEFORE_NAME:
            opening = re.compile(pattern)
            for start in _word_starts(lower, fragments):
                if found := opening.match(lower, start):
                    self._note_after(prose, found.end(), cue)
        for cue, fragments, pattern in _AFTER_NAME:
            closing = re.compile(pattern)
            for start in _word_starts(lower, fragments):
                if closing.match(lower, start):
                    between = _BETWEEN.search(lower, max(start - 18, 0), start)
                    self._note_before(prose, between.start() if between else start, cue)

    def _read_proposals(self, prose: str, lower: str) -> None:
        """Names given or defined in the rest of a sentence that proposes something."""
        for start in _word_starts(lower, ("we ", "our ", "paper ", "work ")):
            if not (proposal := _PROPOSING.match(lower, start)):
                continue
            stop = _SENTENCE_END.search(prose, proposal.end(), proposal.end() + 300)
            end = stop.start() + 2 if stop else proposal.end() + 300
            for naming in _NAMING.finditer(lower, start, end):
                self._note_after(prose, naming.end(), _NAMED)
            defined = (short[1] for short in _ABBREVIATION.finditer(prose, start, end))
            apposed = re.findall(rf"(?:{_KIND}(?:,|:| ?[–—])|namely,?) ?([\w+-]+)", prose[start:end])
            for name in [*filter(is_name_like, (*defined, *apposed))][:2]:
                self._note(name, _DEFINED)

    def _read_citations(self, prose: str) -> None:
        for citation in CITATION_AFTER.finditer(prose):
            end = citation.start()
            if citation[0] == "(" and prose[end + 1 : end + 2].isdigit():
                authors = AUTHORS_BEFORE.search(prose, max(end - 50, 0), end)
                end = authors.start() if authors else end
            elif (short := _ABBREVIATION.match(prose, end)) and short[1].isupper():
                self._note(short[1], _CITED)
            self._note_before(prose, end, _CITED)

    def _read_recurrences(self, prose: str) -> None:
        for name, count in Counter(_CAPITALS_INSIDE.findall(prose)).items():
            evidence = self._evidence.get(key_of(name))
            if count >= 6 and evidence and evidence.keys().isdisjoint((_CITED, _BASELINE, _BACKGROUND)):
                evidence[_RECURS] = count

    def _read_sections(self, passages: Sequence[Passage]) -> None:
        for passage in passages:
            if passage.kind == "heading" and not passage.text.isupper():
                for name in _name_likes(passage.text):
                    self._note(name, _HEADING)
            elif passage.kind == "body" and _BASELINES_HEADING.search(passage.section.rpartition("/")[2]):
                for item in re.finditer(r"(?:^|[•.] )([A-Z][\w+ -]{1,25}?)(?::| \(| \[)", passage.text):
                    self._note(item[1], _BEATEN)


def _word_starts(text: str, fragments: Sequence[str]) -> Iterator[int]:
    for fragment in fragments:
        start = text.find(fragment)
        while start >= 0:
            if start == 0 or not text[start - 1].isalpha():
                yield start
            start = text.find(fragment, start + 1)


@lru_cache(maxsize=8192)
def is_name_like(word: str) -> bool:
    """BiDAF, CAFE and word2vec; not Attention or Self-Attention."""
    word = word.strip("“”\"'‘’")
    return bool(_NAME_LIKE.fullmatch(word)) and not _TITLE_CASE.fullmatch(word)


def _name_likes(text: str) -> list[str]:
    plain = (re.sub(r"-(?:based|like|style)$", "", word) for word in re.findall(r"[\w+-]+", text))
    return [word for word in plain if not word.islower() or "2" in word if is_name_like(word)]


def stems(text: str) -> set[str]:
    telling = (word for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in _SMALL_WORDS)
    return {word.removesuffix("s")[:6] for word in telling if not re.fullmatch(_KIND, word)}


def _initials(text: str) -> str:
    return "".join(word[0] for word in re.findall(r"[a-z]+", text.lower()) if word not in _SMALL_WORDS)


def _long_form(before: str, short: str) -> str | None:
    """The fewest preceding words that start as the short form does and hold its letters in order."""
    letters = [letter for letter in short.lower() if letter.isalpha()]
    preceding = re.split(r"[,;:.()\n]", before)[-1].split()
    for count in range(1, min(len(preceding), len(letters) + 3) + 1):
        phrase = " ".join(preceding[-count:])
        remaining = iter(phrase.lower())
        if phrase[0].lower() == letters[0] and all(letter in remaining for letter in letters):
            return phrase
    return None
