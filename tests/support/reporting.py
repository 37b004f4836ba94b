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


def simulate_tables(papers, rng, *, progress=0.5, own_noise=1.0, losses_withheld=0.0, under_z_withheld=0.0):
    """Primary comparisons and baselines. Systems vary by one unit; own variants are `progress` better."""
    paper = np.repeat(np.arange(papers), rng.geometric(0.25, papers))
    size = len(paper)
    variants, rivals = rng.integers(1, 5, papers)[paper], rng.integers(2, 7, papers)[paper]

    def scores(count, mean, spread):
        merit = _blend(rng.normal(size=(papers, 6))[paper], 0.7, rng) * spread + mean
        return np.where(np.arange(6) < count[:, None], np.round(75 + unit * merit, 1), np.nan)

    unit = rng.lognormal(0.7, 0.5, (papers, 1))[paper].clip(max=4)
    baselines = scores(rivals, 0, 1)
    best, own = np.nanmax(baselines, axis=1), np.nanmax(scores(variants, progress, own_noise), axis=1)
    n = rng.integers(500, 5000, size)
    gains = pd.DataFrame(
        {"paper_id": paper.astype(str), "contest": np.arange(size).astype(str), "gain": (own - best).round(1)}
    ).assign(
        primary=True, own_variants=variants, higher_is_better=True, system_value=own, baseline_value=best
    )
    gains = gains.assign(metric_family="proportion", scale=100.0, n=n, averaged=False)
    z = (own - best) / np.sqrt(np.abs(own * (100 - own) + best * (100 - best)) / n)
    lost = ((own < best) & (rng.random(size) < losses_withheld)) | (
        (z < 1.96) & (rng.random(size) < under_z_withheld)
    )
    rows = pd.DataFrame({"contest": np.repeat(gains["contest"].to_numpy(), 6), "value": baselines.ravel()})
    return gains[~lost].reset_index(drop=True), rows.dropna()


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
