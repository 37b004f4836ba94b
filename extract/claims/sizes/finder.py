"""How many items a score was measured on. A wrong size raises a false question, so doubt gives None."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sigaudit.corpus.records.decisions import Decision, Rule
from sigaudit.corpus.registry.benchmarks import usual_metric
from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.corpus.registry.metrics import MetricKind
from sigaudit.corpus.terms import Domain, MetricFamily, ScoreKind, SizeSource, Split
from sigaudit.extract.claims.conditions.conditions import Conditions, Scored
from sigaudit.extract.claims.language.patterns import has, words
from sigaudit.extract.claims.language.sentences import sentences_with
from sigaudit.extract.claims.scores.context import CAPTION, LABEL, PaperContext, TableContext
from sigaudit.extract.claims.scores.labels import SMALLEST_SIZE, TRAINED_ON, size_in
from sigaudit.extract.claims.scores.layout import Contest, System
from sigaudit.extract.claims.sizes.stated import StatedSize, sizes_in_prose, whole_size
from sigaudit.extract.claims.sizes.totals import Totals
from sigaudit.extract.document import Number

_SCORES_TOKENS = re.compile(r"(?i)tagg(?:ing|er)|pars(?:ing|er)|sequence label|segmentation|\bPOS\b")
_OWN_SPLIT = re.compile(
    r"\bsub-?set\b|sub-?sampl|randomly (?:split|sampl|select|divid|partition)|cross[- ]?validat|re-?split"
)
_REPORTS_DEV = re.compile(
    r"(?:report|results?|evaluat|ablation)\w*[^.;]{0,60} on "
    r"(?:the |its |their )?(?:[\w.-]+ )?(?:dev|validation)"
)
_RESTS_ON = re.compile(
    r"(?<!trained )(?<!training )(?<!tuned )\b(?:on|over|(?:sub|test )set of) (?:the |a )?(\d[\d,]*\d) "
    r"(?:(?:random|randomly|sampled|selected|test|held-out) ){0,3}"
    r"(?!runs|seeds|trials|data|tasks|lang|bench|epochs|folds|splits)([a-z]+s)\b"
)
_NOT_OF_CLASSES = (MetricKind.RANKING, MetricKind.BLEU, MetricKind.CHRF, MetricKind.ROUGE)
_TEST_DEV = re.compile(r"(?i)test[- ]?dev")  # a part of the test set, and neither of the listed splits
# So few of these are scored by their pixels, frames or objects, whose number is not known.
_WHOLES, _FEWEST_WHOLES = ("images", "videos", "sequences", "scenes", "subjects"), 500
_SIZE_LINE = re.compile(
    r"(?i)n|support|test size|(?:#|num\w*\.?) ?(?:of )?(?:test )?"
    r"(?:examples|instances|samples|items|questions|tokens)"
)


class Size(NamedTuple):
    n: int
    source: SizeSource
    cue: Decision
    unit: str | None = None


class SizeFinder:
    def __init__(
        self, context: PaperContext, in_tables: Iterable[StatedSize], scored: set[str], totals: Totals
    ) -> None:
        """`scored` holds the data sets that the paper's results are on."""
        self._context = context
        self._in_tables = list(in_tables)
        self._scored, self._totals = scored, totals

    def size_of(self, scored: Scored, around: TableContext) -> Size | None:
        contest, facets, found = scored
        if facets.n:
            return Size(facets.n, SizeSource.TABLE, LABEL)
        if (
            found.split == Split.TRAIN
            or facets.mean
            or not (_is_whole_set(found.setting) or self._ends_in_its_name(contest, found))
        ):
            return None
        if n := size_in(around.caption):
            return Size(n, SizeSource.TABLE, CAPTION)
        if own := _RESTS_ON.search(around.caption.lower()):
            n, unit = int(own[1].replace(",", "")), own[2]
            is_items = words("item_unit").fullmatch(unit) and n >= SMALLEST_SIZE
            return Size(n, SizeSource.TABLE, CAPTION, unit) if is_items else None
        if any(map(_TEST_DEV.search, (around.caption, *contest.labels))):
            return None
        if has("part_of_test_set", around.caption) or found.rule_for("split") == Rule.CONFLICT:
            return None
        if found.dataset and not found.dataset_is_stated and not self._has_one_dataset:
            return None
        split = found.split or self._presumed_split(found.dataset, around)
        stated = self._stated_for(found, split) if split else []
        if len({size.n for size in stated}) == 1:
            size = stated[0]
            cue = f"{size.n} {size.unit or 'items'} in the {size.split} set, {size.location}"
            return Size(size.n, size.source, Decision(Rule.PROSE, cue), size.unit or None)
        if listed := self._from_catalogue(found, split, {size.n for size in stated}):
            return listed
        is_open = found.dataset and split == Split.TEST and not stated
        if is_open and (part := self._totals.tested(found.dataset or "", around.caption)):
            cue = f"the tested share of a total, {part.location}"
            return Size(part.n, part.source, Decision(Rule.PROSE, cue), part.unit)
        return None

    def _ends_in_its_name(self, contest: Contest, found: Conditions) -> bool:
        """In "Arithmetic | SVAMP" the outer label groups data sets, and picks out no part of one."""
        labels = [
            facets
            for facets in map(self._context.labels.read, contest.labels)
            if facets.dataset or facets.rest
        ]
        is_last = bool(labels and labels[-1].dataset and not labels[-1].rest)
        return is_last and not has("part_of_test_set", found.setting or "")

    @cached_property
    def _stated(self) -> list[StatedSize]:
        return [*sizes_in_prose(self._context), *self._in_tables]

    @cached_property
    def _has_one_dataset(self) -> bool:
        often_named = [name for name, count in self._context.datasets.mentions.items() if count >= 4]
        return len(self._scored) <= 1 and len(often_named) <= 1

    @cached_property
    def _reports_dev(self) -> bool:
        said = sentences_with(self._context.body, " dev", "validation")
        return any(_REPORTS_DEV.search(sentence.lower) for sentence in said)

    def _presumed_split(self, dataset: str | None, around: TableContext) -> Split | None:
        """A table that names no split is on the test set, unless the paper also reports on another."""
        if has("ablation_caption", around.opening) or self._reports_dev:
            return None
        return None if dataset and self._context.catalogue.has_rival_splits(dataset) else Split.TEST

    def _stated_for(self, found: Conditions, split: Split) -> list[StatedSize]:
        of_split = [size for size in self._stated if size.split == split]
        wanted = key_of(found.dataset or "")
        versioned = self._context.datasets.versioned
        sizes = [size for size in of_split if size.dataset and key_of(versioned(size.dataset)) == wanted]
        if not sizes and found.domain is None and self._has_one_set(of_split):
            sizes = [size for size in of_split if size.dataset is None]
        if not sizes and found.dataset and found.domain == Domain.OUT and split == Split.TEST:
            sizes = list(filter(None, [whole_size(found.dataset, self._context)]))
        items = [size for size in sizes if not self._holds_several_items(size.unit)]
        is_share = found.metric is not None and found.metric.family == MetricFamily.PROPORTION
        return items if items or is_share else sizes

    def _has_one_set(self, stated: Sequence[StatedSize]) -> bool:
        """Only then does a size that names no data set belong to every table."""
        often_named = (
            name for name, count in self._context.datasets.mentions.items() if count >= 3 or not self._scored
        )
        return len({size.n for size in stated}) == 1 and len({*self._scored, *often_named}) <= 1

    def _holds_several_items(self, unit: str) -> bool:
        if unit in ("sentences", "documents", "articles"):
            return bool(_SCORES_TOKENS.search(self._context.front))
        return bool(words("container_unit").fullmatch(unit))

    def _from_catalogue(self, found: Conditions, split: Split | None, stated: set[int]) -> Size | None:
        if found.dataset is None or _is_another_task(found):
            return None
        catalogue = self._context.catalogue
        entry = catalogue.look_up(found.dataset, found.split)
        if (
            found.split is None
            and split is None
            and catalogue.look_up(found.dataset, Split.DEV) not in (None, entry)
        ):
            return None
        if entry is None or (stated and entry.n not in stated) or self._is_resplit(found.dataset):
            return None
        if entry.n < _FEWEST_WHOLES and entry.unit in _WHOLES:
            return None
        return Size(
            entry.n,
            SizeSource.CATALOGUE,
            Decision(Rule.REGISTRY, f"{entry.dataset} {entry.split} set, from {entry.source}"),
            entry.unit,
        )

    def _is_resplit(self, dataset: str) -> bool:
        """Whether the paper cuts its own test set from a benchmark."""
        return any(dataset.startswith(name) for name in self._resplit_names)

    @cached_property
    def _resplit_names(self) -> set[str]:
        said = sentences_with(self._context.body, "subs", "sub-s", "randomly", "validat", "split")
        cutting = (
            sentence
            for sentence in said
            if _OWN_SPLIT.search(sentence.lower) and not _cuts_training_data(sentence.lower)
        )
        return {name for sentence in cutting for name in self._context.datasets.names_in(sentence.text)}


