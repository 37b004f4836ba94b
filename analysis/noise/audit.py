"""The predicted curves of a corpus's benchmarks, and claims that lie far off them."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from scipy import special

from sigaudit.analysis.findings import (
    Finding,
    FindingKind,
    ask_about_comparison,
    claim_text,
    place_of,
    scores_text,
    size_text,
)
from sigaudit.analysis.frames import is_true, numbers, sift
from sigaudit.analysis.gains.counts import last_place
from sigaudit.analysis.results import NOT_IN_JSON, Basis

FEWEST_PAPERS = 3  # on one benchmark, for its curve to be drawn
FAR_OFF = 0.5  # a claim is questioned if it needs a σ under this share of the least that is predicted
_ASSUMPTIONS = ("σ covers the choice of test items, taken as independent, and not randomness in training.",)


@dataclass(frozen=True, slots=True, kw_only=True)
class NoiseAudit:
    basis: Basis  # used: the wins with an estimate
    curves: pd.DataFrame  # a benchmark, metric and size that several papers share, with its typical σ
    claims: int  # of significance, about a gain with an estimate
    findings: tuple[Finding, ...] = field(metadata=NOT_IN_JSON)
    points: pd.DataFrame = field(metadata=NOT_IN_JSON, repr=False)  # the estimated gains, with their `curve`


def audit_noise(gains: pd.DataFrame) -> NoiseAudit:
    """`gains` is the table of main comparisons, with their estimates."""
    judged, dropped = _estimated_wins(gains)
    claims = judged[_is_claim(judged)]
    curves, points = _curves(judged)
    return NoiseAudit(
        basis=Basis(
            used=len(judged), dropped=dropped, papers=judged["paper_id"].nunique(), assumptions=_ASSUMPTIONS
        ),
        curves=curves,
        claims=len(claims),
        findings=_questions(claims),
        points=points,
    )


def off_curve_findings(gains: pd.DataFrame) -> tuple[Finding, ...]:
    """The audit's questions alone."""
    claims = gains[_is_claim(gains)]
    return _questions(_estimated_wins(claims)[0]) if len(claims) else ()


def _estimated_wins(gains: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    has_estimate = gains["estimate"].notna()
    faults = {
        "ties, losses, or no known direction": ~(gains["gain"] > 0) | gains["higher_is_better"].isna(),
        "a metric whose noise cannot be predicted": gains["needed_unit"].isna() & ~has_estimate,
        "no test size": ~has_estimate,
    }
    return sift(gains, faults)


def _is_claim(gains: pd.DataFrame) -> pd.Series:
    return is_true(gains["p_high"].between(0, 0.1, inclusive="right"))


def _curves(judged: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    keys = ["benchmark_id", "metric_id", "n"]
    rows = judged[~judged["sigma_is_printed"] & judged["points"].notna()].dropna(subset=keys)
    rows = rows.assign(metric_id=rows["metric_id"].replace("top-1-accuracy", "accuracy"))
    rows = rows[rows.groupby(keys)["paper_id"].transform("nunique") >= FEWEST_PAPERS]
    rows = rows.assign(curve=rows.groupby(keys).ngroup())
    widths = {name: (name, "median") for name in ("sigma", "sigma_low", "sigma_high")}
    named = {name: (name, "first") for name in ("dataset", "metric", "n")}
    curves = rows.groupby("curve").agg(
        **named,
        papers=("paper_id", "nunique"),
        gains=("points", "size"),
        median_gain=("points", "median"),
        **widths,
    )
    points = judged[["comparison_id", "points", "sigma", "answer", "p_low", "p_high"]].assign(
        curve=rows["curve"]
    )
    return curves.sort_values("papers", ascending=False, kind="stable").reset_index(), points


def _questions(claims: pd.DataFrame) -> tuple[Finding, ...]:
    """One for each table. A claim is read as one-sided and its gain rounded up, which is kindest to it."""
    rows = claims[(claims["runs"].isna()) & ~is_true(claims["averaged"]) & claims["points"].notna()]
    most_gain = numbers(rows["points"]) * (1 + last_place(rows) / numbers(rows["gain"]))
    rows = rows.assign(implied=most_gain / -special.ndtri(numbers(rows["p_high"])))
    far = rows[(rows["implied"] < FAR_OFF * rows["sigma_low"]) & ~rows["sigma_is_printed"]]
    return tuple(map(_question, far.drop_duplicates("table_id").itertuples()))


def _question(row: Any) -> Finding:
    return ask_about_comparison(
        row,
        FindingKind.OFF_CURVE,
        f"{place_of(row)} claims {claim_text(0, row.p_high)} for {scores_text(row)}. That needs a "
        f"standard error of at most {row.implied:.2g} points, where "
        f"{size_text(row)} usually give {row.sigma_low:.2g} to {row.sigma_high:.2g}. How was the test run?",
        "The two systems give nearly the same outputs, so that pairing makes a small gain significant.",
        "The test was over runs rather than items, or on a larger version of the test set.",
        "The claim is about another baseline.",
    )
