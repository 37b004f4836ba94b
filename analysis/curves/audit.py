"""Null CDFs of a dataset's comparisons, and questions about the claims that lie far above them."""

from dataclasses import replace
from typing import Any

import pandas as pd

from sigaudit.analysis.curves.fit import fit_claims
from sigaudit.analysis.curves.results import Claim, CurvesAudit, OffCurve
from sigaudit.analysis.findings import (
    Finding,
    FindingKind,
    ask_about_comparison,
    claim_text,
    is_rounded_value,
    place_of,
    scores_text,
)
from sigaudit.analysis.frames import benchmark_codes, codes, numbers, shaped, sift
from sigaudit.analysis.gains.counts import is_mean, last_place
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.terms import Role, Split


def audit_curves(dataset: Dataset, seed: int = DEFAULT_SEED, *, sides: int | None = None) -> CurvesAudit:
    claims, dropped = _claims(dataset.comparisons)
    claims["metric"] = claims["metric"].fillna(_headings(dataset, claims[claims["metric"].isna()]))
    tables = dataset.table("tables", ["table_id", "paper_id", "number"], set(claims["paper_id"]))
    as_printed = (tables["paper_id"] + ", Table " + tables["number"]).set_axis(tables["table_id"])
    claims["source"] = claims["source"].map(as_printed).astype("str").fillna(claims["source"])
    result = fit_claims(claims.fillna({"sides": sides}) if sides else claims, dropped, seed=seed)
    return replace(result, findings=_questions(result, dataset.comparisons))


def _headings(dataset: Dataset, claims: pd.DataFrame) -> pd.Series:
    """The heading that both scores share, which tells a table's curves apart where the metric is unknown."""
    scores = dataset.table("scores", ["score_id", "column_label", "row_label"], set(claims["paper_id"]))
    pairs = dataset.comparisons.set_index("comparison_id").loc[claims["claim_id"]]
    own, other = (
        scores.set_index("score_id").loc[pairs[column]].set_axis(claims.index)
        for column in ("system_score_id", "baseline_score_id")
    )
    shared = own["column_label"].where(own["column_label"] == other["column_label"], own["row_label"])
    return shared.mask(shared == "")


def _questions(result: CurvesAudit, comparisons: pd.DataFrame) -> tuple[Finding, ...]:
    """A question for each score above a named test set's curve. A table's own curve may mix test sets."""
    above = {claim.claim_id: claim for claim in result.off_curve if claim.side == "above"}
    rows = comparisons[comparisons["comparison_id"].isin(above) & comparisons["dataset"].notna()]
    asked = rows.drop_duplicates("system_score_id").itertuples()
    return tuple(_question(row, above[row.comparison_id]) for row in asked)


def _question(row: Any, claim: OffCurve) -> Finding:
    unit = " points" if pd.notna(row.scale) else ""
    return ask_about_comparison(
        row,
        FindingKind.OFF_CURVE,
        f"{place_of(row)} claims {claim_text(claim.p_low, claim.p_high)} for {scores_text(row)}. That needs "
        f"a standard error of at most {claim.implied_sigma:.2g}{unit}, where the other claims on this test "
        f"set and metric point to {claim.curve_sigma:.2g}. How was the test run?",
        "The two systems give nearly the same outputs, which makes a small gain significant.",
        "The test was over runs rather than items, or on a larger version of the test set.",
        "The claim is about another baseline.",
    )


def _claims(comparisons: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """A dataset's comparisons as claims, and the counts of those that cannot be used, by reason."""
    tested = comparisons.dropna(subset=["p_low", "p_high"], how="all")
    faults = {
        "corrected for multiple comparisons": tested["correction"].notna(),
        "between two baselines": (tested["system_role"] == Role.BASELINE)
        & (tested["baseline_role"] == Role.BASELINE),
        "direction of the metric unknown": tested["higher_is_better"].isna(),
        # A legend is often silent on losses, so using the marked ones would select on the outcome.
        "ties and losses": tested["gain"] <= 0,
    }
    rows, dropped = sift(tested.fillna({"p_low": 0.0, "p_high": 1.0}), faults)
    factor = (100 / rows["scale"]).fillna(1.0)
    # Only a named test set and metric on a known scale join other papers.
    source = rows["paper_id"].where(rows["scale"].isna())
    source = source.mask(rows["dataset"].isna() | rows["metric"].isna(), rows["table_id"])
    claims = rows.assign(
        claim_id=rows["comparison_id"],
        curve=_curve_keys(rows, source),
        unit=pd.Series("points", index=rows.index).where(rows["scale"].notna()),
        source=source,
        gain=(rows["gain"] * factor).round(9),
        step=last_place(rows) * factor,
        exact=is_rounded_value(numbers(rows["p_low"]), numbers(rows["p_high"])),
        legend=rows["table_id"],
    )
    return shaped(claims, Claim).reset_index(drop=True), dropped


def _curve_keys(rows: pd.DataFrame, source: pd.Series) -> pd.Series:
    column, split = rows["contest"].where(rows["metric"].isna()), rows["split"].fillna(Split.TEST)
    named = codes(
        source, benchmark_codes(rows), rows["setting"], column, split, rows["scale"].notna(), is_mean(rows)
    )
    # One name with two sizes is two test sets. A paper that gives no size joins the only one there is.
    return codes(named, rows["n"].where(rows["n"].groupby(named).transform("nunique") > 1))
