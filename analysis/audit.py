"""Runs every analysis on one dataset."""

from collections.abc import Sequence

import pandas as pd

from sigaudit.analysis.audit_results import AuditResults, Corrections, Coverage, listed_papers
from sigaudit.analysis.benchmarks.audit import audit_benchmarks
from sigaudit.analysis.corrected import CheckedPapers, correct_shares
from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.options import DomainOptions
from sigaudit.analysis.findings import Finding, once_each
from sigaudit.analysis.gains.answers import Answer
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.rankings import audit_rankings, ranking_table
from sigaudit.analysis.gains.table import gain_table, judged_gains
from sigaudit.analysis.gains.wins import audit_wins
from sigaudit.analysis.noise.audit import audit_noise
from sigaudit.analysis.paper_details import paper_details
from sigaudit.analysis.practice.advice import recommend
from sigaudit.analysis.practice.misreadings import practice_findings
from sigaudit.analysis.practice.rates import audit_practice, is_exact, most_common, rate
from sigaudit.analysis.practice.results import POPULATIONS
from sigaudit.analysis.practice.trends import fit_trends
from sigaudit.analysis.practice.venue_measures import paper_measures
from sigaudit.analysis.practice.venue_names import collection_name, venue_labels
from sigaudit.analysis.practice.venues import compare_venues
from sigaudit.analysis.sample import audit_sample
from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.results import SelectionVerdict
from sigaudit.analysis.slips import audit_slips
from sigaudit.corpus.corrections.model import Drawn, headline_settled
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.terms import BUILTIN, Design, PaperStatus, PValueFlag, PValueKind, TableKind, TableStatus

_PAPER_COLUMNS = ["paper_id", "title", "venue", "year", "status", "reason", "retracted", "tests"]


def audit_dataset(
    dataset: Dataset,
    seed: int = DEFAULT_SEED,
    sample: Sequence[Drawn] = (),
    checked: CheckedPapers | None = None,
) -> AuditResults:
    practice = audit_practice(dataset)
    gains = audit_gains(dataset, seed)
    table = gain_table(dataset, gains.verdicts)
    noise, rankings = audit_noise(table), ranking_table(dataset)
    curves = audit_curves(dataset, seed)
    selection = audit_selection(dataset, seed)
    labels = venue_labels(dataset)
    slips = audit_slips(dataset)
    findings = once_each(
        slips.findings, gains.findings, noise.findings, curves.findings, practice_findings(dataset)
    )
    papers = _paper_table(dataset, practice.profiles, gains.verdicts, findings)
    wins, too_small = audit_wins(table), table.loc[table["answer"] == Answer.NOISE, "paper_id"].nunique()
    corrections, listed = dataset.corrections, listed_papers(papers)["paper_id"].tolist()
    settled = headline_settled(corrections.applied)
    coverage = measure_coverage(dataset)
    return AuditResults(
        extraction=dataset.provenance,
        corrections=Corrections(
            len(corrections.applied), tuple(map(str, corrections.unmatched)), len(settled)
        ),
        answer_faults=tuple(dataset.answer_faults()),
        seed=seed,
        coverage=coverage,
        practice=practice,
        gains=gains,
        wins=wins,
        rankings=audit_rankings(rankings, table),
        ranking_table=rankings,
        noise=noise,
        gain_table=table,
        benchmarks=audit_benchmarks(dataset, table),
        curves=curves,
        slips=slips,
        selection=selection,
        domains=audit_domains(dataset, DomainOptions(seed=seed)),
        venues=compare_venues(practice.profiles, labels, seed, paper_measures(dataset, table)),
        trends=fit_trends(practice.profiles, labels),
        recommendations=recommend(
            {**practice.rates, "gain_too_small": rate(too_small, wins.basis.papers or 0, "assessed")},
            selective_reporting=any(group.verdict == SelectionVerdict.EVIDENCE for group in selection.groups),
            sizes_are_missed=2 * coverage.interpreters.get(BUILTIN, 0) > coverage.read,
        ),
        findings=findings,
        papers=papers,
        skipped=papers[papers["status"] != PaperStatus.OK],
        judged_gains=judged_gains(table, listed),
        judged_leads=judged_gains(rankings, listed),
        details=paper_details(dataset, listed),
        labels=labels,
        collection=collection_name(dataset),
        notes=dataset.notes,
        corrected=correct_shares(checked, table, practice.profiles) if checked else None,
        sample=audit_sample(sample, table),
    )


def measure_coverage(dataset: Dataset) -> Coverage:
    papers = dataset.papers
    is_read = papers["status"] == PaperStatus.OK
    tables = dataset.table("tables", ["status", "reason", "kind", "design"])
    unread = tables.loc[tables["status"] != TableStatus.READ, "reason"].fillna("no reason recorded")
    pvalues = dataset.table("pvalues", ["kind", "comparator", "value", "flag"])
    return Coverage(
        papers=len(papers),
        read=int(is_read.sum()),
        skipped=most_common(papers.loc[~is_read, "status"]),
        retracted=int(papers.loc[is_read, "retracted"].sum()),
        read_in_part=int(papers.loc[is_read, "reason"].notna().sum()),
        interpreters=most_common(papers.loc[is_read, "interpreter"].fillna(BUILTIN)),
        tables=len(tables),
        tables_read=len(tables) - len(unread),
        tables_unread=most_common(unread),
        tables_passed_over=int(((tables["kind"] == TableKind.RESULTS) & tables["design"].isna()).sum())
        + _doubted(dataset),
        scores=dataset.row_count("scores"),
        pvalues=len(pvalues),
        doubtful_pvalues=int(pvalues["flag"].notna().sum() - (pvalues["flag"] == PValueFlag.QUOTED).sum()),
        pvalue_results=int((pvalues["kind"] == PValueKind.RESULT).sum()),
        exact_pvalues=int(is_exact(pvalues).sum()),
        primary_comparisons=int(dataset.table("comparisons", ["primary"])["primary"].sum()),
        domain_pairs=dataset.row_count("domain_pairs"),
    )


def _doubted(dataset: Dataset) -> int:
    """How many tables seem to be contests, but give no comparison that we are sure enough of."""
    tables, pairs = dataset.table("tables", ["table_id", "design"]), dataset.comparisons
    is_used = tables["table_id"].isin(pairs.loc[pairs["primary"], "table_id"])
    return int(((tables["design"] == Design.CONTEST) & ~is_used).sum())


def _paper_table(
    dataset: Dataset, profiles: pd.DataFrame, verdicts: pd.DataFrame, findings: tuple[Finding, ...]
) -> pd.DataFrame:
    """A row for each paper. What could not be known of it, or expected of it, is null."""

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
