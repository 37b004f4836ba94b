"""Simulated venues: the p-values and the tables that honest, or selective, authors would print."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from sigaudit.analysis.frames import shaped
from sigaudit.analysis.selection.audit import ReportedValue
from sigaudit.analysis.selection.values import from_printed

# Each paper's true effect, in standard errors.
EFFECTS = {
    "spread": lambda rng, n: rng.normal(0, 2.5, n),
    "centred": lambda rng, n: rng.normal(2, 1, n),
    "long tail": lambda rng, n: rng.exponential(2.5, n),
    "mostly null": lambda rng, n: np.where(rng.random(n) < 0.8, 0, rng.normal(2, 1, n)),
    "all null": lambda rng, n: np.zeros(n),
    "all 3": lambda rng, n: np.full(n, 3.0),
}


@dataclass(frozen=True)
class Habits:
    """Shares of papers, unless said otherwise. Every paper prints its smallest values as bounds."""

    effects: str = "spread"
    two_decimals: float = 0.4
    levels_only: float = 0.05  # p < .05, p < .01, p < .001 or n.s. for everything
    bound_if_significant: float = 0.05
    ns_otherwise: float = 0.05
    stray_bounds: float = 0.0  # share of significant results printed as p < .05
    size_spread: float = 0.9  # sd of the log of a paper's number of tests; the mean number is 5
    correlation: float = 0.5  # of the noise within a paper
    df: int | None = None  # t-tests
    one_sided: bool = False
    resamples: int | None = None  # a bootstrap's p moves in steps of one over this
    withheld: float = 0.0  # share of non-significant results
    hacked: float = 0.0  # share of non-significant results retried, up to five times, until one passes


def simulate_pvalues(papers, habits, rng):
    """`paper_id`, `comparator`, `value` and `decimals`."""
    sizes = np.ceil(rng.lognormal(1.5 - habits.size_spread**2 / 2, habits.size_spread, papers)).astype(int)
    paper = np.repeat(np.arange(papers), sizes)
    effect = np.abs(EFFECTS[habits.effects](rng, papers))[paper]
    noise = _blend(rng.normal(size=papers)[paper], habits.correlation**0.5, rng)
    p = _p_values(effect + noise, habits, rng)
    retrying = rng.random(len(p)) < habits.hacked
    for _ in range(5 if habits.hacked else 0):
        again = _p_values(effect + _blend(noise, 0.9, rng), habits, rng)
        p = np.where(retrying & (p >= 0.05) & (again < 0.05), again, p)
    kept = (p < 0.05) | (rng.random(len(p)) >= habits.withheld)
    return _printed(p, paper, habits, rng)[kept].reset_index(drop=True)


def as_values(printed):
    """The frame that the tests work on."""
    return shaped(from_printed(printed).assign(paper=printed["paper_id"]), ReportedValue)


def as_text(printed):
    """`paper_id` and `p`, as in a user's CSV file."""
    cells = [
        "n.s." if np.isnan(value) else f"{sign.strip('=')}{value:.{places}f}"
        for sign, value, places in zip(
            printed["comparator"], printed["value"], printed["decimals"], strict=True
        )
    ]
    return pd.DataFrame({"paper_id": "paper" + printed["paper_id"].astype(str), "p": cells})


