"""A test set's size in one step: from a data set's total, and its folds or the share kept for testing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from sigaudit.corpus.terms import SizeSource, Split
from sigaudit.extract.claims.language.sentences import sentences_with
from sigaudit.extract.claims.scores.context import PaperContext, TableContext
from sigaudit.extract.claims.scores.labels import SMALLEST_SIZE
from sigaudit.extract.claims.scores.layout import TableLayout
from sigaudit.extract.claims.sizes.stated import StatedSize, counted_unit, whole_size

_PART = r"(\d\d?|0\.\d\d?) ?%?"
_RATIO = re.compile(
    rf"(?<![\d.,/:]){_PART} ?(?:[/:–-]|, | and ) ?(?:{_PART} ?(?:[/:–-]|,? and |, ) ?)?{_PART}(?![\d/:]|\.\d)"
)
_TEST_SHARE = re.compile(
    r"(\d\d?) ?%(?:(?!train|valid|%)[^.;]){0,40}\btest|\btest\w*(?: set)? \((\d\d?) ?%\)"
)
_FOLDS = re.compile(r"fold\W+(?:\w+ )?(?:cross|cv\b)|leave-one-\w+-out")


class Totals:
    def __init__(self, context: PaperContext, statistics: Sequence[tuple[TableLayout, TableContext]]) -> None:
        self._context, self._statistics = context, statistics

    def tested(self, dataset: str, caption: str) -> StatedSize | None:
        share = 1.0 if _FOLDS.search(caption.lower()) else self._share_of(dataset)
        total = self._in_tables.get(dataset) or whole_size(dataset, self._context) if share else None
        return (
            total._replace(n=round(total.n * share))
            if total and share and total.n * share >= SMALLEST_SIZE
            else None
        )

    def _share_of(self, dataset: str) -> float | None:
        """The share of its items that is tested, if the paper gives just one that can be meant for it."""
        stated = [(share, names) for share, names in self._shares if not names or dataset in names]
        is_named = any(names for _, names in stated)
        has_others = (
            len(stated) < len(self._shares) or len({each.unit for each in self._in_tables.values()}) > 1
        )
        shares = {share for share, names in stated if names or not is_named}
        return shares.pop() if len(shares) == 1 and (is_named or not has_others) else None

    @cached_property
    def _shares(self) -> list[tuple[float, list[str]]]:
        """Each share in the prose, with the data sets of its paragraph. Under folds, all is tested."""
        shares = []
        for sentence in sentences_with(self._context.body, "test", "fold", "leave-one"):
            if _FOLDS.search(sentence.lower) and not re.search(r"tun|hyper|select|grid", sentence.lower):
                found = [1.0]
            else:
                found = list(_test_shares(sentence.lower)) if "train" in sentence.lower else []
            shares += [(share, self._context.datasets.names_in(sentence.passage.text)) for share in found]
        return shares

    @cached_property
    def _in_tables(self) -> dict[str, StatedSize]:
        """The one count of items that a table of statistics gives for each data set, with no split named."""
        found = defaultdict(list)
        for layout, _ in self._statistics:
            for contest in layout.contests:
                for entry in contest.entries:
                    facets = self._context.labels.read_all((*entry.system.labels, *contest.labels))
                    number, unit = entry.number, counted_unit(facets)
                    if facets.dataset and unit and not (facets.split or number.decimals or number.unit):
                        size = (
                            facets.dataset,
                            Split.TEST,
                            int(number.value),
                            unit,
                            SizeSource.TABLE,
                            entry.cell.location,
                        )
                        found[facets.dataset].append(StatedSize(*size))
        return {name: sizes[0] for name, sizes in found.items() if len({size.n for size in sizes}) == 1}


def _test_shares(text: str) -> Iterator[float]:
    for ratio in _RATIO.finditer(text):
        parts = [float(part) for part in ratio.groups() if part]
        if round(sum(parts), 6) in (1, 10, 100):
            is_last = text.rfind("test") > max(text.rfind("valid"), text.rfind("dev")) or len(parts) == 2
            yield parts[-1 if is_last else 1] / sum(parts)
            return
    yield from (int(share[1] or share[2]) / 100 for share in _TEST_SHARE.finditer(text))
