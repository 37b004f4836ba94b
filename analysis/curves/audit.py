"""Null CDFs of a dataset's comparisons, and questions about the claims that lie far above them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from sigaudit.analysis.curves.claims import from_comparisons
from sigaudit.analysis.curves.fit import fit_claims
from sigaudit.analysis.curves.results import Curve, CurvesAudit, OffCurve
from sigaudit.analysis.findings import Finding
from sigaudit.analysis.gains.questions import claim_text, scores_text
from sigaudit.analysis.results import DEFAULT_SEED

if TYPE_CHECKING:
    from sigaudit.corpus.dataset.dataset import Dataset


def audit_curves(dataset: Dataset, seed: int = DEFAULT_SEED, *, sides: int | None = None) -> CurvesAudit:
    claims, dropped = from_comparisons(dataset.comparisons)
    claims["metric"] = claims["metric"].fillna(_headings(dataset, claims[claims["metric"].isna()]))
    claims["source"] = _readable_sources(dataset, claims)
    result = fit_claims(claims.fillna({"sides": sides}) if sides else claims, dropped, seed=seed)
    return replace(result, findings=_questions(result, dataset.comparisons))


def _readable_sources(dataset: Dataset, claims: pd.DataFrame) -> pd.Series:
    """A table goes by the number that its paper prints."""
    tables = dataset.table("tables", ["table_id", "paper_id", "number"], set(claims["paper_id"]))
    names = (tables["paper_id"] + ", Table " + tables["number"]).set_axis(tables["table_id"])
    return claims["source"].map(names).astype("str").fillna(claims["source"])


def _headings(dataset: Dataset, claims: pd.DataFrame) -> pd.Series:
    """Where the metric is unknown, the heading that both scores share tells a table's curves apart."""
    scores = dataset.table("scores", ["score_id", "column_label", "row_label"], set(claims["paper_id"]))
    pairs = dataset.comparisons.set_index("comparison_id").loc[claims["claim_id"]]
    own, other = (
        scores.set_index("score_id").loc[pairs[column]].set_axis(claims.index)
        for column in ("system_score_id", "baseline_score_id")
    )
    shared = own["column_label"].where(own["column_label"] == other["column_label"], own["row_label"])
    return shared.mask(shared == "")


def _questions(result: CurvesAudit, comparisons: pd.DataFrame) -> tuple[Finding, ...]:
    """One for each score. A table's curve may mix test sets, so only named ones raise questions."""
    above = {claim.claim_id: claim for claim in result.off_curve if claim.side == "above"}
    rows = comparisons[comparisons["comparison_id"].isin(above) & comparisons["dataset"].notna()]
    claims = ((above[row.comparison_id], row) for row in rows.drop_duplicates("system_score_id").itertuples())
    return tuple(_question(claim, row, result.curves[claim.curve_id - 1]) for claim, row in claims)


def _question(claim: OffCurve, row: Any, curve: Curve) -> Finding:
    unit = f" {curve.unit}" if curve.unit else ""
    return Finding(
        finding_id=f"{claim.claim_id}:off_curve",
        paper_id=row.paper_id,
        kind="off_curve",
        question=f"Page {row.page} claims {claim_text(claim.p_low, claim.p_high)} for {scores_text(row)}. "
        f"That needs a standard error of at most {claim.implied_sigma:.2g}{unit}, where the other claims on "
        f"this test set and metric point to {claim.curve_sigma:.2g}. How was the test run?",
        explanations=(
            "The two systems give nearly the same outputs, which makes a small gain significant.",
            "The test was over runs rather than items, or on a larger version of the test set.",
            "The claim is about another baseline.",
        ),
        score_ids=(row.system_score_id, row.baseline_score_id),
    )