def simulate_tables(
    papers,
    rng,
    *,
    progress=0.5,
    losses_withheld=0.0,
    under_z_withheld=0.0,
    wrong_pairs=0.0,
    ablations_lose=False,
):
    """Main comparisons and their entries. Systems vary by one unit; own variants are `progress` better.

    In a share `wrong_pairs` of the papers, one system is given the wrong role. With `ablations_lose`, that
    one is always an own variant, and never the best: the worst mistake that extraction could make.
    """
    paper = np.repeat(np.arange(papers), rng.geometric(0.25, papers))
    size = len(paper)
    variants, rivals = rng.integers(1, 5, papers)[paper], rng.integers(2, 7, papers)[paper]
    unit = rng.lognormal(0.7, 0.5, (papers, 1))[paper].clip(max=4)
    is_own = np.tile(np.arange(12) < 6, (size, 1))
    merit = _blend(rng.normal(size=(papers, 12))[paper], 0.7, rng) + progress * is_own
    is_there = np.hstack([np.arange(6) < variants[:, None], np.arange(6) < rivals[:, None]])
    values = np.where(is_there, np.round(75 + unit * merit, 1), np.nan)
    if ablations_lose:
        values[:, :6] = -np.sort(-values[:, :6])
    is_wrong = (rng.random(papers) < wrong_pairs)[paper]
    loses_own = (variants > 1) & (ablations_lose | (rng.random(papers) < 0.5)[paper])
    is_own[is_wrong & loses_own, 1] = False
    is_own[is_wrong & ~loses_own & (not ablations_lose), 6] = True

    own, best = (np.nanmax(np.where(side, values, np.nan), axis=1) for side in (is_own, ~is_own))
    noise = np.sqrt(np.abs(own * (100 - own) + best * (100 - best)) / rng.integers(500, 5000, size))
    ids = np.arange(size).astype(str)
    gains = pd.DataFrame({"paper_id": paper.astype(str), "contest": ids, "comparison_id": ids}).assign(
        gain=(own - best).round(1),
        baseline_value=best,
        noise=np.where((rng.random(papers) < 0.5)[paper], noise, np.nan),
        own_variants=(is_own & is_there).sum(axis=1),
        higher_is_better=True,
        roles_stated=(rng.random(papers) < 0.5)[paper],
    )
    lost = ((own < best) & (rng.random(size) < losses_withheld)) | (
        ((own - best) / noise < 1.96) & (rng.random(size) < under_z_withheld)
    )
    roles = np.where(is_own, "proposed", "baseline").ravel()
    entries = pd.DataFrame({"contest": np.repeat(ids, 12), "role": roles, "value": values.ravel()})
    entries["cited"] = np.tile(np.arange(12) >= 7, size)  # all true rivals but one
    return gains[~lost].reset_index(drop=True), entries.dropna()


def _blend(shared, weight, rng):
    return weight * shared + np.sqrt(1 - weight**2) * rng.normal(size=shared.shape)


def _p_values(z, habits, rng):
    tail = stats.norm.sf
    if habits.df:
        z, tail = z / np.sqrt(rng.chisquare(habits.df, len(z)) / habits.df), stats.t(habits.df).sf
    p = tail(z) if habits.one_sided else 2 * tail(np.abs(z))
    return rng.binomial(habits.resamples, p) / habits.resamples if habits.resamples else p


def _printed(p, paper, habits, rng):
    papers = paper.max() + 1
    decimals = np.where(rng.random(papers) < habits.two_decimals, 2, 3)[paper]
    shares = np.cumsum([habits.levels_only, habits.bound_if_significant, habits.ns_otherwise])
    levels, bounding, wordy = (np.searchsorted(shares, rng.random(papers))[paper] == k for k in range(3))
    stray = rng.random(len(p)) < habits.stray_bounds
    floor = 10.0**-decimals
    rules = [
        (levels & (p < 0.001), "<", 0.001),
        (levels & (p < 0.01), "<", 0.01),
        ((levels | bounding | stray) & (p < 0.05), "<", 0.05),
        ((levels | wordy) & (p >= 0.05), ">", np.nan),
        (p < floor, "<", floor),
    ]
    applies, signs, values = zip(*rules, strict=True)
    return pd.DataFrame(
        {
            "paper_id": paper,
            "comparator": np.select(applies, signs, "="),
            "value": np.select(applies, values, np.round(p * 10**decimals) / 10**decimals),
            "decimals": np.where(levels & (p < 0.001), 3, decimals),
        }
    )


def honest_bins(edges, effects, *, sides=2, df=None):
    """The chance that a test's p-value falls in each bin (rows), for each true effect (columns)."""
    inner = edges[1:-1, None]
    if df:
        below = stats.ncf.sf(stats.f.isf(inner, 1, df), 1, df, effects**2 + 1e-9)
    else:
        critical = stats.norm.isf(inner / sides)
        below = stats.norm.sf(critical - effects) + (sides - 1) * stats.norm.sf(critical + effects)
    return np.diff(below, axis=0, prepend=0, append=1)
