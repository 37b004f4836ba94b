"""The scores that an average is made of, paired as the average's two systems are."""

import numpy as np
import pandas as pd

from sigaudit.analysis.frames import is_true, numbers
from sigaudit.analysis.gains.counts import last_place
from sigaudit.analysis.stats import Floats
from sigaudit.corpus.dataset.dataset import Dataset

_PLACE = ["score_id", "table_id", "contest", "row", "column", "mean_of"]
_CONDITIONS = ["dataset", "setting", "metric", "metric_family", "scale", "n", "n_unit", "runs", "spread_kind"]
_PRINTED = ["value", "spread", "decimals"]
_PAPERS_AT_ONCE = 2000
_NEAR = 0.1  # an average that misses its parts' mean by this share of its gain is still as noisy as that mean


def parts_of_averages(dataset: Dataset, comparisons: pd.DataFrame) -> pd.DataFrame | None:
    """Return a comparison for each part of each winning average, on that average's index, with its `weight`.

    An average is left out unless both its scores are their parts' plain mean, or their mean weighted by n.
    Returns None if no average wins.
    """
    averages = comparisons[is_true(comparisons["averaged"]) & is_true(comparisons["gain"] > 0)]
    if averages.empty:
        return None
    tables = dataset.table("tables", ["table_id", "transposed"])
    across = tables.loc[is_true(tables["transposed"]), "table_id"]
    papers = averages["paper_id"].unique()
    batches = np.array_split(np.asarray(papers), 1 + len(papers) // _PAPERS_AT_ONCE)
    parts = pd.concat(_paired(dataset, averages[averages["paper_id"].isin(ids)], across) for ids in batches)
    whole = averages.loc[parts.index]
    parts = parts.assign(
        gain=(parts["system_value"] - parts["baseline_value"]) * np.where(whole["higher_is_better"], 1, -1),
        folds=whole["folds"],
        higher_is_better=whole["higher_is_better"],
        table_id=whole["table_id"],
    )
    by_average, n = parts.groupby(level=0), parts["n"].astype(float)
    weight = pd.Series(np.nan, parts.index)
    by_size, plain = n / n.groupby(level=0).transform("sum"), 1 / by_average["gain"].transform("size")
    rounding = last_place(parts) + last_place(whole)  # authors cut digits off as well as round them
    for shares, slack in ((plain, _NEAR * numbers(whole["gain"])), (by_size, rounding), (plain, rounding)):
        weight = weight.mask(_gives_the_average(parts, shares, whole, slack), shares)
    return parts.assign(weight=weight)[weight.notna()]


def _paired(dataset: Dataset, averages: pd.DataFrame, across: pd.Series) -> pd.DataFrame:
    scores = dataset.table("scores", [*_PLACE, *_CONDITIONS, *_PRINTED], set(averages["paper_id"]))
    scores = scores[scores["table_id"].isin(averages["table_id"])]
    scores = scores.assign(line=scores["column"].where(scores["table_id"].isin(across), scores["row"]))
    own, rival = (_parts_of(averages[f"{side}_score_id"], scores) for side in ("system", "baseline"))
    both = own.merge(rival, on=["average", "place"], suffixes=("", "_rival"))
    both = both[both.groupby("average")["place"].transform("size") == both["parts"]].set_index("average")
    return both[_CONDITIONS].assign(
        system_value=both["value"],
        baseline_value=both["value_rival"],
        system_spread=both["spread"],
        baseline_spread=both["spread_rival"],
        decimals=np.minimum(both["decimals"], both["decimals_rival"]),
    )


def _parts_of(score_ids: pd.Series, scores: pd.DataFrame) -> pd.DataFrame:
    """Each average's system's score in each contest that the average is over."""
    wholes = score_ids.rename("score_id").rename_axis("average").reset_index()
    wholes = wholes.merge(scores[["score_id", "table_id", "line", "mean_of"]], on="score_id")
    named = wholes.explode("mean_of").dropna(subset="mean_of")
    named = named[["average", "line"]].assign(
        contest=named["table_id"] + ":" + named["mean_of"].astype("str"),
        place=named.groupby("average").cumcount(),
        parts=named.groupby("average")["line"].transform("size"),
    )
    return named.merge(scores.drop_duplicates(["contest", "line"], keep=False), on=["contest", "line"])


def _gives_the_average(
    parts: pd.DataFrame, weights: pd.Series, whole: pd.DataFrame, slack: Floats
) -> np.ndarray:
    means = {
        side: numbers((parts[side] * weights).groupby(level=0).transform("sum"))
        for side in ("system_value", "baseline_value")
    }
    fits = [np.abs(mean - numbers(whole[side])) <= slack for side, mean in means.items()]
    holds = pd.Series(np.all(fits, axis=0) & weights.notna().to_numpy(), parts.index)
    return np.asarray(holds.groupby(level=0).transform("all"), bool)
