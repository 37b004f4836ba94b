"""Every main comparison with all that is known of it: the rows of gains.csv."""

from collections.abc import Collection
from dataclasses import fields

import pandas as pd

from sigaudit.analysis.frames import each_row, main_comparisons
from sigaudit.analysis.gains.answers import answer_gains
from sigaudit.analysis.gains.parts import parts_of_averages
from sigaudit.analysis.gains.reasons import explain_answer
from sigaudit.analysis.gains.results import NOISE_COVERED, JudgedGain
from sigaudit.analysis.gains.verdicts import judge
from sigaudit.analysis.stats.levels import Verdict
from sigaudit.corpus.dataset.dataset import Dataset
from sigaudit.corpus.terms import PracticeName

_FIRST = ["comparison_id", "paper_id", "answer", "basis", "reason"]


def gain_table(dataset: Dataset, verdicts: pd.DataFrame) -> pd.DataFrame:
    """The answer on each main comparison, then the comparison's own columns, then the working."""
    rows = main_comparisons(dataset.comparisons).reset_index(drop=True).drop(columns="primary")
    return answered(dataset, rows, verdicts, "gain")


def answered(dataset: Dataset, rows: pd.DataFrame, verdicts: pd.DataFrame, noun: str) -> pd.DataFrame:
    """Return any of the dataset's comparisons with their answers. `noun` names the difference in `reason`."""
    rows = rows.join(
        verdicts[verdicts.columns.difference(rows.columns, sort=False)].rename(columns={"reason": "obstacle"})
    )
    numbers = dataset.table("tables", ["table_id", "number"]).set_index("table_id")["number"]
    papers = dataset.papers.set_index("paper_id")
    practices = dataset.table("practices", ["paper_id", "practice"])
    for name, practice in (("folds", PracticeName.RANDOM_SPLIT), ("states_a_size", PracticeName.TEST_SIZE)):
        rows[name] = rows["paper_id"].isin(practices.loc[practices["practice"] == practice, "paper_id"])
    rows = answer_gains(rows, parts_of_averages(dataset, rows)).assign(
        table=rows["table_id"].map(numbers).astype("str").fillna("?"),
        venue=rows["paper_id"].map(papers["venue"]),
        year=rows["paper_id"].map(papers["year"]),
        verdict_covers=rows["method"].map(NOISE_COVERED).where(rows["verdict"] != Verdict.NOT_ASSESSABLE),
    )
    rows["reason"] = pd.Series([explain_answer(row, noun) for row in each_row(rows)], rows.index, "str")
    return rows[[*_FIRST, *rows.columns.difference(_FIRST, sort=False)]]


def main_gains(dataset: Dataset) -> pd.DataFrame:
    """The same table, without the rest of an audit."""
    return gain_table(dataset, judge(main_comparisons(dataset.comparisons)).reset_index(drop=True))


def judged_gains(gains: pd.DataFrame, paper_ids: Collection[str]) -> dict[str, list[JudgedGain]]:
    """These papers' rows of the table, by paper_id."""
    rows = gains[gains["paper_id"].isin(paper_ids)].rename(columns={"reason": "explanation"})
    names = [column.name for column in fields(JudgedGain)]
    judged: dict[str, list[JudgedGain]] = {paper_id: [] for paper_id in paper_ids}
    for row in rows.astype(object).where(rows.notna(), None).itertuples():
        judged[row.paper_id].append(JudgedGain(**{name: getattr(row, name) for name in names}))
    return judged