def _is_another_task(found: Conditions) -> bool:
    """IMDb's reviews are classified. A table that ranks or generates on "IMDb" means other data."""
    usual = usual_metric(found.dataset)
    is_classified = usual is not None and usual.kind == MetricKind.ACCURACY
    return is_classified and found.metric is not None and found.metric.kind in _NOT_OF_CLASSES


def _cuts_training_data(sentence: str) -> bool:
    return (
        bool(re.search(r"train(?:ing)? (?:set|data|split|images|examples|samples)|label", sentence))
        and "test" not in sentence
    )


def counted_in(contest: Contest, line_kinds: Mapping[System, ScoreKind]) -> Size | None:
    """The size that a line such as "# examples" gives, among the scores themselves."""
    for entry in contest.entries:
        number = entry.number
        if line_kinds.get(entry.system) == ScoreKind.STATISTIC and _SIZE_LINE.fullmatch(entry.system.name):
            is_count = not number.decimals and not number.unit and number.value >= SMALLEST_SIZE
            return (
                Size(
                    int(number.value),
                    SizeSource.TABLE,
                    Decision(Rule.LABEL, f"the line “{entry.system.name}”"),
                )
                if is_count
                else None
            )
    return None


def fits(n: int, numbers: Sequence[Number], scale: float) -> bool:
    """Whether shares of n items could print as these. One misfit may be a typo; more mean a wrong n."""

    def is_possible(number: Number) -> bool:
        half = 0.5 * 10.0**-number.decimals + 1e-9
        return math.ceil((number.value - half) * n / scale) <= (number.value + half) * n / scale

    return len({number.value for number in numbers if not is_possible(number)}) < 2


def _is_whole_set(setting: str | None) -> bool:
    """Whether a setting leaves the test set as it is: it says how the systems were built or trained."""
    if setting is None or setting.startswith(TRAINED_ON) or has("common_system", setting):
        return True
    if has("training_setting", setting) and not re.search(
        r"[^\W\d_]", words("training_setting").sub("", setting)
    ):
        return True
    return bool(words("whole_set").fullmatch(setting) or setting == "0-shot")
