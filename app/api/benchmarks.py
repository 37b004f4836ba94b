"""`sigaudit.follow_benchmarks`."""

from os import PathLike

from sigaudit.analysis.benchmarks.audit import BenchmarksAudit, audit_benchmarks
from sigaudit.analysis.frames import main_comparisons
from sigaudit.analysis.gains.verdicts import judge
from sigaudit.api.extract import load


def follow_benchmarks(folder: str | PathLike[str], *more: str | PathLike[str]) -> BenchmarksAudit:
    """Follow each benchmark through the papers of an audit's `folder`, pooled with any `more`.

    The result has a row of `benchmarks` for each series, its `points`, and what became of its `baselines`.

    >>> follow_benchmarks("sigaudit-demo").benchmarks.columns[1:4].tolist()
    ['benchmark', 'benchmark_id', 'metric']
    """
    dataset = load(folder, *more)
    gains = main_comparisons(dataset.comparisons)
    return audit_benchmarks(dataset, gains.assign(points=judge(gains)["points"]))
