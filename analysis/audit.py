"""Every analysis of one dataset."""

from dataclasses import dataclass, field

import pandas as pd

from sigaudit.analysis.coverage import Coverage, measure_coverage
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.curves.results import CurvesAudit
from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.results import ASSESSED, GainsAudit
from sigaudit.analysis.practice.advice import Recommendation, recommend
from sigaudit.analysis.practice.profiles import POPULATIONS
from sigaudit.analysis.practice.questions import practice_findings
from sigaudit.analysis.practice.rates import PracticeResult, Rate, audit_practice, rate
from sigaudit.analysis.practice.trends import Trends, fit_trends
from sigaudit.analysis.practice.venues import VenueComparison, compare_venues, venue_labels
from sigaudit.analysis.results import DEFAULT_SEED, NOT_IN_JSON
from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.results import SelectionResult
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.dataset.dataset import Dataset

_PAPER_COLUMNS = ["paper_id", "title", "venue", "year", "status", "reason", "retracted", "tests"]


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditResults:
    seed: int
    coverage: Coverage
    practice: PracticeResult
    gains: GainsAudit
    curves: CurvesAudit
    selection: SelectionResult
    domains: DomainResults
    venues: VenueComparison | None
    trends: Trends | None
    recommendations: tuple[Recommendation, ...]
    findings: tuple[Finding, ...] = field(metadata=NOT_IN_JSON, repr=False)
    # A row for each input: its metadata, counts of comparisons and questions, and a flag for each practice.
    papers: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False, compare=False)


def audit_dataset(dataset: Dataset, seed: int = DEFAULT_SEED) -> AuditResults:
    practice = audit_practice(dataset)
    gains = audit_gains(dataset, seed)
    curves = audit_curves(dataset, seed)
    selection = audit_selection(dataset, seed)
    labels = venue_labels(dataset)
    findings = (*gains.findings, *curves.findings, *practice_findings(dataset))
    return AuditResults(
        seed=seed,
        coverage=measure_coverage(dataset),
        practice=practice,
        gains=gains,
        curves=curves,
        selection=selection,
        domains=audit_domains(dataset, seed),
        venues=compare_venues(practice.profiles, labels, seed),
        trends=fit_trends(practice.profiles, labels),
        recommendations=recommend(
            {**practice.rates, "gain_too_small": _papers_with_too_small_gains(gains.verdicts)},
            selective_reporting=any(group.verdict == "evidence" for group in selection.groups),
        ),
        findings=findings,
        papers=_paper_table(dataset, practice.profiles, gains.verdicts, findings),
    )


def _papers_with_too_small_gains(verdicts: pd.DataFrame) -> Rate:
    def papers(*names: str) -> int:
        return int(verdicts.loc[verdicts["verdict"].isin(names), "paper_id"].nunique())

    return rate(papers(Verdict.TOO_SMALL), papers(*ASSESSED), "assessed")


def _paper_table(
    dataset: Dataset, profiles: pd.DataFrame, verdicts: pd.DataFrame, findings: tuple[Finding, ...]
) -> pd.DataFrame:
    """What could not be known of a paper, or expected of it, is null."""

    def tally(paper_ids: object) -> pd.Series:
        counts = pd.Series(paper_ids, dtype=str).value_counts()
        return counts.reindex(profiles.index, fill_value=0).astype("Int64")

    columns = {
        "comparisons": tally(verdicts["paper_id"]),
        "questions": tally([finding.paper_id for finding in findings]),
        **{
            name: profiles[name].astype("boolean").where(profiles[population] | profiles[name])
            for name, population in POPULATIONS.items()
            if name != "test_of_gains"
        },
    }
    return dataset.papers[_PAPER_COLUMNS].join(pd.DataFrame(columns), on="paper_id")
