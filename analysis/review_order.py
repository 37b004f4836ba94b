"""Which extracted numbers matter most to an audit, and so deserve a person's check first."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.analysis.stats.tails import z_from_p
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import Comparator, PValueKind

# Each tier outranks the next, except that nearness to a tipping point adds up to 1.
_QUESTION, _GAIN_OR_EXACT_P, _DOMAIN_PAIR, _OTHER_CLAIM, _THRESHOLD = 5.0, 3.0, 2.0, 1.0, 0.0


def rank_numbers(dataset: Dataset, findings: Iterable[Finding]) -> pd.DataFrame:
    """`record_id`, `paper_id`, `weight` and `reason` of each number in use, weightiest first."""
    parts = [_behind_questions(findings), *_in_pairs(dataset), _pvalues(dataset)]
    ranked = pd.concat(parts, ignore_index=True)
    # The two scores of one pair stay together, so that the reader's eye stays on one table.
    ranked = ranked.sort_values(["weight", "group"], ascending=[False, True], kind="stable")
    return ranked.drop_duplicates("record_id").drop(columns="group").reset_index(drop=True)


def _behind_questions(findings: Iterable[Finding]) -> pd.DataFrame:
    rows = [
        (record_id, finding.paper_id, finding.finding_id, _QUESTION, f"The report asks: {finding.question}")
        for finding in findings
        for record_id in (*finding.score_ids, *finding.pvalue_ids)
    ]
    frame = pd.DataFrame(rows, columns=["record_id", "paper_id", "group", "weight", "reason"])
    return frame.astype({"weight": float})


def _in_pairs(dataset: Dataset) -> Iterator[pd.DataFrame]:
    gains, primary = dataset.comparisons, is_true(dataset.comparisons["primary"])
    percent = 100 * gains["gain"].abs() / gains["baseline_value"].abs().clip(lower=1e-9)
    weight = np.where(primary, _GAIN_OR_EXACT_P + 1 / (1 + percent), _OTHER_CLAIM)
    reason = np.where(primary, "A main gain of the paper rests on it.", "The paper tests it against a rival.")
    for side in ("system_score_id", "baseline_score_id"):
        yield _ranked(gains, side, "comparison_id", weight, reason)
    for side in ("in_score_id", "out_score_id"):
        half = "It is half of an in- and out-of-domain pair."
        yield _ranked(dataset.domain_pairs, side, "pair_id", _DOMAIN_PAIR, half)


def _pvalues(dataset: Dataset) -> pd.DataFrame:
    printed = dataset.table("pvalues", ["pvalue_id", "paper_id", "kind", "comparator", "value"])
    value = numbers(printed["value"])
    result = printed["kind"].isin([PValueKind.RESULT]).to_numpy(bool)
    exact = result & printed["comparator"].isin([Comparator.EQUAL]).to_numpy(bool) & ~np.isnan(value)
    distance = np.abs(z_from_p(np.clip(value, 1e-12, 1)) - Z_95)
    weight = np.select([exact, result], [_GAIN_OR_EXACT_P + 1 / (1 + 4 * distance), _OTHER_CLAIM], _THRESHOLD)
    reason = np.select(
        [exact, result],
        ["It is an exact p-value; those near .05 weigh most.", "It is counted as a bound on a p-value."],
        "It is taken for a threshold, and left out of the tests.",
    )
    return _ranked(printed, "pvalue_id", "pvalue_id", weight, reason)


def _ranked(rows: pd.DataFrame, record: str, group: str, weight: object, reason: object) -> pd.DataFrame:
    named = pd.DataFrame({"record_id": rows[record], "paper_id": rows["paper_id"], "group": rows[group]})
    return named.assign(weight=weight, reason=reason)
