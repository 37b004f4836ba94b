"""Simulated papers that score an own system and baselines in and out of domain."""

import numpy as np
import pandas as pd

from sigaudit.analysis.domains.audit import study_pairs
from sigaudit.analysis.domains.gains import TEST_COLUMNS, competing_rows, contrasts
from sigaudit.analysis.domains.meta_analysis import retention
from sigaudit.analysis.domains.pairs import prepare_pairs
from sigaudit.corpus.records.derived import DomainPair
from sigaudit.corpus.records.schema import to_frame
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.inputs.domains.pairing import pair_rows
from sigaudit.inputs.domains.rows import read_rows
from sigaudit.inputs.domains.units import with_units


def simulated_scores(
    rng, *, papers=20, retained=1.0, gain=2.0, n=2000, baselines=1, bar=None, runs=1, shared_baseline=False
):
    """Accuracies with binomial noise in both domains; true gains are exponential with the mean `gain`.

    A paper appears only if it leads in domain by `bar` standard errors, and reports the best of its `runs`.
    """
    size = papers * 60
    true_gain = rng.exponential(gain, size).clip(max=5 * gain)[:, None] / 100
    level = np.full((size, 1), 0.75) if shared_baseline else rng.uniform(0.6, 0.8, (size, 1))
    own = np.array([1] + [0] * baselines)
    inside = rng.binomial(n, level + own * true_gain) / n
    inside[:, :1] = rng.binomial(n, level + true_gain, (size, runs)).max(axis=1, keepdims=True) / n
    outside = rng.binomial(n, level - 0.1 + own * retained * true_gain) / n
    if shared_baseline:
        inside[:, 1:], outside[:, 1:] = inside[0, 1:], outside[0, 1:]
    best = inside[:, 1:].max(axis=1)
    z = (inside[:, 0] - best) / np.sqrt((inside[:, 0] * (1 - inside[:, 0]) + best * (1 - best)) / n)
    kept = np.flatnonzero(z > (-np.inf if bar is None else bar))[:papers]
    paper, system, domain = (index.ravel() for index in np.indices((len(kept), len(own), 2)))
    return pd.DataFrame(
        {
            "paper_id": [f"paper-{number}" for number in paper],
            "system": [f"Net{number}" for number in system],
            "role": np.where(system == 0, "proposed", "baseline"),
            "dataset": [
                f"{('news', 'chat')[d]}{'' if shared_baseline else p}"
                for p, d in zip(paper, domain, strict=True)
            ],
            "domain": np.where(domain == 0, "in", "out"),
            "metric": "accuracy",
            "score": (100 * np.stack([inside[kept], outside[kept]], axis=2).ravel()).round(4),
            "n": n,
        }
    )


def simulated_retentions(rng, venues, **settings):
    """The retention in each of many simulated venues, which are prepared as one table for speed."""
    tables = [simulated_scores(rng, **settings).assign(venue=f"{venue}/") for venue in range(venues)]
    table = pd.concat(tables, ignore_index=True)
    for column in ("paper_id", "dataset"):
        table[column] = table["venue"] + table[column]
    sheet = read_user_table(table)
    rows, _ = with_units(sheet, read_rows(sheet)[0], ())
    pairs, _ = prepare_pairs(pair_rows(sheet, rows, ())[0], trust_names=True)
    contests = contrasts(competing_rows(pairs))
    return [retention(part) for _, part in contests.groupby(contests["paper_id"].str.partition("/")[0])]


def covers(estimate, truth):
    """No estimate, or one without limits, rules nothing out."""
    return estimate is None or estimate.low is None or estimate.low <= truth <= estimate.high


def pair(paper, system, role, in_value, out_value, *, table="t1", **changes):
    """A record of the dataset's domain_pairs: accuracy on 1,000 items, unless changed."""
    fields = {
        "pair_id": f"{paper}:{table}:{system}",
        "paper_id": paper,
        "table_id": f"{paper}:{table}",
        "page": 3,
        **{f"{side}_score_id": f"{paper}:{table}:{system}:{side}" for side in ("in", "out")},
        **{f"{side}_contest": f"{paper}:{table}:{side}" for side in ("in", "out")},
        "system": system,
        "role": role,
        "metric": "Accuracy",
        "metric_family": "proportion",
        "higher_is_better": True,
        "scale": 100.0,
        "in_value": in_value,
        "out_value": out_value,
        "in_dataset": "Newswire",
        "out_dataset": "Chatlogs",
        "in_n": 1000,
        "out_n": 1000,
        **dict.fromkeys(["in_spread", "out_spread", "spread_kind", "runs"]),
        "cue": "header",
    }
    return DomainPair(**fields | changes)


def study(pairs, tests=()):
    return study_pairs(to_frame("domain_pairs", pairs), pd.DataFrame(tests, columns=TEST_COLUMNS), seed=1)
