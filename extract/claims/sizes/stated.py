"""The sizes of dev and test sets, as a paper's prose and statistics tables state them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sigaudit.corpus.location import Location
from sigaudit.corpus.terms import SizeSource, Split
from sigaudit.extract.claims.language.patterns import wording, words
from sigaudit.extract.claims.language.sentences import Sentence, sentences_with
from sigaudit.extract.claims.scores.context import PaperContext, TableContext
from sigaudit.extract.claims.scores.labels import SMALLEST_SIZE, Facets
from sigaudit.extract.claims.scores.layout import ContestEntry, TableLayout

_COUNT = r"(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d+)(?![\w%-]|[.,]\d| ?%| [km]\b| million| thousand| percent)"
_ANY_COUNT = r"(?<![\w.,-])\d[\d,.]*(?<![,.])[km]?(?![\w%-])"
_SPLIT = r"(?:train(?:ing)?|dev(?:elopment)?|val(?:id(?:ation|ating)?)?|test(?:ing)?)\b"
_SET = r"(?: (?:sub)?sets?| data(?: ?sets?)?| splits?| cohorts?| partitions?| portions?)"
_AND = r"(?: ?/ ?|,? and (?:an? |the )?|, (?:an? )?)"
_SPLIT_LIST = re.compile(rf"\b{_SPLIT}{_SET}?(?:{_AND}{_SPLIT}{_SET}?)+")
_COUNT_LIST = re.compile(
    rf"{_ANY_COUNT}(?: [a-z-]+)??(?:{_AND}{_ANY_COUNT}(?: (?!and\b)[a-z-]+)??)+(?= |\W|$)"
)
_ABOUT = re.compile(
    r"(?:about|around|approx\w*\.?|roughly|nearly|almost|over|than|up to|first|last|top|[~∼≈]) ?$"
)
_PICKED = re.compile(
    r"random|sampl(?:ed|e \d)|select|annotat|evaluators|judges|manual|human|subset|error|correct|only"
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_SIZE_WORDS = re.compile(r"(?i)\b(?:num(?:ber)?|no|size|total|all|overall|count|n)\b|[#|\W_]")


class StatedSize(NamedTuple):
    dataset: str | None  # None where the paper does not name its data
    split: Split
    n: int
    unit: str
    source: SizeSource
    location: Location


def sizes_in_prose(context: PaperContext) -> Iterator[StatedSize]:
    for sentence in sentences_with(context.body, "test", "development", "validation", "dev "):
        if not re.search(r"\d\d", sentence.text) or "fold" in sentence.lower:
            continue
        if _PICKED.search(sentence.lower) and "train" not in sentence.lower:
            continue
        for split, count, unit, at in _listed_sizes(sentence.lower) or _single_sizes(sentence.lower):
            names = _datasets_meant(sentence, at, context)
            if split != Split.TRAIN and count >= SMALLEST_SIZE and len(names) <= 1:
                yield StatedSize(
                    next(iter(names), None), split, count, unit, SizeSource.PROSE, sentence.locate()
                )


def whole_size(dataset: str, context: PaperContext) -> StatedSize | None:
    """ "X contains 500 examples": the size of a whole set."""
    joint = r"(?: \([^()]*\))?(?: data ?set| corpus)?(?:, which [^,\d]*,|, which|,)?"
    pattern = rf"{re.escape(dataset.lower())}{joint} (?:contains|has|with|consists of|comprises) ({_COUNT})"
    found = [
        StatedSize(dataset, Split.TEST, _value(size[1]), unit, SizeSource.PROSE, sentence.locate())
        for sentence in sentences_with(context.body, dataset.lower())
        for size in re.finditer(pattern, sentence.lower)
        if (unit := _unit_in(sentence.lower[size.end() : size.end() + 25]))
        and not re.search("train|split", sentence.lower[size.end() :])
    ]
    return found[0] if len({size.n for size in found}) == 1 else None


def sizes_in_table(layout: TableLayout, around: TableContext, context: PaperContext) -> Iterator[StatedSize]:
    """Whole numbers labelled with a split and at most a data set and a unit; else the sum over polarities."""
    by_set: dict[tuple[str | None, Split], list[tuple[Facets, ContestEntry]]] = defaultdict(list)
    captioned = context.datasets.names_in(around.opening)
    for contest in layout.contests:
        for entry in contest.entries:
            number, system = entry.number, entry.system
            if number.decimals or number.unit or number.bracketed:
                continue
            facets = context.labels.read_all((system.section, *system.labels, *contest.labels))
            names = [facets.dataset] if facets.dataset else captioned
            if facets.split in (Split.DEV, Split.TEST) and len(names) <= 1:
                name = next(iter(names), None)
                name = f"{name or ''} {facets.domain.spelt_out}".strip() if facets.domain else name
                by_set[name, facets.split].append((facets, entry))
    for (name, split), counts in by_set.items():
        for n, unit in _totals(counts):
            if n >= SMALLEST_SIZE:
                yield StatedSize(name, split, n, unit, SizeSource.TABLE, counts[0][1].cell.location)


def _totals(counts: Sequence[tuple[Facets, ContestEntry]]) -> list[tuple[int, str]]:
    classes = {facets.rest.strip("#. ") for facets, _ in counts}
    if len(classes) == len(counts) > 1 and all(map(words("polarity").fullmatch, classes)):
        return [(sum(int(entry.number.value) for _, entry in counts), "")]
    units = ((entry, counted_unit(facets)) for facets, entry in counts)
    return [(int(entry.number.value), unit) for entry, unit in units if unit is not None]


def counted_unit(facets: Facets) -> str | None:
    """ "" if the labels name no unit; None if they name a class, a length or the like."""
    rest = " ".join(_SIZE_WORDS.sub(" ", facets.rest).split()).lower()
    if facets.metric or facets.mean or facets.percent or facets.language_pair:
        return None
    for candidate in (rest, f"{rest}s"):
        if words("item_unit").fullmatch(candidate) or words("container_unit").fullmatch(candidate):
            return candidate
    return None if rest else ""


def _listed_sizes(text: str) -> list[tuple[Split, int, str, int]]:
    """ "8,544/1,101/2,210 sentences for train/dev/test", in either order."""
    plain = _ASIDE.sub(lambda aside: aside[0] if "/" in aside[0] else "", text)
    split_lists, count_lists = _SPLIT_LIST.findall(plain), list(_COUNT_LIST.finditer(plain))
    if len(split_lists) != 1:
        return []
    splits = [_split_named(word) for word in re.findall(_SPLIT, split_lists[0])]
    sizes = []
    for counts in count_lists:
        printed = re.findall(_ANY_COUNT, counts[0])
        if len(printed) != len(splits) or _ABOUT.search(plain[: counts.start()]):
            continue
        unit = _unit_in(plain[counts.start() : counts.end() + 30])
        if not unit and all(_is_year(count) or len(count) <= 2 for count in printed):
            continue
        at = text.find(printed[0])
        pairs = zip(splits, printed, strict=True)
        sizes += [(split, _value(count), unit, at) for split, count in pairs if re.fullmatch(_COUNT, count)]
    return sizes


def _single_sizes(text: str) -> list[tuple[Split, int, str, int]]:
    sizes: dict[int, tuple[Split, int, str, int]] = {}
    for pattern in _single_patterns():
        for found in pattern.finditer(text):
            at = found.start("count")
            unit = _unit_in(text[at : max(found.end(), found.end("count") + 25)])
            is_label = re.search(r"(?:table|section|figure|task|[a-z]{3}-) ?$", text[:at])
            if not (_ABOUT.search(text[:at]) or is_label or (_is_year(found["count"]) and not unit)):
                sizes.setdefault(at, (_split_named(found["split"]), _value(found["count"]), unit, at))
    return list(sizes.values())


@cache
def _single_patterns() -> list[re.Pattern[str]]:
    lists = wording("words")
    unit = "(?:{})".format("|".join(lists["item_unit"]["any"] + lists["container_unit"]["any"]))
    count, split = rf"(?P<count>{_COUNT})", rf"\b(?P<split>{_SPLIT})"
    counted = rf"(?: [a-z/-]+){{0,2}}? {unit}"
    verbs = "contain|consist|compris|includ|ha[sd]|have|with|of|is composed|is made up"
    has = rf"(?:which |that )?(?:{verbs})\w*(?: of)?"
    patterns = (
        rf"{count} (?:held-out )?{split}(?: set)?(?:{counted}|(?=,| and \d))",
        rf"{count}(?:{counted})?(?: \([^()]*\))?(?: (?:are|were|is))?(?: used| reserved| held out| kept)?"
        rf" (?:(?:for|as) (?:the |a |our )?|(?:in|to) the )(?:held-out |final )?{split}(?!{_AND}{_SPLIT})",
        rf"the {count}{counted} (?:of|in) the (?:\S+ ){{0,3}}?{split}{_SET}",
        rf"{split}{_SET}?(?: \((?:n ?= ?)?|: ?| n ?= ?){count}(?:{counted})?(?=[),;.]| and|$)",
        rf"{split}{_SET}(?:, [\w-]+,| \([\w-]+\)|,)? {has} "
        rf"(?:a total of |the remaining )?{count}(?:{counted}|(?=[,.]| and))",
    )
    return [re.compile(pattern) for pattern in patterns]


def _datasets_meant(sentence: Sentence, at: int, context: PaperContext) -> list[str]:
    """The data set named last before a count; several if the paragraph leaves it open."""
    found = context.datasets.find(sentence.text)
    if before := [each.meaning for each in found if each.end <= at]:
        coordinated = len(set(before)) > 1 and not re.search(
            r"\d\d", sentence.text[found[0].end : found[len(before) - 1].start]
        )
        return before if coordinated else before[-1:]
    if found:
        return list(dict.fromkeys(each.meaning for each in found))
    earlier = context.datasets.find(sentence.passage.text[: sentence.start])
    names = list(dict.fromkeys(each.meaning for each in earlier))
    if len(names) > 1 and earlier[0].start < 12 and earlier[-1].meaning == names[0]:
        return names[:1]
    return names or context.datasets.names_in(sentence.passage.section.rpartition("/")[2])


def _unit_in(text: str) -> str:
    units = [found for name in ("item_unit", "container_unit") if (found := words(name).search(text))]
    return min(units, key=lambda found: found.start())[0] if units else ""


def _split_named(word: str) -> Split:
    return next((split for split in Split if word.startswith(split)), Split.DEV)


def _value(count: str) -> int:
    return int(count.replace(",", ""))


def _is_year(count: str) -> bool:
    return bool(re.fullmatch(r"19[5-9]\d|20[0-3]\d", count))
