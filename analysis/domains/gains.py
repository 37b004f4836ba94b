"""Each gain of one system over another, in domain and out of it."""

import numpy as np
import pandas as pd

from sigaudit.analysis.stats.intervals import fieller_limits
from sigaudit.analysis.stats.levels import Z_95
from sigaudit.analysis.stats.tails import p_from_z

MOST_PAIRS = 20_000  # in one contest; beyond it they are sampled
TEST_COLUMNS = ["system_score_id", "baseline_score_id", "p_low", "p_high"]
_OF_CONTEST = ["paper_id", "page", "contest", "kind", "metric", "in_dataset", "out_dataset"]


def competing_rows(pairs: pd.DataFrame) -> pd.DataFrame:
    """Own systems and baselines, in the contests that have both. A table printed twice counts once."""
    rows = pairs[pairs["role"].isin(["proposed", "baseline"])]
    rows = rows[rows.groupby("contest")["role"].transform("nunique") == 2]
    repeated = rows.duplicated(["paper_id", "row", "role"])
    return rows[~repeated.groupby(rows["contest"]).transform("all")]


def winners_as_own(pairs: pd.DataFrame) -> pd.DataFrame:
    """Without roles, each contest's best system in domain stands for the paper's own."""
    best = (pairs["sign"] * pairs["in_value"]).groupby(pairs["contest"]).idxmax()
    return competing_rows(pairs.assign(role=np.where(pairs.index.isin(best), "proposed", "baseline")))


def best_in_domain(rows: pd.DataFrame) -> pd.Series:
    """The index of each contest's best own system and best baseline."""
    return (rows["sign"] * rows["in_value"]).groupby([rows["contest"], rows["role"]]).idxmax()


def own_over_baseline(rows: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """`leading` marks the best own system over the best baseline, as ranked in domain."""
    places = rows[["contest"]].assign(place=np.arange(len(rows)), best=rows.index.isin(best_in_domain(rows)))
    own = rows["role"].isin(["proposed"])
    met = places[own].merge(places[~own], on="contest")
    gains = _gains(rows.iloc[met["place_x"]], rows.iloc[met["place_y"]], tests)
    gains["leading"] = met["best_x"] & met["best_y"]
    repeated = gains.duplicated(["paper_id", "system_row", "baseline_row"])
    return gains[~repeated | gains["leading"]].reset_index(drop=True)


def all_pairs(pairs: pd.DataFrame, tests: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Every two systems of a contest, the better in domain first."""
    rng = np.random.default_rng(seed)
    rows = pairs.assign(merit=pairs["sign"] * pairs["in_value"])
    rows = rows.sort_values(["merit", "out_value"], ascending=False, kind="stable")
    met = [places[_two_of(len(places), rng)] for places in rows.groupby("contest").indices.values()]
    better, worse = np.hstack(met) if met else np.empty((2, 0), int)
    return _gains(rows.iloc[better], rows.iloc[worse], tests).assign(leading=False)


def _two_of(size: int, rng: np.random.Generator) -> np.ndarray:
    if size * (size - 1) // 2 <= MOST_PAIRS:
        return np.array(np.triu_indices(size, 1))
    drawn = np.unique(np.sort(rng.integers(size, size=(2, MOST_PAIRS)), axis=0), axis=1)
    return np.asarray(drawn[:, drawn[0] != drawn[1]])


def _gains(systems: pd.DataFrame, baselines: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    systems, baselines = systems.reset_index(drop=True), baselines.reset_index(drop=True)
    gains = systems[_OF_CONTEST].copy()
    for name, rows in (("system", systems), ("baseline", baselines)):
        gains[name] = rows["system"]
        gains[f"{name}_in"], gains[f"{name}_out"] = rows["in_value"], rows["out_value"]
        gains[f"{name}_score_id"], gains[f"{name}_row"] = rows["in_score_id"], rows["row"]
    for side in ("in", "out"):
        lead = systems[f"{side}_value"] - baselines[f"{side}_value"]
        gains[f"{side}_gain"] = (systems["sign"] * lead).round(10) + 0.0
        gains[f"{side}_se"] = np.hypot(systems[f"{side}_se"], baselines[f"{side}_se"])
    return _with_p_values(_with_shares(gains), tests)


def _with_shares(gains: pd.DataFrame) -> pd.DataFrame:
    variances = gains["out_se"] ** 2, gains["in_se"] ** 2
    low, high = fieller_limits(gains["out_gain"], gains["in_gain"], variances, Z_95)
    won = gains["in_gain"] > 0
    return gains.assign(
        retained=gains["out_gain"] / gains["in_gain"].where(won),
        retained_low=np.where(won, low, np.nan),
        retained_high=np.where(won, high, np.nan),
    )


def _with_p_values(gains: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """The paper's own p-value where it gave one, else a two-sided z-test on the standard errors."""
    ids = TEST_COLUMNS[:2]
    known = tests.dropna(subset=["p_high"])[TEST_COLUMNS]
    known = pd.concat([known, known.rename(columns=dict(zip(ids, ids[::-1], strict=True)))])
    gains = gains.merge(known.drop_duplicates(ids), on=ids, how="left")
    computed = pd.Series(p_from_z(gains["in_gain"] / gains["in_se"]))
    return gains.assign(
        p_reported=gains["p_high"].notna(),
        p_low=gains["p_low"].astype(float).fillna(computed),
        p_high=gains["p_high"].astype(float).fillna(computed),
    )
