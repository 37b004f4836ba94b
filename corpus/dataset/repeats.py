"""One paper under two ids, such as a preprint and its published version."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from sigaudit.corpus.fingerprint import LEAST_SHARED, phrases_of
from sigaudit.corpus.records.papers import Paper
from sigaudit.corpus.text import label_words, name_key

_SHORTEST_TITLE = 8  # letters
# With no text to compare, a title must be longer, and rare: a journal's banner is often read as the title.
_TELLING_TITLE = 20
_MOST_NAMESAKES = 3
_ARXIV_ID = re.compile(r"\d{4}\.\d{4,5}(v\d+)?|[a-z-]+/\d{7}(v\d+)?")


def is_preprint(paper: Paper) -> bool:
    if paper.venue:
        return re.search(r"(?i)rxiv\b|preprint", paper.venue) is not None
    return _ARXIV_ID.fullmatch(paper.paper_id) is not None


def find_repeats(papers: Sequence[Paper], printed: Sequence[str | None] = ()) -> dict[int, int]:
    """For each paper with the title and the opening of an earlier one, that one. Both are given by index.

    `printed` has the titles on the first pages, where a source may have given others.
    """
    keys = [name_key(paper.title or "") for paper in papers]
    namesakes = Counter(keys)
    # A title, a phrase or "" for any text, and whether the title is the printed one -> papers that are kept.
    holders: dict[tuple[str, str, bool], list[int]] = defaultdict(list)
    repeats = {}
    for index, (paper, key) in enumerate(zip(papers, keys, strict=True)):
        on_page = name_key(printed[index] or "") if printed else key
        phrases = phrases_of(paper.fingerprint)
        asked = [
            one for one in ((key, False), (key, True), (on_page, False)) if len(one[0]) >= _SHORTEST_TITLE
        ]
        twins = []
        for title, is_printed in asked:
            shared = Counter(other for one in phrases for other in holders.get((title, one, is_printed), ()))
            twins += [other for other, number in shared.items() if number >= LEAST_SHARED]
            if _tells_alone(paper, title, namesakes[title]):
                others = holders.get((title, "", is_printed), ())
                twins += [other for other in others if not (phrases and papers[other].fingerprint)]
        if twins:
            repeats[index] = min(twins)
            continue
        for phrase in ("", *phrases):
            holders[key, phrase, False].append(index)
            if on_page != key:
                holders[on_page, phrase, True].append(index)
    return repeats


def _tells_alone(paper: Paper, key: str, namesakes: int) -> bool:
    is_sentence = (paper.title or "").endswith(".")  # the first line of a text without a title
    return len(key) >= _TELLING_TITLE and namesakes <= _MOST_NAMESAKES and not is_sentence


def are_unrelated(one: Paper, other: Paper) -> bool:
    """Whether two files that are named like versions hold different papers, as net_v2 and net_v3 may."""
    if one.fingerprint and other.fingerprint:
        return len(phrases_of(one.fingerprint) & phrases_of(other.fingerprint)) < LEAST_SHARED
    words, others = label_words(one.title), label_words(other.title)
    return 2 * len(words & others) < min(len(words), len(others))
