"""What was read, and what was not."""

from collections.abc import Mapping
from dataclasses import dataclass

from sigaudit.analysis.practice.profiles import is_exact
from sigaudit.analysis.practice.rates import most_common
from sigaudit.corpus.dataset.dataset import Dataset


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    papers: int
    read: int
    skipped: Mapping[str, int]  # by status
    retracted: int  # among those read
    tables: int
    tables_read: int
    tables_unread: Mapping[str, int]  # by reason
    scores: int
    pvalues: int
    pvalue_results: int  # the rest are thresholds
    exact_pvalues: int
    primary_comparisons: int
    domain_pairs: int


def measure_coverage(dataset: Dataset) -> Coverage:
    papers = dataset.papers
    is_read = papers["status"] == "ok"
    tables = dataset.table("tables", ["status", "reason"])
    unread = tables.loc[tables["status"] != "read", "reason"].fillna("no reason recorded")
    pvalues = dataset.table("pvalues", ["kind", "comparator", "value", "flag"])
    return Coverage(
        papers=len(papers),
        read=int(is_read.sum()),
        skipped=most_common(papers.loc[~is_read, "status"]),
        retracted=int(papers.loc[is_read, "retracted"].sum()),
        tables=len(tables),
        tables_read=len(tables) - len(unread),
        tables_unread=most_common(unread),
        scores=dataset.row_count("scores"),
        pvalues=len(pvalues),
        pvalue_results=int((pvalues["kind"] == "result").sum()),
        exact_pvalues=int(is_exact(pvalues).sum()),
        primary_comparisons=int(dataset.table("comparisons", ["primary"])["primary"].sum()),
        domain_pairs=dataset.row_count("domain_pairs"),
    )
