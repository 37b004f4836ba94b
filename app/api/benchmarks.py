"""`sigaudit.follow_benchmarks`."""

from os import PathLike

from sigaudit.analysis.benchmarks.audit import BenchmarksAudit, audit_benchmarks
from sigaudit.analysis.gains.table import main_gains
from sigaudit.api.extract import load


def follow_benchmarks(folder: str | PathLike[str], *more: str | PathLike[str]) -> BenchmarksAudit:
    """Follow each benchmark through the papers of an audit's `folder`, pooled with any `more`.

    The result has a row of `benchmarks` for each series, its `points`, and what became of its `baselines`.

    >>> follow_benchmarks("sigaudit-demo").benchmarks.columns[1:4].tolist()
    ['benchmark', 'benchmark_id', 'metric']
    """
    dataset = load(folder, *more)
    return audit_benchmarks(dataset, main_gains(dataset))
