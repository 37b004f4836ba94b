"""The scores that a legend's words point at: "BERT and ELMo", "the best baseline", "all others"."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from sigaudit.corpus.records.scores import Score
from sigaudit.corpus.terms import Role
from sigaudit.extract.claims.language.patterns import patterns
from sigaudit.extract.claims.legends.meanings import Meaning
from sigaudit.extract.document import Table

_PATTERNS = patterns("legends")
_ASIDE = re.compile(r" ?\((?:[^()]*\d{4}[a-z]?|ours?)\)| ?\[[\d, ]+\]|[*∗†‡]|^\(?\d{1,2}[.)]? (?=\D)")
_EVERYDAY = frozenset(
    ("best", "all", "model", "models", "baselines", "base", "other", "others", "same", "no", "with")
)
_CITATION = re.compile(r"([^\W\d_]{2,})(?: et al\.?| (?:and|&) [^\W\d_]+)?,? \(?((?:19|20)\d\d)")


def rivals_of(score: Score, meaning: Meaning, contest: Sequence[Score], table: Table) -> list[Score]:
    """Nothing where the words could mean more than one set of scores."""
    others = [other for other in contest if other is not score]
    words = meaning.against
    if words is None:
        return _only_rival(score, meaning, others)
    named = named_in(words, score, contest, table)
    if _PATTERNS["names_pairs"].search(words):
        return others if len(others) == 1 else _counterpart(score, named)
    if named:
        return [rival for rival in named if rival is not score]
    for cue, choose in _DESCRIPTIONS:
        if _PATTERNS[cue].search(words):
            rivals = [rival for rival in choose(score, contest) if rival is not score]
            return rivals or _ours_if_subject(score, meaning, contest)
    return _ours_if_subject(score, meaning, contest)


def _only_rival(score: Score, meaning: Meaning, others: list[Score]) -> list[Score]:
    """With no rival named, a star may test a coefficient against zero: it takes a word of comparison."""
    if len(others) != 1:
        return _ours_if_subject(score, meaning, others)
    is_comparison = meaning.direction or "differ" in meaning.words
    return others if is_comparison or {score.role, others[0].role} == {"proposed", "baseline"} else []


def _counterpart(score: Score, named: list[Score]) -> list[Score]:
    """A rival like "its own base model" differs from score to score, so it must also be named."""
    return [rival for rival in named if rival is not score and rival.section == score.section]


def _ours_if_subject(score: Score, meaning: Meaning, contest: Sequence[Score]) -> list[Score]:
    """In "† marks baselines that our model significantly outperforms" the mark is on the loser."""
    is_subject = score.role == Role.BASELINE and _PATTERNS["rival_ours"].search(meaning.words)
    return _ours(score, contest) if is_subject else []


def named_in(words: str, score: Score, contest: Sequence[Score], table: Table) -> list[Score]:
    """Longer names first, so that LSTM+ATT is not also read as LSTM."""
    words = _plain(words)
    by_name: dict[str, list[Score]] = {}
    for other in contest:
        row = table.rows[other.row]
        labels = (other.row_label, *row.labels)
        if len({each.row for each in contest}) == 1:  # the systems are columns
            labels = next(cell.headers for cell in row.cells if cell.column == other.column)
        for name in _names(other.system or "", *labels):
            by_name.setdefault(name, []).append(other)
    named: dict[str, Score] = {}
    for name in sorted(by_name, key=len, reverse=True):
        words, hits = _name_pattern(name).subn("\0", words)
        if hits and (rival := _nearest(by_name[name], score)):
            named[rival.score_id] = rival
    return list(named.values())


@lru_cache(maxsize=2048)
def _names(*printed: str) -> tuple[str, ...]:
    """A legend leaves out a label's citation, its row number and the other label cells."""
    labels = [_plain(text).lower() for text in printed]
    bare = [_ASIDE.sub("", label) for label in labels]
    names = [" ".join(re.findall(r"[^\W_]+|\+", text)) for text in bare]
    names += [f"{author} … {year}" for author, year in _CITATION.findall(" ".join(labels))]
    return tuple({name: None for name in names if len(name) > 1 and name not in _EVERYDAY})


def _plain(text: str) -> str:
    """IR⁺⁺ is IR++; the ¹ of LSTM¹ is a footnote."""
    return re.sub("[⁰¹²³⁴-⁹]", "", text).replace("⁺", "+")


@lru_cache(maxsize=2048)
def _name_pattern(name: str) -> re.Pattern[str]:
    parts = [r"(?:et al|(?:and|&) \w+)?" if part == "…" else re.escape(part) for part in name.split()]
    ending = "" if "…" in name else r"(?![\w+]|-(?!based)\w| \+)"
    return re.compile(r"(?<![\w+-])" + r"[^\w+\0]{0,3}".join(parts) + ending)


def _nearest(namesakes: Sequence[Score], score: Score) -> Score | None:
    """Of several rows with one name, the last one above the score."""
    if len(namesakes) == 1:
        return namesakes[0]
    if len({other.system for other in namesakes}) > 1:
        return None
    return max(
        (other for other in namesakes if other.row < score.row), key=lambda other: other.row, default=None
    )


def _best(scores: Sequence[Score]) -> list[Score]:
    return [max(scores, key=lambda score: score.merit)] if scores else []


def _baselines(score: Score, contest: Sequence[Score]) -> list[Score]:
    return [other for other in contest if other.role == Role.BASELINE and other is not score]


def _systems(score: Score, contest: Sequence[Score]) -> list[Score]:
    """Human and oracle rows are not tested."""
    return [other for other in contest if other.role != Role.OTHER or other is score]


def _others(score: Score, contest: Sequence[Score]) -> list[Score]:
    return [other for other in _systems(score, contest) if other is not score]


def _the_baseline(score: Score, contest: Sequence[Score]) -> list[Score]:
    called = [other for other in contest if re.search(r"\bbase(?:line)?\b", (other.system or "").lower())]
    candidates = called or _baselines(score, contest)
    return candidates if len(candidates) == 1 else []


def _ours(score: Score, contest: Sequence[Score]) -> list[Score]:
    own = [other for other in contest if other.role == Role.PROPOSED]
    full = [other for other in own if re.search(r"\b(?:full|ours?)\b", other.row_label.lower())]
    return own if len(own) == 1 else full if len(full) == 1 else []


def _row_above(score: Score, contest: Sequence[Score]) -> list[Score]:
    return [other for other in contest if other.row == score.row - 1]


def _first_row(score: Score, contest: Sequence[Score]) -> list[Score]:
    return [min(contest, key=lambda other: other.row)] if len({other.row for other in contest}) > 1 else []


_DESCRIPTIONS: tuple[tuple[str, Callable[[Score, Sequence[Score]], list[Score]]], ...] = (
    ("rival_underlined", lambda score, contest: _best([other for other in contest if other.underline])),
    ("rival_row_above", _row_above),
    ("rival_first_row", _first_row),
    ("rival_second_best", lambda score, contest: _best(_others(score, contest))),
    ("rival_best_baseline", lambda score, contest: _best(_baselines(score, contest))),
    ("rival_all_baselines", _baselines),
    ("rival_all_others", _others),
    (
        "rival_our_best",
        lambda score, contest: _best([other for other in contest if other.role == Role.PROPOSED]),
    ),
    ("rival_best", lambda score, contest: _best(_systems(score, contest))),
    ("rival_baseline", _the_baseline),
    ("rival_ours", _ours),
)
