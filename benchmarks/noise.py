"""Fit the constants of the noise model to real pairs of systems, and judge them on sources left out.

Writes analysis/noise/constants.json, and prints the table of docs/methods/noise.md.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from sigaudit.analysis.noise.model import QUANTILES, greatest_deviation, item_deviation, likelihood
from sigaudit.analysis.stats.levels import Z_95

CONSTANTS = Path(__file__).parents[1] / "analysis/noise/constants.json"
BY_ITEMS = (
    "accuracy attachment binary_f1 bleu chrf correlation macro_f1 mrr ranking rouge span_f1 token_f1".split()
)
OTHER_COUNTS = {
    "attachment": "tokens",
    "binary_f1": "positives",
    "binary_pr": "positives",
    "auroc": "positives",
}
ON_TRIAL = ("auroc", "auprc", "binary_pr")  # by items, although they rest on the rarer class
ITEM_MEANS = "accuracy pass_at_k win_rate overlap mrr ranking rouge token_f1 bleu chrf".split()
LEAST_RIGHT = 0.95  # for those, or a family of noise_pairs.py, to be kept
FEWEST_DEGREES = 8  # the spread between test sets is pooled over families, so even a small family has some


def main_pairs(given):
    parts = [given[given.family.isin(BY_ITEMS)]]
    for family, unit in OTHER_COUNTS.items():
        rows = given[given.family == family]
        parts.append(rows.assign(family=f"{family}_{unit}", n=rows[unit]))
    return with_k(pd.concat(parts, ignore_index=True).dropna(subset=["n"]))


def with_k(pairs):
    scores = pairs.score_a / 100, pairs.score_b / 100
    pairs["u"] = 100 * item_deviation(*scores, pairs.family == "correlation") / np.sqrt(pairs.n)
    pairs["gain"] = (pairs.score_a - pairs.score_b).abs()
    pairs = pairs[(pairs.se > 0) & (pairs.u > 0)]
    return pairs.assign(log_k=np.log(pairs.se / pairs.u))


def fit(pairs):
    """Quantiles of k for a new pair from a new source. Test sets weigh the same."""
    sets = pairs.groupby(["family", "source", "testset"]).log_k.agg(["mean", "var"])
    pooled = sets.groupby("family")["mean"].var().median()
    fitted = {}
    for family, own in sets.groupby("family"):
        # A family with few test sets borrows the others' spread between sets, as if from two more.
        between = (own["mean"].var(ddof=0) * len(own) + 2 * pooled) / (len(own) + 1)
        spread = np.sqrt(own["var"].mean() + between * (1 + 1 / len(own)))
        quantiles = stats.t.ppf(QUANTILES, max(len(own) + 1, FEWEST_DEGREES), own["mean"].mean(), spread)
        fitted[family] = np.exp(quantiles)
    return fitted


def held_out(pairs):
    """Each pair's prediction without its source; in a family of one source, without its test set."""
    has_others = pairs.groupby("family").source.transform("nunique") > 1
    parts = []
    for column, rows in (("source", pairs[has_others]), ("testset", pairs[~has_others])):
        for name, tested in rows.groupby(column):
            fitted = fit(pairs[pairs[column] != name])
            tested = tested[tested.family.isin(fitted)]
            if len(tested):
                k = np.array([fitted[family] for family in tested.family]).T
                one_item = np.where(tested.family.isin(["accuracy", "pass_at_k"]), 100 / tested.n, 0)
                answer = likelihood(tested.gain - one_item, tested.gain, tested.u, k[1], k[3])
                covered = tested.se.between(k[0] * tested.u, k[4] * tested.u)
                agrees = np.where(answer == "open", np.nan, (answer == "likely_real") == (tested.p < 0.05))
                parts.append(
                    tested.assign(covered=covered, decided=answer != "open", agrees=agrees, left_out=column)
                )
    return pd.concat(parts)


def summary(rows):
    """Over all pairs, then with each test set weighing the same."""
    columns = ["covered", "decided", "agrees"]
    by_set = rows.groupby(["family", "testset"])[columns].mean().mean()
    return f"{len(rows):,} | " + " | ".join(
        f"{rows[name].mean():.1%} ({by_set[name]:.0%})" for name in columns
    )


def print_table(tested):
    """A star marks a family of one source."""
    groups = {
        f"{family}{'*' * (rows.left_out.iloc[0] != 'source')}": rows
        for family, rows in tested.groupby("family")
    }
    if len(by_source := tested[tested.left_out == "source"]):
        groups["All that have several sources"] = by_source
        groups["Of those, related systems"] = by_source[by_source.same_group.eq(True)]
        groups["Of those, gains of 1 to 3 σ"] = by_source[(by_source.gain / by_source.se).between(1, 3)]
    for name, rows in groups.items():
        print(f"| {name} | {summary(rows)} |")


def print_ceiling(pairs):
    """How the ceiling fares. Nothing in it is fitted, so nothing is left out."""
    most = 100 * greatest_deviation(pairs.score_a / 100, pairs.score_b / 100) / np.sqrt(pairs.n)
    pairs = pairs.assign(real=pairs.gain >= Z_95 * most + 100 / pairs.n, passes=pairs.p < 0.05)
    groups = {"means of items": pairs[pairs.family.isin(ITEM_MEANS)], **dict(list(pairs.groupby("family")))}
    for name, rows in groups.items():
        real, unclear = rows.passes[rows.real], rows.passes[~rows.real]
        print(
            f"Ceiling, {name}: {real.mean():.2%} of {len(real):,} real pass, {unclear.mean():.0%} of unclear"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="pairs.csv.xz")
    parser.add_argument("more", type=Path, help="what noise_pairs.py wrote")
    options, families = parser.parse_args(), {}
    given, more = pd.read_csv(options.pairs), with_k(pd.read_csv(options.more))
    on_trial = with_k(given[given.family.isin(ON_TRIAL)].reset_index(drop=True))
    print_ceiling(pd.concat([with_k(given.copy()), more], ignore_index=True))
    for pairs, least in ((main_pairs(given), 0), (more, LEAST_RIGHT), (on_trial, LEAST_RIGHT)):
        print_table(tested := held_out(pairs))
        for family, k in fit(pairs).items():
            own, rows = pairs[pairs.family == family], tested[tested.family == family]
            if min(rows.agrees.mean(), rows.groupby("testset").agrees.mean().mean()) < least:
                print(f"{family} is left out: it is right for under {least:.0%} of its decided pairs.")
                continue
            sources = sorted(set(own.source))
            families[family] = {
                "k": k.round(4).tolist(),
                "test_sets": own.testset.nunique(),
                "sources": sources,
            }
    CONSTANTS.write_text(json.dumps({"quantiles": QUANTILES, "families": families}, indent=1) + "\n")


if __name__ == "__main__":
    main()
