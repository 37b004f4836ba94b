"""What a header or a row's label says of the conditions under which a number was measured."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from sigaudit.corpus.registry.domains import DomainWord, find_domain_word
from sigaudit.corpus.registry.languages import find_language_pair
from sigaudit.corpus.registry.lexicon import data_file
from sigaudit.corpus.registry.metrics import Metric, completed_by, find_metrics, metric_named
from sigaudit.corpus.terms import MetricFamily, ScoreKind, Split
from sigaudit.extract.interpreters.builtin.context.datasets import Datasets
from sigaudit.extract.interpreters.builtin.context.metrics import is_part_of
from sigaudit.extract.language.patterns import has, words

# Marks a label that names training data, which must not be taken for the test set.
TRAINED_ON = "trained on "
# A smaller "n" counts runs, raters or the words of an n-gram.
SMALLEST_SIZE = 20

_SIZE = re.compile(r"\(?\b[nN]\s?=\s?(\d{1,3}(?:,\s?\d{3})+|\d+)\b(?![.,]\d|\s?[kK])\)?")
_ABOUT_SPREAD = re.compile(r"(?i)(?<=.)[(\[](?:\d\d ?% ?c\.?i\.?|± ?(?:sd|std|se))[)\]]")
_NUMERAL = re.compile(r"\d[\d.,]*")
_TRAINING = re.compile(
    r"\b(?:(?:pre-?)?train(?:ed|ing)?|(?:fine-?)?tun(?:ed|ing)) (?:on|with)\b|^\s*\+|\bw/", re.I
)
_UP = re.compile(r"(?i)↑|(?:higher|larger) is better")
_DOWN = re.compile(r"(?i)↓|(?:lower|smaller) is better")
_EMPTY_BRACKETS = re.compile(r"(?i)\(\w+er is better\)|[(\[]\W*[)\]]|[%↑↓*†‡]")


@dataclass(frozen=True, slots=True)
class Facets:
    metric: Metric | None = None
    dataset: str | None = None
    language_pair: str | None = None
    split: Split | None = None
    domain: DomainWord | None = None
    kind: ScoreKind | None = None  # set only where the number is no result
    is_spread: bool = False  # an SD column, which is a statistic
    higher_is_better: bool | None = None  # from an arrow
    mean: bool = False
    percent: bool = False
    n: int | None = None
    rest: str = ""  # the words that none of the above accounts for

    @property
    def names_a_condition(self) -> bool:
        return bool(
            self.metric or self.dataset or self.language_pair or self.split or self.domain or self.kind
        )


class LabelReader:
    """Reads each distinct label of a paper once."""

    def __init__(self, datasets: Datasets) -> None:
        self._datasets = datasets
        self._facets: dict[str, Facets] = {}
        self._merged: dict[tuple[str, ...], Facets] = {(): Facets()}

    def read(self, label: str) -> Facets:
        if label not in self._facets:
            self._facets[label] = Facets(rest=label) if _TRAINING.search(label) else self._parse(label)
        return self._facets[label]

    def read_all(self, labels: Iterable[str]) -> Facets:
        """Labels from the outermost to the innermost, which is the more specific."""
        chain = tuple(filter(None, labels))
        if chain not in self._merged:
            outer = self.read_all(chain[:-1])
            self._merged[chain] = _merge(outer, _read_under(outer, chain[-1], self.read(chain[-1])))
        return self._merged[chain]

    def _parse(self, label: str) -> Facets:
        if _NUMERAL.fullmatch(label):
            return Facets(rest=label)
        rest = _ABOUT_SPREAD.sub(lambda note: " " * len(note[0]), label)
        if size_in(label) and (size := _SIZE.search(rest)):
            rest = _blank(rest, *size.span())
        if domain := find_domain_word(label):
            rest = _blank(rest, domain.start, domain.end)
        datasets = self._datasets.find_in_label(rest)
        for found in datasets:
            rest = _blank(rest, found.start, found.end)
        if pair := find_language_pair(rest):
            rest = _blank(rest, pair.start, pair.end)
        if rest == "MR":  # not the data set, which was looked for first
            return Facets(metric=metric_named("Mean rank"))
        # In "TPR@FPR" the second only says where the first is read off, and "P=80" is a setting.
        metrics = [
            one
            for one in find_metrics(rest, in_label=True)
            if not re.search(r"(?:@| at) ?[\d.%]* ?$", rest[: one.start])
            and not re.match(r" ?= ?\d", rest[one.end :])
        ]
        # In "BLEU loss" or "Grammar accuracy" one word qualifies the other.
        wholes = [
            each for each in metrics if not any(is_part_of(each.meaning, other.meaning) for other in metrics)
        ]
        metric = max(
            wholes, key=lambda found: (found.meaning.family != MetricFamily.OTHER, found.start), default=None
        )
        if metric:
            rest = _blank(rest, metric.start, metric.end)
        splits = [split for split in Split if has(split, rest)]
        if splits == [Split.TRAIN] and _tidy(words("train").sub(" ", rest)):
            splits = []  # "Multi-task training"
        kind, is_spread = _kind(" ".join(rest.split()), label, has_metric=metric is not None)
        if len(splits) == 1:
            rest = words(splits[0]).sub(" ", rest)
        return Facets(
            metric=metric.meaning if metric else None,
            dataset=" + ".join(dict.fromkeys(found.meaning for found in datasets)) or None,
            language_pair=pair.meaning if pair else None,
            split=splits[0] if len(splits) == 1 else None,
            domain=domain,
            kind=kind,
            is_spread=is_spread,
            higher_is_better=True if _UP.search(label) else False if _DOWN.search(label) else None,
            mean=has("mean_label", rest),
            percent="%" in label,
            n=size_in(label),
            rest=_tidy(rest),
        )


def size_in(text: str) -> int | None:
    """The 1,200 of "n = 1,200", if the text gives just one such size."""
    sizes = {int(re.sub(r"\D", "", size)) for size in _SIZE.findall(text)}
    return sizes.pop() if len(sizes) == 1 and min(sizes) >= SMALLEST_SIZE else None


def as_condition(label: str, title: str) -> str:
    """A label with as much of its title as it needs to be understood alone."""
    if has("training_title", title.partition("\\")[0]) and not has("test", title.partition("\\")[0]):
        return TRAINED_ON + label
    return label if re.search(r"[^\W\d]{2}", label) or not title else f"{title} = {label}"


def labels_of_part(labels: tuple[str, ...], part: int, parts: int, *, bracketed: bool) -> tuple[str, ...]:
    """Share out the innermost label that lists as many things as the cell has numbers."""
    for at in reversed(range(len(labels))):
        if (share := _label_of_part(labels[at], part, parts, bracketed=bracketed)) != labels[at]:
            return (*labels[:at], share, *labels[at + 1 :])
    return labels


@lru_cache(maxsize=1024)
def _label_of_part(label: str, part: int, parts: int, *, bracketed: bool) -> str:
    """The share of "Dev (EM / F1)" that belongs to one number of 71.2 / 80.1; else the whole label."""
    if bracketed:
        outer = re.fullmatch(r"([^()]+)\(([^()]*[^\W\d][^()]*)\)", label.strip())
        return outer[part + 1].strip() if outer and parts == 2 else label
    listed = re.search(r"\(([^()]*/[^()]*)\)", label)
    pieces = [piece.strip() for piece in (listed[1] if listed else label).split("/")]
    if len(pieces) != parts:
        return label
    if listed:
        return f"{label[: listed.start()].rstrip(' -')} {pieces[part]} {label[listed.end() :]}".strip()
    # "Test EM / F1" and "ROUGE-1/2/L" say their first words only once.
    stem = re.match(r".*[ @-]", pieces[0])
    shortened = part > 0 and stem is not None and not re.search(r"[ @-]", pieces[part])
    return stem[0] + pieces[part] if stem and shortened else pieces[part]


def _kind(rest: str, label: str, *, has_metric: bool) -> tuple[ScoreKind | None, bool]:
    """The kind of number under a label, and whether it is a spread."""
    plain = rest.strip(" ()%")
    if len(plain.split()) > 4:
        return None, False
    if has("difference_label", plain) or "∆" in label:
        return ScoreKind.DIFFERENCE, False
    if has("spread_label", plain) and not has("mean_label", plain) and "±" not in label:
        return ScoreKind.STATISTIC, True
    if has_metric:
        return None, False
    if has("cost_label", plain):
        return ScoreKind.COST, False
    if has("hyperparameter_label", plain) and not re.search(r"\d", plain):
        return ScoreKind.HYPERPARAMETER, False
    is_count = "#" in label or (has("statistic_label", plain) and not re.search(r"[=<>≤≥]", plain))
    return ScoreKind.STATISTIC if is_count else None, False


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _tidy(rest: str) -> str:
    text = " ".join(_EMPTY_BRACKETS.sub(" ", words("filler").sub(" ", rest)).split()).strip(" .,:;/-–_()")
    if text.count("(") != text.count(")"):
        text = " ".join(re.sub(r"[()]", " ", text).split())
    return text if re.search(r"\w", text) else ""


def _is_another_metric(outer: Metric | None, inner: Metric | None) -> bool:
    return bool(
        outer
        and inner
        and outer.family != MetricFamily.OTHER
        and not inner.name.startswith(outer.name.partition("@")[0])
    )


def _read_under(outer: Facets, label: str, inner: Facets) -> Facets:
    """An inner label that means something else under this outer one."""
    if outer.metric and (completed := completed_by(outer.metric, label)):
        return Facets(metric=completed)
    if outer.metric and inner.metric and is_part_of(inner.metric, outer.metric):
        return replace(inner, metric=None, rest=f"{inner.metric.name} {inner.rest}".strip())
    return inner


def _merge(outer: Facets, inner: Facets) -> Facets:
    # An inner word such as "Precision" under "ROUGE-1" is a different metric, so the outer one stays visible.
    hidden = [
        name
        for name, replaced in (
            (outer.metric.name if outer.metric else "", _is_another_metric(outer.metric, inner.metric)),
            (
                outer.dataset or "",
                inner.dataset
                and not inner.dataset.startswith(outer.dataset or "")
                and inner.dataset not in data_file("datasets")["parts"],
            ),
            (outer.split or "", inner.split and inner.split != outer.split and outer.split != Split.TEST),
        )
        if name and replaced
    ]
    return Facets(
        metric=inner.metric or outer.metric,
        dataset=inner.dataset or outer.dataset,
        language_pair=inner.language_pair or outer.language_pair,
        split=inner.split or outer.split,
        domain=inner.domain or outer.domain,
        kind=inner.kind
        or (
            outer.kind if not inner.metric or outer.kind == ScoreKind.DIFFERENCE or outer.is_spread else None
        ),
        is_spread=inner.is_spread if inner.kind else outer.is_spread,
        higher_is_better=outer.higher_is_better if inner.higher_is_better is None else inner.higher_is_better,
        mean=inner.mean or outer.mean,
        percent=inner.percent or outer.percent,
        n=inner.n or outer.n,
        rest=" ".join(filter(None, (*hidden, outer.rest, inner.rest))),
    )
