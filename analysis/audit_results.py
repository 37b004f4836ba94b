"""What the audit of a dataset returns. A report is made from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from sigaudit.analysis.benchmarks.audit import BenchmarksAudit
from sigaudit.analysis.corrected import CorrectedShares
from sigaudit.analysis.curves.results import CurvesAudit
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.rankings import RankingsAudit
from sigaudit.analysis.gains.results import GainsAudit, JudgedGain
from sigaudit.analysis.gains.wins import WinsAudit
from sigaudit.analysis.noise.audit import NoiseAudit
from sigaudit.analysis.paper_details import PaperDetails
from sigaudit.analysis.practice.results import (
    PracticeResult,
    Recommendation,
    Trends,
    VenueComparison,
)
from sigaudit.analysis.results import NOT_IN_JSON
from sigaudit.analysis.sample import SampleAudit
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.analysis.slips import SlipsAudit
from sigaudit.corpus.terms import PaperStatus

MOST_LISTED = 5000  # papers that a report lists


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    """What was read, and what was not."""

    papers: int
    read: int
    skipped: Mapping[str, int]  # by status
    retracted: int  # among those read
    read_in_part: int  # among those read: a file or some text is missing
    interpreters: Mapping[str, int]  # the papers read, by who said what their tables mean
    tables: int
    tables_read: int
    tables_unread: Mapping[str, int]  # by reason
    tables_passed_over: int  # of results, where it is unsure what they compare
    scores: int
    pvalues: int
    doubtful_pvalues: int  # impossible, or with a sign or digit that cannot be trusted
    pvalue_results: int  # the rest are thresholds
    exact_pvalues: int
    primary_comparisons: int
    domain_pairs: int


@dataclass(frozen=True, slots=True)
class Corrections:
    applied: int
    unmatched: tuple[str, ...]  # a sentence on each
    headlines: int  # the papers whose headline comparison a person settled


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditResults:
    extraction: tuple[Mapping[str, Any], ...]  # for each folder, the release and settings that extracted it
    corrections: Corrections
    answer_faults: tuple[str, ...]  # a sentence on each part of a stored answer that is not used
    seed: int
    coverage: Coverage
    practice: PracticeResult
    gains: GainsAudit
    wins: WinsAudit
    rankings: RankingsAudit
    noise: NoiseAudit
    curves: CurvesAudit
    slips: SlipsAudit
    benchmarks: BenchmarksAudit
    selection: SelectionResult
    domains: DomainResults
    venues: VenueComparison | None
    trends: Trends | None
    sample: SampleAudit | None  # what a person marked right or wrong
    corrected: CorrectedShares | None  # the summary's shares, by a checked sample of papers
    recommendations: tuple[Recommendation, ...]
    findings: tuple[Finding, ...] = field(metadata=NOT_IN_JSON, repr=False)
    # A row for each input: its metadata, counts of comparisons and questions, and a flag for each practice.
    papers: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)
    skipped: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)  # those rows not read
    judged_gains: Mapping[str, list[JudgedGain]] = field(metadata=NOT_IN_JSON, repr=False)  # of listed papers
    judged_leads: Mapping[str, list[JudgedGain]] = field(metadata=NOT_IN_JSON, repr=False)
    details: Mapping[str, PaperDetails] = field(metadata=NOT_IN_JSON, repr=False)  # of the same papers
    labels: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)  # each one's venue and year
    gain_table: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)  # as in gains.csv
    ranking_table: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)
    collection: str | None = field(default=None, metadata=NOT_IN_JSON)  # the folder that holds all the papers
    anonymous: bool = field(default=False, metadata=NOT_IN_JSON)
    notes: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON)  # on files that were left out or joined


def listed_papers(papers: pd.DataFrame, limit: int = MOST_LISTED) -> pd.DataFrame:
    """The papers that were read, in their source's order. Beyond the limit, those with questions are kept."""
    read = papers[papers["status"] == PaperStatus.OK]
    return read.loc[(read["questions"] == 0).sort_values(kind="stable").index[:limit].sort_values()]
