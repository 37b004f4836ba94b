"""Takes out of an audit's results everything that could give a paper away."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from sigaudit.analysis.audit_results import AuditResults
from sigaudit.analysis.curves.results import CurvesAudit
from sigaudit.analysis.domains.results import DomainResults, MetricGroup
from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.results import GainsAudit
from sigaudit.analysis.practice.results import VenueComparison
from sigaudit.reports.sections.domains.scores import in_turn

_FEWEST_NAMING_A_LANGUAGE = 3  # papers
_NAMES = ["paper_id", "page", "system", "baseline", "in_dataset", "out_dataset"]
_IDS = ["system_score_id", "baseline_score_id"]


def redact(results: AuditResults) -> AuditResults:
    """The results without any paper's title, id, words, systems or pages, or names that only it uses."""
    practice, findings = results.practice, results.findings
    languages = {name: n for name, n in practice.languages.items() if n >= _FEWEST_NAMING_A_LANGUAGE}
    numbers = {paper_id: number for number, paper_id in enumerate(results.papers["paper_id"].sort_values())}
    groups = tuple(
        replace(group, values=group.values.assign(paper=group.values["paper"].map(numbers)))
        for group in results.selection.groups
    )
    return replace(
        results,
        anonymous=True,
        corrections=replace(results.corrections, unmatched=("",) * len(results.corrections.unmatched)),
        coverage=replace(results.coverage, tables_unread={}),
        practice=replace(practice, languages=languages, profiles=practice.profiles.reset_index(drop=True)),
        gains=_gains(results.gains),
        noise=replace(results.noise, findings=(), points=results.noise.points.assign(comparison_id=None)),
        benchmarks=replace(
            results.benchmarks,
            points=results.benchmarks.points.assign(
                paper_id=None,
                comparison_id=None,
                score_id=None,
                system=None,
                date=results.benchmarks.points["date"] // 1 + 0.5,
            ),
        ),
        gain_table=results.gain_table.head(0),
        curves=_curves(results.curves),
        selection=replace(results.selection, groups=groups),
        domains=_domains(results.domains, numbers),
        venues=results.venues and _venues(results.venues),
        findings=tuple(Finding("", str(numbers[one.paper_id]), one.kind, "", ()) for one in findings),
        papers=results.papers[["venue", "year"]].assign(title=None),
        skipped=results.skipped.head(0),
        judged_gains={},
    )


def _gains(gains: GainsAudit) -> GainsAudit:
    return replace(
        gains,
        benchmarks=gains.benchmarks[gains.benchmarks["papers"] > 1],
        checks=tuple(replace(check, findings=()) for check in gains.checks),
        findings=(),
        passes_by_rounding=gains.passes_by_rounding[[]],
        verdicts=gains.verdicts[["n", "points", "verdict", "method", "p_min", "p_max"]],
    )


def _curves(result: CurvesAudit) -> CurvesAudit:
    curves = (
        replace(one, dataset=f"Test set {one.curve_id}", metric=None, source=None) if one.papers == 1 else one
        for one in result.curves
    )
    off_curve = tuple(replace(claim, claim_id="", paper_id=None) for claim in result.off_curve)
    points = result.points.drop(columns=["claim_id", "paper_id"])
    return replace(result, curves=tuple(curves), off_curve=off_curve, findings=(), points=points)


def _venues(comparison: VenueComparison) -> VenueComparison:
    """With numbers for the venues that go by a folder, which may be named after a paper."""
    venues = (
        replace(venue, name=f"Collection {at}") if venue.named_by == "folder" else venue
        for at, venue in enumerate(comparison.venues, start=1)
    )
    return replace(comparison, venues=tuple(venues))


def _domains(result: DomainResults, numbers: Mapping[str, int]) -> DomainResults:
    aliases = _rare_metrics(result)

    def nameless(rows: pd.DataFrame) -> pd.DataFrame:
        """Without the columns that name something. The index still tells which rows are one paper's."""
        kept = rows.replace({"metric": aliases, "kind": aliases}).drop(columns=_NAMES + _IDS, errors="ignore")
        return kept.set_axis([numbers[paper_id] for paper_id in rows["paper_id"]])

    hidden: dict[str, Any] = {"in_dataset": None, "out_dataset": None, "paper_ids": ()}
    fits = (
        replace(fit, metric=aliases.get(fit.metric, fit.metric), points=nameless(fit.points), **hidden)
        for fit in in_turn(result.fits)
    )
    metrics = (
        replace(
            kind,
            metric=aliases.get(kind.metric, kind.metric),
            forest=kind.forest and replace(kind.forest, effects=nameless(kind.forest.effects)),
        )
        for kind in result.metrics
    )
    gains, leading = nameless(result.gains), nameless(result.leading_gains)
    return replace(result, fits=tuple(fits), metrics=tuple(metrics), gains=gains, leading_gains=leading)


def _rare_metrics(result: DomainResults) -> dict[Any, str]:
    """An alias for each metric that only one paper uses, and may have invented."""
    uses = [(fit.metric, paper) for fit in result.fits for paper in fit.paper_ids]
    for column in ("metric", "kind"):
        uses += zip(result.gains[column], result.gains["paper_id"], strict=True)
    papers = pd.DataFrame(uses, columns=["name", "paper"]).groupby("name", sort=False)["paper"].nunique()
    rare = papers.index[papers < 2].difference(list(MetricGroup), sort=False)
    return {name: f"metric {number}" for number, name in enumerate(rare, start=1)}
