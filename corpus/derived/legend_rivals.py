"""Whom a legend's words point at: "BERT and ELMo", "the best baseline", "all others"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from sigaudit.corpus.records.legends import Applies, Legend, Mark, Rival
from sigaudit.corpus.records.scores import Score

_ASIDE = re.compile(r" ?\((?:[^()]*\d{4}[a-z]?|ours?)\)| ?\[[\d, ]+\]|[*∗†‡]|^\(?\d{1,2}[.)]? (?=\D)")
_EVERYDAY = frozenset(
    ("best", "all", "model", "models", "baselines", "base", "other", "others", "same", "no", "with")
)
_EXCEPTION = re.compile(r"\b(?:except|excluding|other than|apart from) (.+?)(?:[);]|\.(?!\S)|$)")
_CITATION = re.compile(r"([^\W\d_]{2,})(?: et al\.?| (?:and|&) [^\W\d_]+)?,? \(?((?:19|20)\d\d)")


def legend_of(score: Score, mark: Mark, contest: Sequence[Score], applies: Applies) -> Legend:
    """What a mark says of one score, short of the bounds on its p-value."""
    rival, named = _rival(score, mark, contest)
    return Legend(
        legend_id="",
        paper_id=score.paper_id,
        score_id=score.score_id,
        text=mark.text,
        applies=applies,
        sense=mark.sense,
        direction=mark.direction,
        rival=rival,
        named=tuple(other.cell for other in named if other is not score),
        against_best=mark.against_best,
        about_ours=mark.about_ours,
        test=mark.test,
        sides=mark.sides,
        correction=mark.correction,
    )


def _rival(score: Score, mark: Mark, contest: Sequence[Score]) -> tuple[Rival, list[Score]]:
    named = named_in(_for_measure(mark.against, score), score, contest) if mark.against is not None else []
    if mark.in_pairs:
        # A rival like "its own base model" differs from score to score, so it must also be named.
        counterparts = [other for other in named if other.section == score.section]
        return Rival.NAMED, list(contest) if len(contest) == 2 else counterparts
    if named:
        # Of several base models, a system that is built on one of them is tested against that one.
        bases = [
            other
            for other in named
            if other is not score and other.system and (score.system or "").startswith(other.system)
        ]
        return Rival.NAMED, bases or named
    return mark.rival, []


def _for_measure(words: str, score: Score) -> str:
    """Of "LSTM for BLEU and Crow for TER", the words before the score's own metric or data set."""
    pieces = re.split(r" (?:for|on|in) ", words)
    names = [re.escape(name.lower()) for name in (score.metric, score.dataset) if name]
    if len(pieces) > 2 and names:
        for rivals, measures in pairwise(pieces):
            if re.search(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)", measures.lower()):
                return rivals
    return words


def excepted_by(legend: Legend, score: Score, contest: Sequence[Score]) -> list[Score]:
    """The systems that a legend leaves out, as in "over all baselines (except LSTM and Crow)"."""
    exception = _EXCEPTION.search(legend.text)
    return named_in(exception[1].lower(), score, contest) if exception else []


def named_in(words: str, score: Score, contest: Sequence[Score]) -> list[Score]:
    """The systems that some words name. Longer names go first, so that LSTM+ATT is not also read as LSTM."""
    words = _plain(words)
    are_columns = len({each.row for each in contest}) == 1
    by_name: dict[str, list[Score]] = {}
    for other in contest:
        labels = other.headers if are_columns else (other.row_label, *other.row_labels)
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
