"""The counts behind the histograms. A rounded value is shared among the bins that its interval covers."""

import numpy as np
import pandas as pd

from sigaudit.analysis.selection.values import SMALL, is_coarse
from sigaudit.analysis.selection.weighted_caliper import bin_shares
from sigaudit.analysis.stats import Floats
from sigaudit.analysis.stats.levels import ROUNDED_Z
from sigaudit.analysis.stats.tails import p_from_z

FULL_RANGE = np.arange(21) / 20
Z_EDGES = np.array([0, *(ROUNDED_Z + 0.245 * np.arange(-7, 17))])  # 1.96 is an edge; the last bin is open
OWN_SEGMENTS = 30  # with more papers than this, the smaller ones are drawn as one


def zoom_edges(values: pd.DataFrame) -> Floats:
    """The bins around .05: centred on two-decimal values if those are common, else with an edge at .05."""
    near = values[values["exact"] & values["p"].between(SMALL, 0.15)]
    if len(near) and is_coarse(near).mean() > 0.1:
        return np.arange(5, 156, 10) / 1000
    return np.arange(10, 151, 5 if len(near) >= 300 else 10) / 1000


def rank_papers(values: pd.DataFrame) -> pd.Series:
    """Each paper's rank by its number of exact values, from 0."""
    sizes = values[values["exact"]].groupby("paper").size().sort_values(ascending=False, kind="stable")
    return pd.Series(np.arange(len(sizes)), sizes.index)


def p_histogram(values: pd.DataFrame, edges: Floats, named: int) -> pd.DataFrame:
    """`from`, `to`, `rank` and `count` of exact values. Past `named`, papers may share one rank."""
    exact = values[values["exact"]]
    ranks = rank_papers(values)
    if len(ranks) > OWN_SEGMENTS:
        ranks = ranks.clip(upper=named)
    distinct = exact.groupby([exact["paper"].map(ranks).rename("rank"), "low", "high"]).size().reset_index()
    shares = bin_shares(distinct["low"].to_numpy(float), distinct["high"].to_numpy(float), edges)
    table = pd.DataFrame(shares * distinct[0].to_numpy()[:, None]).groupby(distinct["rank"].to_numpy()).sum()
    return pd.DataFrame(
        {
            "from": np.tile(edges[:-1], len(table)),
            "to": np.tile(edges[1:], len(table)),
            "rank": np.repeat(table.index, len(edges) - 1),
            "count": table.to_numpy().ravel().round(4),
        }
    )


def z_histogram(values: pd.DataFrame, named: int) -> pd.DataFrame:
    """As `p_histogram`, on the z scale. A printed zero has no place there, so it is left out."""
    placed = values.assign(high=values["high"].mask((values["low"] == 0) & (values["high"] > 1e-8)))
    edges = np.append(0, p_from_z(Z_EDGES[-2::-1]))
    table = p_histogram(placed, edges, named)
    repeats = len(table) // (len(edges) - 1)
    return table.assign(**{"from": np.tile(Z_EDGES[-2::-1], repeats), "to": np.tile(Z_EDGES[:0:-1], repeats)})


def bound_counts(values: pd.DataFrame, most: int = 7) -> pd.DataFrame:
    """`bound` and `count` for the commonest bounds, in order of size, and for all others together."""
    bounds = values[~values["exact"]].fillna({"p": np.inf})
    counts = bounds.assign(above=bounds["low"] > 0).groupby(["above", "p"]).size()
    shown = counts.nlargest(most).sort_index()
    rows = [(_label(above, p), count) for (above, p), count in shown.items()]
    rest = [("other", counts.sum() - shown.sum())] if len(counts) > most else []
    return pd.DataFrame([*rows, *rest], columns=["bound", "count"])


def _label(above: bool, p: float) -> str:
    if np.isinf(p):
        return "n.s."
    if p == 0 and not above:
        return "p ≈ 0"  # printed as "p < .000"
    number = f"{p:g}" if p < 1e-6 else np.format_float_positional(p, precision=6, fractional=False, trim="-")
    return f"p {'>' if above else '<'} {number}".replace(" 0.", " .")
