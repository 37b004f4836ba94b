"""The benchmarks that several papers of a corpus share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from sigaudit.analysis.benchmarks.baselines import Baselines, audit_baselines
from sigaudit.analysis.benchmarks.entries import series_entries
from sigaudit.analysis.benchmarks.records import FEWEST_PAPERS, series_points, summarise_series
from sigaudit.analysis.gains.wins import answer_shares
from sigaudit.analysis.results import NOT_IN_JSON, Basis, Estimate
from sigaudit.corpus.dataset.dataset import Dataset

_ASSUMPTIONS = (
    "The record is that of these papers alone, and a paper’s date is its first version’s.",
    "Papers that print the same scores for baselines are taken to share a setting. Extra data or a larger "
    "model that no label names still passes.",
)
_POINT_COLUMNS = ["series", "paper_id", "score_id", "system", "date", "points", "gain", "answer", "sigma"]
_SHORTFALL = f"No benchmark and metric has own scores from {FEWEST_PAPERS} dated papers in one setting."


@dataclass(frozen=True, slots=True, kw_only=True)
class BenchmarksAudit:
    basis: Basis  # used: the points of all series
    benchmarks: pd.DataFrame  # a row for each series: benchmark, metric, split, papers, best, and its steps
    steps: int  # of the records, with an answer other than unknown
    step_papers: int
    step_shares: Mapping[str, Estimate]  # for each such answer, with the papers weighing the same
    baselines: Baselines
    points: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False)  # each paper's own score in each series


def audit_benchmarks(dataset: Dataset, gains: pd.DataFrame) -> BenchmarksAudit:
    """Follow each benchmark through a dataset. `gains` are its main comparisons, with their `points`."""
    contests, scores, dropped = series_entries(dataset)
    points = series_points(contests, scores)
    steps = answer_shares(points)
    return BenchmarksAudit(
        basis=Basis(
            used=len(points),
            dropped=dropped,
            papers=points["paper_id"].nunique(),
            assumptions=_ASSUMPTIONS,
            shortfall=_SHORTFALL if points.empty else None,
        ),
        benchmarks=summarise_series(points),
        steps=steps.gains,
        step_papers=steps.papers,
        step_shares=steps.shares,
        baselines=audit_baselines(contests, scores, gains),
        points=points[_POINT_COLUMNS],
    )
