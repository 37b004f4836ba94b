"""Every main comparison with all that is known of it: the rows of gains.csv."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import main_comparisons
from sigaudit.analysis.gains.results import NOISE_COVERED, JudgedGain
from sigaudit.analysis.gains.verdicts import explain_verdict, judge
from sigaudit.analysis.noise.estimates import estimate_gains, explain_estimate
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.dataset.dataset import Dataset


def gain_table(dataset: Dataset, verdicts: pd.DataFrame) -> pd.DataFrame:
    """The comparisons' columns, then the verdict, the noise that it covers, the estimate and the reason."""
    rows = main_comparisons(dataset.comparisons).reset_index(drop=True)
    rows = rows.join(
        verdicts[verdicts.columns.difference(rows.columns, sort=False)].rename(columns={"reason": "obstacle"})
    )
    numbers = dataset.table("tables", ["table_id", "number"]).set_index("table_id")["number"]
    papers = dataset.papers.set_index("paper_id")
    rows = rows.join(estimate_gains(rows)).assign(
        table=rows["table_id"].map(numbers).astype("str").fillna("?"),
        venue=rows["paper_id"].map(papers["venue"]),
        year=rows["paper_id"].map(papers["year"]),
        verdict_covers=rows["method"].map(NOISE_COVERED).where(rows["verdict"] != Verdict.NOT_ASSESSABLE),
    )
    return rows.assign(reason=np.array(list(map(_answer, rows.itertuples())), dtype=object)).drop(
        columns="primary"
    )


def main_gains(dataset: Dataset) -> pd.DataFrame:
    """The same table, without the rest of an audit."""
    return gain_table(dataset, judge(main_comparisons(dataset.comparisons)).reset_index(drop=True))


def _answer(row: Any) -> str:
    """What is proved, then what is likely. What is proved over items leaves nothing to estimate."""
    estimate = explain_estimate(row)
    if row.verdict == Verdict.NOT_ASSESSABLE:
        return estimate or f"Not assessable: {row.obstacle}."
    is_settled = row.verdict_covers == "items" and row.verdict != Verdict.DEPENDS_ON_PAIRING
    if is_settled or not estimate:
        return explain_verdict(row)
    return f"{explain_verdict(row)} Going by real pairs of systems: {estimate[0].lower()}{estimate[1:]}"


def judged_gains(gains: pd.DataFrame, paper_ids: Collection[str]) -> dict[str, list[JudgedGain]]:
    """These papers' rows of the table, by paper_id."""
    rows = gains[gains["paper_id"].isin(paper_ids)].rename(columns={"reason": "explanation"})
    names = [column.name for column in fields(JudgedGain)]
    judged: dict[str, list[JudgedGain]] = {paper_id: [] for paper_id in paper_ids}
    for row in rows.astype(object).where(rows.notna(), None).itertuples():
        judged[row.paper_id].append(JudgedGain(**{name: getattr(row, name) for name in names}))
    return judged
