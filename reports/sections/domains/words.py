"""What the parts of the Domains section word alike."""

import pandas as pd

from sigaudit.analysis.domains.results import DomainResults, Interval, MetricGains
from sigaudit.analysis.results import Estimate
from sigaudit.analysis.stats.intervals import FEWEST_PAPERS
from sigaudit.reports.phrases import decimal, percent, sentence_case, shorten

MOST_PANELS = 6
MOST_ROWS = 5
MOST_KINDS = 4

_IDENTIFYING = ["paper_id", "page", "system", "baseline", "dataset", "in_dataset", "out_dataset"]


def ranged(value: float | None, interval: Interval | None, places: int = 2) -> str:
    """A table's cell: 1.14 (1.10 to 1.19)."""
    if value is None or interval is None or pd.isna(interval[0]):
        return decimal(value, places)
    return f"{decimal(value, places)} ({decimal(interval[0], places)} to {decimal(interval[1], places)})"


def ranged_share(share: Estimate | None) -> str:
    if share is None or pd.isna(share.value):
        return "–"
    if share.low is None or share.high is None or pd.isna(share.low):
        return percent(share.value)
    return f"{percent(share.value)} ({percent(share.low)} to {percent(share.high)})"


def shift(in_dataset: object, out_dataset: object, limit: int = 36) -> str:
    inside = in_dataset if isinstance(in_dataset, str) else "in domain"
    outside = out_dataset if isinstance(out_dataset, str) else "out of domain"
    stem = inside.rpartition(" ")[0]
    outside = outside.removeprefix(f"{stem} ")  # MNLI matched → mismatched
    spare = max(limit - len(outside), 0), max(limit - len(inside), 0)
    return f"{shorten(inside, limit + spare[0])} → {shorten(outside, limit + spare[1])}"


def kind_title(kind: str) -> str:
    """A metric keeps its own capitals, as in chrF."""
    return sentence_case(kind) if kind.islower() else kind


def places_for_size(size: float) -> int:
    """One to three decimals: enough to show a drop or a gain of this size."""
    return 1 if size >= 2 else 2 if size >= 0.2 else 3


def shareable(data: pd.DataFrame, anonymous: bool) -> pd.DataFrame:
    """A data set's name can give a paper away as surely as a system's."""
    return data.drop(columns=_IDENTIFYING, errors="ignore") if anonymous else data


def kinds_to_draw(result: DomainResults, at_length: bool) -> list[MetricGains]:
    """In a report, a metric that only one paper uses gives way to those that several do."""
    common = [kind for kind in result.metrics if kind.papers > 1]
    return list(result.metrics[:MOST_PANELS] if at_length else (common or result.metrics)[: MOST_PANELS // 2])


def from_too_few_papers(result: DomainResults) -> bool:
    """The gains of a paper or two are no sample of a venue's, however many systems they compare."""
    return result.gain_kind == "own_over_baseline" and result.gains["paper_id"].nunique() < FEWEST_PAPERS
