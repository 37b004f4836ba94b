"""Each series' points by date, and whether the steps of its record stand clear of test-set noise."""

import numpy as np
import pandas as pd

from sigaudit.analysis.gains.answers import DECIDED, Answer, answer_gains
from sigaudit.corpus.terms import Role

FEWEST_PAPERS = 3  # in a series
_LAST_STEPS = 3  # if none of so many is real, the benchmark has run out of resolution


def series_points(contests: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Each paper's best own score in each series, by date, with the step that it makes in the record."""
    own = scores.loc[scores["role"] == Role.PROPOSED, ["score_id", "contest", "system", "points", "step"]]
    about = ["contest", "paper_id", "series", "year", "n", "n_unit", "higher_is_better", "scale"]
    points = own.merge(contests[[*about, "benchmark_id", "dataset", "metric", "split"]], on="contest")
    points["merit"] = points["points"].where(points["higher_is_better"], -points["points"])
    points = points.sort_values("merit", ascending=False, kind="stable").drop_duplicates(
        ["series", "paper_id"]
    )
    points["date"] = _dates(points)
    points = points[points.groupby("series")["date"].transform("count") >= FEWEST_PAPERS].dropna(
        subset="date"
    )
    # Of papers with one date, the best comes first, so that an unknown order makes no steps.
    points = points.sort_values(["series", "date"], kind="stable").reset_index(drop=True)
    by_series = points.groupby("series")
    before = by_series["merit"].cummax().groupby(points["series"]).shift()
    usual = {name: by_series[name].transform(_commonest) for name in ("n", "n_unit")} if len(points) else {}
    points = points.assign(**usual, gain=(points["merit"] - before).round(6), record=before.abs())
    steps = points.assign(
        system_value=points["points"],
        baseline_value=points["record"],
        scale=np.where(points["scale"].notna(), 100.0, np.nan),
        decimals=-np.log10(points["step"].astype(float)),
    )
    judged = answer_gains(steps)
    return points.join(judged.loc[judged["answer"].isin(DECIDED), ["answer", "sigma"]])


def summarise_series(points: pd.DataFrame) -> pd.DataFrame:
    """A row for each series, the longest first."""
    steps = points[points["gain"] > 0]
    named = {name: (name, "first") for name in ("benchmark_id", "metric", "higher_is_better", "split", "n")}
    best = points.sort_values("merit", kind="stable").groupby("series")["points"].last()
    table = points.groupby("series").agg(benchmark=("dataset", "first"), **named, papers=("paper_id", "size"))
    counts = {
        "steps": steps["gain"] > 0,
        **{f"steps_{kind}": steps["answer"] == kind for kind in DECIDED},
    }
    for name, hits in counts.items():
        table[name] = hits.groupby(steps["series"]).sum().reindex(table.index, fill_value=0).astype(int)
    last = steps.dropna(subset="answer").groupby("series").tail(_LAST_STEPS)
    unclear = (last["answer"] != Answer.REAL).groupby(last["series"])
    exhausted = unclear.all().astype("boolean").where(unclear.size() == _LAST_STEPS)
    table = table.assign(
        best=best, sigma=steps.groupby("series")["sigma"].last(), out_of_resolution=exhausted
    )
    return table.sort_values("papers", ascending=False, kind="stable").reset_index()


def _dates(points: pd.DataFrame) -> pd.Series:
    """Each point's date in years. An arXiv id gives the month."""
    month = points["paper_id"].str.extract(r"^\d\d(\d\d)\.\d{4,5}", expand=False).astype(float)
    return points["year"].astype(float) + ((month - 0.5) / 12).fillna(0.5)


def _commonest(values: pd.Series) -> object:
    return next(iter(values.mode()), None)
